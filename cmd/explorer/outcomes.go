package explorer

import (
	"context"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/dynamic"
	"github.com/heapc/heapc/heapgame/solver"
	"github.com/heapc/heapc/internal/bitrow"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/solve"
)

// region is count cells from first on, at the steps from to last.
type region struct{ first, count, from, last int }

// strip is the outcomes of a region's cells at one step, for one origin. The
// i-th is on the board iff lo ≤ i < hi, and is then P iff bit offset + i is set.
type strip struct {
	step, origin   int
	bits           bitrow.Row
	offset, lo, hi int
}

// onBoard returns a strip that has only its bounds, and the position of its cell 0.
func (s *subject) onBoard(origins []heapgame.Vector, origin, step int, r region) (strip, heapgame.Vector) {
	e, t := s.Embedding, strip{step: step, origin: origin, hi: r.count}
	p := origins[origin].Plus(r.first, e.PerCell).Plus(step, e.PerStep)
	for heap, slope := range e.PerCell {
		switch {
		case p[heap] < 0 && slope > 0:
			t.lo = max(t.lo, (slope-1-p[heap])/slope)
		case p[heap] < 0:
			t.hi = 0
		case slope < 0:
			t.hi = min(t.hi, p[heap]/-slope+1)
		}
	}
	t.lo = min(t.lo, t.hi)
	return t, p
}

// solve solves the game from its moves, and visits the strips by step and then
// by origin, until visit returns false.
func (s *subject) solve(ctx context.Context, origins []heapgame.Vector, r region, visit func(strip) bool) error {
	far := s.farthest(origins, r.first, r.first+r.count-1, r.last)
	if err := s.size.afford(far); err != nil {
		return err
	}
	if game, ok := s.Game.(*dynamic.Game); ok {
		return game.Rows(ctx, far[0], far[1], func(y int, row *dynamic.Row) bool {
			if y <= r.from {
				return true
			}
			t, p := s.onBoard(origins, 0, y-1, r)
			t.bits = bitrow.New(r.count)
			for i := t.lo; i < t.hi; i++ {
				if row.Outcome(p[0]+i*s.Embedding.PerCell[0], 1) {
					t.bits.Set(i)
				}
			}
			return visit(t)
		})
	}
	if !s.liesInRows() {
		return s.solveLines(ctx, origins, r, visit)
	}
	q := solve.Question{Stride: s.Embedding.PerStep[1], Periods: r.last, Width: far[0] + 1}
	for _, origin := range origins {
		q.Origins = append(q.Origins, append(heapgame.Vector{0}, origin[1:]...))
	}
	whole := bitrow.New(q.Width)
	return solve.Rows(ctx, s.Game, q, s.kernel, func(step, origin int, row solve.Row) bool {
		if step < r.from {
			return true
		}
		row.Unroll(whole)
		t, p := s.onBoard(origins, origin, step, r)
		t.bits, t.offset = whole, p[0]
		return visit(t)
	})
}

// solveLines is solve for any embedding. It holds all the strips at once.
func (s *subject) solveLines(ctx context.Context, origins []heapgame.Vector, r region, visit func(strip) bool) error {
	if (r.count+solve.LineCost)*(r.last-r.from+1) > maxHeld/len(origins) {
		return refuse.Errorf("this embedding does not lie in rows, so at most %d of its cells are shown at once; zoom in", maxHeld)
	}
	var strips []strip
	var lines []solve.Line
	for step := r.from; step <= r.last; step++ {
		for origin := range origins {
			t, p := s.onBoard(origins, origin, step, r)
			strips, lines = append(strips, t), append(lines, solve.Line{First: p.Plus(t.lo, s.Embedding.PerCell), Count: t.hi - t.lo})
		}
	}
	rows, err := solve.Lines(ctx, s.Game, lines, s.Embedding.PerCell, s.kernel, nil)
	for i, row := range rows {
		if strips[i].bits, strips[i].offset = row, -strips[i].lo; !visit(strips[i]) {
			break
		}
	}
	return err
}

// winningMoves returns what the moves from p to a P-position add to p.
func winningMoves(ctx context.Context, game heapgame.Game, p heapgame.Vector) (moves []heapgame.Vector, err error) {
	tokens, ok := game.(*dynamic.Game)
	if !ok {
		return solver.WinningMoves(ctx, game, p)
	}
	taken, err := tokens.WinningMoves(ctx, p)
	for _, move := range taken {
		moves = append(moves, move.From(p).Plus(-1, p))
	}
	return moves, err
}
