package lean

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/heapc/heapc/internal/cells"
	"github.com/heapc/heapc/internal/checker"
	"github.com/heapc/heapc/internal/formula"
	"github.com/heapc/heapc/internal/text"
)

// theory is a source as Lean's Theory has it. Its rows are the tracks, and then any that help to state the rule.
type theory struct {
	*document
	kind   string // the Lean type, and its topic
	tracks int
	gates  int     // rows that are no tracks have so much added to be nodes
	rules  []*expr // by row: a track's next step, or another row's own

	wires  map[int]checker.Wire // what the certificate's circuit has for a row that is no track, if that is known
	always []premise            // further laws that may be needed
	halts  bool                 // the last track is a halt
}

// kinds has the sources that Lean knows. Each states the source, and gives the formulas of Theory.law.
var kinds = map[string]func(*theory, *checker.Source){
	"elementary": func(t *theory, s *checker.Source) { t.wolfram(s, 1) },
	"wolfram":    func(t *theory, s *checker.Source) { t.wolfram(s, s.Radius) },
	"colors":     (*theory).code,
	"formula":    (*theory).formula,
	"machine":    (*theory).machine,
}

func newTheory(d *document, s *checker.Source, gates int) *theory {
	t := &theory{document: d, gates: gates, wires: map[int]checker.Wire{}}
	if kinds[s.Kind] == nil {
		checker.Reject("Lean has no definition of a source of the kind %s", s.Kind)
	}
	kinds[s.Kind](t, s)
	d.topics = append(d.topics, t.kind)
	return t
}

// row is the atom of a row, so many cells to the right.
func (t *theory) row(k, right int) *expr {
	if k >= t.tracks {
		k += t.gates
	}
	return atom(cell{k, right, 0})
}

// defined is what a row's rule gives.
func (t *theory) defined(k int) *expr {
	if k < t.tracks {
		return atom(cell{k, 0, 1})
	}
	return t.row(k, 0)
}

func use(fact string, right int) string { return apply(".use", tuple(fact, right)) }

// law is a row's rule, so many cells to the right.
func (t *theory) law(k, right int) premise {
	return premise{use(apply(".law", apply(".rule", k)), right), iff(t.defined(k), t.rules[k]).moved(right)}
}

// apart is the law that two tracks are not both 1 at a cell, so far to the right.
func (t *theory) apart(a, b, right int) premise {
	return premise{use(apply(".law", apply(".apart", a, b, 0)), right), not(and(t.row(a, right), t.row(b, right)))}
}

// lookUp counts the work of finding each cell of a start in its list.
func (t *theory) lookUp(cells int) {
	if cells > maxSpan {
		checker.Reject("a start of %d cells is past the limit of %d", cells, maxSpan)
	}
	t.spend(bitWork * cells * cells / 2)
}

func (t *theory) start(s checker.Start) string {
	t.lookUp(len(s.Left) + len(s.Word) + len(s.Right))
	return fmt.Sprintf("{ left := %s, word := %s, right := %s }", digits(s.Left), digits(s.Word), digits(s.Right))
}

func (t *theory) wolfram(s *checker.Source, radius int) {
	t.kind, t.tracks = "Wolfram", 1
	number, _ := new(big.Int).SetString(string(s.Rule), 10)
	var tree func(place, window int) *expr
	tree = func(place, window int) *expr {
		if place > 2*radius {
			return constant(number.Bit(window) == 1)
		}
		x := t.row(0, radius-place)
		return or(and(x, tree(place+1, window|1<<place)), and(not(x), tree(place+1, window)))
	}
	t.rules = []*expr{tree(0, 0)}
	t.spend(hintWork << (4 * radius)) // each window walks the tree
	t.state("source", t.kind, fmt.Sprint("rule := ", number), fmt.Sprint("radius := ", radius),
		"start := "+t.start(s.Start))
}

