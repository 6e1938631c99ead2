package reduce

import (
	"math/rand/v2"
	"slices"
)

// rewireRounds is how many rounds in a row may fail to shrink a circuit.
const rewireRounds = 24

// rewirer shrinks a circuit that is too large for the exact search. A round
// adds every wire that does not change the output, and then removes such wires
// gate by gate, which leaves some gates unread.
type rewirer struct {
	goal
	meter *meter
	rng   *rand.Rand
	track table
	nodes [][]wire // the track, the gates, and last the output

	literals [][]table // by node and left, for the wires that stay in the window
}

// rewired returns a circuit for the goal that is no larger than l, which must be
// one. It also returns its number of wires.
func (g goal) rewired(l *logic, m *meter) (*logic, int) {
	r := rewirer{goal: g, meter: m, rng: rand.New(rand.NewPCG(1, 1)), track: trackTable(g.cells)}
	r.nodes, r.literals = append(slices.Clip(l.nodes), l.outputs[0]), make([][]table, len(l.nodes)+1)
	best, size := r.compacted()
	for idle := 0; idle < rewireRounds && !m.exhausted; idle++ {
		r.nodes = slices.Clone(best)
		r.saturate()
		r.thin()
		nodes, now := r.compacted()
		switch slices.Compare(now, size) {
		case -1:
			best, size, idle = nodes, now, -1
		case 0:
			best = nodes
		}
	}
	last := len(best) - 1
	return &logic{nodes: best[:last], outputs: best[last:]}, size[1]
}

// try gives a node other wires, if no path then leaves the window and the output
// is still right.
func (r *rewirer) try(node int, wires []wire) {
	old := r.nodes[node]
	r.nodes[node] = wires
	if !r.right() {
		r.nodes[node] = old
	}
}

func (r *rewirer) right() bool {
	var t table
	for node, wires := range r.nodes {
		if !r.meter.spend(1 + len(wires)) {
			return false
		}
		shifts := r.cells
		t = everywhere(r.cells)
		if node == 0 {
			t = r.track
		}
		for _, w := range wires {
			shifts = min(shifts, len(r.literals[w.node])-w.left)
			if shifts <= 0 {
				return false
			}
			t &^= r.literals[w.node][w.left]
		}
		literals := r.literals[node][:0]
		for wire := t; len(literals) < shifts; wire = wire.shifted() {
			literals = append(literals, wire)
		}
		r.literals[node] = literals
	}
	return t&r.care == r.want
}

func (r *rewirer) saturate() {
	for _, node := range r.rng.Perm(len(r.nodes)) {
		for _, i := range r.rng.Perm(node * r.cells) {
			if w := (wire{i / r.cells, i % r.cells}); !r.meter.exhausted && !slices.Contains(r.nodes[node], w) {
				r.try(node, append(slices.Clip(r.nodes[node]), w))
			}
		}
	}
}

// thin takes the wires out of each gate in turn, and those out of the track last.
func (r *rewirer) thin() {
	order := slices.DeleteFunc(r.rng.Perm(len(r.nodes)), func(node int) bool { return node == 0 })
	for _, from := range append(order, 0) {
		for node := len(r.nodes) - 1; node > from && !r.meter.exhausted; node-- {
			for i := len(r.nodes[node]) - 1; i >= 0; i-- {
				if r.nodes[node][i].node == from {
					r.try(node, slices.Delete(slices.Clone(r.nodes[node]), i, i+1))
				}
			}
		}
	}
}

// compacted returns the nodes that the output depends on, and how many they and their wires are.
func (r *rewirer) compacted() (nodes [][]wire, size []int) {
	live, renamed := make([]bool, len(r.nodes)), make([]int, len(r.nodes))
	live[0], live[len(live)-1] = true, true
	for node, wires := range slices.Backward(r.nodes) {
		for _, w := range wires {
			live[w.node] = live[w.node] || live[node]
		}
	}
	count := 0
	for node, wires := range r.nodes {
		if live[node] {
			renamed[node], wires = len(nodes), slices.Clone(wires)
			for i, w := range wires {
				wires[i].node = renamed[w.node]
			}
			nodes, count = append(nodes, wires), count+len(wires)
		}
	}
	return nodes, []int{len(nodes), count}
}
