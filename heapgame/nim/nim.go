// Package nim holds Nim on any number of heaps, and its variants with a Muller
// twist: blocking Nim, odd-or-even Nim, the modular Twist and the one Pile.
//
// A Theorem answers from a closed form, for heaps of any size. Blocking.Sweep
// and package impartial solve the same games from their moves alone.
package nim

import (
	"iter"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/arith"
	"github.com/heapc/heapc/internal/refuse"
)

// MaxHeaps is the most heaps that a listing may have.
const MaxHeaps = 1 << 10

// Game is Nim on so many heaps: a move removes any positive number from one.
// For misère Nim, solve it with impartial.Misere.
type Game int

// Heaps is the number of heaps.
func (g Game) Heaps() int { return int(g) }

// Options yields one position for each heap and amount.
func (g Game) Options(p heapgame.Vector) iter.Seq[heapgame.Vector] { return options(p, false) }

// options lowers each heap by each amount. With byPosition it yields the distinct sorted results.
func options(p heapgame.Vector, byPosition bool) iter.Seq[heapgame.Vector] {
	return func(yield func(heapgame.Vector) bool) {
		for i, heap := range p {
			if byPosition && slices.Contains(p[:i], heap) {
				continue
			}
			for left := range heap {
				option := slices.Clone(p)
				option[i] = left
				if byPosition {
					slices.Sort(option)
				}
				if !yield(option) {
					return
				}
			}
		}
	}
}

// Parity is that of the amount which a move of odd-or-even Nim must remove.
type Parity int

// The parities, as they end a position of OddOrEven.
const (
	Even Parity = iota
	Odd
)

// OddOrEven is odd-or-even Nim on so many heaps. A position is the heaps and
// then a Parity. A move removes a positive amount of that parity from one heap,
// and chooses the opponent's parity.
type OddOrEven int

// Heaps is the length of a position, with its parity.
func (g OddOrEven) Heaps() int { return int(g) + 1 }

// Options yields the positions that one move from p reaches.
func (g OddOrEven) Options(p heapgame.Vector) iter.Seq[heapgame.Vector] {
	return func(yield func(heapgame.Vector) bool) {
		for i, heap := range p[:g] {
			for left := heap - 2 + p[g]&1; left >= 0; left -= 2 {
				for parity := range 2 {
					option := slices.Clone(p)
					option[i], option[g] = left, parity
					if !yield(option) {
						return
					}
				}
			}
		}
	}
}

// multisets is the number of ascending lists of so many heaps up to upto, or
// limit + 1 if there are more than limit.
func multisets(heaps, upto int, limit int64) int64 {
	count := int64(1)
	for i := int64(1); i <= int64(heaps); i++ {
		count = count * (min(int64(upto), limit) + i) / i
		if count > limit {
			return limit + 1
		}
	}
	return count
}

// ascending yields those lists in lexicographic order, in one vector.
func ascending(heaps, upto int) iter.Seq[heapgame.Vector] {
	return arith.Box(slices.Repeat(heapgame.Vector{upto}, heaps), heaps)
}

func checkListing(heaps, upto int) error {
	if heaps < 1 || heaps > MaxHeaps {
		return refuse.Errorf("the number of heaps is 1 to %d, not %d", MaxHeaps, heaps)
	}
	if upto < 0 {
		return refuse.Errorf("the bound %d is negative", upto)
	}
	return nil
}
