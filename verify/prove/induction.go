package prove

import (
	"fmt"

	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/verify/prove/internal/logic"
)

// claim says that a signal is a track, or its negation, from the period of step 0 on.
type claim struct {
	track    int
	origin   spot // of cell 0 at step 0
	inverted bool
}

// goal is a statement about every column of every period.
type goal struct {
	name   string
	top    int // it is about step t − top
	levels int // and needs so many steps before that
	breach func(w *window) logic.Lit
}

// An attempt says how much a window takes into account. Each is sound. The later
// ones prove more and cost more.
type attempt struct {
	informed bool // use the known cells of every step, not only of the goal's
	levels   int  // further steps by the rule, which leave out windows with no past
	columns  int  // from the word's start on, that are followed exactly
	turns    int  // periods for which a loop through no claimed signal is unfolded

	// A blind attempt uses no claims, and looks only reach moves deep. Its drivers
	// are the signals that depend on few moves.
	blind bool
	reach int
}

var attempts = []attempt{
	{},
	{informed: true},
	{informed: true, turns: 1},
	{informed: true, turns: 1, levels: 1, columns: 4},
	{informed: true, turns: 2, levels: 2, columns: 12},
}

// The attempts after the first cheapAttempts are long shots. They stop at the
// first case that fails, and have less to spend.
const (
	cheapAttempts     = 2
	maxLongShot       = 1 << 22 // operations, beyond twice what the cheap ones took
	maxLongShotLemmas = 1 << 12 // in one case
)

// induction proves that some signals follow the source. Take a position at which
// a claim fails, in the earliest period and there with the fewest matches. The
// claims hold at all that it can move to, so unfolding its moves down to claimed
// signals and drivers gives its outcome in terms of the source's cells. If that
// is the cell's value wherever the position may be, there is no such position.
// (If some move leads to a later period, go by the matches alone.)
type induction struct {
	*prover
	claims         map[int]claim
	claimedSignals []int
	signals        []int // all that those depend on
	goals          []goal
	dependent      map[int]bool // on a claimed signal
	split          map[splitKey]gate
	openings       map[int]*plane
}

// gate is a signal with its reads of drivers gathered into one plane.
type gate struct {
	drive *plane
	reads []read
}

type splitKey struct{ signal, reach int }

// newInduction makes a goal of each track. With negations, a track that only
// negates another signal passes its goal on to that one, which is then claimed too.
func (p *prover) newInduction(negations bool) *induction {
	in := &induction{prover: p, claims: map[int]claim{}, split: map[splitKey]gate{}, openings: map[int]*plane{}}
	for track, name := range p.tracks {
		j, origin := p.net.locate(p.Embedding.Origins[name])
		in.claims[j], in.claimedSignals = claim{track, origin, p.Embedding.Inverted}, append(in.claimedSignals, j)
	}
	for track, name := range p.tracks {
		j := in.claimedSignals[track]
		c := in.claims[j]
		if inputs := p.net.inputs(j); negations && len(inputs) == 1 && len(inputs[0]) == 1 {
			r := inputs[0][0]
			if _, taken := in.claims[r.signal]; !taken && r.left == 0 && r.ago == 0 {
				j, c.inverted = r.signal, !c.inverted
				in.claims[j], in.claimedSignals = c, append(in.claimedSignals, j)
			}
		}
		in.goals = append(in.goals, goal{"track " + text.Quote(name), c.origin.t, 1, func(w *window) logic.Lit { return w.breach(j) }})
	}
	in.signals = in.survey(in.claimedSignals...)
	return in
}

// survey tells the drivers from the other signals, among all that the roots depend on.
func (in *induction) survey(roots ...int) (signals []int) {
	signals = in.net.closure(roots...)
	in.dependent = in.net.dependants(signals, func(j int) bool {
		_, claimed := in.claims[j]
		return claimed
	})
	return signals
}

