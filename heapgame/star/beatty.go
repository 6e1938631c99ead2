package star

import (
	"context"
	"math/big"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/refuse"
)

// complement returns the β with 1/α + 1/β = 1.
func complement(alpha Quadratic) (Quadratic, error) {
	if alpha.b == nil {
		return alpha, refuse.Errorf("the slope of a Beatty sequence is missing")
	}
	if alpha.Floor(1).Sign() < 1 {
		return alpha, refuse.Errorf("the slope %v is below 1, so no Beatty sequence is complementary to its own", alpha)
	}
	return alpha.times(alpha.plus(rational(big.NewRat(-1, 1))).inverse()), nil
}

// BeattyPartner returns the one y for which (x,y) is the origin or a pair of
// Beatty(alpha, ·). It is exact for an x ≥ 0 of any size.
func BeattyPartner(alpha Quadratic, x *big.Int) (*big.Int, error) {
	beta, err := complement(alpha)
	if err != nil {
		return nil, err
	}
	if x.Sign() < 0 {
		return nil, refuse.Errorf("a heap is negative")
	}
	// The last term of ⌊nα⌋ that is at most x has n = ⌊(x+1)/α⌋.
	next := new(big.Int).Add(x, big.NewInt(1))
	if n := alpha.inverse().floor(next); alpha.floor(n).Cmp(x) == 0 {
		return beta.floor(n), nil
	}
	return alpha.floor(beta.inverse().floor(next)), nil
}

// Beatty returns the pairs (⌊nα⌋, ⌊nβ⌋) for n ≥ 1 and their mirror images, up to
// bound, where 1/α + 1/β = 1. Either of the two slopes may be given.
func Beatty(alpha Quadratic, bound int) (*Set, error) {
	beta, err := complement(alpha)
	if err != nil {
		return nil, err
	}
	limit := big.NewInt(int64(bound))
	return NewSet(2, bound, func(yield func(heapgame.Vector) bool) {
		for n := 1; ; n++ {
			a, b := alpha.Floor(n), beta.Floor(n)
			if a.Cmp(limit) > 0 || b.Cmp(limit) > 0 {
				return
			}
			if x, y := int(a.Int64()), int(b.Int64()); !yield(heapgame.Vector{x, y}) || !yield(heapgame.Vector{y, x}) {
				return
			}
		}
	})
}

// BeattyGame returns the moves, exact up to bound, of an invariant game whose
// P-positions are the origin and Beatty(alpha, bound). They are the star of that
// set, which is reflexive (Larsson, Hegarty and Fraenkel, 2011).
func BeattyGame(ctx context.Context, alpha Quadratic, bound int) (*Set, error) {
	pairs, err := Beatty(alpha, bound)
	if err != nil {
		return nil, err
	}
	return pairs.Star(ctx)
}
