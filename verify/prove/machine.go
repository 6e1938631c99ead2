package prove

import (
	"slices"

	"github.com/heapc/heapc/ca/turing"
	"github.com/heapc/heapc/internal/evolve"
	"github.com/heapc/heapc/internal/formula"
	"github.com/heapc/heapc/verify/prove/internal/logic"
)

// layout numbers a machine's tracks as instance.Source does: symbol a has track
// a − 1, and then come the states and halt.
type layout struct{ states, halt int }

func layoutOf(m *turing.Machine) layout {
	states := len(m.Symbols()) - 1
	return layout{states, states + len(m.States())}
}

// machineRule is a step of the machine as a local rule on its tracks. It is
// right on every configuration, and of no meaning on other rows.
func machineRule(m *turing.Machine, tracks []string) *formula.Circuit {
	l := layoutOf(m)
	c := &formula.Circuit{Tracks: tracks, Left: 1, Right: 1}
	gate := func(op formula.Op, args ...formula.Ref) formula.Ref {
		c.Gates = append(c.Gates, formula.Gate{Op: op, Args: args, Named: op != formula.Cell})
		return formula.Ref{Gate: len(c.Gates) - 1}
	}
	none := func(args ...formula.Ref) formula.Ref { return gate(formula.Not, gate(formula.Or, args...)) }
	cells := make([]formula.Ref, len(tracks))
	for track := range cells {
		cells[track] = gate(formula.Cell)
	}
	holds := append([]formula.Ref{none(cells[:l.states]...)}, cells[:l.states]...) // by symbol

	causes := make([][]formula.Ref, len(tracks)) // of a 1 at the next step
	erasers := make([][]formula.Ref, len(holds))
	causes[l.halt] = append(causes[l.halt], cells[l.halt])
	for state, head := range cells[l.states:l.halt] {
		if m.Final(state) {
			continue
		}
		for symbol := range holds {
			due := gate(formula.And, head, holds[symbol])
			rule, ok := m.Rule(state, symbol)
			if !ok {
				causes[l.halt] = append(causes[l.halt], due)
				continue
			}
			arrives := formula.Ref{Gate: due.Gate, Offset: -rule.Move}
			if causes[l.states+rule.Next] = append(causes[l.states+rule.Next], arrives); m.Final(rule.Next) {
				causes[l.halt] = append(causes[l.halt], arrives)
			}
			if rule.Write != symbol {
				if erasers[symbol] = append(erasers[symbol], due); rule.Write != 0 {
					causes[rule.Write-1] = append(causes[rule.Write-1], due)
				}
			}
		}
	}
	for track := range tracks {
		if track < l.states {
			causes[track] = append(causes[track], gate(formula.And, cells[track], none(erasers[track+1]...)))
		}
		c.Outputs = append(c.Outputs, gate(formula.Or, causes[track]...))
	}
	return c
}

func machineStart(m *turing.Machine) []evolve.Start {
	l := layoutOf(m)
	words := make([][]byte, l.halt+1)
	mark := func(track, cell int) {
		for len(words[track]) < cell {
			words[track] = append(words[track], '0')
		}
		words[track] = append(words[track], '1')
	}
	for cell, symbol := range m.Input() {
		if symbol != 0 {
			mark(symbol-1, cell)
		}
	}
	if mark(l.states+m.Start(), m.Head()); m.Final(m.Start()) {
		mark(l.halt, m.Head())
	}
	starts := make([]evolve.Start, len(words))
	for track, word := range words {
		starts[track] = evolve.Start{Left: "0", Word: string(word), Right: "0"}
	}
	return starts
}

// configuration says of some free cells what holds at every step of a run: a
// cell has one symbol, and there is one head. The head is in one state, or has
// halted, or both if that state is final.
func (w *window) configuration(cells []cell) logic.Lit {
	m, l := w.source.machine, layoutOf(w.source.machine)
	slices.SortFunc(cells, compareCells)
	var facts []logic.Lit
	for _, step := range runs(cells, func(a, b cell) bool { return a.ago == b.ago }) {
		var states, heads []logic.Lit
		for _, square := range runs(step, func(a, b cell) bool { return a.column == b.column }) {
			var symbols []logic.Lit
			halt := cell{l.halt, square[0].column, square[0].ago}
			halts := false
			for _, c := range square {
				switch {
				case c.track < l.states:
					symbols = append(symbols, w.free(c))
				case c.track == l.halt:
					halts = true
				case m.Final(c.track - l.states):
					states, halts = append(states, w.free(c)), true
					facts = append(facts, w.Or(w.free(c).Not(), w.free(halt)))
				default:
					states, heads = append(states, w.free(c)), append(heads, w.free(c))
				}
			}
			if facts = append(facts, w.AtMostOne(symbols)); halts {
				heads = append(heads, w.free(halt))
			}
		}
		facts = append(facts, w.AtMostOne(states), w.AtMostOne(heads))
	}
	return w.And(facts...)
}
