package prove

import (
	"bufio"
	"fmt"
	"io"

	"github.com/heapc/heapc/internal/checker"
)

// situation is what is known at a point, as literals of the solver.
type situation struct {
	first spot
	known []int
}

// maxSituations bounds their literals in all.
const maxSituations = 1 << 26

// situations lists all that the points differ in.
func (o *obligation) situations() (all []situation) {
	variables, probes, _ := o.probed()
	var seen tuples[int]
	o.Walk(probes, func(x, t int, value func(int) byte) {
		o.Spend(4 + 4*len(variables))
		if n, isNew := seen.number(known(variables, value)); isNew {
			all = append(all, situation{spot{x, t}, seen.lists[n]})
		}
		if len(all)*len(variables) > maxSituations {
			giveUp("the cases of %s have more than the limit of %d literals", o.goal.name, maxSituations)
		}
	})
	return all
}

// writeDIMACS writes the premises and the goal's negation. Further variables choose a clause of the goal, and a case.
func (o *obligation) writeDIMACS(out io.Writer) error {
	var situations []situation
	if err := checker.Try(func() { situations = o.situations() }); err != nil {
		return err
	}
	var clauses [][]int
	for _, s := range o.premises {
		clauses = append(clauses, o.literals(s.clause, 1))
	}
	variables := len(o.atoms)
	var some []int
	choice := func(literals []int) {
		variables++
		for _, l := range literals {
			clauses = append(clauses, []int{-variables, l})
		}
		some = append(some, variables)
	}
	for _, s := range o.goal.steps {
		choice(o.literals(s.clause, -1))
	}
	clauses, some = append(clauses, some), nil

	w := bufio.NewWriter(out)
	fmt.Fprintf(w, "c heapc: %s\nc Unsatisfiable iff this obligation holds in every case.\n", o.goal.name)
	for _, s := range situations {
		choice(s.known)
		fmt.Fprintf(w, "c variable %d: the case that first occurs in column %d of period %d\n",
			variables, s.first.x, s.first.t)
	}
	fmt.Fprintln(w, "p cnf", variables, len(clauses)+1)
	for _, clause := range append(clauses, some) {
		for _, l := range clause {
			fmt.Fprint(w, l, " ")
		}
		fmt.Fprintln(w, 0)
	}
	return w.Flush()
}
