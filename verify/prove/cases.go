package prove

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/heapc/heapc/internal/checker"
	"github.com/heapc/heapc/verify/prove/internal/sat"
)

// easyConflicts is how long the solver tries a case before equal gates are looked for.
const easyConflicts = 200

// probed lists the variables of which something is known, and that the cases use.
// Those that are not the goal's own cells come last.
func (o *obligation) probed() (variables []int, probes []checker.Probe, plain int) {
	var others []int
	for i, a := range o.atoms {
		own := o.IsTrack(a) && a.T == o.goal.cell.T && o.goal.role != ofContested
		if own || a.Kind != checker.P && a.Kind != checker.Cell {
			variables = append(variables, i+1)
		} else if o.IsTrack(a) && o.informed {
			others = append(others, i+1)
		}
	}
	plain, variables = len(variables), append(variables, others...)
	for _, n := range variables {
		probes = append(probes, o.Known(o.atoms[n-1]))
	}
	return variables, probes, plain
}

// decide proves the goal if each of its clauses follows in every case. Otherwise it notes where
// one does not: if it is to go on, in each order of magnitude of the column and the period.
func (o *obligation) decide(goOn bool) bool {
	cores := make([][]*sat.Clause, len(o.goal.steps))
	for i, s := range o.goal.steps {
		if !o.informed {
			cores[i] = o.cover(s, nil, false)
			o.informed = o.failed != nil
		}
		if o.informed {
			earlier := o.failed
			o.failed = nil
			cores[i] = o.cover(s, cores[i], goOn)
			if i > 0 && o.why != "" {
				o.failed = append(earlier, o.failed...)
			}
		}
		if o.failed != nil && !goOn {
			break
		}
	}
	if o.failed != nil {
		return false
	}
	for i, s := range o.goal.steps {
		s.by = "cases"
		for _, core := range cores[i] {
			s.from = append(s.from, o.derived(core))
		}
		o.goal.cases += len(cores[i])
	}
	o.goal.proved = true
	return true
}

// cover goes over all points. Wherever no case so far serves, it takes what is known
// there and refutes the clause's negation. The core of that refutation is a new case.
func (o *obligation) cover(s *step, cores []*sat.Clause, goOn bool) []*sat.Clause {
	variables, probes, plain := o.probed()
	probeOf := make(map[int]int, len(variables))
	for i, n := range variables {
		probeOf[n] = i
	}
	// A case is the probes that must have certain values.
	type demand struct {
		probe int
		value byte
	}
	var cases [][]demand
	negated := o.literals(s.clause, -1)
	addCase := func(clause []int, given []int) {
		var demands []demand
		for _, l := range clause {
			if !slices.Contains(given, -l) {
				demands = append(demands, demand{probeOf[abs(l)], bit(l < 0)})
			}
		}
		cases = append(cases, demands)
	}
	for _, l := range negated {
		if _, known := probeOf[abs(l)]; known {
			addCase([]int{l}, nil)
		}
	}
	for _, core := range cores {
		addCase(core.Literals, negated)
	}

	last, failed := 0, map[spot]bool{}
	o.Walk(probes, func(x, t int, value func(int) byte) {
		o.Spend(4)
		scale := spot{bits.Len(uint(x / 64)), bits.Len(uint(t / 64))}
		if len(failed) > 0 && (!goOn || failed[scale]) {
			return
		}
		for range cases {
			o.Spend(2 * len(cases[last]))
			if !slices.ContainsFunc(cases[last], func(d demand) bool { return value(d.probe) != d.value }) {
				return
			}
			last = (last + 1) % len(cases)
		}
		// A case that does without the other cells serves at more points.
		core := o.refute(negated, known(variables[:plain], value))
		if core == nil && plain < len(variables) {
			core = o.refute(negated, known(variables, value))
		}
		if core != nil {
			cores = append(cores, core)
			addCase(core.Literals, negated)
			return
		}
		failed[scale], o.failed = true, append(o.failed, spot{x, t})
		if o.informed && o.why == "" {
			o.why = fmt.Sprintf("the induction fails in column %d of period %d%s", x, t, o.failingWindow(x, t))
		}
	})
	return cores
}

