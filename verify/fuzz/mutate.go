package fuzz

import (
	"context"
	"errors"
	"fmt"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/kernel"
	"github.com/heapc/heapc/internal/moveset"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/verify"
	"github.com/heapc/heapc/verify/instance"
)

const (
	mutantsPerCase = 10 // attempts: two of each mutation
	ruleMutants    = 8
	maxMutantSteps = 64 // the slow solver holds every position that it visits
)

// A mutant tries the tiled solver only if its run is wide and long enough for tiles, and if its
// first wrong cell is neither in the strip along the edge nor in the first steps.
const (
	farCells   = 1100
	tiledSteps = 20
)

// Score is how the verifier did on mutants, with the slow solver as its judge.
type Score struct {
	Mutants int `json:"mutants"`
	// Wrong counts those in which the slow solver found a wrong cell, and Refuted
	// those of them of which the verifier named the earliest.
	Wrong   int `json:"wrong"`
	Refuted int `json:"refuted"`
	// Harmless counts those in which neither found one.
	Harmless int `json:"harmless"`
	// Refused counts those that the verifier would not take, as for a light cone off the board.
	Refused int `json:"refused"`
	// Undecided counts those on which either solver ran out of its budget.
	Undecided int `json:"undecided"`
}

func (s *Score) add(t Score) {
	s.Mutants += t.Mutants
	s.Wrong += t.Wrong
	s.Refuted += t.Refuted
	s.Harmless += t.Harmless
	s.Refused += t.Refused
	s.Undecided += t.Undecided
}

// String is one line.
func (s Score) String() string {
	were := "were"
	if s.Harmless == 1 {
		were = "was"
	}
	wrong, others := text.Count(s.Wrong, "wrong mutant"), text.Count(s.Mutants-s.Wrong, "other")
	return fmt.Sprintf("the verifier refuted %d of %s; of the %s, %d %s harmless, %d refused and %d undecided",
		s.Refuted, wrong, others, s.Harmless, were, s.Refused, s.Undecided)
}

// mutate holds the verifier against the slow solver on mutants of an instance that it has verified.
func (j *judge) mutate(ctx context.Context, in *instance.Instance, verified *verify.Report) (first error) {
	if !moveset.Listed(in.Game) {
		return nil
	}
	d, kernels := newDice(uint64(j.Mutation), 0), kernel.Supported()
	for how, mutant := range d.mutants(in) {
		if mutant.Game == nil || mutant.Check() != nil {
			continue
		}
		k := kernels[j.score.Mutants%len(kernels)]
		width := verified.Width + 4 // the margin keeps a shifted light cone within it
		err := j.tryMutant(ctx, &mutant, verify.Options{Steps: j.Steps, Width: width, Jobs: 1, Kernel: k.String()})
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil && first == nil {
			first = faultf(Verifier, "mutant (%s): %v", how, err)
		}
	}
	return first
}

// tryMutant scores one mutant. An error says how the verifier went wrong.
func (j *judge) tryMutant(ctx context.Context, in *instance.Instance, opts verify.Options) error {
	j.score.Mutants++
	report, err := j.verify(ctx, in, opts)
	if refuse.Is(err) {
		j.score.Refused++
		return nil
	}
	var slow *verify.Report
	if err == nil {
		opts.Reference = true
		slow, err = verify.Check(ctx, in, opts)
	}
	switch {
	case refuse.Is(err), errors.Is(err, heapgame.ErrBudget):
		j.score.Undecided++
		return nil
	case err != nil:
		return err
	}
	want := slow.Mismatch
	switch {
	case want == nil && report.Verdict == verify.Verified:
		j.score.Harmless++
		return nil
	case want == nil:
		return fmt.Errorf("the slow solver finds no wrong cell, but the verifier says: %v", report.Mismatch)
	}
	j.score.Wrong++
	switch {
	case report.Verdict != verify.Refuted:
		return fmt.Errorf("verified, but the slow solver says: %v", want)
	case spell(report.Mismatch) != spell(want):
		return fmt.Errorf("the verifier says: %v; but the slow solver says: %v", report.Mismatch, want)
	}
	j.score.Refuted++
	return nil
}
