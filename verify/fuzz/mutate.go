package fuzz

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/kernel"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/verify"
	"github.com/heapc/heapc/verify/instance"
)

const (
	mutantsPerCase = 10      // attempts: two of each mutation
	maxMutantSteps = 64      // the slow solver holds every position that it visits
	slowBudget     = 1 << 17 // positions, for one mutant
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
	*s = Score{s.Mutants + t.Mutants, s.Wrong + t.Wrong, s.Refuted + t.Refuted, s.Harmless + t.Harmless, s.Refused + t.Refused, s.Undecided + t.Undecided}
}

// String is one line.
func (s Score) String() string {
	return fmt.Sprintf("the verifier refuted %d of %d wrong mutants; of the %d others, %d were harmless, %d refused and %d undecided",
		s.Refuted, s.Wrong, s.Mutants-s.Wrong, s.Harmless, s.Refused, s.Undecided)
}

// mutate holds the verifier against the slow solver on mutants of an instance that it has verified.
func (j *judge) mutate(ctx context.Context, in *instance.Instance, verified *verify.Report) (first error) {
	if moveCount(in.Game) < 0 {
		return nil
	}
	d, kernels := newDice(uint64(j.Mutation), 0), kernel.Supported()
	for i := range mutantsPerCase {
		mutant := *in
		how := mutations[i%len(mutations)](d, &mutant)
		if mutant.Game == nil || mutant.Check() != nil {
			continue
		}
		// The margin keeps a shifted light cone within the width.
		opts := verify.Options{Steps: j.Steps, Width: verified.Width + 4, Jobs: 1, Kernel: kernels[i%len(kernels)].String()}
		err := j.tryMutant(ctx, &mutant, opts)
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
	var want *verify.Mismatch
	if err == nil {
		want, err = slowMismatch(ctx, in, opts)
	}
	switch {
	case refuse.Is(err):
		j.score.Refused++
		return nil
	case errors.Is(err, heapgame.ErrBudget):
		j.score.Undecided++
		return nil
	case err != nil:
		return err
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

// slowMismatch is the slow twin of verify.Check: one cell and one position at a time.
func slowMismatch(ctx context.Context, in *instance.Instance, opts verify.Options) (*verify.Mismatch, error) {
	e, steps := in.Embedding, opts.Steps
	if m := in.Source.Machine; m != nil {
		end := simulate(m, steps)
		if end.HaltedAt != nil {
			steps = *end.HaltedAt
		}
		// Where a missing rule is no step, the row after the last tells whether the machine has stopped.
		if !m.MissingRuleIsStep() && !m.Final(slices.Index(m.States(), end.State)) {
			steps++
		}
	}
	// No cell farther out than this has a tape heap from 0 to the width.
	far := 0
	for _, origin := range e.Origins {
		far = max(far, opts.Width+abs(origin[0])+steps*abs(e.PerStep[0]))
	}
	if e.PerCell[0] == 0 || far > slowBudget {
		return nil, fmt.Errorf("%w: the width does not bound the cells closely enough", heapgame.ErrBudget)
	}
	source, game, tracks := newDiagram(in.Source, -far, far, steps), heapgame.NewNaive(in.Game, slowBudget), in.Source.Tracks()
	for step := 0; step <= steps && ctx.Err() == nil; step++ {
		for cell := -far; cell <= far; cell++ {
			for track, name := range tracks {
				p := e.Position(name, cell, step)
				if !p.OnBoard() || p[0] >= opts.Width {
					continue
				}
				outcome, err := game.Outcome(p)
				if err != nil {
					return nil, err
				}
				if one := source(step, track, cell); one != (bool(outcome) != e.Inverted) {
					m := &verify.Mismatch{Step: step, Cell: cell, Track: name, Position: p, Outcome: outcome}
					if one {
						m.Value = 1
					}
					m.WinningMove, err = leastWinningMove(in.Game, game, p)
					return m, err
				}
			}
		}
	}
	return nil, ctx.Err()
}

func leastWinningMove(g heapgame.Game, solver *heapgame.Naive, p heapgame.Vector) (least heapgame.Vector, err error) {
	for option := range g.Options(p) {
		outcome, err := solver.Outcome(option)
		if err != nil {
			return nil, err
		}
		if move := option.Plus(-1, p); outcome == heapgame.P && (least == nil || slices.Compare(move, least) < 0) {
			least = move
		}
	}
	return least, nil
}

func abs(n int) int { return max(n, -n) }
