// Package axes reorders the heaps of a game. The solvers want the tape heap
// first and the time heap second, and the author of a game need not.
package axes

import (
	"slices"

	"github.com/heapc/heapc/heapgame"
)

// Axes names two heaps. They come first, and the others keep their order.
type Axes struct{ Tape, Time int }

// Usual leaves every heap where it is.
var Usual = Axes{0, 1}

// Along returns the axes of an embedding whose cells run along one heap and
// whose steps climb just one other.
func Along(perCell, perStep heapgame.Vector) (a Axes, ok bool) {
	if len(perCell) != len(perStep) {
		return Usual, false
	}
	var cells, steps []int
	for heap := range perCell {
		if perCell[heap] != 0 {
			cells = append(cells, heap)
		} else if perStep[heap] != 0 {
			steps = append(steps, heap)
		}
	}
	if len(cells) != 1 || len(steps) != 1 {
		return Usual, false
	}
	return Axes{cells[0], steps[0]}, true
}

// place is where a heap goes.
func (a Axes) place(heap int) int {
	switch heap {
	case a.Tape:
		return 0
	case a.Time:
		return 1
	}
	place := heap
	for _, axis := range []int{a.Tape, a.Time} {
		if axis > heap {
			place++
		}
	}
	return place
}

// Apply reorders a position or a move.
func (a Axes) Apply(v heapgame.Vector) heapgame.Vector {
	w := slices.Clone(v)
	for heap, entry := range v {
		w[a.place(heap)] = entry
	}
	return w
}

// Undo is the inverse of Apply.
func (a Axes) Undo(w heapgame.Vector) heapgame.Vector {
	v := slices.Clone(w)
	for heap := range v {
		v[heap] = w[a.place(heap)]
	}
	return v
}

// Game reorders every move. Only an invariant game can be reordered: ok says whether this one was.
func (a Axes) Game(g heapgame.Game) (_ heapgame.Game, ok bool) {
	invariant, ok := g.(*heapgame.Invariant)
	if !ok || a == Usual {
		return g, a == Usual
	}
	b := heapgame.InvariantBuilder{Heaps: g.Heaps()}
	for _, f := range invariant.Families() {
		for _, s := range f.Steps {
			moved := heapgame.Family{Steps: make([]heapgame.Step, 1)}
			for _, c := range Entries(f, s) {
				c.Heap = a.place(c.Heap)
				switch c.Heap {
				case 0:
					moved.Steps[0].DX = c.By
				case 1:
					moved.Steps[0].DY = c.By
				default:
					moved.Changes = append(moved.Changes, c)
				}
			}
			if b.AddFamily(moved) != nil {
				return g, false // too many moves to hold one by one
			}
		}
	}
	reordered, err := b.Game()
	if err != nil {
		return g, false
	}
	return reordered, true
}

// Entries lists what one move of a family does to the first two heaps, and to the others that it changes.
func Entries(f heapgame.Family, s heapgame.Step) []heapgame.Change {
	return append([]heapgame.Change{{Heap: 0, By: s.DX}, {Heap: 1, By: s.DY}}, f.Changes...)
}
