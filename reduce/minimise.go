package reduce

import (
	"cmp"
	"context"
	"slices"
)

// minimise is the pass that shrinks the network and keeps its claim. For an
// automaton it tries the formula's gates and, for a small rule, those that a
// search finds, each in every form that fits the start. It then drops the
// signals on which no track depends.
func (c *compilation) minimise(context.Context) (form, error) {
	if c.frame != nil {
		found, err := searched(c.source, c.frame.stepStart)
		if err != nil {
			return nil, err
		}
		// One candidate at a time, since each holds a read for every 1 of the start.
		consider := func(n *network) {
			if n != nil && compareSizes(n, c.network) < 0 {
				c.network = n
			}
		}
		consider(c.frame.injected(c.rule))
		if found != nil {
			consider(c.frame.around(found))
			consider(c.frame.injected(found))
		}
	}
	c.network = c.network.pruned()
	return c.network, nil
}

// measure is the size of the pruned network's game.
func (n *network) measure() (size Size) {
	for j, live := range n.live() {
		if live {
			size = Size{size.Modulus + 1, size.Moves + len(n.signals[j].reads)}
		}
	}
	return size
}

func compareSizes(m, n *network) int {
	a, b := m.measure(), n.measure()
	return cmp.Or(a.Modulus-b.Modulus, a.Moves-b.Moves)
}

// live marks the signals on which a track depends.
func (n *network) live() []bool {
	live, pending := make([]bool, len(n.signals)), append(make([]int, 0, len(n.signals)), n.tracks...)
	if n.absent != nil {
		pending = append(pending, n.absent.signal)
	}
	for _, s := range pending {
		live[s] = true
	}
	for i := 0; i < len(pending); i++ {
		for _, r := range n.signals[pending[i]].reads {
			if !live[r.signal] {
				live[r.signal], pending = true, append(pending, r.signal)
			}
		}
	}
	return live
}

// pruned returns the signals that the claim depends on, in the same order.
func (n *network) pruned() *network {
	live, smaller := n.live(), &network{}
	smaller.include(n, func(s int) bool { return live[s] })
	return smaller
}

// include appends copies of the chosen signals of m, and takes over its claim.
func (n *network) include(m *network, chosen func(signal int) bool) {
	renamed, first := make([]int, len(m.signals)), len(n.signals)
	for j, s := range m.signals {
		if chosen(j) {
			renamed[j] = n.add(s.name, slices.Clone(s.reads)...)
		}
	}
	for _, s := range n.signals[first:] {
		for i, r := range s.reads {
			s.reads[i].signal = renamed[r.signal]
		}
	}
	n.origin, n.shear, n.inverted = m.origin, m.shear, m.inverted
	for _, s := range m.tracks {
		n.tracks = append(n.tracks, renamed[s])
	}
	if r := m.absent; r != nil {
		n.absent = &read{renamed[r.signal], r.left, r.ago}
	}
}
