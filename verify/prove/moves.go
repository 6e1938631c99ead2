package prove

import (
	"encoding/binary"
	"slices"

	"github.com/heapc/heapc/heapgame"
)

// gadget is what the heaps after the first two hold: the non-empty ones, in order.
type gadget []heapgame.Change

func gadgetOf(p heapgame.Vector) (g gadget) {
	for heap := 2; heap < len(p); heap++ {
		if p[heap] != 0 {
			g = append(g, heapgame.Change{Heap: heap, By: p[heap]})
		}
	}
	return g
}

// plus applies changes, unless a heap would turn negative.
func (g gadget) plus(changes []heapgame.Change) (sum gadget, legal bool) {
	for _, c := range changes {
		for ; len(g) > 0 && g[0].Heap < c.Heap; g = g[1:] {
			sum = append(sum, g[0])
		}
		if len(g) > 0 && g[0].Heap == c.Heap {
			c.By, g = c.By+g[0].By, g[1:]
		}
		if c.By < 0 {
			return nil, false
		}
		if c.By > 0 {
			sum = append(sum, c)
		}
	}
	return append(sum, g...), true
}

func (g gadget) matches() (n int) {
	for _, c := range g {
		n += c.By
	}
	return n
}

func (g gadget) key() string {
	var key []byte
	for _, c := range g {
		key = binary.AppendVarint(binary.AppendVarint(key, int64(c.Heap)), int64(c.By))
	}
	return string(key)
}

// position joins a gadget to the first two heaps.
func (g gadget) position(x, y, heaps int) heapgame.Vector {
	p := make(heapgame.Vector, heaps)
	p[0], p[1] = x, y
	for _, c := range g {
		p[c.Heap] = c.By
	}
	return p
}

// needs is the least gadget from which a family can be played.
func needs(f heapgame.Family) (g gadget) {
	for _, c := range f.Changes {
		if c.By < 0 {
			g = append(g, heapgame.Change{Heap: c.Heap, By: -c.By})
		}
	}
	return g
}

// edge is the steps that lead to one gadget.
type edge struct {
	to    gadget
	steps []heapgame.Step
}

// moves gives modular and invariant games one shape.
type moves struct {
	modular *heapgame.Modular
	// byNeed has the families by the first heap that they take from, or under 0.
	byNeed map[int][]heapgame.Family
	known  map[string][]edge
}

func movesOf(game heapgame.Game) *moves {
	m := &moves{byNeed: map[int][]heapgame.Family{}, known: map[string][]edge{}}
	switch game := game.(type) {
	case *heapgame.Modular:
		m.modular = game
	case *heapgame.Invariant:
		for _, f := range game.Families() {
			heap := 0
			if i := slices.IndexFunc(f.Changes, func(c heapgame.Change) bool { return c.By < 0 }); i >= 0 {
				heap = f.Changes[i].Heap
			}
			m.byNeed[heap] = append(m.byNeed[heap], f)
		}
	}
	return m
}

func (m *moves) modulus() int {
	if m.modular != nil {
		return m.modular.Modulus()
	}
	return 1
}

// from lists what can be played with that gadget and time heap, but for the
// condition that the first two heaps stay on the board.
func (m *moves) from(g gadget, y int) []edge {
	if m.modular != nil {
		return []edge{{steps: m.modular.Set(y % m.modular.Modulus())}}
	}
	edges, ok := m.known[g.key()]
	if ok {
		return edges
	}
	for _, held := range append(gadget{{Heap: 0}}, g...) {
		for _, f := range m.byNeed[held.Heap] {
			if to, legal := g.plus(f.Changes); legal {
				edges = append(edges, edge{to, f.Steps})
			}
		}
	}
	m.known[g.key()] = edges
	return edges
}
