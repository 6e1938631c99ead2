// Package logic decides whether a Boolean circuit can be true: by trying every
// input when there are few, and by SAT when there are many.
package logic

import (
	"encoding/binary"
	"slices"
)

// Lit is a node of a circuit, or its negation.
type Lit int32

// The constants, which are node 0 of every circuit.
const (
	False Lit = 0
	True  Lit = 1
)

// Const is True or False.
func Const(value bool) Lit {
	if value {
		return True
	}
	return False
}

// Not is the negation.
func (l Lit) Not() Lit { return l ^ 1 }

// Flip is the negation if flip is set.
func (l Lit) Flip(flip bool) Lit { return l ^ Const(flip) }

func (l Lit) node() int     { return int(l >> 1) }
func (l Lit) negated() bool { return l&1 != 0 }

// Circuit is a list of inputs and AND gates, each after its arguments. It folds
// constants and shares equal gates.
type Circuit struct {
	args   [][]Lit // nil for an input
	shared map[string]Lit
	size   int
	key    []byte
}

// New returns a circuit that has only the constants.
func New() *Circuit { return &Circuit{args: make([][]Lit, 1, 64), shared: map[string]Lit{}} }

// Size counts the nodes and their arguments.
func (c *Circuit) Size() int { return c.size }

func (c *Circuit) add(args []Lit) Lit {
	c.args, c.size = append(c.args, args), c.size+1+len(args)
	return Lit(2 * (len(c.args) - 1))
}

// Input returns a new input.
func (c *Circuit) Input() Lit { return c.add(nil) }

// And is true if all its arguments are.
func (c *Circuit) And(args ...Lit) Lit {
	kept := make([]Lit, 0, 8)
	for _, arg := range args {
		if arg == False {
			return False
		}
		if arg != True {
			kept = append(kept, arg)
		}
	}
	slices.Sort(kept)
	switch kept = slices.Compact(kept); len(kept) {
	case 0:
		return True
	case 1:
		return kept[0]
	}
	c.key = c.key[:0]
	for i, arg := range kept {
		if i > 0 && kept[i-1] == arg.Not() {
			return False
		}
		c.key = binary.LittleEndian.AppendUint32(c.key, uint32(arg))
	}
	gate, ok := c.shared[string(c.key)]
	if !ok {
		gate = c.add(slices.Clone(kept))
		c.shared[string(c.key)] = gate
	}
	return gate
}

// Or is true if one of its arguments is.
func (c *Circuit) Or(args ...Lit) Lit {
	negated := make([]Lit, 0, 8)
	for _, arg := range args {
		negated = append(negated, arg.Not())
	}
	return c.And(negated...).Not()
}

// If is yes where the condition holds, and else no.
func (c *Circuit) If(condition, yes, no Lit) Lit {
	return c.Or(c.And(condition, yes), c.And(condition.Not(), no))
}

// Xor is true if its arguments differ.
func (c *Circuit) Xor(a, b Lit) Lit { return c.If(a, b.Not(), b) }

// AtMostOne is true unless two of its arguments are.
func (c *Circuit) AtMostOne(args []Lit) Lit {
	some, clashes := False, make([]Lit, len(args))
	for i, arg := range args {
		clashes[i], some = c.And(some, arg), c.Or(some, arg)
	}
	return c.Or(clashes...).Not()
}

// Formula is one output of a circuit, with just the nodes that it depends on.
type Formula struct {
	// Inputs are those that it depends on, as the circuit knows them.
	Inputs []Lit

	gates [][]Lit // after the constant come the inputs, and then these
	root  Lit
	size  int
}

// Formula cuts out what root depends on.
func (c *Circuit) Formula(root Lit) *Formula {
	renamed := map[int]Lit{0: False}
	var nodes []int
	visit := func(l Lit) {
		if _, ok := renamed[l.node()]; !ok {
			renamed[l.node()], nodes = False, append(nodes, l.node())
		}
	}
	visit(root)
	for i := 0; i < len(nodes); i++ { //nolint:intrange // the list grows
		for _, arg := range c.args[nodes[i]] {
			visit(arg)
		}
	}
	slices.Sort(nodes)

	f := &Formula{size: len(nodes)}
	rename := func(l Lit) Lit { return renamed[l.node()].Flip(l.negated()) }
	for _, n := range nodes {
		if c.args[n] == nil {
			f.Inputs = append(f.Inputs, Lit(2*n))
			renamed[n] = Lit(2 * len(f.Inputs))
		}
	}
	for _, n := range nodes {
		if c.args[n] != nil {
			args := make([]Lit, len(c.args[n]))
			for i, arg := range c.args[n] {
				args[i] = rename(arg)
			}
			f.gates, f.size = append(f.gates, args), f.size+len(args)
			renamed[n] = Lit(2 * (len(f.Inputs) + len(f.gates)))
		}
	}
	f.root = rename(root)
	return f
}

// Size counts the nodes and their arguments.
func (f *Formula) Size() int { return f.size }

// Apply builds f in c, with these in place of its inputs.
func (c *Circuit) Apply(f *Formula, inputs []Lit) Lit {
	nodes := append(make([]Lit, 1, 1+len(inputs)+len(f.gates)), inputs...)
	value := func(l Lit) Lit { return nodes[l.node()].Flip(l.negated()) }
	var args []Lit
	for _, gate := range f.gates {
		args = args[:0]
		for _, arg := range gate {
			args = append(args, value(arg))
		}
		nodes = append(nodes, c.And(args...))
	}
	return value(f.root)
}
