package generate

import (
	"context"
	"errors"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/solver"
	"github.com/heapc/heapc/internal/bitrow"
	"github.com/heapc/heapc/internal/kernel"
	"github.com/heapc/heapc/internal/moveset"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/solve"
	"github.com/heapc/heapc/internal/text"
)

const (
	maxLines  = 1 << 24 // that are drawn from
	maxSolved = 1 << 46 // positions
)

// A board is the positions that can be drawn. It stores no outcome, and solves the game each time it is swept.
type board struct {
	game heapgame.Game
	size int
	// rows are the second heaps, in order. Each has a line for each layer, which is
	// a further heap that holds the one match of them all.
	rows   []int
	layers int
	// perMatch is how far apart in a line two positions are that differ by one match in the first heap.
	perMatch int
	sweep    sweep
}

// A sweep solves the game, and visits the lines of a board.
type sweep func(ctx context.Context, visit func(line) error) error

// A line is some solved positions, numbered from 0. It is valid only during its visit.
type line struct {
	number int // by layer, and then by row
	count  int
	// isP returns a new row of the outcomes. Its bits from count on mean nothing.
	isP   func() bitrow.Row
	label func(i int) (position heapgame.Vector, winning []heapgame.Vector, err error)
}

func newBoard(game heapgame.Game, size int, rows []int) (*board, error) {
	b := &board{game: game, size: size, rows: rows, layers: max(game.Heaps()-2, 1)}
	b.sweep, b.perMatch = b.sweeper()
	if game.Heaps() < 2 || b.layers*len(rows) > maxLines || b.layers*size*size > maxSolved {
		return nil, refuse.Errorf("a game on %s, up to the size %d: it needs at least two heaps, "+
			"and at most the limits of 2^46 positions and 2^24 rows to draw from", text.Count(game.Heaps(), "heap"), size)
	}
	return b, nil
}

// sweepRows solves a modular or invariant game. Only an invariant one has layers, and only a modular one a stride.
func (b *board) sweepRows(ctx context.Context, visit func(line) error) (err error) {
	k, err := kernel.Select("")
	if err != nil {
		return err
	}
	q := solve.Question{Stride: moveset.Modulus(b.game), Width: b.size + 1}
	q.Periods = b.size / q.Stride
	for origin := range b.layers * min(q.Stride, b.size+1) {
		q.Origins = append(q.Origins, b.position(0, origin%q.Stride, origin/q.Stride))
	}
	s, err := solve.NewStream(ctx, b.game, q, k)
	aperiodic := errors.Is(err, solve.ErrAperiodic) // no compiled game is; each label then takes a solving of its own
	each := func(period, origin int, row solve.Row) bool {
		y, layer := period*q.Stride+origin%q.Stride, origin/q.Stride
		number, drawn := slices.BinarySearch(b.rows, y)
		if !drawn {
			return true
		}
		l := line{number: layer*len(b.rows) + number, count: q.Width}
		l.isP = func() bitrow.Row {
			bits := bitrow.New(l.count)
			row.Unroll(bits)
			return bits
		}
		l.label = func(x int) (heapgame.Vector, []heapgame.Vector, error) {
			p := b.position(x, y, layer)
			if aperiodic {
				moves, err := solver.WinningMoves(ctx, b.game, p)
				return p, moves, err
			}
			return p, s.WinningMoves(origin, x), nil
		}
		err = visit(l)
		return err == nil
	}

	if aperiodic {
		err = nil
		unsolved := solve.Rows(ctx, b.game, q, k, each)
		return errors.Join(unsolved, err)
	}
	for period := 0; err == nil; period++ {
		for origin := range q.Origins {
			if !each(period, origin, s.Row(origin)) {
				return err
			}
		}
		if period == q.Periods {
			break
		}
		err = errors.Join(ctx.Err(), s.Step())
	}
	return err
}

func (b *board) position(x, y, layer int) heapgame.Vector {
	p := make(heapgame.Vector, b.game.Heaps())
	p[0], p[1] = x, y
	if len(p) > 2 {
		p[2+layer] = 1
	}
	return p
}
