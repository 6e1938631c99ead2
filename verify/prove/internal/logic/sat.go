package logic

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/crillab/gophersat/solver"
)

// ErrUndecided says that Solve has no answer that it can vouch for.
var ErrUndecided = errors.New("the SAT solver gave no answer")

// turn lets one solver run at a time, because gophersat learns its clauses in a
// buffer that the whole process shares.
var turn = make(chan struct{}, 1)

// Solve reports whether c is satisfiable, and how many lemmas that took, which
// may not pass limit. The solver is not trusted with a "no": each of its lemmas
// must follow from those before by unit propagation, and so must a contradiction.
func (c *CNF) Solve(ctx context.Context, limit int) (satisfiable bool, learnt int, err error) {
	select {
	case turn <- struct{}{}:
		defer func() { <-turn }()
	case <-ctx.Done():
		return false, 0, ctx.Err()
	}
	s := solver.New(solver.ParseSliceNb(c.Clauses, c.Variables))
	lines := make(chan string)
	s.Certified, s.CertChan = true, lines
	status := solver.Indet // and so it stays if the solver panics
	go func() {
		defer close(lines)
		defer func() { _ = recover() }()
		status = s.Solve()
	}()

	var lemmas []string
	for line := range lines {
		if err != nil {
			continue
		}
		if lemmas, err = append(lemmas, line), ctx.Err(); err == nil && len(lemmas) > limit {
			err = fmt.Errorf("%w within its budget", ErrUndecided)
		}
		if err != nil {
			interrupt(s)
		}
	}
	switch {
	case err != nil:
		return false, len(lemmas), err
	case status == solver.Sat:
		return true, len(lemmas), nil
	case status == solver.Unsat && c.refutedBy(lemmas):
		return false, len(lemmas), nil
	}
	return false, len(lemmas), fmt.Errorf("%w that could be checked", ErrUndecided)
}

// interrupt makes a running solver panic when it next reports a lemma: it has no
// other way to be stopped. The solver may read either channel meanwhile, and
// both will do, so the race detector is kept out.
//
//go:norace
func interrupt(s *solver.Solver) { s.CertChan = closed }

var closed = func() chan string {
	c := make(chan string)
	close(c)
	return c
}()

// refutedBy checks a proof of unsatisfiability, a DIMACS clause to a line.
func (c *CNF) refutedBy(lemmas []string) bool {
	p := newPropagator(c.Variables)
	for _, clause := range c.Clauses {
		p.add(clause)
	}
	for _, line := range lemmas {
		var lemma []int
		for field := range strings.FieldsSeq(line) {
			l, err := strconv.Atoi(field)
			if err != nil || max(l, -l) > c.Variables {
				return false
			}
			if l != 0 {
				lemma = append(lemma, l)
			}
		}
		if !p.implies(lemma) {
			return false
		}
		p.add(lemma)
	}
	return p.contradicted
}
