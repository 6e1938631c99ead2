package search

import (
	"github.com/heapc/heapc/internal/bitrow"
	"github.com/heapc/heapc/internal/solve"
)

// corner is the outcomes of a layout's first rows, in their first columns.
type corner struct {
	*layout
	words int // in a row
	bits  []uint64
}

func newCorner(l *layout, periods, words int) *corner {
	return &corner{l, words, make([]uint64, periods*len(l.signals)*words)}
}

func (c *corner) rows() int { return len(c.bits) / c.words }

func (c *corner) at(r int) bitrow.Row { return c.bits[r*c.words : (r+1)*c.words] }

// solve returns the corner that a probe needs, or nil if it is past the budget or the solver's limits.
func (p *probe) solve(l *layout) *corner {
	periods, n := p.periods(l), len(l.signals)
	solved := n
	if l.leaky {
		solved *= l.period
	}
	// The solver takes each origin as a whole position.
	fits := periods <= maxWords/n/p.words && n <= maxWords/l.game.Heaps()
	if !fits || !p.spend(solved*periods*(p.words+rowCost)+n*l.game.Heaps()) {
		p.skipped++
		return nil
	}
	q := solve.Question{Stride: l.period, Periods: periods - 1, Width: 64 * p.words}
	for _, signal := range l.signals {
		q.Origins = append(q.Origins, signal.state.Position(0, signal.y, l.game.Heaps()))
	}
	c := newCorner(l, periods, p.words)
	err := solve.Rows(p.ctx, l.game, q, p.Kernel, func(period, origin int, row solve.Row) bool {
		row.Unroll(c.at(period*n + origin))
		return true
	})
	if err != nil {
		p.skipped++
		return nil
	}
	p.note(l)
	return c
}
