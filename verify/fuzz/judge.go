package fuzz

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/kernel"
	"github.com/heapc/heapc/internal/must"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/source"
	"github.com/heapc/heapc/verify"
	"github.com/heapc/heapc/verify/instance"
)

// workerCounts are the numbers of workers that every kernel is run with.
var workerCounts = []int{1, 2, 5}

// maxEncodedSteps bounds the check of an encoded machine, whose automaton reaches tens of cells a step.
const maxEncodedSteps = 12

// verifier is verify.Check, or in tests a broken one.
type verifier func(context.Context, *instance.Instance, verify.Options) (*verify.Report, error)

// judge weighs one answer, and counts what it has compared.
type judge struct {
	Case
	verify verifier
	cells  int64
	score  Score
}

// weigh returns nil if the answer is right, a *fault if it is wrong, and any
// other error if time or the solver's budget ran out first.
func (j *judge) weigh(ctx context.Context, a *answer) (err error) {
	defer func() {
		if p := recover(); p != nil {
			first, _, _ := strings.Cut(fmt.Sprint(p), "\n")
			err = faultf(Verifier, "panic: %s", first)
		}
	}()
	asked, opts := j.Source, verify.Options{Steps: j.Steps, Width: j.Width, Engine: verify.Cells}
	if a.Encoded != nil {
		asked, opts.Steps = *a.Encoded, min(j.Steps, maxEncodedSteps)
		if j.Prove { // the encoding itself can only be checked to a bound
			opts.Steps = maxEncodedSteps
		}
		if err := checkEncoding(j.Source, asked.Automaton, opts.Steps); err != nil {
			return err
		}
	}
	for _, in := range a.Instances {
		// A compiler need not know of a program, and may answer for its row alone.
		if got := spell(in.Source); got != spell(asked) && got != spell(instance.Source(must.Get(source.Bare(asked)))) {
			return faultf(WrongSource, "the answer is for another source: %v", in.Source)
		}
	}
	if err := j.checkProgram(ctx); err != nil {
		return err
	}
	var misfit error // a wrong cell is told first
	if len(a.Instances) > 1 {
		misfit = j.checkAlarm(a.Instances[0], a.Instances[1])
	}
	if j.Prove && misfit == nil {
		return j.prove(ctx, a.Instances)
	}
	for i, in := range a.Instances {
		report, err := j.check(ctx, in, opts)
		if f, ok := errors.AsType[*fault](err); ok && len(a.Instances) > 1 {
			f.detail = fmt.Sprintf("game %c: %s", 'a'+i, f.detail)
		}
		if err == nil && j.Mutation != 0 && len(a.Instances) == 1 && a.Encoded == nil {
			err = j.mutate(ctx, in, report)
		}
		if err != nil {
			return err
		}
	}
	if len(a.Instances) > 1 && misfit == nil {
		return j.checkPair(ctx, a.Instances[0], a.Instances[1])
	}
	return misfit
}

// blame sorts an error of the verifier: the answer's fault, its own, or nobody's.
func blame(ctx context.Context, err error) error {
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, heapgame.ErrBudget):
		return err
	case refuse.Is(err):
		return faultf(Refused, "%v", err)
	}
	return faultf(Verifier, "%v", err)
}

// check verifies an instance with every kernel and worker count, and demands one report of them all.
func (j *judge) check(ctx context.Context, in *instance.Instance, opts verify.Options) (*verify.Report, error) {
	// The first run takes the width that covers the light cone, which the case can only add to.
	plain := verify.Options{Steps: opts.Steps, Jobs: 1, Kernel: kernel.Portable.String(), Engine: verify.Cells}
	first, err := j.verify(ctx, in, plain)
	if err != nil {
		return nil, blame(ctx, err)
	}
	if opts.Width <= first.Width {
		opts.Width = 0
	} else {
		first = nil
	}
	for _, k := range kernel.Supported() {
		for _, jobs := range workerCounts {
			if first != nil && k == kernel.Portable && jobs == 1 {
				continue
			}
			opts.Kernel, opts.Jobs = k.String(), jobs
			report, err := j.verify(ctx, in, opts)
			switch {
			case err != nil:
				return nil, blame(ctx, err)
			case first == nil:
				first = report
			case spell(report) != spell(first):
				return nil, faultf(Verifier, "the portable kernel with 1 worker reports %s, but %v with %d reports %s",
					spell(first), k, jobs, spell(report))
			}
		}
	}
	if first.Mismatch != nil {
		return nil, faultf(Mismatch, "%v", first.Mismatch)
	}
	if want := spell(kindOf(in.Source).reading(opts.Steps)); spell(first.Reading) != want {
		return nil, faultf(Verifier, "the game is read as %s, but the machine ends as %s", spell(first.Reading), want)
	}
	j.cells += first.Cells
	return first, nil
}
