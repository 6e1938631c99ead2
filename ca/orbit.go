package ca

import (
	"context"
	"iter"

	"github.com/heapc/heapc/internal/cells"
	"github.com/heapc/heapc/internal/evolve"
	"github.com/heapc/heapc/internal/kernel"
	"github.com/heapc/heapc/internal/must"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

// An orbit can be exponentially long, so the search for one is bounded.
const (
	maxOrbit     = 1 << 20 // steps, transient and period together
	maxOrbitWork = 1 << 38 // steps × cells × passes over the row

	// A background of many cells is first watched for a drift, within these bounds.
	leastDrifting = 1 << 8  // cells
	maxLap        = 1 << 10 // steps
	maxLapCells   = 1 << 29 // in all of those, on all tracks
	maxDrifting   = 1 << 25 // steps of such an orbit
)

// Orbit is the history of the left backgrounds in the sheared frame, which
// moves left by as many cells a step as the rule looks right. There, step
// Transient + Period repeats step Transient, and no earlier step repeats any.
type Orbit struct {
	Transient, Period int

	automaton *Automaton
	kernel    kernel.Kernel
	drift     *evolve.Drift // if it has one
}

// LeftOrbit finds the orbit of the left backgrounds without storing it. It
// refuses one of more than 2^20 steps; for backgrounds of more than 2^18 cells,
// or a rule of many gates, the limit is lower in proportion. But one that soon comes back
// moved, as gliders of one speed do, is not followed, and may have 2^25 steps.
func (a *Automaton) LeftOrbit(ctx context.Context) (*Orbit, error) {
	k, err := kernel.Select("")
	if err != nil {
		return nil, err
	}
	o := &Orbit{automaton: a, kernel: k}
	var frames [3]*evolve.Frame
	for i := range frames {
		if frames[i], err = o.frame(); err != nil {
			return nil, err
		}
	}
	cells := frames[0].Period()
	if cells >= leastDrifting {
		if o.drift, err = evolve.FindDrift(ctx, frames[0], min(maxLap, maxLapCells/cells/len(a.starts))); err != nil {
			return nil, err
		}
		if d := o.drift; d != nil && d.Transient+d.Lap*d.Laps > maxDrifting {
			return nil, refuse.Errorf("the left background, of period %d, drifts back into place only after %s, "+
				"past the limit of %d", cells, text.Count(d.Lap*d.Laps, "step"), maxDrifting)
		} else if d != nil {
			o.Transient, o.Period = d.Transient, d.Lap*d.Laps
			return o, nil
		}
		frames[0] = must.Get(o.frame())
	}
	limit := max(1, min(maxOrbit, maxOrbitWork/(max(cells, 1<<12)*frames[0].Program().Passes())))
	if o.Transient, o.Period, err = evolve.Orbit(ctx, frames, limit); err != nil {
		return nil, err
	}
	if o.Period == 0 {
		return nil, refuse.Errorf("the left background, of period %d, does not repeat within the limit of %s",
			cells, text.Count(limit, "step"))
	}
	return o, nil
}

func (o *Orbit) frame() (*evolve.Frame, error) {
	a := o.automaton
	starts := make([]evolve.Start, len(a.starts))
	for i, s := range a.starts {
		starts[i] = evolve.Start{Left: string(s.Left), Right: "0"}
	}
	_, right := a.rule.Neighbourhood()
	return evolve.New(a.rule.circuit, starts, evolve.Window{Drift: right}, o.kernel)
}

// Edge yields, for each step t before Transient + Period, the last n cells of
// every track that the word has not yet been able to reach: those that end at
// cell −1 − t·right, for a rule that looks right cells to the right.
func (o *Orbit) Edge(n int) iter.Seq2[int, []Word] {
	return func(yield func(int, []Word) bool) {
		f, t := must.Get(o.frame()), 0 // LeftOrbit made the same frame
		cell, step := f.Background, f.Step
		if o.drift != nil {
			cell, step = func(track, x int) bool { return o.drift.Background(track, x, t) }, func() {}
		}
		tracks := len(o.automaton.starts)
		for ; t < o.Transient+o.Period && yield(t, cells.Spell[Word](tracks, -n, -1, cell)); t++ {
			step()
		}
	}
}
