// Package equiv asks, up to a bound, the two questions about heap games that no
// algorithm answers outright: whether two games have the same P-positions, and
// whether a sequence of moves can visit P, N, P and so on.
// For games on two heaps that settle into sectors, it also proves answers for all positions.
//
// Every other answer is exact within its bounds. Where a move raises a heap, play
// leaves the bounds, and the games are solved as far as it goes. Positions are
// ordered by their total, and then lexicographically.
package equiv

import (
	"context"
	"fmt"
	"iter"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/kernel"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/solve"
	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/verify/instance"
)

// Limits on the bounds. The solver has its own on memory and work.
const (
	maxHeap     = 1<<31 - 1
	maxFillings = 1 << 18 // ways to fill the further heaps
	maxEntries  = 1 << 28 // fillings × heaps
)

// Bounds are the positions whose tape and time heaps each hold at most Upto
// matches, and whose further heaps hold at most Further in all. In a report on
// games that have no further heaps, Further is 0.
type Bounds struct {
	Upto    int `json:"upto"`
	Further int `json:"further"`
}

// DefaultFurther is the Bounds.Further that takes in a gadget that is empty, has its one match, or is crowded.
const DefaultFurther = 2

// Spell says which positions of a game on so many heaps are within the bounds.
func (b Bounds) Spell(heaps int) string {
	switch heaps {
	case 1:
		return "the heap at most " + text.Grouped(b.Upto)
	case 2:
		return "both heaps at most " + text.Grouped(b.Upto)
	}
	return fmt.Sprintf("the first two heaps each at most %s, and the rest at most %s in all",
		text.Grouped(b.Upto), text.Grouped(b.Further))
}

// Options say how far to look, and how to run.
type Options struct {
	Bounds
	// Kernel is as in verify.Options. No report depends on it.
	Kernel string
	// Progress, if set, is called now and then.
	Progress func(done, total int)
}

// box is the positions within bounds, less any whose total is above maxTotal.
type box struct {
	Bounds
	heaps, maxY, maxTotal int
	kernel                kernel.Kernel
	progress              func(done, total int)
}

func checkGame(g heapgame.Game) error {
	if instance.GameKind(g) == "" {
		return refuse.Errorf("the game is missing, or neither modular nor invariant")
	}
	return nil
}

func newBox(g heapgame.Game, o Options) (b box, err error) {
	if err := checkGame(g); err != nil {
		return b, err
	}
	if min(o.Upto, o.Further) < 0 || max(o.Upto, o.Further) > maxHeap {
		return b, refuse.Errorf("the bounds are %d and %d; each must be from 0 to the limit of %d",
			o.Upto, o.Further, maxHeap)
	}
	b = box{Bounds: o.Bounds, heaps: g.Heaps(), progress: o.Progress}
	if b.heaps > 1 {
		b.maxY = b.Upto
	}
	if b.heaps < 3 {
		b.Further = 0
	}
	b.maxTotal = b.Upto + b.maxY + b.Further

	// There are (Further + n choose n) ways to fill n heaps.
	ways, limit := 1, min(maxFillings, maxEntries/b.heaps)
	for n := 1; n <= b.heaps-2; n++ {
		ways = ways * (b.Further + n) / n
		if ways > limit {
			return b, refuse.Errorf("%s can hold up to %s in more than the limit of %d ways; lower the bound on them",
				text.Count(b.heaps-2, "further heap"), text.Count(b.Further, "match"), limit)
		}
	}
	b.kernel, err = kernel.Select(o.Kernel)
	return b, err
}

// fillings yields, in lexicographic order, the positions of the box whose first
// two heaps are empty. The vector is reused.
func (b box) fillings() iter.Seq[heapgame.Vector] {
	return func(yield func(heapgame.Vector) bool) {
		p := make(heapgame.Vector, b.heaps)
		for used := 0; yield(p); used++ {
			heap := b.heaps - 1
			if used == b.Further { // carry into the heap before the last that is not empty
				for heap > 2 && p[heap] == 0 {
					heap--
				}
				if heap <= 2 {
					return
				}
				used, p[heap] = used-p[heap], 0
				heap--
			}
			p[heap]++
		}
	}
}

func (b box) solver(
	ctx context.Context, g heapgame.Game, fillings iter.Seq[heapgame.Vector], history int,
) (*solve.Diagonals, error) {
	region := solve.Region{Further: fillings, MaxX: b.Upto, MaxY: b.maxY, MaxTotal: b.maxTotal, History: history}
	d, err := solve.NewDiagonals(ctx, g, region, b.kernel)
	if err != nil {
		return nil, fmt.Errorf("heaps up to %d: %w", b.Upto, err)
	}
	return d, nil
}

// spot is a position, with its further heaps as an index into a list of fillings.
type spot struct{ x, y, filling int }

// least steps the solvers until find marks a position, and returns the least
// such, or nil. matches has the total of each filling, in their order. find is
// given the tape heaps lo to hi of a filling's diagonal, on which the first two
// heaps hold sum, and returns the first that it marks, or −1.
func (b box) least(
	ctx context.Context, matches []int, find func(filling, sum, lo, hi int) int, solvers ...*solve.Diagonals,
) (*spot, error) {
	for total := range b.maxTotal + 1 {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if b.progress != nil && total%16 == 0 {
			b.progress(total, b.maxTotal+1)
		}
		for _, d := range solvers {
			d.Step()
		}
		var best *spot
		for filling, held := range matches {
			sum := total - held
			lo, hi := max(sum-b.maxY, 0), min(sum, b.Upto)
			if lo > hi {
				continue
			}
			if x := find(filling, sum, lo, hi); x >= 0 && (best == nil || x < best.x || x == best.x && sum-x < best.y) {
				best = &spot{x, sum - x, filling}
			}
		}
		if best != nil {
			return best, nil
		}
	}
	return nil, nil
}

// through has a 1 for each of the 64 tape heaps from x on that is at most hi.
func through(x, hi int) uint64 { return ^uint64(0) >> max(63-(hi-x), 0) }
