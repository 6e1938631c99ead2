package prove

import (
	"cmp"

	"github.com/heapc/heapc/internal/formula"
	"github.com/heapc/heapc/verify/prove/internal/logic"
)

// maxLevels is how many steps apart two cells may be for the rule to tie them together.
const maxLevels = 3

// A probe is the bit of a plane so many columns left of (x, t) and so many periods before it.
type probe struct {
	plane     *plane
	left, ago int
}

// cell is a cell of the source: of that track, in column x + column of step t − ago.
type cell struct{ track, column, ago int }

func compareCells(a, b cell) int { return cmp.Or(a.ago-b.ago, a.column-b.column, a.track-b.track) }

// window is the game and the source around one column x ≥ 0 of one period t ≥ 0,
// as a circuit that serves for all of them. Its inputs are probes, whose values
// x and t decide, and unknowns. Whatever x and t are, give each unknown the value
// of the position or cell that it stands for, or 0 before step 0. Then, if the
// claims hold at the positions that the circuit reads, every node has the value
// that it is said to have.
type window struct {
	*logic.Circuit
	*induction
	attempt
	facts *facts
	// The goal is about step t − top. The cells of step t − floor are unknowns, and
	// later ones follow from them.
	top, floor int
	deepest    int // the earliest step within maxLevels that the game was seen to read

	probes   map[probe]logic.Lit
	probeOf  map[logic.Lit]probe
	unknowns map[cell]logic.Lit
	cellOf   map[logic.Lit]cell
	gates    map[cell]logic.Lit // of the rule; the track is the gate
	values   map[read]logic.Lit

	open   map[int]int // how often each signal is being unfolded
	nested int
	loose  bool // some position is an unknown
	lo, hi int  // the least and greatest left that was read
}

func (w *window) probe(p *plane, left, ago int) logic.Lit {
	switch {
	case p == nowhere:
		return logic.False
	case p == everywhere && left <= 0 && ago <= 0:
		return logic.True
	}
	key := probe{p, left, ago}
	l, ok := w.probes[key]
	if !ok {
		l = w.Input()
		w.probes[key], w.probeOf[l] = l, key
	}
	return l
}

// since says that t ≥ period.
func (w *window) since(period int) logic.Lit { return w.probe(everywhere, 0, period) }

// onBoard says that a read does not fall off the board.
func (w *window) onBoard(r read) logic.Lit {
	return w.And(w.probe(everywhere, r.left, 0), w.since(r.ago))
}

func (w *window) grow() {
	if w.net.spend(64); w.Size() > maxGates || len(w.values)+len(w.gates) > maxGates {
		giveUp("one period of the game unfolds to more than the limit of %d gates", maxGates)
	}
	if w.loose && w.Size() > maxLoose+16*w.net.reads {
		giveUp("some rows read one another in a loop that runs through no track and does not repeat")
	}
}

// value says that a position is on the board and P.
func (w *window) value(r read) logic.Lit {
	if l, ok := w.values[r]; ok {
		return l
	}
	w.grow()
	w.lo, w.hi = min(w.lo, r.left), max(w.hi, r.left)
	var l logic.Lit
	c, claimed := w.claims[r.signal]
	switch loops := w.open[r.signal]; {
	case claimed && !w.blind:
		early := w.probe(w.early(r.signal), r.left, r.ago)
		l = w.Or(early, w.And(w.covered(c, r), w.claimed(c, r)))
	case w.blind && w.nested >= w.reach || loops > 0 && max(loops, r.ago) > w.turns:
		l, w.loose = w.And(w.onBoard(r), w.Input()), true
	default:
		l = w.unfold(r)
	}
	w.values[r] = l
	return l
}

// covered says that a claim speaks of a position.
func (w *window) covered(c claim, r read) logic.Lit {
	return w.And(w.onBoard(r), w.since(r.ago+c.origin.t))
}

// claimed is what the claim says of it.
func (w *window) claimed(c claim, r read) logic.Lit {
	at := cell{c.track, -r.left - c.origin.x, r.ago + c.origin.t}
	if at.ago <= w.top+maxLevels {
		w.deepest = max(w.deepest, at.ago)
	}
	return w.cell(at).Flip(c.inverted)
}

