package prove

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/heapc/heapc/internal/checker"
)

// step is a clause that holds at every point, and the reason for it. It has none while its goal is open.
type step struct {
	clause    []checker.Literal
	by        string
	from      []*step
	left, ago int   // of an induction
	goal      *goal // that it belongs to, if any
}

// role says what a goal is for.
type role int

const (
	ofTrack     role = iota // a class is P where its cell is 1
	ofAlarm                 // the games of a pair differ on a class where the pattern occurs
	ofContested             // they agree on a class
	ofLemma                 // it is proved only if another goal has used it
)

// goal is some steps that are proved together, and that any proof may use at earlier points.
type goal struct {
	name  string
	role  role
	steps []*step
	class int          // that it is about, or −1
	cell  checker.Atom // that the class stands for; of a lemma about the source, the cell furthest from the edge

	proved, wanted bool
	cases, bySAT   int
	last           *obligation // the latest attempt, if it is kept
}

func newGoal(name string, r role, class int, clauses ...[]checker.Literal) *goal {
	g := &goal{name: name, role: r, class: class}
	for _, clause := range clauses {
		g.steps = append(g.steps, &step{clause: clause, goal: g})
	}
	return g
}

// draft is a proof in the making, in one frame. Take a point with the fewest matches at which
// a goal fails. All goals hold at what it can move to, so unfolding its moves down to tracks and
// drivers gives its outcome in terms of the source's cells. If that is right in every case,
// there is no such point.
type draft struct {
	*network
	statement checker.Certificate
	poll      func()
	solving   int  // the work of the SAT solver in plain attempts
	keep      bool // the obligations
	goals     []*goal
	signals   []int // the classes that the tracks depend on

	claims   map[int]*goal    // by class
	negated  map[int]int      // the class of a track, by the class that it merely negates
	openings map[int]*goal    // by class
	lemmas   map[spot][]*goal // about the source, by the residue of their cell
	window   int              // the most cells that one of those speaks of
	stripped bool             // the lemmas about the first columns have been tried
}

// newDraft works in a frame whose columns and periods are so many of the statement's. A thorough
// one follows a pair's contested classes back to all their drivers.
func newDraft(c checker.Certificate, coarse spot, thorough bool, poll func()) *draft {
	f := &c.Proof.Frame
	f.Cells, f.Steps, f.Drift = f.Cells*coarse.x, f.Steps*coarse.t, f.Drift*coarse.t
	d := &draft{
		network: newNetwork(checker.NewSystem(&c, poll)), poll: poll, claims: map[int]*goal{}, negated: map[int]int{},
		openings: map[int]*goal{}, lemmas: map[spot][]*goal{},
	}
	c.Proof.Background = findBackground(d.System)
	d.RunBackground(c.Proof.Background)
	d.statement = c

	var tracks, alarms, twins []int
	perTrack := abs(d.Cells) * d.Steps
	for i, wanted := range d.Goals() {
		g := newGoal(wanted.Name, ofContested, wanted.Class, wanted.Clauses...)
		switch first := wanted.Clauses[0]; {
		case i < perTrack*len(d.Circuit.Tracks):
			g.role, g.cell, d.claims[g.class] = ofTrack, first[2].Atom, g
			tracks = append(tracks, g.class)
		case i < perTrack*(len(d.Circuit.Tracks)+1):
			g.role, g.cell = ofAlarm, first[3].Atom
			alarms, twins = append(alarms, g.class), append(twins, first[1].Of)
		default:
			g.name = d.className(g.class)
			if thorough {
				twins = append(twins, g.class, first[1].Of)
			}
		}
		d.goals = append(d.goals, g)
	}
	d.signals = d.closure(tracks...)
	d.survey(slices.Concat(tracks, alarms, twins))
	d.depend(slices.Concat(tracks, alarms)...)
	for _, j := range tracks {
		d.noteNegation(j)
	}
	return d
}

