package memo

import (
	"math/bits"
	"runtime"
)

// A node is 2^level leaves side by side, and equal ones are the same node. With
// the bit stopped it is no node, but the number of a Stop.
type node uint32

const (
	stopped node = 1 << 31
	failed       = ^node(0) // the run has ended in an error

	// A slot of the table has a node in its low bits, and in the others some of
	// its hash, which spare most looks at a node that is not the one sought.
	nodeBits = 28
	nodeMask = 1<<nodeBits - 1
	pageBits = 14
)

// pair is a node's halves, and its future once that is known. A leaf has only its number, in left.
type pair struct{ left, right, future node }

// tree holds the nodes. Node 0 is none.
type tree struct {
	pages []*[1 << pageBits]pair
	nodes int
	table []node
}

func newTree() tree {
	t := tree{table: make([]node, 1<<10)}
	t.add(pair{})
	return t
}

// bytes is the memory in use, counting the table that this one has replaced.
func (t *tree) bytes() int { return 12*t.nodes + 6*len(t.table) }

func (t *tree) at(n node) *pair { return &t.pages[n>>pageBits][n&(1<<pageBits-1)] }

func (t *tree) add(p pair) node {
	if t.nodes>>pageBits == len(t.pages) {
		more := scattered[[1 << pageBits]pair](min(len(t.pages)/4+1, 1<<8))
		for i := range more {
			t.pages = append(t.pages, &more[i])
		}
	}
	n := node(t.nodes)
	*t.at(n) = p
	t.nodes++
	return n
}

func (t *tree) hash(left, right node) (slot int, tag node) {
	hi, lo := bits.Mul64(uint64(left)<<32|uint64(right), 0x9e3779b97f4a7c15)
	h := (hi ^ lo) * 0xd6e8feb86659fd93
	return int(h>>32) & (len(t.table) - 1), node(h) &^ nodeMask
}

// join returns the node with these halves.
func (t *tree) join(left, right node) node {
	slot, tag := t.hash(left, right)
	for ; t.table[slot] != 0; slot = (slot + 1) & (len(t.table) - 1) {
		if n := t.table[slot] ^ tag; n <= nodeMask && t.at(n).left == left && t.at(n).right == right {
			return n
		}
	}
	n := t.add(pair{left: left, right: right})
	t.table[slot] = n | tag
	if t.nodes > len(t.table)/4*3 {
		t.grow()
	}
	return n
}

func (t *tree) grow() {
	slots := 2 * len(t.table)
	t.table = nil
	if slots >= 1<<22 {
		runtime.GC() // left to itself, the collector would let old tables and earlier runs double the budget
	}
	t.table = scattered[node](slots)
	for n := range node(t.nodes) {
		p := t.at(n)
		if p.right == 0 {
			continue
		}
		slot, tag := t.hash(p.left, p.right)
		for t.table[slot] != 0 {
			slot = (slot + 1) & (len(t.table) - 1)
		}
		t.table[slot] = n | tag
	}
}
