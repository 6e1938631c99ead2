package instance

import (
	"math"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/arith"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/source"
)

// InRows reports whether each step of each track lies in one row of the game:
// cells differ only in the tape heap, and steps climb the time heap from a row of the board.
func (e Embedding) InRows() bool {
	nonZero := func(entry int) bool { return entry != 0 }
	for _, origin := range e.Origins {
		if !origin[1:].OnBoard() {
			return false
		}
	}
	return !e.Runs && len(e.PerStep) > 1 && e.PerStep[1] > 0 &&
		!slices.ContainsFunc(e.PerCell[1:], nonZero) && !slices.ContainsFunc(e.PerStep[2:], nonZero)
}

// Span narrows the cells first to last of a step to those whose positions, counted
// from an origin, are on the board with a tape heap below width. It returns the
// first of them and their number.
func (e Embedding) Span(origin heapgame.Vector, step, first, last, width int) (from, count int) {
	nonNegative := func(base, slope int) { // base + cell·slope ≥ 0
		switch {
		case slope > 0:
			first = max(first, -arith.FloorDiv(base, slope))
		case slope < 0:
			last = min(last, arith.FloorDiv(base, -slope))
		case base < 0:
			last = math.MinInt / 2
		}
	}
	zero := origin.Plus(step, e.PerStep)
	for heap, slope := range e.PerCell {
		nonNegative(zero[heap], slope)
	}
	nonNegative(width-1-zero[0], -e.PerCell[0])
	return first, max(last-first+1, 0)
}

// Coordinates finds the cell and the step that p has, counted from an origin, if it has any.
func (e Embedding) Coordinates(origin, p heapgame.Vector) (cell, step int, ok bool) {
	a, b, independent := e.pivots()
	if !independent {
		return 0, 0, false
	}
	det := func(u, w heapgame.Vector) int { return u[a]*w[b] - u[b]*w[a] }
	offset, whole := p.Plus(-1, origin), det(e.PerCell, e.PerStep)
	cell, step = det(offset, e.PerStep)/whole, det(e.PerCell, offset)/whole
	return cell, step, step >= 0 && slices.Equal(origin.Plus(cell, e.PerCell).Plus(step, e.PerStep), p)
}

// corners visits the corners of the word's light cone up to a step, with so many
// more cells on its right. Positions are linear in the cell and the step, so
// every heap takes its extremes there.
func (in *Instance) corners(steps, more int, visit func(cell, step int, p heapgame.Vector)) {
	e, cone, tracks := in.Embedding, source.Of(in.Source).Cone(in.Embedding.NarrowCone), in.Source.Tracks()
	for _, step := range []int{0, min(1, steps), steps} {
		first, last := cone.At(step)
		if first > last+more {
			continue
		}
		for _, track := range tracks {
			visit(first, step, e.Position(track, first, step))
			visit(last+more, step, e.Position(track, last+more, step))
		}
	}
}

// CheckCone refuses an embedding that leaves part of the word's light cone off
// the board by the given step. The instance must pass Check.
func (in *Instance) CheckCone(steps int) (err error) {
	in.corners(steps, 0, func(cell, step int, p heapgame.Vector) {
		if err == nil && !p.OnBoard() {
			err = refuse.Errorf("embedding: cell %d of step %d is in the word's light cone, "+
				"but its position %v is off the board", cell, step, p)
		}
	})
	return err
}

// ConeWidth is the number of tape heaps that take in the word's light cone up to
// a step, and so many more cells on its right. The instance must pass Check.
func (in *Instance) ConeWidth(steps, more int) (width int) {
	in.corners(steps, more, func(_, _ int, p heapgame.Vector) { width = max(width, p[0]+1) })
	return width
}
