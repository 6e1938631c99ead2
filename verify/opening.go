package verify

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/heapc/heapc/internal/bitrow"
	"github.com/heapc/heapc/internal/evolve"
	"github.com/heapc/heapc/internal/kernel"
	"github.com/heapc/heapc/internal/lut"
	"github.com/heapc/heapc/internal/memo"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/solve"
	"github.com/heapc/heapc/internal/source"
)

// This file takes a memoised run as far as the plain rows must: to a local rule, a first row and an edge.

const (
	maxOpening      = 1 << 10 // steps in which the game must settle
	maxOpeningCells = 1 << 30 // in one step of all tracks
	maxEdgeSteps    = 1 << 24 // in which the edge must come round
	maxMultiple     = 64      // of the source's right period, with which the game's rows must repeat

	// About the nanoseconds that the plain rows take to plan for a move, and for a step of a track.
	moveWork, trackWork = 1000, 1000
)

func unfit(format string, args ...any) error {
	return refuse.Errorf("the engine memo cannot run this: "+format, args...)
}

// byCircuit has the plain rows run a source by its local rule, whatever its kind.
type byCircuit struct{ source.Model }

func (m byCircuit) Run(w evolve.Window, k kernel.Kernel) (source.Rows, error) {
	return source.Frame(m.Model, w, k)
}

// opening is the plain rows of the first steps, in so many columns that the rest only repeat them.
type opening struct {
	*pairedRows
	frame          *evolve.Frame
	bulk           *solve.Bulk // nil if the game has not settled
	steps, columns int
	period         int // of the rows beyond those columns, or 0 if they take in the width
}

// newOpening returns the rows at step 0.
func (c *check) newOpening(ctx context.Context, steps, columns int) (*opening, error) {
	narrow := *c
	narrow.model, narrow.last, narrow.width = byCircuit{c.model}, steps, columns
	r, err := narrow.pairRows(ctx)
	if errors.Is(err, solve.ErrAperiodic) {
		return nil, unfit("%v", err)
	}
	if err != nil {
		return nil, err
	}
	r.width = min(columns, c.width)
	return &opening{pairedRows: r, frame: r.source.(*evolve.Frame), steps: steps, columns: columns}, nil
}

// open compares ever longer and wider openings, until one shows a wrong cell, or
// reaches the last step, or can hand over to a local rule.
func (c *check) open(ctx context.Context, b memo.Budget) (*opening, *Mismatch, error) {
	_, right, err := source.Periods(c.model)
	if err != nil {
		return nil, nil, unfit("%v", err)
	}
	var lengths []int
	for multiple := range maxMultiple {
		lengths = append(lengths, right*(multiple+1))
	}
	cause, longest, work := "the word's light cone is too wide from the start", 0, 0
	for steps := 4; steps <= maxOpening; steps *= 2 {
		// The second half lies beyond the word's light cone, and the first is wider than a move.
		cone := c.Embedding.Origins[c.tracks[0]][0] + c.model.Cone(false).Length + steps*(c.Embedding.PerStep[0]+c.cone.Left)
		columns := 128 * bitrow.Words(max(cone, longest+128)+steps*(right+64)/2)
		if columns > maxOpeningCells/len(c.tracks) {
			break
		}
		work += 3 * steps * len(c.tracks) * (trackWork + columns/16)
		if err := b.Check(0, 0, work); err != nil {
			return nil, nil, err
		}
		o, err := c.newOpening(ctx, steps, columns)
		if err != nil {
			return nil, nil, err
		}
		m, err := o.compare(ctx, c.last)
		if err != nil || m != nil && m.Step == 0 {
			return o, m, err
		}
		longest = o.game.Longest()
		agreed := o.step // the last step that must agree in all columns
		if m != nil {
			agreed--
		}
		if columns < c.width+64 {
			fit := slices.DeleteFunc(slices.Clone(lengths), func(length int) bool { return cone+length+64 > columns })
			if o.period, err = o.game.Repeat(ctx, fit, agreed); err != nil {
				return nil, nil, err
			}
		}
		cause = o.settle(longest)
		switch shown := o.period > 0 || columns >= c.width+64; {
		case shown && (m != nil || o.step == c.last || cause == ""):
			return o, m, nil
		case !shown && o.game.Leftward():
			cause = "the game's rows do not repeat to the right as the source's do"
		}
	}
	return nil, nil, unfit("%s", cause)
}

// compare goes to the end of the opening, or to the first wrong cell, or to the last step.
func (o *opening) compare(ctx context.Context, last int) (*Mismatch, error) {
	for {
		if o.isDue(o.step) {
			if err := o.audit(); err != nil {
				return nil, err
			}
		}
		m := o.firstMismatch()
		if m == nil {
			o.observer.See(o.step, o.marks)
		}
		if m != nil || o.step == min(o.steps, last) {
			return m, nil
		}
		if err := errors.Join(ctx.Err(), o.advance()); err != nil {
			return nil, err
		}
		o.step++
	}
}

