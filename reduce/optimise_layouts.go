package reduce

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/internal/must"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/verify/instance"
)

// layouts returns networks for the source that may beat the ordinary one.
func (o *optimiser) layouts(ctx context.Context, c *compilation) (networks []*network, err error) {
	if c.frame == nil || c.rule.tracks() > 1 {
		return nil, nil
	}
	networks, o.optima, err = o.ownLayouts(c)
	if err != nil || c.frame.stepStart {
		return networks, err
	}

	// Where the backgrounds are mostly ones, the complement needs fewer drivers.
	a := complement(c.source.Automaton)
	if a == nil {
		return networks, nil
	}
	other, err := runPasses(ctx, source{Source: instance.Source{Automaton: a}}, toNetwork, Options{})
	if refuse.Is(err) {
		return networks, nil
	} else if err != nil {
		return nil, err
	}
	more, _, err := o.ownLayouts(other)
	for _, n := range append(more, other.network) {
		n.inverted = !n.inverted
		networks = append(networks, n)
	}
	return networks, err
}

// ownLayouts leaves out those of the complement. Only the step start has optima.
func (o *optimiser) ownLayouts(c *compilation) (networks []*network, optima []optimum, err error) {
	if c.frame.stepStart {
		return o.searchClasses(c)
	}
	networks, err = o.bareLayouts(c)
	return networks, nil, err
}

// searchClasses is for the step start. It searches the circuits within the
// rule's window, and then those within one more cell, which can be smaller.
func (o *optimiser) searchClasses(c *compilation) (networks []*network, optima []optimum, err error) {
	g, ok := newGoal(c.source, true, false)
	if !ok {
		return nil, nil, nil
	}
	gates := len(c.network.signals) - 1
	found, err := o.search(g, o.known(g, c.rule), gates)
	optima = append(optima, found)
	if err == nil && found.complete && g.cells < tableCells {
		found, err = o.search(g.widened(), found, gates)
		optima = append(optima, found)
	}
	if found.best != nil {
		networks = append(networks, c.frame.undriven(found.best))
	}
	return networks, optima, err
}

// bareLayouts returns the bare form of the formula's gates and, for a small rule,
// of the fewest gates that the budget finds.
func (o *optimiser) bareLayouts(c *compilation) ([]*network, error) {
	rule := c.rule.onNegation()
	networks := []*network{c.frame.bare(rule)}
	g, ok := newGoal(c.source, false, true)
	if !ok {
		return networks, nil
	}
	// More gates than this cannot beat the ordinary game.
	overhead := len(c.frame.bare(&logic{nodes: [][]wire{nil}, outputs: [][]wire{nil}}).signals)
	gates := o.Ordinary.Modulus - overhead
	if g.cells > searchWindow {
		gates = min(gates, quickGates)
	}
	found, err := o.search(g, o.known(g, rule), gates)
	if found.best != nil {
		networks = append(networks, c.frame.bare(found.best))
	}
	return networks, err
}

// quickGates bounds the search of a wide window where no claim would come of it.
const quickGates = 3

// known gives a search of a wide window, which seldom ends, something to fall back on.
func (o *optimiser) known(g goal, rule *logic) (known optimum) {
	if g.cells > searchWindow {
		known.best, known.wires = g.rewired(rule, &o.meter)
	}
	return known
}

func (o *optimiser) search(g goal, known optimum, gates int) (optimum, error) {
	found := (&exact{goal: g, meter: &o.meter}).search(known, gates)
	if found.best != nil && !g.metBy(found.best) {
		return optimum{}, fmt.Errorf("internal error: the gates found for %v do not compute it", o.source.Automaton.Rule())
	}
	return found, nil
}

// bare is the driven form of one track without its last signal. The gates read
// the negation, and the embedding is inverted.
func (f *frame) bare(rule *logic) *network {
	n := f.withDrivers(rule)
	n.inverted = true
	p := n.addGates(rule, before(len(n.signals)+len(rule.nodes)))
	body := n.add("body", append(p.reads(rule.outputs[0]), now(margin))...)
	n.tracks = []int{n.add("row", append([]read{now(body)}, f.drives[0]...)...)}
	return n.pruned()
}

// onNegation returns gates that compute the same from the negation of the one
// track. They are right only where the whole window is on the board.
func (l *logic) onNegation() *logic {
	m := &logic{nodes: [][]wire{nil, {{}}}}
	renamed := []wire{{node: 1}}
	rename := func(wires []wire) (to []wire) {
		for _, w := range wires {
			to = append(to, wire{renamed[w.node].node, renamed[w.node].left + w.left})
		}
		slices.SortFunc(to, compareWires)
		return slices.Compact(to)
	}
	for _, wires := range l.nodes[1:] {
		if len(wires) == 1 && wires[0].node == 0 {
			renamed = append(renamed, wires[0])
		} else {
			m.nodes = append(m.nodes, rename(wires))
			renamed = append(renamed, wire{node: len(m.nodes) - 1})
		}
	}
	m.outputs = [][]wire{rename(l.outputs[0])}
	return m
}

// complement returns the automaton whose diagram is that of a with 0 and 1
// exchanged, or nil unless the rule has a number.
func complement(a *ca.Automaton) *ca.Automaton {
	number, radius := a.Rule().Number()
	if number == nil {
		return nil
	}
	flipped, windows := new(big.Int), 2<<(2*radius)
	for w := range windows {
		flipped.SetBit(flipped, w, 1-number.Bit(windows-1-w))
	}
	flip := func(w ca.Word) ca.Word { return ca.Word(strings.NewReplacer("0", "1", "1", "0").Replace(string(w))) }
	start := a.Starts()[0]
	start = ca.Start{Left: flip(start.Left), Word: flip(start.Word), Right: flip(start.Right)}
	return must.Get(ca.New(must.Get(ca.Wolfram(flipped, radius)), start))
}
