package solver

import (
	"context"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/bitrow"
	"github.com/heapc/heapc/internal/kernel"
	"github.com/heapc/heapc/internal/solve"
)

// byRows is an invariant game on two heaps in which neither grows, and at most
// one move leaves the first alone. It can be solved in lexicographic order, a
// row at a time, with nothing to transpose.
type byRows struct {
	across []heapgame.Step // the moves to an earlier row
	along  int             // what the move within a row takes, or 0
	depth  int             // the most rows that a move goes back
}

// asRows reports whether g is such a game within the bound.
func asRows(g heapgame.Game, bound int) (r byRows, ok bool) {
	invariant, ok := g.(*heapgame.Invariant)
	if !ok || g.Heaps() != 2 {
		return r, false
	}
	for move := range invariant.Moves() {
		switch dx, dy := move[0], move[1]; {
		case dx > 0 || dy > 0:
			return r, false
		case min(dx, dy) < -bound: // never legal
		case dx < 0:
			r.across, r.depth = append(r.across, heapgame.Step{DX: dx, DY: dy}), max(r.depth, -dx)
		case r.along != 0:
			return r, false
		default:
			r.along = -dy
		}
	}
	return r, true
}

// The tables of kernel.Lookup.
const (
	notA      = 0x55
	aAndB     = 0x88
	aAndNotB  = 0x22
	aOrBAndC  = 0xea
	rowVector = 16 // words; a row is a whole number of the kernels' turns
)

func (r byRows) solve(ctx context.Context, bound int, k kernel.Kernel, visit visitor) error {
	words := (bitrow.Words(bound+1) + rowVector - 1) &^ (rowVector - 1)
	recent := make(bitrow.Row, (r.depth+1)*words)
	rowOf := func(x int) bitrow.Row { return recent[x%(r.depth+1)*words:][:words] }
	c := chains{k, make(bitrow.Row, words), make(bitrow.Row, words), make(bitrow.Row, words)}
	for x, first := 0, make(heapgame.Vector, 1); x <= bound && ctx.Err() == nil; x++ {
		row := rowOf(x)
		clear(row)
		for _, step := range r.across {
			if x+step.DX >= 0 {
				row.OrShifted(k, rowOf(x+step.DX), -step.DY)
			}
		}
		k.Lookup(row, row, row, row, notA)
		row.ClearFrom(bound + 1)
		if r.along != 0 {
			c.alternate(row, r.along)
		}
		first[0] = x
		if !visit(first, Row{solve.Row{Head: row}, bound + 1}) {
			return nil
		}
	}
	return ctx.Err()
}

// chains is the room in which the move within a row is solved.
type chains struct {
	kernel               kernel.Kernel
	open, shifted, zeros bitrow.Row
}

// alternate takes the positions from which no other row has a P-position in
// reach, and keeps those that are P if one may also take along. In a chain of
// them, along apart, those are the first, the third and so on. They are found by
// doubling: y is P iff it is in row, or it is open and y − span is P.
func (c chains) alternate(row bitrow.Row, along int) {
	c.kernel.Lookup(c.open, row, c.shift(row, along), row, aAndB)
	c.kernel.Lookup(row, row, c.open, row, aAndNotB)
	for span := 2 * along; !slices.Equal(c.open, c.zeros); span *= 2 {
		c.kernel.Lookup(row, row, c.open, c.shift(row, span), aOrBAndC)
		c.kernel.Lookup(c.open, c.open, c.shift(c.open, span), row, aAndB)
	}
}

func (c chains) shift(row bitrow.Row, by int) bitrow.Row {
	clear(c.shifted)
	c.shifted.OrShifted(c.kernel, row, by)
	return c.shifted
}