// noteNegation notes the class that a track merely negates, if there is one. If that
// carries the track from period to period, it is no driver even though it may repeat.
func (d *draft) noteNegation(track int) {
	reads := d.Reads(track)
	if len(reads) != 1 || reads[0].Left != 0 || reads[0].Ago != 0 || d.claims[reads[0].Class] != nil {
		return
	}
	j := reads[0].Class
	d.negated[j] = track
	if !d.surveyed[j] && slices.Contains(d.closure(d.inputs(j)...), j) {
		d.depend(j)
	}
}

// spendSolving counts apart from all allowances, since a hard case is no sign of a wrong game.
func (d *draft) spendSolving(work int) {
	if (d.solving+work)>>20 != d.solving>>20 {
		d.poll()
	}
	d.solving += work
	if d.solving > checker.MaxWork {
		giveUp("the SAT solver gave no answer within its budget")
	}
}

func (d *draft) className(j int) string {
	time := d.V[0]
	name := fmt.Sprintf("the rows with time heap %d modulo %d", d.Classes[j].Position.At(time[0]), time[1])
	if gadget := d.gadget(j); len(gadget) > 0 {
		name += fmt.Sprint(" and a match in heap ", gadget[0][0])
	}
	return name
}

// An attempt says how much an obligation takes into account. The later ones prove more and cost more.
type attempt struct {
	levels int  // further steps by the rule, which leave out windows with no past
	turns  int  // periods for which a loop through no track is unfolded
	strip  bool // the first columns of the source are followed exactly
	// With a reach, it uses nothing of the tracks and looks only so many moves deep. That
	// serves in a pair's wrong phases, where the interlock alone must keep the games alike.
	reach int
}

var (
	cheapAttempts = []attempt{{}}
	blindAttempts = []attempt{{reach: 2}, {reach: 4}, {reach: 16}}
	longShots     = []attempt{
		{}, {turns: 1}, {turns: 1, levels: 1}, {turns: 2, levels: 2}, {turns: 2, levels: 2, strip: true},
	}
)

const (
	maxLongShot = 1 << 23 // operations, beyond four times what the first attempt took
	maxFailures = 8       // goals that may fail before the others are left alone
)

// failure is what came of a draft that is not whole.
type failure struct {
	role     role
	why      string // of the first goal that is not proved
	suspects []spot // where the cases that failed first occur
}

// pursue makes attempts at each open goal, until so many have failed. It returns nil if none does.
func (d *draft) pursue(attempts []attempt, failures, allowance int) *failure {
	var first *failure
	stopped := tryWithin(d.Meter, allowance, func() {
		for i := 0; i < len(d.goals) && failures > 0; i++ {
			f := d.pursueGoal(d.goals[i], attempts)
			if f == nil {
				continue
			}
			failures--
			if first == nil {
				first = f
			} else {
				first.suspects = append(first.suspects, f.suspects...)
			}
		}
	})
	if first == nil && stopped != nil {
		return &failure{why: stopped.Error()}
	}
	return first
}

func (d *draft) pursueGoal(g *goal, attempts []attempt) *failure {
	if g.proved {
		return nil
	}
	if g.role == ofContested && len(attempts) == 1 {
		attempts = blindAttempts
	} else if g.role == ofContested {
		attempts = slices.Concat(blindAttempts, attempts)
	}
	f, allowance := &failure{role: g.role}, checker.MaxWork
	for i, a := range attempts {
		before := d.Work
		stopped := tryWithin(d.Meter, allowance, func() {
			o := d.oblige(g, a)
			if d.keep {
				g.last = o
			}
			if !o.decide(i == 0) {
				f.why, f.suspects = cmp.Or(f.why, g.name+": "+o.why), append(f.suspects, o.failed...)
			}
		})
		if g.proved {
			return nil
		}
		if stopped != nil {
			f.why = cmp.Or(f.why, g.name+": "+stopped.Error())
		}
		if a == (attempt{}) {
			allowance = maxLongShot + 4*(d.Work-before)
		}
	}
	return f
}

