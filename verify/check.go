// Package verify checks that a game computes its source. It solves the game
// from its moves alone, runs the source from its own rules alone, and compares
// the two cell by cell, so it can judge anybody's construction.
package verify

import (
	"context"
	"errors"
	"time"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/dynamic"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/solve"
	"github.com/heapc/heapc/verify/instance"
)

var errMiscounted = refuse.Fault("the cells compared are not the cells within the bounds")

// Options bound a check and say how to run it.
type Options struct {
	// Steps is the last step to compare. For a machine it is a cap: the run ends at the halt.
	Steps int
	// Width compares the tape heaps below it. If it is 0, it takes in the word's
	// light cone and one period of the right background.
	Width int
	// Jobs is the number of cores to use; 0 means all.
	Jobs int
	// Kernel is "avx512", "avx2" or "portable". If it is empty, the environment
	// variable HEAPC_KERNEL decides, or else the processor.
	Kernel string
	// Engine is the way to reach the cells. If it is empty, it is Auto.
	Engine Engine
	// Reference uses the reference verifier: a few pages that follow the definitions, and
	// share no code with the fast engines. The report is the same, for bounds that it can hold.
	Reference bool
	// Progress, if set, is called now and then, from one goroutine, with the
	// steps that are done and the steps that there are.
	Progress func(done, total int)
	// Observe, if set, is shown the last step as the game has it: for each track, the cells that are 1.
	// It is for a modular or invariant game, and counts only if the verdict is Verified.
	Observe func(track string, ones []int)
}

// Check compares every cell within the bounds with its position. It shows
// nothing beyond them. A wrong cell is no error, but the verdict Refuted; after
// an error, which includes the end of ctx, nothing has been shown.
//
// A dynamic game is checked in both directions, on one core: every position,
// for every p, against the automaton, and every cell as read back from the game.
// Its tape heap is the heap of tokens. A Mismatch then has the position of the
// wrong cell with the outcome that it has, which need not be wrong itself.
//
// If the bounds pass a limit but the game goes wrong in its first steps, that is
// reported, with the lesser bounds that show it.
//
// Unless it uses the reference, it also checks itself against the definitions, on
// samples. If they disagree, the error says that the fault is heapc's own.
func Check(ctx context.Context, in *instance.Instance, opts Options) (*Report, error) {
	r, err := compare(ctx, in, opts)
	if refuse.IsLimit(err) || errors.Is(err, heapgame.ErrBudget) {
		if early := refuteEarly(ctx, in, opts); early != nil {
			return early, nil
		}
	}
	if err == nil && r.Verdict == Verified && !opts.Reference {
		err = rehearse(rehearsal{opts.Kernel, r.Width >= leastCells, r.Memoised})
	}
	if err != nil {
		return nil, err
	}
	return r, nil
}

// The search for an early mismatch must not hold up a refusal.
const (
	earlyCells = 1 << 20
	earlyWidth = 1 << 16
	earlyTime  = 2 * time.Second // after which only the first few steps are begun
)

// refuteEarly checks ever more steps, for as long as that is cheap and allowed. It returns a refutation or nil.
func refuteEarly(ctx context.Context, in *instance.Instance, opts Options) *Report {
	ctx, cancel := context.WithTimeout(ctx, 15*earlyTime)
	defer cancel()
	asked, began := opts.Steps, time.Now()
	opts.Steps, opts.Width, opts.Progress = 0, min(opts.Width, earlyWidth), nil
	for ; opts.Steps <= asked; opts.Steps += max(opts.Steps/2, 1) {
		r, err := compare(ctx, in, opts)
		late := opts.Steps >= 4 && time.Since(began) > earlyTime
		switch {
		case err == nil && r.Verdict == Refuted:
			return r
		case err != nil || late || r.Cells/int64(len(in.Embedding.Origins)) > earlyCells:
			return nil //nolint:nilerr // the caller has the error that matters
		}
	}
	return nil
}

func compare(ctx context.Context, in *instance.Instance, opts Options) (*Report, error) {
	if game, ok := in.Game.(*dynamic.Game); ok {
		return checkDynamic(ctx, in, game, opts)
	}
	if turned, order := reordered(ctx, in, opts); turned != nil {
		return checkReordered(ctx, turned, order, opts)
	}
	return checkByEngine(ctx, in, opts)
}

func checkCells(ctx context.Context, in *instance.Instance, opts Options) (*Report, error) {
	c, err := newCheck(ctx, in, opts)
	if err != nil {
		return nil, err
	}
	return c.run(ctx)
}

func (c *check) run(ctx context.Context) (*Report, error) {
	var m *Mismatch
	err := solve.ErrAperiodic
	if c.reference {
		m, err = c.byReference(ctx)
	} else if c.liesInRows() {
		m, err = c.byRows(ctx)
	}
	if errors.Is(err, solve.ErrAperiodic) {
		m, err = c.byLines(ctx)
	}
	if err != nil {
		return nil, err
	}
	return c.report(m)
}

// report ends a run that found this wrong cell, or none.
func (c *check) report(m *Mismatch) (*Report, error) {
	r := &Report{Steps: c.steps, Width: c.width, Cells: c.compared, CoversCone: c.coversCone, Memoised: c.memoised}
	switch {
	case m != nil:
		r.Verdict, r.Mismatch = Refuted, m
	case c.compared == 0 || c.compared != c.cells:
		return nil, errMiscounted
	default:
		r.Verdict, r.Reading = Verified, (*Reading)(c.observer.Reading())
	}
	return r, nil
}
