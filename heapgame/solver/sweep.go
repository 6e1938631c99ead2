package solver

import "context"

// sweep is a goroutine that solves the totals from 0 to last, ahead of their reader.
type sweep struct {
	ctx          context.Context
	cancel       context.CancelFunc
	news         chan int // the latest total solved; closed when the goroutine ends
	solved, last int
	panicked     any // for the reader to raise, where its caller can recover it
}

// newsEvery is the totals between two reports. It is the width of a strip.
const newsEvery = 64

// ahead starts a sweep that calls step once for each total.
func ahead(ctx context.Context, last int, step func()) *sweep {
	s := &sweep{news: make(chan int, 1), solved: -1, last: last}
	s.ctx, s.cancel = context.WithCancel(ctx)
	go func() {
		defer close(s.news)
		defer func() { s.panicked = recover() }()
		for total := 0; total <= last && s.ctx.Err() == nil; total++ {
			if step(); total%newsEvery != 0 && total < last {
				continue
			}
			select {
			case <-s.news: // unread, and now out of date
			default:
			}
			s.news <- total
		}
	}()
	return s
}

// await returns when this total is solved, or else the last.
func (s *sweep) await(total int) error {
	for open := true; open && s.solved < min(total, s.last); {
		if s.solved, open = <-s.news; !open && s.panicked != nil {
			panic(s.panicked)
		}
	}
	return s.ctx.Err()
}

// stop ends the goroutine, and waits for it.
func (s *sweep) stop() {
	s.cancel()
	for open := true; open; {
		_, open = <-s.news
	}
}
