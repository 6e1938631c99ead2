package lean

import (
	"maps"
	"slices"

	"github.com/heapc/heapc/internal/checker"
)

// cell is Lean's Cell: a node of the circuit, so many cells to the right and steps later.
type cell struct{ node, right, later int }

func (c cell) String() string { return tuple(c.node, c.right, c.later) }

// expr is Lean's Formula Cell. The operators have its names, and take any number of arguments.
type expr struct {
	op   string
	cell cell // of an atom
	args []*expr
}

func atom(c cell) *expr       { return &expr{op: "atom", cell: c} }
func not(e *expr) *expr       { return &expr{op: "not", args: []*expr{e}} }
func and(args ...*expr) *expr { return &expr{op: "and", args: args} }
func or(args ...*expr) *expr  { return &expr{op: "or", args: args} }
func iff(a, b *expr) *expr    { return not(&expr{op: "xor", args: []*expr{a, b}}) }

func constant(value bool) *expr {
	if value {
		return and()
	}
	return or()
}

// write is the formula in Lean, given how an atom is written.
func (e *expr) write(atom func(cell) string) string {
	switch {
	case e.op == "atom":
		return atom(e.cell)
	case e.op == "not":
		return apply(".not", e.args[0].write(atom))
	case len(e.args) == 0:
		return apply(".const", e.op == "and")
	case len(e.args) == 1:
		return e.args[0].write(atom)
	}
	half := len(e.args) / 2
	first, second := &expr{op: e.op, args: e.args[:half]}, &expr{op: e.op, args: e.args[half:]}
	return apply("."+e.op, first.write(atom), second.write(atom))
}

func (e *expr) String() string { return e.write(func(c cell) string { return apply(".atom", c) }) }

// moved is the formula so many cells to the right.
func (e *expr) moved(right int) *expr {
	c := cell{e.cell.node, e.cell.right + right, e.cell.later}
	return &expr{e.op, c, each(e.args, func(arg *expr) *expr { return arg.moved(right) })}
}

// cells lists the atoms, each once.
func (e *expr) cells() (all []cell) {
	seen := map[cell]bool{}
	var visit func(*expr)
	visit = func(e *expr) {
		if e.op == "atom" && !seen[e.cell] {
			seen[e.cell], all = true, append(all, e.cell)
		}
		for _, arg := range e.args {
			visit(arg)
		}
	}
	visit(e)
	return all
}

// premise is a formula that is true, and the hint that rules out the cases in which it is not.
type premise struct {
	hint string
	*expr
}

// search finds the Hints by which premises contradict one another, by unit
// propagation and splitting. It evaluates in three values, as Formula.sure does.
type search struct {
	*document
	premises []premise
	splits   []cell // in the order to try
	values   map[cell]bool
	trail    []inference
	effort   int
}

// inference is a value that a premise forced.
type inference struct {
	cell   cell
	reason premise
}

// refutation is hints, last first, and the cells on whose values they rest.
type refutation struct {
	hints []string
	needs map[cell]bool
}

func (r refutation) String() string {
	hints := slices.Clone(r.hints)
	slices.Reverse(hints)
	return sequence(hints...)
}

// sequence writes one hint after another.
func sequence(hints ...string) string { return apply(".of", list(hints)) }

const maxEffort = 1 << 27 // nodes evaluated, for one goal

// hints returns the Hints that prove the goal.
func (d *document) hints(goal *expr, premises []premise, splits []cell) string {
	premises = append(premises, premise{".goal", not(goal)})
	s := &search{document: d, premises: premises, splits: splits, values: map[cell]bool{}}
	return s.refute().String()
}

// value is that of a formula, if the values so far decide it.
func (s *search) value(e *expr) (value, known bool) {
	s.effort++
	if s.effort > maxEffort {
		checker.Reject("the rule has too many cases for a proof that its gates are right")
	}
	switch e.op {
	case "atom":
		value, known = s.values[e.cell]
		return value, known
	case "not":
		value, known = s.value(e.args[0])
		return !value, known
	case "xor":
		a, knownA := s.value(e.args[0])
		b, knownB := s.value(e.args[1])
		return a != b, knownA && knownB
	}
	decisive, known := e.op == "or", true
	for _, arg := range e.args {
		v, ok := s.value(arg)
		if ok && v == decisive {
			return decisive, true
		}
		known = known && ok
	}
	return !decisive, known
}

// force gives atoms the values without which an undecided formula cannot have the wanted one.
func (s *search) force(e *expr, want bool, reason premise) {
	if e.op == "atom" {
		s.values[e.cell], s.trail = want, append(s.trail, inference{e.cell, reason})
		return
	}
	var open []*expr
	for _, arg := range e.args {
		value, known := s.value(arg)
		if !known {
			open = append(open, arg)
		} else if e.op == "xor" {
			want = want != value
		}
	}
	switch {
	case e.op == "not":
		s.force(open[0], !want, reason)
	case len(open) == 1 || e.op != "xor" && want == (e.op == "and"):
		for _, arg := range open {
			if _, known := s.value(arg); !known {
				s.force(arg, want, reason)
			}
		}
	}
}

// explain notes atoms that suffice to give a formula its value.
func (s *search) explain(e *expr, needs map[cell]bool) {
	if e.op == "atom" {
		needs[e.cell] = true
	}
	value, _ := s.value(e)
	oneSuffices := e.op == "or" && value || e.op == "and" && !value
	for _, arg := range e.args {
		if v, known := s.value(arg); !oneSuffices || known && v == value {
			s.explain(arg, needs)
			if oneSuffices {
				return
			}
		}
	}
}

// propagate returns a premise that has become false, if one has.
func (s *search) propagate() *premise {
	for before := -1; before < len(s.trail); {
		before = len(s.trail)
		for _, p := range s.premises {
			value, known := s.value(p.expr)
			if !known {
				s.force(p.expr, true, p)
			} else if !value {
				return &p
			}
		}
	}
	return nil
}

// refute leaves the values as it found them. It keeps only the inferences that the contradiction needs.
func (s *search) refute() (r refutation) {
	mark := len(s.trail)
	if conflict := s.propagate(); conflict != nil {
		r = refutation{[]string{conflict.hint}, map[cell]bool{}}
		s.explain(conflict.expr, r.needs)
	} else {
		r = s.split()
	}
	for _, step := range slices.Backward(s.trail[mark:]) {
		if r.needs[step.cell] {
			s.spend(hintWork)
			r.hints = append(r.hints, apply(".cut", step.cell, s.values[step.cell], sequence(step.reason.hint)))
			s.values[step.cell] = !s.values[step.cell]
			s.explain(step.reason.expr, r.needs)
		}
		delete(s.values, step.cell)
		delete(r.needs, step.cell)
	}
	s.trail = s.trail[:mark]
	return r
}

func (s *search) split() refutation {
	i := slices.IndexFunc(s.splits, func(c cell) bool { _, known := s.values[c]; return !known })
	if i < 0 {
		checker.Reject("the source's rule is not the one that the proof is about")
	}
	c := s.splits[i]
	defer delete(s.values, c)
	s.values[c] = true
	yes := s.refute()
	if !yes.needs[c] {
		return yes
	}
	s.values[c] = false
	no := s.refute()
	if no.needs[c] {
		s.spend(hintWork)
		no.hints = append(no.hints, apply(".cut", c, false, yes))
		maps.Copy(no.needs, yes.needs)
		delete(no.needs, c)
	}
	return no
}
