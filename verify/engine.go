package verify

import (
	"context"
	"errors"
	"fmt"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/memo"
	"github.com/heapc/heapc/internal/moveset"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/source"
	"github.com/heapc/heapc/verify/instance"
)

// Engine is a way to reach every cell within the bounds.
type Engine string

// The engines.
const (
	// Auto tries Memo for a small share of the time that Cells would take, and then falls back on Cells.
	Auto Engine = "auto"
	// Cells solves one step after another.
	Cells Engine = "cells"
	// Memo solves and compares each distinct block of space and time once, on one core. It takes far more
	// steps, but refuses a game that does not settle into a local rule. If the blocks pass 1.5 GiB, its error
	// matches heapgame.ErrBudget.
	Memo Engine = "memo"
)

const (
	memoBytes = 3 << 29
	// A trial of Memo may spend this share of what Cells takes for the whole run, within
	// these bounds in nanoseconds, and as much of what Cells takes for the steps that it has done.
	trialShare            = 1.0 / 32
	leastTrial, mostTrial = 2e6, 250e6
)

// checkByEngine runs the engine that opts name, or chooses one.
func checkByEngine(ctx context.Context, in *instance.Instance, opts Options) (*Report, error) {
	if err := opts.check(); err != nil {
		return nil, err
	}
	budget, worthIt := memoBudget(in, opts)
	if !worthIt {
		return checkCells(ctx, in, opts)
	}
	r, gaveUp := checkMemoised(ctx, in, opts)
	exhausted := errors.Is(gaveUp, heapgame.ErrBudget)
	if opts.Engine == Memo || !exhausted && !refuse.Is(gaveUp) {
		return r, gaveUp
	}
	r, err := checkCells(ctx, in, opts)
	switch {
	case !refuse.Is(err) || err.Error() == gaveUp.Error():
		return r, err
	case exhausted && budget.Work == 0: // no mere trial, so the work was begun and not finished
		return nil, fmt.Errorf("%w; and cell by cell: %s", gaveUp, err.Error())
	}
	return nil, fmt.Errorf("%w; and memoised: %s", err, gaveUp.Error())
}

// memoBudget says what Memo may spend, and whether to try it at all. No verdict rests on its estimates.
func memoBudget(in *instance.Instance, opts Options) (b memo.Budget, worthIt bool) {
	b.Bytes = memoBytes
	if opts.Engine == Memo {
		return b, true
	}
	if opts.Engine == Cells || opts.Reference || !moveset.Listed(in.Game) || source.Check(in.Source) != nil {
		return b, false
	}
	model, steps := source.Of(in.Source), float64(opts.Steps)
	width := float64(opts.Width)
	if cone := model.Cone(false); width == 0 {
		width = float64(cone.Length) + float64(cone.Left+cone.Right)*steps
	}
	if model.Sparse() { // Cells looks only near the head
		width = 0
	}
	if opts.Steps > maxSteps || width > maxWidth { // there may be nothing to fall back on
		return b, true
	}
	// Cells takes about 20 ns for a step of a track, or 1 ns for 1,000 cells if that is more.
	b.WorkPerStep = trialShare * float64(len(model.Tracks())) * max(20, width/1000)
	whole := b.WorkPerStep*steps - moveWork*float64(moveset.Count(in.Game))
	b.Work = min(whole, mostTrial)
	return b, whole >= leastTrial
}
