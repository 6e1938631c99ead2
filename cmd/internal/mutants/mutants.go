// Package mutants measures what heapc makes of a game with one wrong move: how often it
// finds the embedding of the game that it came from, and how often it names the set that was changed.
package mutants

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/ca/turing"
	"github.com/heapc/heapc/reduce"
	"github.com/heapc/heapc/verify"
	"github.com/heapc/heapc/verify/instance"
)

// steps is how far each mutant is checked.
const steps = 200

// Change is what happens to one move.
type Change string

// Changes lists them all.
var Changes = []Change{"lost", "added", "shifted"}

// Rate counts mutants that are wrong under the embedding of their origin.
type Rate struct {
	// Given has the mutants traced under that embedding. Otherwise it is searched for.
	Given bool
	Wrong int
	// Recovered counts those that got that embedding, as found;
	// or, if it is given, whose first repair is in the changed set.
	Recovered int
	// Right counts those that the search verified under another embedding, which they deserve;
	// or that have a first repair in another set, and one in the changed set beside it.
	Right int
	// Misses describes the others.
	Misses []string
}

// Share is that of the recovered ones among those that no embedding saves.
func (r *Rate) Share() float64 { return float64(r.Recovered) / float64(r.Wrong-r.Right) }

// Rule draws an elementary rule, with the step start, a word, or a word between backgrounds.
func Rule(dice *rand.Rand) (instance.Source, error) {
	word := func(longest int) ca.Word {
		return ca.Word(fmt.Sprintf("%0*b", longest, 1+dice.IntN(1<<longest-1))[:1+dice.IntN(longest)])
	}
	finite, periodic := ca.Finite("1"+word(7)), ca.Start{Left: word(3), Word: word(6), Right: word(3)}
	starts := []ca.Start{ca.StepStart(), ca.Finite("1"), finite, periodic}
	a, err := ca.New(ca.Elementary(uint8(dice.IntN(256))), starts[dice.IntN(len(starts))])
	return instance.Source{Automaton: a}, err
}

// Machine draws one of 2 to 5 states and 2 symbols, with one rule that halts.
func Machine(dice *rand.Rand) (instance.Source, error) {
	states := 2 + dice.IntN(4)
	halting, table := 1+dice.IntN(2*states-1), ""
	for i := range 2 * states {
		next := 'A' + rune(dice.IntN(states))
		switch i {
		case halting:
			next = 'Z'
		case 0:
			next = 'B'
		}
		if i > 0 && i%2 == 0 {
			table += "_"
		}
		table += fmt.Sprintf("%d%c%c", dice.IntN(2), "LR"[dice.IntN(2)], next)
	}
	m, err := turing.Parse(table)
	return instance.Source{Machine: m}, err
}

// Measure draws sources and mutants of their games until so many more are wrong.
func (r *Rate) Measure(ctx context.Context, dice *rand.Rand, draw func(*rand.Rand) (instance.Source, error),
	target reduce.Target, change Change, more int,
) error {
	for wrong := r.Wrong + more; r.Wrong < wrong; {
		source, err := draw(dice)
		if err != nil {
			return err
		}
		in, err := reduce.Compile(ctx, source, reduce.Options{Target: target})
		if err != nil {
			return err
		}
		var set int
		if in.Game, set, err = mutate(dice, in.Game, change); err != nil {
			continue // the new move would not end the game
		}
		if err := r.add(ctx, in, set); err != nil {
			return err
		}
	}
	return nil
}

func (r *Rate) add(ctx context.Context, mutant *instance.Instance, set int) error {
	opts := verify.Options{Steps: steps, Jobs: 1}
	meant, err := verify.Check(ctx, mutant, opts)
	if err != nil || meant.Verdict == verify.Verified {
		return err
	}
	r.Wrong++
	if r.Given {
		return r.trace(ctx, mutant, meant, set)
	}
	in, fit, report, err := verify.CheckGame(ctx, mutant.Source, mutant.Game, instance.Embedding{}, opts)
	if err != nil {
		return err
	}
	switch {
	case report.Verdict == verify.Verified:
		r.Right++
	case fit == verify.Found && in.Embedding.String() == mutant.Embedding.String():
		r.Recovered++
	default:
		r.miss(mutant, fmt.Sprintf("meant: %v\n%s: %v", mutant.Embedding, fit, in.Embedding))
	}
	return nil
}

func (r *Rate) trace(ctx context.Context, mutant *instance.Instance, report *verify.Report, set int) error {
	trail, err := verify.Trace(ctx, mutant, report)
	changed := func(r *verify.Repair) bool { return r != nil && r.Set == set }
	switch {
	case err != nil:
		return err
	case changed(trail.Repair):
		r.Recovered++
	case slices.ContainsFunc(trail.Others, changed):
		r.Right++
	default:
		r.miss(mutant, fmt.Sprintf("set %d was changed, but:\n%v", set, trail))
	}
	return nil
}

func (r *Rate) miss(mutant *instance.Instance, how string) {
	r.Misses = append(r.Misses, fmt.Sprintf("%v\n%v\n%s", mutant.Source, mutant.Game, how))
}
