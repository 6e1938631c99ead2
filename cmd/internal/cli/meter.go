package cli

import (
	"fmt"
	"os"
	"sync"
	"sync/atomic"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
	"golang.org/x/term"
)

const (
	quiet    = 500 * time.Millisecond // how long a run goes before it gets a bar
	barUnits = 1000
)

// Meter shows the progress of a long run on standard error. The zero Meter is ready for use.
type Meter struct {
	mu            sync.Mutex
	began, logged time.Time
	screen        *mpb.Progress
	bar           *mpb.Bar
	line          atomic.Value
}

var onTerminal = sync.OnceValue(func() bool { return term.IsTerminal(int(os.Stderr.Fd())) })

// Progress returns a function that shows "step 3 of 100" and the time left, on a terminal only.
func (e *Env) Progress(unit string) func(done, total int) {
	return func(done, total int) {
		if !onTerminal() {
			return
		}
		share := float64(done) / float64(max(total, 1))
		e.Stdout.Meter.Show(share, 0, func(spent time.Duration) string {
			left := time.Duration(float64(spent) * float64(total-done) / float64(max(done, 1)))
			return fmt.Sprintf("%s %d of %d, %v left", unit, done, total, left.Round(time.Second))
		})
	}
}

// Show draws a line and a bar for the share that is done. Where there is no
// terminal, it logs the line at the given interval.
func (m *Meter) Show(share float64, interval time.Duration, line func(spent time.Duration) string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.began.IsZero() {
		m.began, m.logged = time.Now(), time.Now()
	}
	switch spent := time.Since(m.began); {
	case onTerminal() && spent >= quiet:
		m.line.Store(line(spent))
		m.draw(share)
	case !onTerminal() && time.Since(m.logged) >= interval:
		m.logged = time.Now()
		fmt.Fprintln(os.Stderr, line(spent))
	}
}

func (m *Meter) draw(share float64) {
	if m.bar == nil {
		label := decor.Any(func(decor.Statistics) string { return m.line.Load().(string) })
		m.screen = mpb.New(mpb.WithOutput(os.Stderr), mpb.WithWidth(30))
		m.bar = m.screen.AddBar(barUnits, mpb.AppendDecorators(label))
	}
	m.bar.SetCurrent(min(int64(share*barUnits), barUnits-1)) // a full bar would be there to stay
}

// Clear takes the bar off the screen, and starts the clock afresh.
func (m *Meter) Clear() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.bar != nil {
		m.bar.Abort(true)
		m.screen.Wait()
	}
	m.bar, m.began = nil, time.Time{}
}
