package verify

import (
	"context"
	"errors"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/arith"
	"github.com/heapc/heapc/internal/bitrow"
	"github.com/heapc/heapc/internal/further"
	"github.com/heapc/heapc/internal/moveset"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/solve"
	"github.com/heapc/heapc/verify/internal/axes"
)

// When lines are read from whole rows. The work of solving by totals grows with
// the square of the rows in a step, and that of solving rows only in proportion.
const (
	leastRowsInStep = 16
	maxSpacing      = 64
	maxStepsInCycle = 64
)

// solveLines returns the outcomes of the lines, one for each step and track, in a game whose heaps are in that order.
func (c *check) solveLines(
	ctx context.Context, game heapgame.Game, order axes.Axes, lines []solve.Line, held int,
) ([]bitrow.Row, error) {
	outcomes, err := c.readFromRows(ctx, game, order, lines, held)
	if !errors.Is(err, solve.ErrAperiodic) && !refuse.Is(err) {
		return outcomes, err
	}
	return solve.Lines(ctx, game, lines, order.Apply(c.Embedding.PerCell), held, c.kernel, func(share float64) {
		c.progress(int(share*float64(c.last)), c.last)
	})
}

// readFromRows serves an embedding whose steps lie on rows, though mirrored,
// spaced, or several to a period. For any other the error is solve.ErrAperiodic.
func (c *check) readFromRows(
	ctx context.Context, game heapgame.Game, order axes.Axes, lines []solve.Line, held int,
) ([]bitrow.Row, error) {
	perCell, perStep := order.Apply(c.Embedding.PerCell), order.Apply(c.Embedding.PerStep)
	spacing, stride := perCell[0], arith.TimeHeap(perStep)
	inRows := perCell[1] == 0 && further.Of(perCell) == nil && further.Of(perStep) == nil
	if !inRows || stride < leastRowsInStep || max(spacing, -spacing) > maxSpacing {
		return nil, solve.ErrAperiodic
	}
	q := solve.Question{Stride: arith.LCM(stride, moveset.Modulus(game)), Held: held + int(c.cells/64)}
	cycle := q.Stride / stride // steps in a period
	for step := range min(cycle, maxStepsInCycle) {
		for _, track := range c.tracks {
			origin := order.Apply(c.Embedding.Position(track, 0, step))
			origin[0] = 0
			q.Origins, inRows = append(q.Origins, origin), inRows && origin.OnBoard()
		}
	}
	if !inRows || cycle > maxStepsInCycle {
		return nil, solve.ErrAperiodic
	}
	for _, l := range lines {
		if l.Count > 0 {
			q.Width = max(q.Width, l.First[0]+1, l.First[0]+(l.Count-1)*spacing+1)
		}
	}
	q.Periods = c.last / cycle

	stream, err := solve.NewStream(ctx, game, q, c.kernel)
	outcomes := make([]bitrow.Row, len(lines))
	for i := 0; i < len(lines) && err == nil; i++ {
		row, l := stream.Row(i%len(q.Origins)), lines[i]
		outcomes[i] = bitrow.New(l.Count)
		for cell := range l.Count {
			if row.Bit(l.First[0] + cell*spacing) {
				outcomes[i].Set(cell)
			}
		}
		if (i+1)%len(c.tracks) == 0 && c.isDue(i/len(c.tracks)) {
			err = c.auditGame(stream, q.Width)
		}
		if (i+1)%len(q.Origins) == 0 && i+1 < len(lines) {
			c.progress(i/len(c.tracks), c.last)
			err = errors.Join(err, ctx.Err(), stream.Step())
		}
	}
	return outcomes, err
}