// settle takes the game's local rule, or says why there is none that will do.
func (o *opening) settle(longest int) (cause string) {
	o.bulk = o.game.Bulk()
	switch {
	case !o.game.Leftward():
		return "some moves add to the tape heap"
	case o.frame.Program().Right > 0:
		return "the rule looks further to the right than the embedding drifts"
	case o.bulk == nil || max(64*o.edgeWords(), longest+o.bulk.Left+64) > o.columns/2 || o.bulk.Edge+o.period > o.columns:
		return "the game does not settle into a local rule"
	case o.reach() > memo.MaxLeaf:
		return fmt.Sprintf("a step looks across %d cells, past the limit of %d", o.reach(), memo.MaxLeaf)
	}
	return ""
}

func (o *opening) reach() int     { return max(o.bulk.Program.Left, o.frame.Program().Left) }
func (o *opening) edgeWords() int { return bitrow.Words(o.bulk.Edge + o.bulk.Left + memo.MaxLeaf) }

// parts cuts the rows of a memoised run into the game's state, what the game shows of each track, and the tracks.
func parts[Row any](rows []Row, tracks int) (state, shown, source []Row) {
	n := len(rows) - 2*tracks
	return rows[:n], rows[n : n+tracks], rows[n+tracks:]
}

// rule steps the game and the source side by side, and stops where they differ.
func (o *opening) rule() memo.Rule {
	game, source := lut.NewWord(o.bulk.Program), lut.NewWord(o.frame.Program())
	var shown []*uint64
	for _, out := range o.bulk.Outputs {
		shown = append(shown, game.At(out))
	}
	tracks, flip := source.State(), o.flip
	return memo.Rule{
		Rows: slices.Concat(game.State(), shown, tracks), Reach: o.reach(), Work: game.Work() + source.Work(),
		Step: func() (differ uint64) {
			game.Step()
			source.Step()
			for i, track := range tracks {
				differ |= *shown[i] ^ *track ^ flip
			}
			return differ
		},
	}
}

func (o *opening) newRows(words int) []bitrow.Row {
	return newState(o.bulk.Program.StateRows()+2*len(o.tracks), words)
}

// export fills the rows of a memoised run from the plain ones, and returns them.
func (o *opening) export(rows []bitrow.Row) []bitrow.Row {
	state, shown, tracks := parts(rows, len(o.tracks))
	o.bulk.Export(state, len(rows[0]))
	o.frame.Export(tracks, len(rows[0]))
	for track, row := range shown {
		o.game.Row(track).Unroll(row)
	}
	return rows
}

// load is the reverse, and cuts the plain rows to that width.
func (o *opening) load(rows []bitrow.Row) {
	state, _, tracks := parts(rows, len(o.tracks))
	o.bulk.Import(state, len(rows[0]))
	o.frame.Import(tracks, len(rows[0]))
}

// recordEdge runs the first columns alone until they come back to an earlier state, which
// Brent's method finds, or as far as the last step or a wrong cell. Nothing looks right,
// so they depend only on themselves. It leaves the plain rows of no further use.
func (o *opening) recordEdge(ctx context.Context, last int, b memo.Budget) (*memo.Edge, *Mismatch, error) {
	rows := o.export(o.newRows(o.edgeWords()))
	e := &memo.Edge{Rows: len(rows), Words: o.edgeWords()}
	o.load(rows)
	o.width = min(o.width, 64*e.Words)
	var earlier, now []uint64
	for phase := 0; ; phase++ {
		for _, row := range rows {
			e.Cells = append(e.Cells, row...)
		}
		_, _, tracks := parts(rows, len(o.tracks))
		now = o.game.Fingerprint(o.frame.Fingerprint(now[:0], 0), 64*e.Words)
		for _, row := range tracks {
			now = append(now, row...)
		}
		if o.step == last || phase > 0 && slices.Equal(now, earlier) {
			return e, nil, nil
		}
		if phase&(phase-1) == 0 {
			earlier, e.Loop = slices.Clone(now), phase+1
		}
		work := phase * (len(o.tracks)*trackWork + 8*len(now))
		overdrawn := b.Check(0, 4*8*len(e.Cells), work)
		if err := errors.Join(overdrawn, ctx.Err(), o.advance()); err != nil {
			return nil, nil, err
		}
		o.step++
		if m := o.firstMismatch(); m != nil {
			return e, m, nil
		}
		if phase == maxEdgeSteps {
			return nil, nil, unfit("its first %d columns do not repeat within %d steps", 64*e.Words, maxEdgeSteps)
		}
		o.export(rows)
	}
}