func (in *induction) gate(j int, a attempt) gate {
	g, ok := in.split[splitKey{j, a.reach}]
	if ok {
		return g
	}
	g.drive = nowhere
	for _, reads := range in.net.inputs(j) {
		from := reads[0].signal
		driver := !in.dependent[from]
		if a.blind {
			driver = in.net.within(4*a.reach, from) != nil
		}
		if driver && in.net.exact(from) != nil {
			g.drive = in.net.union(g.drive, in.net.smear(in.net.exact(from), reads))
		} else {
			g.reads = append(g.reads, reads...)
		}
	}
	in.split[splitKey{j, a.reach}] = g
	return g
}

// early is a claimed signal in the periods before step 0.
func (in *induction) early(j int) *plane {
	if in.openings[j] == nil {
		in.openings[j] = in.net.opening(j, in.claims[j].origin.t)
	}
	return in.openings[j]
}

// oblige builds the circuit that must be false for a goal to hold.
func (in *induction) oblige(g goal, a attempt) *obligation {
	w, breach := in.unfoldGoal(g, a, g.top+g.levels)
	if w.deepest > g.top+g.levels {
		w, breach = in.unfoldGoal(g, a, w.deepest)
	}
	if w.loose && a.turns > 0 && !a.blind && !in.net.forward {
		breach = w.And(breach, w.history())
	}
	f := w.Formula(breach)
	if in.source.machine != nil {
		var cells []cell
		for _, input := range f.Inputs {
			if c, ok := w.cellOf[input]; ok {
				cells = append(cells, c)
			}
		}
		f = w.Formula(w.And(breach, w.configuration(cells)))
	}
	o := &obligation{name: g.name, formula: f}
	for i, input := range f.Inputs {
		if p, ok := w.probeOf[input]; ok {
			o.probes, o.probed = append(o.probes, p), append(o.probed, i)
		}
	}
	o.list(in.net.rows)
	return o
}

func (in *induction) unfoldGoal(g goal, a attempt, floor int) (*window, logic.Lit) {
	w := &window{
		Circuit: logic.New(), induction: in, attempt: a, facts: in.factsTo(a.columns),
		top: g.top, floor: floor + a.levels, deepest: g.top,
		probes: map[probe]logic.Lit{}, probeOf: map[logic.Lit]probe{},
		unknowns: map[cell]logic.Lit{}, cellOf: map[logic.Lit]cell{},
		gates: map[cell]logic.Lit{}, values: map[read]logic.Lit{}, open: map[int]int{},
	}
	return w, g.breach(w)
}

// outcome is what came of some goals.
type outcome struct {
	obligations []*obligation // the last of each goal
	why         gap           // of the first goal that is not proved
	suspects    []spot        // where the cases that failed first occur
}

// pursue makes one attempt after another at a goal, until one proves it.
func (in *induction) pursue(g goal, attempts []attempt, out *outcome) (proved bool) {
	var last *obligation
	var why gap
	var suspects []spot
	before, cheap := in.net.work, 0
	for _, a := range attempts {
		longShot, allowance := a.turns > 0, maxWork
		if longShot {
			allowance = maxLongShot + 2*cheap
		}
		stopped := in.net.tryWithin(allowance, func() {
			o := in.oblige(g, a)
			if o.longShot = longShot; longShot || a.blind {
				o.decide(in.net.meter, o.suspectsFirst(in.net.rows, suspects), false)
			} else {
				o.decide(in.net.meter, o.suspectsFirst(in.net.rows, nil), true)
			}
			last, proved = o, len(o.failed) == 0
		})
		if !longShot {
			cheap = in.net.work - before
		}
		if stopped != "" {
			if why == "" {
				why = gap(g.name+": ") + stopped
			}
			break
		}
		if proved {
			break
		}
		at := last.failed[0]
		why = gap(fmt.Sprintf("%s: the induction fails in column %d of period %d, on a window that may never occur", g.name, at.x, at.t))
		suspects = append(suspects, last.failed...)
	}
	if last != nil {
		out.obligations = append(out.obligations, last)
	}
	if !proved {
		if out.suspects = append(out.suspects, suspects...); out.why == "" {
			out.why = why
		}
	}
	return proved
}

// maxFailures is how many goals may fail before the others are left alone.
const maxFailures = 8
