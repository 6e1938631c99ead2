package wythoff

import (
	"context"
	"fmt"

	"github.com/heapc/heapc/heapgame"
)

// Maharaja is (p,q)-Maharaja Nim: Wythoff Nim in which a move may also subtract
// exactly (p,q) or (q,p). Maharaja Nim itself has the knight's move, (1,2).
type Maharaja struct{ extension }

// NewMaharaja returns (p,q)-Maharaja Nim, for 1 <= p < q.
func NewMaharaja(p, q int) (*Maharaja, error) {
	e, err := newExtension(p, q, 1)
	if err != nil {
		return nil, err
	}
	return &Maharaja{e}, nil
}

// String is "(1,2)-Maharaja Nim".
func (g *Maharaja) String() string { return fmt.Sprintf("(%d,%d)-Maharaja Nim", g.p, g.q) }

func (g *Maharaja) answer(ctx context.Context, at Pair) (heapgame.Outcome, []Pair, error) {
	return lookUp(ctx, g, at, g.isMove)
}

// solve visits only the unused diagonals of each free column.
func (g *Maharaja) solve(ctx context.Context, columns, top int) ([]Pair, error) {
	if err := checkColumns(g, columns, maxPairs); err != nil {
		return nil, err
	}
	pairs := roomFor(columns)
	var rows, diagonals lineSet
	// rowOf is the row of each column's P-position. A column has at most x+1
	// used rows, x+1 used diagonals and 2 jumps above x, so it fits 32 bits.
	rowOf := make([]int32, columns+1)
	isP := func(x, y int) bool { return x >= 0 && int(rowOf[x]) == y }
	low := 0 // the least unused diagonal
	for x := 0; x <= columns; x++ {
		if err := poll(ctx, x); err != nil {
			return nil, err
		}
		if rows.has(x) {
			continue
		}
		low = diagonals.free(low)
		y := x + low
		for rows.has(y) || isP(x-g.p, y-g.q) || isP(x-g.q, y-g.p) {
			y = x + diagonals.free(y-x+1)
		}
		if y <= top {
			pairs = append(pairs, Pair{x, y})
		}
		rows.add(y)
		diagonals.add(y - x)
		rowOf[x] = int32(y)
		if y <= columns {
			rowOf[y] = int32(x)
		}
	}
	return pairs, nil
}