// writer numbers the parts of a draft that its goals need, in order of first use.
type writer struct {
	*draft
	proof   *checker.Proof
	steps   map[*step]int
	clauses tuples[int]
	atoms   map[checker.Atom]int
	classes map[int]int
	tables  map[int]int
	rows    map[int]int
}

// certificate returns the whole draft, less all that it does not use.
func (d *draft) certificate() *checker.Certificate {
	c := d.statement
	w := &writer{
		draft: d, proof: &c.Proof, steps: map[*step]int{}, atoms: map[checker.Atom]int{},
		classes: map[int]int{}, tables: map[int]int{}, rows: map[int]int{},
	}
	c.Proof.Rows, c.Proof.Tables = []string{}, []checker.Table{}
	for _, g := range d.goals {
		for _, s := range g.steps {
			if n := w.step(s); g.role != ofLemma {
				c.Proof.Goals = append(c.Proof.Goals, n)
			}
		}
	}
	for s, n := range w.steps {
		if s.by == "induction" && n >= 0 {
			c.Proof.Steps[n].From = []int{w.step(s.from[0]), s.left, s.ago}
		}
	}
	return &c
}

// step writes a step after those that it follows from, unless one with its clause has been written.
func (w *writer) step(s *step) int {
	if n, ok := w.steps[s]; ok {
		return max(n, ^n) // a complement stands for another step's number
	}
	written := checker.Step{By: s.by}
	if s.by != "induction" {
		for _, hint := range s.from {
			written.From = append(written.From, w.step(hint))
		}
	}
	for _, l := range s.clause {
		n := w.atom(l.Atom)
		if l.Not {
			n = -n
		}
		written.Clause = append(written.Clause, n)
	}
	n, isNew := w.clauses.number(slices.Sorted(slices.Values(written.Clause)))
	w.steps[s] = ^int(n)
	if isNew {
		w.steps[s], w.proof.Steps = int(n), append(w.proof.Steps, written)
	}
	return int(n)
}

func (w *writer) atom(a checker.Atom) int {
	if w.atoms[a] == 0 {
		renamed := a
		switch a.Kind {
		case checker.P, checker.Open:
			renamed.Of = w.class(a.Of)
			w.readsOf(a.Of)
		case checker.Given:
			renamed.Of = w.table(a.Of)
		}
		w.proof.Atoms = append(w.proof.Atoms, renamed)
		w.atoms[a] = len(w.proof.Atoms)
	}
	return w.atoms[a]
}

func (w *writer) readsOf(j int) {
	if w.examined[j] {
		for _, k := range w.inputs(j) {
			w.class(k)
		}
	}
}

func (w *writer) class(j int) int {
	if _, ok := w.classes[j]; !ok {
		c := w.Classes[j]
		w.classes[j], w.proof.Classes = len(w.proof.Classes), append(w.proof.Classes, c)
		if c.Table != nil {
			w.proof.Classes[w.classes[j]].Table = new(w.table(*c.Table))
			w.readsOf(j)
		}
	}
	return w.classes[j]
}

func (w *writer) table(k int) int {
	if _, ok := w.tables[k]; !ok {
		table := checker.Tabulate(w.Tables[k].Shape(), func(t int) int {
			row := w.Tables[k].At(t)
			if _, ok := w.rows[row]; !ok {
				w.rows[row], w.proof.Rows = len(w.proof.Rows), append(w.proof.Rows, spellRow(w.Rows[row]))
			}
			return w.rows[row]
		})
		w.tables[k], w.proof.Tables = len(w.proof.Tables), append(w.proof.Tables, table)
	}
	return w.tables[k]
}

func spellRow(row checker.Row) string {
	digits := slices.Concat(row.Head, row.Cycle)
	for x := range digits {
		digits[x] += '0'
	}
	return fmt.Sprintf("%s(%s)", digits[:len(row.Head)], digits[len(row.Head):])
}
