package octal

import (
	"iter"
	"math"
	"math/big"
	"slices"

	"github.com/heapc/heapc/heapgame"
)

// Move removes Take matches from a heap, and sets Split of the rest apart as a
// second heap. Split is 0, or the smaller of the two.
type Move struct{ Take, Split int }

// Moves yields the moves from a heap of any size whose Split is at most mostSplit.
func (g *Game) Moves(heap *big.Int, mostSplit int) iter.Seq[Move] {
	size := math.MaxInt // no move that can be yielded tells a larger heap from this
	if heap.Cmp(big.NewInt(math.MaxInt)) < 0 {
		size = int(heap.Int64())
	}
	return g.moves(size, mostSplit)
}

func (g *Game) moves(heap, mostSplit int) iter.Seq[Move] {
	return func(yield func(Move) bool) {
		for take := 0; take <= g.mostTaken(heap); take++ {
			d, rest := g.digit(take), heap-take
			if (rest == 0 && d&leaveNone != 0 || rest > 0 && d&leaveOne != 0) && !yield(Move{take, 0}) {
				return
			}
			for split := range min(mostSplit, d.mostSplit(rest)) {
				if !yield(Move{take, split + 1}) {
					return
				}
			}
		}
	}
}

// Heaps is 0, since moves may split heaps.
func (g *Game) Heaps() int { return 0 }

// Options yields the positions that one move from p reaches, each with its
// heaps in ascending order and the empty ones left out.
func (g *Game) Options(p heapgame.Vector) iter.Seq[heapgame.Vector] {
	return func(yield func(heapgame.Vector) bool) {
		for i, heap := range p {
			if slices.Contains(p[:i], heap) {
				continue
			}
			for m := range g.moves(heap, heap) {
				option := slices.Concat(p[:i], p[i+1:], heapgame.Vector{m.Split, heap - m.Take - m.Split})
				slices.Sort(option)
				if !yield(slices.DeleteFunc(option, func(heap int) bool { return heap == 0 })) {
					return
				}
			}
		}
	}
}
