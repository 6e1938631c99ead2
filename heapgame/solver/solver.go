// Package solver solves modular and invariant games bit-parallel along the tape
// heap. It is exact for every legal game, whichever way its moves go, and knows
// nothing but those moves. heapgame.Naive is its slow twin.
package solver

import (
	"context"
	"math/bits"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/arith"
	"github.com/heapc/heapc/internal/kernel"
	"github.com/heapc/heapc/internal/moveset"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/solve"
	"github.com/heapc/heapc/internal/text"
)

// maxHeap bounds every heap of a question.
const maxHeap = 1<<31 - 1

func prepare(g heapgame.Game, p heapgame.Vector) (kernel.Kernel, error) {
	if len(p) != g.Heaps() || !p.OnBoard() || slices.Max(p) > maxHeap {
		return 0, refuse.Errorf("%v is not %s of 0 to %d matches", p, text.Count(g.Heaps(), "heap"), maxHeap)
	}
	return kernel.Select("")
}

// WinningMoves returns, in order, the moves from p to a P-position. So p is P iff there are none.
func WinningMoves(ctx context.Context, g heapgame.Game, p heapgame.Vector) ([]heapgame.Vector, error) {
	k, err := prepare(g, p)
	if err != nil {
		return nil, err
	}
	return solve.WinningMoves(ctx, g, p, k)
}

// Row is the outcomes of the positions that differ only in one heap: the tape
// heap for Rows, and the last heap for Box.
type Row struct {
	row   solve.Row
	width int
}

// Outcome is that of the position with x in that heap. It panics if x was not asked for.
func (r Row) Outcome(x int) heapgame.Outcome {
	if x < 0 || x >= r.width {
		panic("solver: heap outside the row")
	}
	return heapgame.Outcome(r.row.Bit(x))
}

// Count is the number of P-positions among those that were asked for.
func (r Row) Count() int {
	whole := min(len(r.row.Head), r.width/64)
	n, rest := r.row.Head[:whole].Ones(), r.width-64*whole
	if whole < len(r.row.Head) {
		return n + bits.OnesCount64(r.row.Head[whole]&(1<<rest-1))
	}
	if r.row.Tail {
		n += rest
	}
	return n
}

// Rows solves the positions whose tape and time heaps are at most those of
// corner, and whose other heaps equal corner's. It visits them by time heap y,
// from 0 up, until visit returns false. A row is valid only during its visit.
func Rows(ctx context.Context, g heapgame.Game, corner heapgame.Vector, visit func(y int, row Row) bool) error {
	k, err := prepare(g, corner)
	if err != nil {
		return err
	}
	q, height := solve.Question{Stride: moveset.Modulus(g), Width: corner[0] + 1}, arith.TimeHeap(corner)
	q.Periods = height / q.Stride
	for y := range q.Stride {
		origin := slices.Clone(corner)
		copy(origin, []int{0, y})
		q.Origins = append(q.Origins, origin)
	}
	return solve.Rows(ctx, g, q, k, func(period, origin int, row solve.Row) bool {
		y := period*q.Stride + origin
		return y <= height && visit(y, Row{row, q.Width})
	})
}
