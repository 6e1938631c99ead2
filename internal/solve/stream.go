package solve

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/bitrow"
	"github.com/heapc/heapc/internal/kernel"
	"github.com/heapc/heapc/internal/refuse"
)

// MaxWidth bounds the columns that a Stream solves: those asked for, and those
// beyond that rightward moves reach.
const MaxWidth = 1 << 32

// maxLeadIn bounds the periods that are solved before period 0.
const maxLeadIn = 1 << 22

// Stream solves a game one period after another, and keeps only the rows that a
// move can still reach.
//
// Rows are cut off at a fixed width. What lies beyond it is wrong, and the error
// creeps left with each rightward move, so the width leaves room for all of them.
type Stream struct {
	*plan
	kernel  kernel.Kernel
	period  int // the last one solved
	words   int // the present width
	full    int // the width that the question needs
	history []history
	ring    *ring // if set, it stands for the history
	pool    pool
	terms   []term
	pending []Row // for each member of a knot, the columns known to be N
	cursors []int
	passed  [][]int // as plan.passing gives them
}

// term is a row and the reads of it.
type term struct {
	Row
	reads []read
}

// NewStream solves up to period 0. The error may be ErrAperiodic.
func NewStream(ctx context.Context, g heapgame.Game, q Question, k kernel.Kernel) (*Stream, error) {
	p, err := newPlan(g, q)
	if err != nil {
		return nil, err
	}
	if -p.first > maxLeadIn {
		return nil, refuse.Errorf("the first row asked for lies %d periods up the time heap, past the limit of %d",
			-p.first, maxLeadIn)
	}
	width := q.Width + p.overhang(q.Periods-p.first)
	if width > MaxWidth {
		return nil, refuse.Limit("with its rightward moves the game must be solved %d columns wide, "+
			"past the limit of %d", width, MaxWidth)
	}
	words := bitrow.Words(width)
	need, err := p.forecast(ctx, words, q, k)
	if err != nil {
		return nil, err
	}
	if need > bitrow.MaxWords-q.Held {
		return nil, refuse.Limit("the rows that moves can reach, %d columns wide, would take the run "+
			"past the memory limit of %s; ask for fewer columns", width, bitrow.MaxMemory)
	}
	return p.start(ctx, words, q.Held, k)
}

// start returns a stream of so many words that has solved period 0.
func (p *plan) start(ctx context.Context, words, held int, k kernel.Kernel) (s *Stream, err error) {
	s = p.newStream(words, k)
	s.pool.allocated, s.passed = held, p.passing()
	for s.period < 0 && err == nil && ctx.Err() == nil {
		err = s.Step()
	}
	return s, cmp.Or(ctx.Err(), err)
}

// newStream has solved nothing yet.
func (p *plan) newStream(words int, k kernel.Kernel) *Stream {
	histories := make([]history, len(p.signals))
	return &Stream{plan: p, kernel: k, period: p.first - 1, words: words, full: words, history: histories}
}

// Held is the words that the stream and its caller hold.
func (s *Stream) Held() int { return s.pool.allocated }

// Words is the width that the question needs solved.
func (s *Stream) Words() int { return s.full }

// Row is the row through an origin in the present period. It is valid until the next step.
func (s *Stream) Row(origin int) Row {
	out := s.outputs[origin]
	return s.row(out.signal, out.lag)
}

// row is that of a signal, so many periods back.
func (s *Stream) row(j, back int) Row {
	if s.ring != nil {
		return Row{Head: s.ring.rows[s.ring.slots[j].of(s.period-back)][:]}
	}
	return s.history[j].at(s.period - back)
}

// WinningMove returns the least move from column x of Row(origin) to a P-position, or nil.
func (s *Stream) WinningMove(origin, x int) heapgame.Vector {
	return firstMove(s.WinningMoves(origin, x))
}

// WinningMoves returns all those moves, in order.
func (s *Stream) WinningMoves(origin, x int) []heapgame.Vector {
	out := s.outputs[origin]
	return s.winningMoves(out.signal, x, func(signal, back, x int) bool {
		return s.row(signal, out.lag+back).Bit(x)
	})
}

