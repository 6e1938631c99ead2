package source

import (
	"context"

	"github.com/heapc/heapc/internal/arith"
	"github.com/heapc/heapc/internal/bitrow"
	"github.com/heapc/heapc/internal/evolve"
	"github.com/heapc/heapc/internal/kernel"
	"github.com/heapc/heapc/internal/lut"
	"github.com/heapc/heapc/internal/memo"
	"github.com/heapc/heapc/internal/refuse"
)

// Frame runs a source of any kind as an automaton, by its Circuit.
func Frame(m Model, w evolve.Window, k kernel.Kernel) (*evolve.Frame, error) {
	gates, err := m.Circuit()
	if err != nil {
		return nil, err
	}
	var starts []evolve.Start
	for _, s := range m.Starts() {
		starts = append(starts, evolve.Start{Left: string(s.Left), Word: string(s.Word), Right: string(s.Right)})
	}
	return evolve.New(gates, starts, w, k)
}

// Periods returns the common period of the left backgrounds, and that of the right.
func Periods(m Model) (left, right int, err error) {
	left, right = 1, 1
	for _, s := range m.Starts() {
		left, right = arith.LCM(left, len(s.Left)), arith.LCM(right, len(s.Right))
		if max(left, right) > evolve.MaxPeriod {
			return 0, 0, refuse.Errorf("the backgrounds have no common period within the limit of %d cells", evolve.MaxPeriod)
		}
	}
	return left, right, nil
}

// Memoised runs a source alone, with track i in row i, through a window that drifts as far as the
// rule looks to the right. It stops at the first 1 of the track stopAt after step 0, unless that is −1.
func Memoised(ctx context.Context, m Model, w evolve.Window, stopAt int, b memo.Budget) (*memo.Run, error) {
	left, right, err := Periods(m)
	if err != nil {
		return nil, err
	}
	before := left + 64
	start := memo.Start{
		First: w.Origin - before, Length: before + m.Cone(false).Length + right + 64,
		LeftPeriod: left, RightPeriod: right, Width: w.Width, Steps: w.Steps,
	}
	frame, err := Frame(m, evolve.Window{Origin: before, Drift: w.Drift, Width: start.Length}, kernel.Portable)
	if err != nil {
		return nil, err
	}
	program := frame.Program()
	if program.Right > 0 {
		return nil, refuse.Errorf("the rule looks further to the right than the drift of %d", w.Drift)
	}
	word := lut.NewWord(program)
	rule := memo.Rule{Rows: word.State(), Reach: program.Left, Work: word.Work()}
	rule.Step = func() uint64 {
		word.Step()
		if stopAt < 0 {
			return 0
		}
		return *rule.Rows[stopAt]
	}
	start.Rows = make([]bitrow.Row, len(rule.Rows))
	for track := range start.Rows {
		start.Rows[track] = frame.Row(track)
	}
	return memo.New(ctx, rule, start, b)
}
