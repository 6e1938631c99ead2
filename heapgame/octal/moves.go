package octal

import (
	"iter"
	"math"
	"math/big"
	"slices"

	"github.com/heapc/heapc/heapgame"
)

// Move removes Take matches from a heap, and sets Split of the rest apart as a
// second heap and Middle as a third. Each is 0 if there is no such heap. Split is
// the smallest of the heaps, and what is not set apart is the largest.
type Move struct{ Take, Split, Middle int }

// Moves yields the moves from a heap of any size that set apart no heap above mostSplit.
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
			if (rest == 0 && d&leaveNone != 0 || rest > 0 && d&leaveOne != 0) && !yield(Move{Take: take}) {
				return
			}
			for split := range min(mostSplit, d.mostSplit(rest)) {
				if !yield(Move{Take: take, Split: split + 1}) {
					return
				}
			}
			if d&leaveThree != 0 && !intoThree(take, rest, mostSplit, yield) {
				return
			}
		}
	}
}

func intoThree(take, rest, mostSplit int, yield func(Move) bool) bool {
	for split := 1; split <= min(mostSplit, rest/3); split++ {
		for middle := split; middle <= min(mostSplit, (rest-split)/2); middle++ {
			if !yield(Move{take, split, middle}) {
				return false
			}
		}
	}
	return true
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
				option := slices.Concat(p[:i], p[i+1:], heapgame.Vector{m.Split, m.Middle, heap - m.Take - m.Split - m.Middle})
				slices.Sort(option)
				if !yield(slices.DeleteFunc(option, func(heap int) bool { return heap == 0 })) {
					return
				}
			}
		}
	}
}