// Step solves the next period.
func (s *Stream) Step() error {
	s.period++
	if s.ring != nil {
		s.ring.step(s.period)
		return nil
	}
	for j := range s.history {
		s.history[j].forget(s.period-s.signals[j].depth, &s.pool)
	}
	for i := range s.knots {
		k := &s.knots[i]
		s.pending = s.pending[:0]
		for _, j := range k.members {
			s.pending = append(s.pending, s.options(j, k.marks != nil))
		}
		if k.marks != nil {
			s.unknot(k)
		}
		for m, j := range k.members {
			n := s.pending[m]
			s.kernel.Lookup(n.Head, n.Head, n.Head, n.Head, 0x55) // NOT
			s.history[j].add(s.period, Row{n.Head, !n.Tail}, &s.pool)
		}
		s.shed(i)
		if s.pool.allocated > bitrow.MaxWords {
			return fmt.Errorf("%w: the rows that moves can still reach take more than %s", heapgame.ErrBudget, bitrow.MaxMemory)
		}
	}
	return nil
}

// options returns the columns of signal j from which a move reaches a
// P-position that is already solved. If more may be added, its head is long
// enough for them.
func (s *Stream) options(j int, more bool) Row {
	if !s.onBoard(j, s.period) {
		return Row{Tail: true}
	}
	s.gather(j)
	length, covered := 0, math.MaxInt // all columns from covered on have such a move
	for _, t := range s.terms {
		if t.Tail {
			covered = min(covered, 64*len(t.Head)+t.reads[0].shift)
		} else {
			length = max(length, 64*len(t.Head)+t.reads[len(t.reads)-1].shift)
		}
	}
	if covered < math.MaxInt || more {
		length = covered
	}
	n := Row{s.pool.get(bitrow.Words(min(max(length, 0), 64*s.words))), covered < math.MaxInt}
	if len(n.Head) > 0 {
		for _, t := range s.terms {
			s.mark(n.Head, t)
		}
	}
	return n
}

// gather pairs the reads of signal j with the rows that they reach. It walks
// whichever of the two is fewer.
func (s *Stream) gather(j int) {
	s.terms = s.terms[:0]
	for i := range s.signals[j].inputs {
		in := &s.signals[j].inputs[i]
		h := &s.history[in.from]
		rows := h.rows()
		if len(rows) <= len(in.reads) {
			for _, row := range rows {
				if reads := in.at(s.period - row.period); len(reads) > 0 {
					s.terms = append(s.terms, term{row.Row, reads})
				}
			}
			continue
		}
		for rest := in.reads; len(rest) > 0; {
			n := 1
			for n < len(rest) && rest[n].back == rest[0].back {
				n++
			}
			if row := h.at(s.period - rest[0].back); row.Tail || len(row.Head) > 0 {
				s.terms = append(s.terms, term{row, rest[:n]})
			}
			rest = rest[n:]
		}
	}
}

// mark sets the columns from which one of the term's reads meets a 1.
func (s *Stream) mark(dst bitrow.Row, t term) {
	if t.Tail {
		dst.SetFrom(64*len(t.Head) + t.reads[0].shift)
	}
	if len(t.Head) == 0 {
		return
	}
	// A pulse or a comb has few ones and many reads: go one by one.
	if len(t.reads) >= 8 && t.Head.Ones() <= 1+len(t.Head)/8 {
		for x := t.Head.Next(0, true); x < 64*len(t.Head); x = t.Head.Next(x+1, true) {
			markFrom(dst, x, t.reads)
		}
		return
	}
	for _, r := range t.reads {
		dst.OrShifted(s.kernel, t.Head, r.shift)
	}
}

// markFrom sets the columns that read column x.
func markFrom(dst bitrow.Row, x int, reads []read) {
	for _, r := range reads {
		if x+r.shift >= 64*len(dst) {
			return
		}
		dst.Set(x + r.shift)
	}
}

// unknot adds the moves within a knot. Every move lowers the total, so among
// the unmarked positions one of least total is P, and it marks its predecessors.
func (s *Stream) unknot(k *knot) {
	s.cursors = append(s.cursors[:0], make([]int, len(k.members))...)
	for {
		next, least := -1, math.MaxInt
		for m, j := range k.members {
			marked := s.pending[m].Head
			s.cursors[m] = marked.Next(s.cursors[m], false)
			if s.cursors[m] == 64*len(marked) {
				continue
			}
			if total := s.cursors[m] + s.signals[j].offset + s.states[s.signals[j].state].Matches(); total < least {
				next, least = m, total
			}
		}
		if next < 0 {
			return
		}
		for _, reader := range k.marks[next] {
			markFrom(s.pending[reader.from].Head, s.cursors[next], reader.reads)
		}
		s.cursors[next]++
	}
}
