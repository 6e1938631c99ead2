package prove

import (
	"slices"

	"github.com/heapc/heapc/internal/checker"
	"github.com/heapc/heapc/verify/prove/internal/sat"
)

// maxLevels is how many steps apart, beyond a period, two cells may be for the rule to tie them together.
const maxLevels = 3

// maxRecalled bounds the columns on either side in which a loop is tied to the tracks.
const maxRecalled = 16

// obligation is the premises around a point from which a goal is to follow. Each is a
// step that the checker accepts, and a clause of the solver, whose variables are atoms.
type obligation struct {
	*draft
	attempt
	goal *goal

	solver    sat.Solver
	atoms     []checker.Atom // variable n is atom n − 1
	variables map[checker.Atom]int
	premises  []*step
	steps     map[*sat.Clause]*step
	met       map[checker.Atom]bool // true once it is defined
	conjuncts map[int][]int         // the variables that define each
	defined   []int                 // variables, each after those that define it

	open   map[int]int // how often each class is being unfolded
	nested int
	loose  bool // some position is left unknown
	lo, hi int  // the least and greatest left that was read
	floor  int  // the step whose cells are unknown; later ones follow from them

	informed bool // the cases use what is known of every cell, not only of the goal's
	failed   []spot
	why      string
}

// oblige gathers the premises of an attempt.
func (d *draft) oblige(g *goal, a attempt) *obligation {
	o := &obligation{
		draft: d, attempt: a, goal: g, solver: sat.Solver{Spend: d.Spend}, variables: map[checker.Atom]int{},
		steps: map[*sat.Clause]*step{}, met: map[checker.Atom]bool{}, conjuncts: map[int][]int{}, open: map[int]int{},
	}
	if a == (attempt{}) {
		o.solver.Spend = d.spendSolving
	}
	if a.strip {
		d.followStrip()
	}
	for _, s := range g.steps {
		for _, l := range s.clause {
			o.variable(l)
			o.position(l.Atom)
		}
	}
	if o.loose && a.turns > 0 {
		o.recall()
	}
	o.followRule()
	o.useLemmas()
	return o
}

// variable returns the solver's literal.
func (o *obligation) variable(l checker.Literal) int {
	n := o.variables[l.Atom]
	if n == 0 {
		o.Spend(256)
		if len(o.atoms) > maxAtoms {
			giveUp("one period of the game unfolds to more than the limit of %d atoms", maxAtoms)
		}
		if o.loose && len(o.atoms) > maxLoose+16*o.moves {
			giveUp("some rows read one another in a loop that runs through no track and does not repeat")
		}
		n = o.solver.NewVariable()
		o.variables[l.Atom], o.atoms = n, append(o.atoms, l.Atom)
	}
	if l.Not {
		return -n
	}
	return n
}

// literals returns the solver's literals of a clause, each times a sign.
func (o *obligation) literals(clause []checker.Literal, sign int) []int {
	literals := make([]int, len(clause))
	for i, l := range clause {
		literals[i] = sign * o.variable(l)
	}
	return literals
}

func (o *obligation) literal(n int) checker.Literal { return o.atoms[abs(n)-1].Is(n > 0) }

// premise adds a step, less any literal that it has twice. The first literal stays first.
func (o *obligation) premise(s *step) {
	o.Spend(64 + 32*len(s.clause))
	literals := o.literals(s.clause, 1)
	first := literals[0]
	slices.Sort(literals)
	literals = slices.Compact(literals)
	if len(literals) < len(s.clause) {
		s.clause = s.clause[:1]
		for _, n := range literals {
			if n != first {
				s.clause = append(s.clause, o.literal(n))
			}
		}
	}
	o.steps[o.solver.Add(literals)], o.premises = s, append(o.premises, s)
}

// define adds the clauses that make an atom the AND of its conjuncts, after visiting each of those.
func (o *obligation) define(a checker.Atom, visit func(checker.Atom)) {
	if o.met[a] {
		return
	}
	o.met[a] = true
	if a.Kind == checker.P {
		o.examine(a.Of)
	}
	var unless []checker.Literal
	if o.IsTrack(a) {
		unless = append(unless, o.Begun(a.T-1).Is(false))
	}
	conjuncts, whole := o.Define(a)
	converse := append([]checker.Literal{a.Is(true)}, unless...)
	n := o.variable(a.Is(true))
	for _, l := range conjuncts {
		visit(l.Atom)
		o.conjuncts[n] = append(o.conjuncts[n], abs(o.variable(l)))
		o.premise(&step{clause: append([]checker.Literal{a.Is(false), l}, unless...), by: "definition"})
		converse = append(converse, l.Negated())
	}
	if whole {
		o.premise(&step{clause: converse, by: "definition"})
	}
	o.defined = append(o.defined, n)
}

