package reduce

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/heapc/heapc/internal/formula"
)

// A wire is a node's value some columns to the left.
type wire struct{ node, left int }

func compareWires(v, w wire) int { return cmp.Or(v.node-w.node, v.left-w.left) }

// logic is one step of a sheared rule in NOR gates. The first nodes are the
// tracks, and the others are gates on earlier nodes. No path of wires is longer
// than the rule's window.
type logic struct {
	nodes   [][]wire
	outputs [][]wire // each track's next value is the NOR of these
}

func (l *logic) tracks() int { return len(l.outputs) }

// quiet gives each node's value where every track is 0, far from the edge.
func (l *logic) quiet() []bool {
	values := make([]bool, len(l.nodes))
	for i := l.tracks(); i < len(l.nodes); i++ {
		values[i] = !slices.ContainsFunc(l.nodes[i], func(w wire) bool { return values[w.node] })
	}
	return values
}

// inlet finds the place at which a start can be written into a rule of one
// track: the only wire of the output that is 1 on a row of zeros, provided that
// its gate would be 1 there right up to the edge.
func (l *logic) inlet() (index int, ok bool) {
	if l.tracks() != 1 {
		return 0, false
	}
	// On zeros, a firm node has its quiet value in every column.
	quiet, firm := l.quiet(), make([]bool, len(l.nodes))
	holdsDown := func(w wire) bool { return quiet[w.node] && firm[w.node] && w.left == 0 }
	for i, wires := range l.nodes {
		if quiet[i] {
			firm[i] = !slices.ContainsFunc(wires, func(w wire) bool { return !firm[w.node] })
		} else {
			firm[i] = i == 0 || slices.ContainsFunc(wires, holdsDown)
		}
	}
	lit := func(w wire) bool { return quiet[w.node] }
	output := l.outputs[0]
	index = slices.IndexFunc(output, lit)
	return index, index >= 0 && firm[output[index].node] && !slices.ContainsFunc(output[index+1:], lit)
}

func shifted(wires []wire, left int) []wire {
	moved := make([]wire, len(wires))
	for i, w := range wires {
		moved[i] = wire{w.node, w.left + left}
	}
	return moved
}

// logicBuilder makes each distinct gate once. Past a limit it makes no more.
type logicBuilder struct {
	logic
	known map[string]int
	wires int
	err   error
}

func newLogicBuilder(tracks int) *logicBuilder {
	return &logicBuilder{logic: logic{make([][]wire, tracks), make([][]wire, tracks)}, known: map[string]int{}}
}

// gate returns the node that is the NOR of the wires, each moved left.
func (b *logicBuilder) gate(wires []wire, left int) int {
	// A formula's gates may turn out unread, so there is room for more than fit in a game.
	b.wires += len(wires)
	if b.wires > maxReads {
		b.err = errReads
	} else if len(b.nodes) > 4*maxSignals {
		b.err = errSignals
	}
	if b.err != nil {
		return 0
	}
	wires = shifted(wires, left)
	slices.SortFunc(wires, compareWires)
	wires = slices.Compact(wires)
	var key []byte
	for _, w := range wires {
		key = binary.AppendVarint(binary.AppendVarint(key, int64(w.node)), int64(w.left))
	}
	node, ok := b.known[string(key)]
	if !ok {
		node = len(b.nodes)
		b.known[string(key)], b.nodes = node, append(b.nodes, wires)
	}
	return node
}

// A term is the OR of some wires, or its negation. It becomes a gate only when
// it must, so nested ORs and double negations cost nothing.
type term struct {
	wires   []wire
	negated bool
}

func (t term) not() term { return term{t.wires, !t.negated} }

// nor returns a wire that carries the NOR of the wires. Its gate sits over the
// rightmost of them, so that all shifts of one gate share a node.
func (b *logicBuilder) nor(wires []wire) wire {
	if len(wires) == 0 {
		return wire{node: b.gate(nil, 0)}
	}
	left := slices.MinFunc(wires, func(v, w wire) int { return v.left - w.left }).left
	return wire{b.gate(wires, -left), left}
}

// spread returns wires whose OR is t.
func (b *logicBuilder) spread(t term) []wire {
	if t.negated {
		return []wire{b.nor(t.wires)}
	}
	return t.wires
}

func (b *logicBuilder) or(terms ...term) term {
	var live []term
	for _, t := range terms {
		if len(t.wires) > 0 {
			live = append(live, t)
		} else if t.negated {
			return t
		}
	}
	if len(live) == 1 {
		return live[0]
	}
	var wires []wire
	for _, t := range live {
		wires = append(wires, b.spread(t)...)
	}
	return term{wires: wires}
}

func (b *logicBuilder) and(terms ...term) term {
	negations := make([]term, len(terms))
	for i, t := range terms {
		negations[i] = t.not()
	}
	return b.or(negations...).not()
}

// maxCopied bounds the wires of a named term that are copied to each of its uses.
const maxCopied = 4

// lower turns a circuit into NOR gates, sheared by so many columns. They are
// right wherever the whole window is on the board. If atEdge is set, they are
// right at the edge too, where the cells off the board count as 0.
func lower(c *formula.Circuit, shear int, atEdge bool) (*logic, error) {
	b := newLogicBuilder(len(c.Tracks))
	terms := make([]term, len(c.Gates))
	at := func(r formula.Ref, left int) term {
		return term{shifted(terms[r.Gate].wires, left-r.Offset), terms[r.Gate].negated}
	}
	for i, g := range c.Gates {
		args := make([]term, len(g.Args))
		for j, arg := range g.Args {
			args[j] = at(arg, 0)
		}
		var t term
		switch g.Op {
		case formula.Cell:
			t = term{wires: []wire{{node: i}}}
		case formula.Not:
			t = args[0].not()
		case formula.Or:
			t = b.or(args...)
		case formula.And:
			t = b.and(args...)
		case formula.Xor:
			for _, arg := range args {
				t = b.and(b.or(t, arg), b.or(t.not(), arg.not()))
			}
		}
		if g.Named && len(t.wires) > maxCopied {
			t = term{[]wire{b.nor(t.wires)}, !t.negated}
		}
		terms[i] = t
	}
	for track, out := range c.Outputs {
		b.outputs[track] = b.spread(at(out, shear).not())
	}
	if b.err == nil && atEdge {
		b = b.pinned()
	}
	return &b.logic, b.err
}

// pinned avoids the edge trap. A gate that is 1 on zeros still reads as 0 off
// the board, so it may not be shifted. Its own wires are all 0 on zeros, so they
// may: each shift of such a gate becomes a copy of it with shifted wires.
func (l *logic) pinned() *logicBuilder {
	b := newLogicBuilder(l.tracks())
	quiet, renamed := l.quiet(), make([]int, len(l.nodes))
	pin := func(wires []wire) []wire {
		pinned := make([]wire, len(wires))
		for i, w := range wires {
			pinned[i] = wire{renamed[w.node], w.left}
			if quiet[w.node] && w.left > 0 {
				pinned[i] = wire{node: b.gate(b.nodes[renamed[w.node]], w.left)}
			}
		}
		return pinned
	}
	for i, wires := range l.nodes {
		renamed[i] = i
		if i >= l.tracks() {
			renamed[i] = b.gate(pin(wires), 0)
		}
	}
	for track, wires := range l.outputs {
		b.outputs[track] = pin(wires)
	}
	return b
}
