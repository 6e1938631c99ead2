package wythoff

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/heapc/heapc/heapgame"
)

// Wythoff is p-blocking m-Wythoff. A move takes from one heap, or i > 0 from one
// and j > 0 from the other with |i−j| < m. Up to p−1 of the moves with i = j may
// be blocked. Wythoff Nim itself is p = m = 1.
type Wythoff struct {
	twoHeaps
	p, m int
}

// New returns p-blocking m-Wythoff.
func New(p, m int) (*Wythoff, error) {
	if err := cmp.Or(checkParameter("p", p, maxBlocks), checkParameter("m", m, maxWidth)); err != nil {
		return nil, err
	}
	return &Wythoff{p: p, m: m}, nil
}

// String is "Wythoff Nim", "3-Wythoff" or "2-blocking 3-Wythoff".
func (g *Wythoff) String() string {
	switch {
	case g.p > 1:
		return fmt.Sprintf("%d-blocking %d-Wythoff", g.p, g.m)
	case g.m > 1:
		return fmt.Sprintf("%d-Wythoff", g.m)
	}
	return "Wythoff Nim"
}

// Options yields the positions that one move from p reaches, blocked or not.
func (g *Wythoff) Options(p heapgame.Vector) iter.Seq[heapgame.Vector] { return optionsOf(p, g.m) }

func (g *Wythoff) answer(ctx context.Context, at Pair) (heapgame.Outcome, []Pair, error) {
	return lookUp(ctx, g, at, func(from, to Pair) bool { return isWythoffMove(from, to, g.m) })
}

// diagonal is a line y − x = d that holds count P-positions, the lowest in row first.
type diagonal struct{ d, count, first int }

// solve gives each free column its least cell that reaches no P-position, or only
// ones that can be blocked. A diagonal that is barred stays so in later columns,
// so only the rows and diagonals ahead of the search are kept, in order.
func (g *Wythoff) solve(ctx context.Context, columns, top int) ([]Pair, error) {
	if err := checkColumns(g, columns, maxPairs); err != nil {
		return nil, err
	}
	pairs := roomFor(columns)
	var rows []int
	var used []diagonal
	low := 0 // every diagonal below is barred
	for x := 0; x <= columns; x++ {
		if err := poll(ctx, x); err != nil {
			return nil, err
		}
		if len(rows) > 0 && rows[0] == x {
			rows = rows[1:]
			continue
		}
		low = g.openDiagonal(used, x, low)
		d := low
		row, taken := locate(rows, x+d)
		for taken {
			d = g.openDiagonal(used, x, d+1)
			row, taken = locate(rows, x+d)
		}
		if x+low > top {
			break
		} else if x+d <= top {
			pairs = append(pairs, Pair{x, x + d})
		}
		if d > 0 {
			rows = slices.Insert(rows, row, x+d)
		}
		used = slices.DeleteFunc(used, func(line diagonal) bool { return line.d+g.m <= low })
		if i, found := slices.BinarySearchFunc(used, d, func(line diagonal, d int) int { return line.d - d }); found {
			used[i].count++
		} else {
			used = slices.Insert(used, i, diagonal{d, 1, x + d})
		}
	}
	return pairs, nil
}

// locate is slices.BinarySearch, quick for a value past the end.
func locate(rows []int, y int) (int, bool) {
	if n := len(rows); n == 0 || rows[n-1] < y {
		return n, false
	}
	return slices.BinarySearch(rows, y)
}

// openDiagonal is the least diagonal from d on whose cell in column x has no
// winning move in both heaps. Mirror images do not matter: where one is in reach,
// so is the origin or the position that it mirrors, by a move that is never blocked.
func (g *Wythoff) openDiagonal(used []diagonal, x, d int) int {
	for before := -1; d != before; {
		before = d
		for _, line := range used {
			switch {
			case line.d == d && line.count >= g.p:
				d++
			case line.d < d && d < line.d+g.m:
				d = line.d + g.m
			case d < line.d && line.d < d+g.m && line.first < x+d:
				d = line.d
			}
		}
	}
	return d
}
