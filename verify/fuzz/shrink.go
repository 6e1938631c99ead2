package fuzz

import (
	"context"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/internal/source"
)

// Shrinking has a budget of trials and not of time, so that one seed gives one
// result. Trials that are slow by their nature count as many.
const (
	shrinkBudget   = 600
	hangCost       = 150
	refutationCost = 60 // by the search that follows a failed proof
	floodCost      = 30
	mutantCells    = 128 // of a mutant's word, which cost as much as a trial
)

// shrink returns a failure with the same problem whose case has no simpler
// neighbour that fails, or the best so far when the budget or ctx ends.
func (o Options) shrink(ctx context.Context, t Target, f *Failure) *Failure {
	tried, budget := map[string]bool{spell(f.Case): true}, shrinkBudget
	for improved := true; improved; {
		improved = false
		for _, c := range simpler(f.Case) {
			if budget <= 0 || ctx.Err() != nil {
				return f
			}
			if tried[spell(c)] || !o.admits(c.Source) || !t.takes(c) {
				continue
			}
			tried[spell(c)] = true
			// Without an answer, the bounds played no part.
			if f.answer == nil && spell(c.Source) == spell(f.Source) && c.Pattern == f.Pattern {
				f.Case, improved = c, true
				break
			}
			trial := o.try(ctx, t, c)
			next := trial.failure
			budget -= 1 + trial.score.Mutants*source.Of(c.Source).Cone(false).Length/mutantCells
			if next == nil {
				continue
			}
			budget -= map[Problem]int{Hang: hangCost, Flood: floodCost}[next.Problem]
			if c.Prove && next.answer != nil {
				budget -= refutationCost
			}
			if next.Problem == f.Problem {
				f, improved = next, true
				break
			}
		}
	}
	return f
}

// simpler lists a case's simpler neighbours, the boldest first.
func simpler(c Case) (cases []Case) {
	with := func(change func(*Case)) {
		changed := c
		change(&changed)
		if changed.check() == nil {
			cases = append(cases, changed)
		}
	}
	for _, width := range smaller(c.Width) {
		with(func(c *Case) { c.Width = width })
	}
	// A simpler source may go wrong later, so the steps are cut last.
	for _, source := range kindOf(c.Source).simpler() {
		with(func(c *Case) { c.Source = source })
	}
	for _, pattern := range simplerWords(c.Pattern, 1) {
		with(func(c *Case) { c.Pattern = pattern })
	}
	for _, steps := range smaller(c.Steps) {
		with(func(c *Case) { c.Steps = steps })
	}
	return cases
}

// smaller lists 0, n/2, 3n/4 and so on, up to n − 1.
func smaller(n int) (less []int) {
	for cut := n; cut > 0; cut /= 2 {
		less = append(less, n-cut)
	}
	return less
}

// simplerWords cuts out runs of cells, down to a least length, and then clears single cells.
func simplerWords(w ca.Word, least int) (words []ca.Word) {
	for cut := len(w) - least; cut > 0; cut /= 2 {
		for i := 0; i+cut <= len(w); i += cut {
			words = append(words, w[:i]+w[i+cut:])
		}
	}
	for i := range len(w) {
		if w[i] != '0' {
			words = append(words, w[:i]+"0"+w[i+1:])
		}
	}
	return words
}
