package verify

import (
	"context"
	"math/bits"
	"slices"

	"github.com/heapc/heapc/internal/bitrow"
	"github.com/heapc/heapc/internal/solve"
	"github.com/heapc/heapc/verify/internal/axes"
)

// byLines checks any embedding in any game. It solves all the positions first,
// a line of them for each step and track, and then runs the source past them.
func (c *check) byLines(ctx context.Context) (*Mismatch, error) {
	if err := c.countLines(); err != nil {
		return nil, err
	}
	// The solver is quick only along the first two heaps, so it gets the embedding's there.
	order, _ := axes.Along(c.Embedding.PerCell, c.Embedding.PerStep)
	game, reordered := order.Game(c.Game)
	if !reordered {
		order = axes.Usual
	}
	var lines []solve.Line
	var firsts []int
	leftmost, rightmost := 0, 0
	for step := range c.last + 1 {
		for track, name := range c.tracks {
			first, count := c.span(step, track)
			if count == 0 {
				first = 0
			}
			leftmost, rightmost = min(leftmost, first), max(rightmost, first+count)
			lines = append(lines, solve.Line{First: order.Apply(c.Embedding.Position(name, first, step)), Count: count})
			firsts = append(firsts, first)
		}
	}
	window := c.cone.Holding(leftmost, rightmost, c.last)
	source, err := c.model.Run(window, c.kernel)
	if err != nil {
		return nil, err
	}
	outcomes, err := c.solveLines(ctx, game, order, lines, held(source))
	if err != nil {
		return nil, err
	}

	c.due = 0
	flip, n := bitrow.Spread(c.Embedding.Inverted), len(c.tracks)
	for step := range c.last + 1 {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if c.isDue(step) {
			if err := c.auditStart(source, window, step); err != nil {
				return nil, err
			}
		}
		lines, firsts, outcomes := lines[step*n:], firsts[step*n:], outcomes[step*n:]
		var m *Mismatch
		for track := range n {
			row, start := source.Row(track), window.Column(firsts[track], step)
			c.compared += int64(lines[track].Count)
			for w, word := range outcomes[track] {
				diff := word ^ flip ^ row.At(start+64*w)
				i := 64*w + bits.TrailingZeros64(diff)
				if diff != 0 && i < lines[track].Count && (m == nil || firsts[track]+i < m.Cell) {
					m = c.mismatch(step, firsts[track]+i, track, row.Bit(start+i))
				}
			}
		}
		if m != nil {
			moves, err := solve.WinningMoves(ctx, game, order.Apply(m.Position), c.kernel)
			for _, move := range moves {
				move = order.Undo(move)
				if m.WinningMove == nil || slices.Compare(move, m.WinningMove) < 0 {
					m.WinningMove = move
				}
			}
			return m, err
		}
		c.observer.See(step, func(track int) (cells []int) {
			for i := range lines[track].Count {
				if outcomes[track].Bit(i) != c.Embedding.Inverted {
					cells = append(cells, firsts[track]+i)
				}
			}
			return cells
		})
		source.Step()
	}
	return nil, nil
}
