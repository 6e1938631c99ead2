package dynamic

import (
	"context"
	"iter"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/refuse"
)

// maxListed bounds PPositions, which holds 4 bytes for each pair (X, Y): 256 MiB.
const maxListed = 1 << 13

// WinningMoves returns the moves from p to a P-position, by matches and then by
// tokens. So p is P iff there are none.
func (d *Game) WinningMoves(ctx context.Context, p heapgame.Vector) (moves []Move, err error) {
	if err := d.Check(p); err != nil {
		return nil, err
	}
	err = d.Rows(ctx, p[0], p[1], func(y int, row *Row) bool {
		if y == p[1] {
			moves = row.WinningMoves(p[0], p[2])
		}
		return true
	})
	return moves, err
}

// Outcome says who wins from p.
func (d *Game) Outcome(ctx context.Context, p heapgame.Vector) (heapgame.Outcome, error) {
	moves, err := d.WinningMoves(ctx, p)
	return err == nil && len(moves) == 0, err
}

// PPositions solves the positions whose X, Y and p are at most upto, and returns
// those that are P, in lexicographic order. X ends where a colouring that does
// not repeat ends. There are more than upto² of them, since all with Y = 0 are.
func (d *Game) PPositions(ctx context.Context, upto int) (iter.Seq[heapgame.Vector], error) {
	if upto < 0 || upto > maxListed {
		return nil, refuse.Errorf("the bound %d is not from 0 to the limit of %d", upto, maxListed)
	}
	tokens, side := min(upto, d.tokens.height()), upto+1
	thresholds := make([]int32, (tokens+1)*side)
	err := d.Rows(ctx, tokens, upto, func(y int, row *Row) bool {
		for x := range tokens + 1 {
			thresholds[x*side+y] = int32(min(row.Threshold(x), upto))
		}
		return true
	})
	if err != nil {
		return nil, err
	}
	return func(yield func(heapgame.Vector) bool) {
		for i, threshold := range thresholds {
			for p := range int(threshold) {
				if !yield(heapgame.Vector{i / side, i % side, p + 1}) {
					return
				}
			}
		}
	}, nil
}