// unfold is value by the definition: no option is P.
func (w *window) unfold(r read) logic.Lit {
	w.open[r.signal]++
	w.nested++
	g := w.gate(r.signal, w.attempt)
	conditions := []logic.Lit{w.onBoard(r), w.probe(g.drive, r.left, r.ago).Not()}
	for _, option := range g.reads {
		conditions = append(conditions, w.value(read{option.signal, r.left + option.left, r.ago + option.ago}).Not())
	}
	w.nested--
	w.open[r.signal]--
	return w.And(conditions...)
}

// cell is the value of a cell, at a step from 0 on.
func (w *window) cell(c cell) logic.Lit {
	var l logic.Lit
	if w.follows(c) {
		l = w.If(w.since(c.ago+1), w.byRule(c), w.free(c))
	} else {
		l = w.free(c)
	}
	if !w.informed && c.ago != w.top {
		return w.And(w.fact(w.facts.blank, c).Not(), l)
	}
	return w.If(w.fact(w.facts.known, c), w.fact(w.facts.values[c.track], c), l)
}

func (w *window) follows(c cell) bool { return w.top-maxLevels <= c.ago && c.ago < w.floor }

func (w *window) fact(p *plane, c cell) logic.Lit {
	return w.probe(p, -c.column-w.facts.margin, c.ago)
}

func (w *window) free(c cell) logic.Lit {
	l, ok := w.unknowns[c]
	if !ok {
		l = w.Input()
		w.unknowns[c], w.cellOf[l] = l, c
	}
	return l
}

// byRule is the value of a cell at a step from 1 on, from the step before.
func (w *window) byRule(c cell) logic.Lit {
	return w.ruleGate(w.source.rule.Outputs[c.track], c.column-w.source.drift, c.ago+1)
}

func (w *window) ruleGate(ref formula.Ref, column, ago int) logic.Lit {
	at := cell{ref.Gate, column + ref.Offset, ago}
	if l, ok := w.gates[at]; ok {
		return l
	}
	w.grow()
	g := w.source.rule.Gates[ref.Gate]
	args := make([]logic.Lit, len(g.Args))
	for i, arg := range g.Args {
		args[i] = w.ruleGate(arg, at.column, ago)
	}
	l := logic.False
	switch g.Op {
	case formula.Cell:
		l = w.cell(at)
	case formula.Not:
		l = args[0].Not()
	case formula.And:
		l = w.And(args...)
	case formula.Or:
		l = w.Or(args...)
	case formula.Xor:
		for _, arg := range args {
			l = w.Xor(l, arg)
		}
	}
	w.gates[at] = l
	return l
}

// breach says that the claim about a signal fails at (x, t). After step 0 that
// means differing both from what is known of the cell and from what the rule
// makes of the step before: drivers follow the one, and gates the other.
func (w *window) breach(j int) logic.Lit {
	c, here := w.claims[j], read{signal: j}
	game, at := w.unfold(here).Flip(c.inverted), cell{c.track, -c.origin.x, c.origin.t}
	return w.And(w.covered(c, here), w.Xor(game, w.cell(at)), w.Or(w.since(at.ago+1).Not(), w.Xor(game, w.byRule(at))))
}

// maxRecalled bounds the columns on either side of which history speaks.
const maxRecalled = 16

// history says that the claims held nearby in the last few periods. That ties
// down the unknown positions of a loop that runs through no claimed signal.
func (w *window) history() logic.Lit {
	var held []logic.Lit
	lo, hi := max(w.lo, -maxRecalled), min(w.hi, maxRecalled)
	for ago := 1; ago <= w.turns; ago++ {
		for left := lo; left <= hi; left++ {
			for _, j := range w.claimedSignals {
				c, r := w.claims[j], read{j, left, ago}
				held = append(held, w.And(w.covered(c, r), w.Xor(w.unfold(r), w.claimed(c, r))).Not())
			}
		}
	}
	return w.And(held...)
}
