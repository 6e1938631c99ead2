package kernel

import (
	"math"
	"slices"
)

// allocator gives a block's nodes registers. When it runs out, it takes that of
// the node which is needed last, as Belady's rule for caches does.
type allocator struct {
	*Assembler
	holder []Node // of each register
	pinned uint32 // the registers that the present operation reads
	nodes  []standing
	free   []Place // of the spare ones
}

// standing is where a node is now, and the operations that have yet to read it.
type standing struct {
	register int8 // or −1
	spilled  bool
	home     Place // if its Base is set
	uses     []int32
}

func newAllocator(a *Assembler) *allocator {
	r := &allocator{Assembler: a, holder: make([]Node, 4*a.kernel.Words()), free: slices.Clone(a.spare)}
	r.nodes = make([]standing, len(a.block))
	room := make([]int32, 3*len(a.block))
	for i, op := range a.block {
		r.nodes[i] = standing{register: -1, home: op.place, uses: room[3*i:][:0:3]}
		for _, x := range op.args {
			if x != 0 {
				r.nodes[x].uses = append(r.nodes[x].uses, int32(i))
			}
		}
	}
	return r
}

func (r *allocator) run() {
	for i, op := range r.block {
		if i == 0 || op.opcode == load { // that waits until it is needed
			continue
		}
		r.pinned = 0
		args := slices.DeleteFunc(slices.Clone(op.args[:]), func(x Node) bool { return x == 0 })
		for _, x := range args {
			r.nodes[x].uses = r.nodes[x].uses[1:]
			r.pin(x)
		}
		for _, x := range args {
			if len(r.nodes[x].uses) > 0 && slices.Contains(r.holder, 0) {
				r.fetch(x)
			}
		}
		r.emit(Node(i), op)
		for _, x := range args {
			r.release(x)
		}
	}
}

func (r *allocator) emit(n Node, op operation) {
	if op.opcode == store {
		r.instruction(store, r.fetch(op.args[1]), 0, operand{place: op.place})
		return
	}
	reusable := op.args[:2]
	if op.opcode == ternary {
		op.swap(2, slices.MinFunc([]int{2, 1, 0}, func(i, j int) int { return r.loss(op.args[i]) - r.loss(op.args[j]) }))
		reusable = op.args[2:]
	}
	if op.symmetric && r.nodes[op.args[1]].register < 0 {
		op.swap(0, 1)
	}
	second := r.fetch(op.args[1])
	var out int8
	if i := slices.IndexFunc(reusable, func(x Node) bool { return r.loss(x) == 0 }); i >= 0 {
		out = r.nodes[reusable[i]].register
	} else {
		out = r.vacate()
		if op.opcode == ternary {
			r.instruction(load, out, 0, r.operand(op.args[2]))
		}
	}
	r.instruction(op.opcode, out, second, r.operand(op.args[0]))
	if op.opcode == ternary {
		r.code = append(r.code, op.table)
	}
	r.holder[out], r.nodes[n].register = n, out
}

// loss ranks an argument as the one to overwrite: best if it is needed no more, worst if it must be copied.
func (r *allocator) loss(x Node) int {
	switch n := r.nodes[x]; {
	case n.register < 0:
		return 1
	case len(n.uses) > 0:
		return 2
	}
	return 0
}

// swap exchanges two arguments, and keeps the function the same.
func (op *operation) swap(i, j int) {
	op.args[i], op.args[j] = op.args[j], op.args[i]
	var table uint8
	for row := range 8 {
		differ := (row>>i ^ row>>j) & 1
		table |= op.table >> (row ^ differ<<i ^ differ<<j) & 1 << row
	}
	op.table = table
}

func (r *allocator) operand(x Node) operand {
	if r.nodes[x].register >= 0 {
		return operand{register: r.nodes[x].register}
	}
	return operand{place: r.nodes[x].home}
}

func (r *allocator) pin(x Node) {
	if r.nodes[x].register >= 0 {
		r.pinned |= 1 << r.nodes[x].register
	}
}

// fetch returns a register that holds x.
func (r *allocator) fetch(x Node) int8 {
	n := &r.nodes[x]
	if n.register < 0 {
		n.register = r.vacate()
		r.holder[n.register] = x
		r.instruction(load, n.register, 0, operand{place: n.home})
		r.pin(x)
	}
	return n.register
}

// vacate returns an empty register.
func (r *allocator) vacate() (register int8) {
	latest := int32(-1)
	for i, x := range r.holder {
		next := int32(math.MaxInt32)
		if uses := r.nodes[x].uses; len(uses) > 0 {
			next = uses[0]
		}
		if next > latest && r.pinned>>i&1 == 0 {
			latest, register = next, int8(i)
		}
	}
	n := &r.nodes[r.holder[register]]
	if len(n.uses) > 0 && n.home.Base == 0 {
		if len(r.free) == 0 {
			r.free = append(r.free, r.Reserve())
			r.spare = append(r.spare, r.free[0])
		}
		n.home, n.spilled, r.free = r.free[len(r.free)-1], true, r.free[:len(r.free)-1]
		r.instruction(store, register, 0, operand{place: n.home})
	}
	n.register, r.holder[register] = -1, 0
	return register
}

// release gives up the room of a node that is needed no more.
func (r *allocator) release(x Node) {
	n := &r.nodes[x]
	if len(n.uses) > 0 {
		return
	}
	if n.register >= 0 && r.holder[n.register] == x {
		r.holder[n.register] = 0
	}
	if n.spilled {
		n.spilled, r.free = false, append(r.free, n.home)
	}
}
