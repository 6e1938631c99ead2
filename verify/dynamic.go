package verify

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/dynamic"
	"github.com/heapc/heapc/internal/evolve"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/source"
	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/verify/instance"
)

// Limits on the check of a dynamic game, which goes cell by cell.
const (
	maxDynamicSide  = 1 << 26 // token heaps, and steps
	maxDynamicCells = 1 << 40
)

// dynamicCheck compares a dynamic game with its source. Step t is the row of
// t + 1 matches, and the cell with the token heap X is in column x = X − gt.
//
// Positions: (X, t + 1, p) must be P iff at least p + g + G + 1 cells of step t,
// from X down, are 1. So its threshold must be that run less g + G + 1.
//
// Cells: the game shows a 0 in column x at step t iff none of the tokens x − t
// to x is black, or (x + gY, Y, t + 1 − Y) is P for some Y from 1 to t.
type dynamicCheck struct {
	*check
	game   *dynamic.Game
	source source.Rows
	window evolve.Window
	// zeroBefore is, by column, the first step at which neither the tokens nor the
	// rows seen so far show a 0. Column 0 stands for all that have no token.
	zeroBefore []int32
}

// solvedRow is the part of a dynamic.Row that the check relies on.
type solvedRow interface {
	Threshold(x int) int
	WinningMoves(x, p int) []dynamic.Move
}

func checkDynamic(ctx context.Context, in *instance.Instance, game *dynamic.Game, opts Options) (*Report, error) {
	c, err := newDynamicCheck(in, game, opts)
	if err != nil {
		return nil, err
	}
	if opts.Reference {
		opts.Width = c.width
		return checkCells(ctx, in, opts)
	}
	var m *Mismatch
	err = game.Rows(ctx, c.width-1, c.last+1, func(y int, row *dynamic.Row) bool {
		if y > 0 {
			m = c.compare(y-1, row)
			c.compared += int64(c.width)
			c.progress(y-1, c.last)
		}
		return m == nil
	})
	if err != nil {
		return nil, err
	}
	return c.report(m)
}

func newDynamicCheck(in *instance.Instance, game *dynamic.Game, opts Options) (c *dynamicCheck, err error) {
	if opts.Engine == Memo {
		return nil, unfit("a dynamic game has no local rule")
	}
	c = &dynamicCheck{game: game}
	if c.check, err = newUnbounded(in, opts); err != nil {
		return nil, err
	}
	if err := c.boundTokens(opts.Steps); err != nil {
		return nil, err
	}
	corners := []int{c.cell(0, 0), c.cell(c.width-1, 0), c.cell(0, c.last), c.cell(c.width-1, c.last)}
	c.window = c.cone.Holding(slices.Min(corners), slices.Max(corners), c.last)
	if c.source, err = c.model.Run(c.window, c.kernel); err != nil {
		return nil, err
	}
	c.observer = c.model.Observer(source.Course{}) // an automaton has no result to read
	c.zeroBefore = make([]int32, c.width)
	black := math.MinInt32 // the highest black token so far
	for x := range c.zeroBefore {
		if game.Tokens().Black(x) {
			black = x
		}
		c.zeroBefore[x] = int32(min(x-black, math.MaxInt32))
	}
	return c, nil
}

// boundTokens settles the width: by default the light cone, and one period of
// the background that lies up the heap.
func (c *dynamicCheck) boundTokens(steps int) error {
	if steps > maxSteps {
		return tooManySteps(steps, maxSteps)
	}
	if err := c.CheckCone(steps); err != nil {
		return err
	}
	c.steps, c.last, c.cone = steps, steps, c.model.Cone(c.Embedding.NarrowCone)
	least, period := max(c.ConeWidth(steps, 0), 1), c.cone.RightPeriod
	if c.Embedding.PerCell[0] < 0 {
		period = c.cone.LeftPeriod
	}
	c.width = cmp.Or(c.width, least+period)
	if max(c.width, steps+1) > maxDynamicSide || c.width*(steps+1) > maxDynamicCells {
		return refuse.Limit("%s of %s are past the limits for a dynamic game, %d of each and 2^40 cells; "+
			"ask for fewer steps or a lesser width",
			text.Count(steps, "step"), text.Count(c.width, "token heap"), maxDynamicSide)
	}
	c.coversCone, c.cells = c.width >= least, int64(c.width*(steps+1))
	return nil
}

// cell is the cell of a step that has the token heap x.
func (c *dynamicCheck) cell(x, step int) int {
	e := c.Embedding
	return (x - e.Origins[c.tracks[0]][0] - step*e.PerStep[0]) * e.PerCell[0]
}

// compare checks a step, the steps before it having been checked. It returns the
// least cell that the game shows wrongly or, if there is none, the least that has
// a wrong position.
func (c *dynamicCheck) compare(step int, row solvedRow) *Mismatch {
	g, bigG := c.game.Parameters()
	cells, at, direction := c.source.Row(0), c.window.Column(c.cell(0, step), step), c.Embedding.PerCell[0]
	var wrongCell, wrongPosition heapgame.Vector
	run := 0
	for x := range c.width {
		value := cells.Bit(at + direction*x)
		run++
		if !value {
			run = 0
		}
		if shown := step >= int(c.zeroBefore[max(x-g*step, 0)]); shown != value && (wrongCell == nil || direction < 0) {
			wrongCell = heapgame.Vector{x, step + 1, 1}
		}
		threshold, want := row.Threshold(x), max(run-g-bigG-1, 0)
		if threshold != want && (wrongPosition == nil || direction < 0) {
			wrongPosition = heapgame.Vector{x, step + 1, min(threshold, want) + 1}
		}
		zero := &c.zeroBefore[max(x-g*(step+1), 0)] // this step has read that column already
		*zero = max(*zero, int32(step+1+threshold))
	}
	p := wrongCell
	if p == nil {
		p = wrongPosition
	}
	if p == nil {
		c.source.Step()
		return nil
	}

	m := c.mismatch(step, c.cell(p[0], step), 0, cells.Bit(at+direction*p[0]))
	m.Position, m.Outcome, m.ReadBack = p, p[2] <= row.Threshold(p[0]), true
	if moves := row.WinningMoves(p[0], p[2]); len(moves) > 0 {
		m.WinningMove = moves[0].From(p).Plus(-1, p)
	}
	return m
}
