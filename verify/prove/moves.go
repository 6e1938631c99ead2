package prove

import (
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/further"
)

// gadget is what the heaps after the first two hold.
type gadget = further.Heaps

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
	edges, ok := m.known[g.Key()]
	if ok {
		return edges
	}
	for _, held := range append(gadget{{Heap: 0}}, g...) {
		for _, f := range m.byNeed[held.Heap] {
			if to, legal := g.Plus(f.Changes); legal {
				edges = append(edges, edge{to, f.Steps})
			}
		}
	}
	m.known[g.Key()] = edges
	return edges
}