// code decides a window as wolfram does, but colour by colour.
func (t *theory) code(s *checker.Source) {
	t.kind, t.tracks = "Code", s.Colors-1
	base, windows := s.Colors, 1
	if s.Totalistic {
		base = 1
	}
	for right := -s.Radius; right <= s.Radius; right++ {
		windows *= s.Colors
		for a := range t.tracks {
			for b := range a {
				t.always = append(t.always, t.apart(a, b, right))
			}
		}
	}
	t.spend(hintWork * t.tracks * windows * windows / 8) // each window walks the tree
	number, _ := new(big.Int).SetString(string(s.Rule), 10)
	table := []byte(number.Text(s.Colors))
	var tree func(color byte, right, place, weight int) *expr
	tree = func(color byte, right, place, weight int) *expr {
		if right < -s.Radius {
			return constant(place < len(table) && table[len(table)-1-place] == color)
		}
		var marks, cases []*expr
		for track := range t.tracks {
			marks = append(marks, t.row(track, right))
		}
		for cell, has := range append([]*expr{not(or(marks...))}, marks...) {
			cases = append(cases, and(has, tree(color, right-1, place+weight*cell, weight*base)))
		}
		return or(cases...)
	}
	for _, color := range []byte(cells.Digits[1:s.Colors]) {
		t.rules = append(t.rules, tree(color, s.Radius, 0, 1))
	}
	t.state("source", t.kind, fmt.Sprint("rule := ", number), fmt.Sprint("colors := ", s.Colors),
		fmt.Sprint("radius := ", s.Radius), fmt.Sprint("totalistic := ", s.Totalistic), "start := "+t.start(s.Start))
}

// maxLeaves bounds the cells that one row of a formula mentions, since its lemma tries every window of them.
const maxLeaves = 5

// formula makes a row of each let, and of any other part that has grown too wide. It follows
// how the certificate's circuit numbers its nodes, to know which of them each row is.
func (t *theory) formula(s *checker.Source) {
	c, err := formula.Parse(text.File{Name: "formula", Data: []byte(s.Formula)})
	if err != nil {
		checker.Reject("%v", err)
	}
	t.kind, t.tracks, t.rules = "Circuit", len(c.Tracks), make([]*expr, len(c.Tracks))
	type part struct {
		*expr
		wire checker.Wire
	}
	name := func(p part) part {
		t.wires[len(t.rules)], t.rules = p.wire, append(t.rules, p.expr)
		return part{t.row(len(t.rules)-1, 0), p.wire}
	}
	named, last := map[int]part{}, t.tracks // the last node so far is the constant
	var build func(formula.Ref) part
	build = func(ref formula.Ref) part {
		g := c.Gates[ref.Gate]
		p, isNamed := named[ref.Gate]
		switch {
		case isNamed:
		case g.Op == formula.Cell:
			p = part{t.row(ref.Gate, 0), checker.Wire{Node: ref.Gate}}
		case len(g.Args) == 0:
			p = part{constant(g.Op == formula.And), checker.Wire{Node: t.tracks, Not: g.Op != formula.And}}
		case g.Op == formula.Not:
			p = build(g.Args[0])
			p.expr, p.wire.Not = not(p.expr), !p.wire.Not
		default:
			p = build(g.Args[0])
			op := map[formula.Op]string{formula.And: "and", formula.Or: "or", formula.Xor: "xor"}[g.Op]
			for _, arg := range g.Args[1:] {
				q := build(arg)
				for _, side := range []*part{&p, &q} {
					if t.gates > 0 && len(side.cells()) > 1 && len(and(p.expr, q.expr).cells()) > maxLeaves {
						*side = name(*side)
					}
				}
				last += map[string]int{"and": 1, "or": 1, "xor": 3}[op]
				p = part{&expr{op: op, args: []*expr{p.expr, q.expr}}, checker.Wire{Node: last, Not: op != "and"}}
			}
		}
		p.expr, p.wire.Offset = p.moved(ref.Offset), p.wire.Offset+ref.Offset
		return p
	}
	for k, g := range c.Gates {
		if g.Named && g.Op != formula.Cell {
			named[k] = name(build(formula.Ref{Gate: k}))
		}
	}
	starts := []string{t.start(s.Start)}
	if t.tracks > 1 {
		starts = each(c.Tracks, func(track string) string { return t.start(s.Starts[track]) })
	}
	for track, output := range c.Outputs {
		rule := build(output).expr
		t.rules[track] = rule
	}
	var rows []string
	for k, rule := range t.rules {
		written := rule.write(func(c cell) string { return apply(".row", t.rowOf(c), c.right) })
		rows = append(rows, fmt.Sprintf("/- %d -/ %s", k, written))
	}
	t.state("source", t.kind, fmt.Sprintf("-- %.200s", quote(s.Formula)), "starts := "+column(starts),
		"rows := "+column(rows), fmt.Sprint("left := ", c.Left), fmt.Sprint("right := ", c.Right))
}