func known(variables []int, value func(probe int) byte) (literals []int) {
	for i, n := range variables {
		if v := value(i); v != checker.Unknown {
			literals = append(literals, n*(2*int(v)-1))
		}
	}
	return literals
}

func bit(b bool) byte {
	if b {
		return 1
	}
	return 0
}

// refute returns a clause that denies the negated goal with some of the known literals, or nil if they have a model.
func (o *obligation) refute(negated, known []int) *sat.Clause {
	assumptions, budget := slices.Concat(negated, known), easyConflicts
	for before := o.solver.Conflicts; ; {
		o.Spend(256 + 4*len(assumptions))
		answer, core := o.solver.Solve(assumptions, budget)
		switch {
		case answer == sat.Refuted:
			o.goal.bySAT += int(bit(o.solver.Conflicts-before > easyConflicts))
			return core
		case answer == sat.Undecided && budget == maxConflicts:
			giveUp("the SAT solver gave no answer within its budget")
		case answer == sat.Undecided:
			o.sweep(known)
			budget = maxConflicts
		case !o.addFacts():
			return nil
		}
	}
}

// addFacts adds what the source's nature says against the solver's model, and reports whether there was any such thing.
func (o *obligation) addFacts() (added bool) {
	holds := func(a checker.Atom) bool { return o.variables[a] != 0 && o.solver.Holds(o.variables[a]) }
	ones := slices.DeleteFunc(o.cells(), func(a checker.Atom) bool { return !holds(a) })
	ones = ones[:min(len(ones), 256)]
	o.Spend(len(o.atoms) + len(ones)*len(ones))
	for i, a := range ones {
		others := []checker.Literal{}
		for _, b := range ones[:i] {
			others = append(others, b.Is(false))
		}
		if last := (checker.Atom{Kind: a.Kind, Of: len(o.Circuit.Tracks) - 1, X: a.X, T: a.T}); !holds(last) {
			others = append(others, last.Is(true))
		}
		for _, b := range others {
			if o.Fact(a.Is(false), b) {
				o.premise(&step{clause: []checker.Literal{a.Is(false), b}, by: "source"})
				added = true
			}
		}
	}
	return added
}

// failingWindow spells the unknown cells of the solver's model, as they would lie at a point.
func (o *obligation) failingWindow(x, t int) string {
	cells := slices.DeleteFunc(o.cells(), func(a checker.Atom) bool { return a.T != o.floor })
	step := o.floor + o.Steps*t
	if len(cells) == 0 || step < 0 {
		return ""
	}
	byColumn := func(a, b checker.Atom) int { return cmp.Compare(a.X, b.X) }
	lo, hi := slices.MinFunc(cells, byColumn).X, slices.MaxFunc(cells, byColumn).X
	hi = min(hi, lo+79)
	var words []string
	for track, name := range o.Circuit.Tracks {
		word := slices.Repeat([]byte("."), hi-lo+1)
		for i := range word {
			if n := o.variables[checker.Atom{Kind: checker.Cell, Of: track, X: lo + i, T: o.floor}]; n != 0 {
				word[i] = '0' + bit(o.solver.Holds(n))
			}
		}
		if len(o.Circuit.Tracks) == 1 {
			words = append(words, string(word))
		} else if slices.Contains(word, '1') && len(words) < 8 {
			words = append(words, fmt.Sprintf("%q = %s", name, word))
		}
	}
	first := lo + o.Cells*x - o.Drift*t
	return fmt.Sprintf(", on the window %s at cells %d to %d of step %d, which may never occur",
		cmp.Or(strings.Join(words, ", "), "of zeros"), first, first+hi-lo, step)
}

// derived returns the step of a clause of the solver, and wants the lemmas that it rests on.
func (o *obligation) derived(c *sat.Clause) *step {
	s := o.steps[c]
	if s == nil {
		s = &step{by: "propagation"}
		o.steps[c] = s
		for _, n := range c.Literals {
			s.clause = append(s.clause, o.literal(n))
		}
		for _, hint := range c.Hints {
			s.from = append(s.from, o.derived(hint))
		}
	}
	g := s.goal
	if s.by == "induction" {
		g = s.from[0].goal
	}
	if g != nil && g.role == ofLemma && !g.wanted {
		g.wanted, o.goals = true, append(o.goals, g)
	}
	return s
}
