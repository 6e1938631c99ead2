package reduce

import (
	"cmp"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/refuse"
)

// crowd returns the moves that make a gadget of two or more matches tell
// nothing. Any two matches can make any step of the game, or an extra one, and
// no move changes the number of matches. So the outcome of such a position
// depends on its first two heaps alone, through the set of steps alone.
//
// The two matches go to a third heap. If one stayed, it would cancel out of the
// vector, and a single match could make the move.
func (g *gadget) crowd(extra ...heapgame.Step) ([]heapgame.Family, error) {
	steps := slices.Clone(extra)
	for j := range g.modular.Modulus() {
		steps = append(steps, g.modular.Set(j)...)
	}
	// In this order the builder keeps the slice, which all families then share.
	slices.SortFunc(steps, func(a, b heapgame.Step) int { return cmp.Or(a.DX-b.DX, a.DY-b.DY) })
	steps = slices.Compact(steps)

	first := residueHeap(0)
	pairs := (g.heaps - first) * (g.heaps - first + 1) / 2
	if moves := int64(pairs) * int64(len(steps)); moves > maxCrowd {
		return nil, refuse.Errorf("a gadget of %d heaps with %d different steps would need %d crowd moves, "+
			"past the limit of %d", g.heaps-first, len(steps), moves, int64(maxCrowd))
	}
	families := make([]heapgame.Family, 0, pairs)
	for i := first; i < g.heaps; i++ {
		for j := i; j < g.heaps; j++ {
			to := first
			for to == i || to == j {
				to++
			}
			changes := []heapgame.Change{{Heap: i, By: -1}, {Heap: j, By: -1}, {Heap: to, By: 2}}
			families = append(families, heapgame.Family{Changes: changes, Steps: steps})
		}
	}
	return families, nil
}