// rowOf undoes row.
func (t *theory) rowOf(c cell) int {
	if c.node >= t.tracks {
		return c.node - t.gates
	}
	return c.node
}

// machine has a row for each state and symbol, which is 1 where the head is in that state on that symbol.
func (t *theory) machine(s *checker.Source) {
	marks, halt := len(s.Symbols)-1, len(s.Symbols)-1+len(s.States)
	t.kind, t.tracks, t.halts = "Machine", halt+1, true
	// Each law looks up every rule.
	t.spend(hintWork * t.tracks * len(s.States) * len(s.Symbols) * (16 + len(s.Rules)) / 256)
	t.lookUp(len(s.LeftTape) + len(s.Input) + len(s.RightTape))
	state := func(name string) int { return slices.Index(s.States, name) }
	symbol := func(name string) int { return slices.Index(s.Symbols, name) }
	fire := func(q, a int) int { return t.tracks + q*len(s.Symbols) + a }
	isFinal := func(track int) bool {
		return marks <= track && track < halt && slices.Contains(s.Final, s.States[track-marks])
	}

	var rules []string
	causes, erasers, ruled := make([][]*expr, t.tracks), make([][]*expr, marks), map[int]bool{}
	for _, r := range s.Rules {
		q, read, write, next := state(r.State), symbol(r.Read), symbol(r.Write), state(r.Next)
		move, k := slices.Index([]string{"L", "S", "R"}, r.Move)-1, fire(q, read)
		rules = append(rules, fmt.Sprintf("{ state := %d, read := %d, write := %d, move := %d, next := %d }",
			q, read, write, move, next))
		ruled[k], causes[marks+next] = true, append(causes[marks+next], t.row(k, -move))
		if isFinal(marks + next) {
			causes[halt] = append(causes[halt], t.row(k, -move))
		}
		if write != read && read > 0 {
			erasers[read-1] = append(erasers[read-1], t.row(k, 0))
		}
		if write != read && write > 0 {
			causes[write-1] = append(causes[write-1], t.row(k, 0))
		}
	}
	var symbols, fires []*expr
	for a := range marks {
		causes[a] = append(causes[a], and(t.row(a, 0), not(or(erasers[a]...))))
		for b := range a {
			t.always = append(t.always, t.apart(a, b, 0))
		}
		symbols = append(symbols, t.row(a, 0))
	}
	for q := range s.States {
		for a, holds := range append([]*expr{not(or(symbols...))}, symbols...) {
			fires = append(fires, and(t.row(marks+q, 0), holds))
			if !ruled[fire(q, a)] && !isFinal(marks+q) {
				causes[halt] = append(causes[halt], t.row(fire(q, a), 0))
			}
		}
	}
	causes[halt] = append(causes[halt], t.row(halt, 0))
	t.rules = append(each(causes, func(causes []*expr) *expr { return or(causes...) }), fires...)

	fields := []string{
		"states := " + list(each(s.States, quote)), "symbols := " + list(each(s.Symbols, quote)),
		"rules := " + column(rules), "final := " + list(each(s.Final, state)), fmt.Sprint("start := ", state(s.First)),
		"input := " + list(each(s.Input, symbol)), fmt.Sprint("head := ", s.Head),
	}
	for i, side := range [][]string{s.LeftTape, s.RightTape} {
		if len(side) > 0 && marks > 0 { // the box repeats as the symbols' tracks do
			fields = append(fields, []string{"left", "right"}[i]+" := "+list(each(side, symbol)))
		}
	}
	t.state("source", t.kind, fields...)
}
