// Package subtraction holds the games on one heap in which a move removes a
// number from a fixed finite set. "21" is the set {1,2}, played from 21.
//
// A Game is an impartial.HeapGame, so impartial.SolveHeaps finds its period.
package subtraction

import (
	"context"
	"iter"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/refuse"
)

const (
	maxMoves = 1 << 16
	maxHeap  = 1<<24 - 1 // 128 MB of values
	maxWork  = 1 << 32   // heaps × moves
)

// Game is a subtraction game. It is immutable.
type Game struct{ moves []int }

// New returns the game with these amounts, which may repeat and come in any order.
func New(moves ...int) (*Game, error) {
	if len(moves) == 0 || len(moves) > maxMoves {
		return nil, refuse.Errorf("a subtraction game has 1 to %d moves, not %d", maxMoves, len(moves))
	}
	if least := slices.Min(moves); least < 1 {
		return nil, refuse.Errorf("a move removes at least 1, not %d", least)
	}
	return &Game{slices.Compact(slices.Sorted(slices.Values(moves)))}, nil
}

// Moves returns the amounts in ascending order.
func (g *Game) Moves() []int { return slices.Clone(g.moves) }

// Heaps is 1.
func (g *Game) Heaps() int { return 1 }

// Options yields the positions that one move from p reaches.
func (g *Game) Options(p heapgame.Vector) iter.Seq[heapgame.Vector] {
	return func(yield func(heapgame.Vector) bool) {
		for _, amount := range g.moves {
			if amount > p[0] || !yield(heapgame.Vector{p[0] - amount}) {
				return
			}
		}
	}
}

// MaxHeap is the largest heap that Grundy accepts. It falls as the moves grow in number.
func (g *Game) MaxHeap() int { return int(min(maxHeap, maxWork/int64(len(g.moves)))) }

// Grundy returns the values of the heaps 0 to upto.
func (g *Game) Grundy(ctx context.Context, upto int) ([]int, error) {
	if upto < 0 || upto > g.MaxHeap() {
		return nil, refuse.Errorf("the heap %d is not between 0 and this game's limit of %d", upto, g.MaxHeap())
	}
	values := make([]int, upto+1)
	seenAt := make([]int, len(g.moves)+1) // the last heap with an option of each value
	for n := 1; n <= upto; n++ {
		if n%1024 == 1 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		for _, amount := range g.moves {
			if amount > n {
				break
			}
			seenAt[values[n-amount]] = n
		}
		for seenAt[values[n]] == n {
			values[n]++
		}
	}
	return values, nil
}

// Proves reports whether the values that repeat span the largest move. A value
// depends only on so many before it, so from then on all repeat.
func (g *Game) Proves(period, preperiod, values int) bool {
	return values-period-preperiod >= g.moves[len(g.moves)-1]
}