// use adds a goal's steps at another point, and reports whether it may. It may if that point has fewer
// matches, or if it is this one and the goal does not rest on the one at hand.
func (o *obligation) use(g *goal, left, ago int) bool {
	before := g.class < 0 || g.proved && g.class != o.goal.class && o.goal.role != ofLemma
	here := left == 0 && ago == 0 && before
	if !here && !o.earlier(left, ago) {
		return false
	}
	for _, s := range g.steps {
		if here {
			o.premise(s)
			continue
		}
		moved := []checker.Literal{checker.Atom{Kind: checker.Board, X: left, T: ago}.Is(false)}
		for _, l := range s.clause {
			moved = append(moved, o.Moved(l.Atom, left, ago).Is(!l.Not))
		}
		o.premise(&step{clause: moved, by: "induction", from: []*step{s}, left: left, ago: ago})
	}
	return true
}

func (o *obligation) earlier(left, ago int) bool { return left*o.U.Total()+ago*o.V.Total() > 0 }

// position says what is known of a P atom: what a goal claims of it, or else that no option is P.
func (o *obligation) position(a checker.Atom) {
	if _, met := o.met[a]; met || a.Kind != checker.P {
		return
	}
	o.met[a] = false
	o.lo, o.hi = min(o.lo, a.X), max(o.hi, a.X)
	if o.reach == 0 && o.claimed(a) && (o.turns == 0 || a.T > o.turns) {
		return
	}
	loops := o.open[a.Of]
	if o.reach > 0 && o.nested >= o.reach || loops > 0 && max(loops, a.T) > o.turns && o.earlier(a.X, a.T) {
		o.loose = true
		o.confine(a)
		return
	}
	o.open[a.Of]++
	o.nested++
	o.define(a, o.position)
	o.nested--
	o.open[a.Of]--
}

// confine says of a position only that it is not P without its first conjunct, which keeps it on the board.
func (o *obligation) confine(a checker.Atom) {
	o.examine(a.Of)
	conjuncts, _ := o.Define(a)
	o.premise(&step{clause: []checker.Literal{a.Is(false), conjuncts[0]}, by: "definition"})
}

// claimed uses the claim about a position, or about the track that negates it, if there is one that it may use.
func (o *obligation) claimed(a checker.Atom) bool {
	if track, ok := o.negated[a.Of]; ok && o.earlier(a.X, a.T) {
		a.Of = track
		o.position(a)
		o.define(a, func(checker.Atom) {})
		return true
	}
	g := o.claims[a.Of]
	if g == nil || !o.use(g, a.X, a.T) {
		return false
	}
	if opening := o.openingOf(g); opening != nil {
		o.use(opening, a.X, a.T)
	}
	o.confine(a)
	return true
}

// recall says that the claims held nearby in the last few periods. That ties
// down the unknown positions of a loop that runs through no track.
func (o *obligation) recall() {
	lo, hi := max(o.lo, -maxRecalled), min(o.hi, maxRecalled)
	for ago := 1; ago <= o.turns; ago++ {
		for left := lo; left <= hi; left++ {
			for _, g := range o.goals {
				if g.role == ofTrack {
					o.position(checker.Atom{Kind: checker.P, Of: g.class, X: left, T: ago})
				}
			}
		}
	}
}

// cells lists the atoms so far that are cells of tracks.
func (o *obligation) cells() []checker.Atom {
	return slices.DeleteFunc(slices.Clone(o.atoms), func(a checker.Atom) bool { return !o.IsTrack(a) })
}

// followRule defines the cells by the rule, back to the earliest step nearby that the game reads.
func (o *obligation) followRule() {
	cells, top, near := o.cells(), o.goal.cell.T, maxLevels+o.Steps
	o.floor = top
	if o.goal.role == ofTrack || o.goal.class < 0 {
		o.floor--
	}
	for _, c := range cells {
		if c.T >= top-near {
			o.floor = min(o.floor, c.T)
		}
	}
	o.floor -= o.levels
	var follow func(a checker.Atom)
	follow = func(a checker.Atom) {
		if !o.IsTrack(a) || o.floor < a.T && a.T <= top+near {
			o.define(a, follow)
		}
	}
	for _, c := range cells {
		follow(c)
	}
}
