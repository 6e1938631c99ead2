package solve

import (
	"context"
	"errors"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/arith"
	"github.com/heapc/heapc/internal/bitrow"
	"github.com/heapc/heapc/internal/further"
	"github.com/heapc/heapc/internal/kernel"
	"github.com/heapc/heapc/internal/refuse"
)

// MaxCollected bounds the positions of an answer that is held in memory whole.
// A line counts as LineCost positions more than it has.
const (
	MaxCollected = 1 << 31
	LineCost     = 1 << 10
)

// Line is Count positions in arithmetic progression, all on the board.
type Line struct {
	First heapgame.Vector
	Count int
}

// around is the least region that holds the lines.
func around(lines []Line, direction heapgame.Vector) Region {
	var r Region
	for _, l := range lines {
		if l.Count > 0 {
			for _, p := range []heapgame.Vector{l.First, l.First.Plus(l.Count-1, direction)} {
				r.MaxX, r.MaxY, r.MaxTotal = max(r.MaxX, p[0]), max(r.MaxY, arith.TimeHeap(p)), max(r.MaxTotal, arith.Total(p))
			}
		}
	}
	r.Further = func(yield func(heapgame.Vector) bool) {
		for _, l := range lines {
			if further.Of(direction) == nil {
				l.Count = min(l.Count, 1)
			}
			for i := range l.Count {
				if !yield(l.First.Plus(i, direction)) {
					return
				}
			}
		}
	}
	return r
}

// Lines solves any lines with one direction, in any game. Bit i of each result
// is the outcome of First + i·direction. Progress, if set, hears what share is done.
// The caller holds so many words besides the lines.
func Lines(
	ctx context.Context, g heapgame.Game, lines []Line, direction heapgame.Vector, held int, k kernel.Kernel,
	progress func(float64),
) ([]bitrow.Row, error) {
	region := around(lines, direction)
	region.Held = held
	for _, l := range lines {
		region.Held += len(l.First) + bitrow.Words(l.Count+LineCost)
	}
	d, err := NewDiagonals(ctx, g, region, k)
	if err != nil {
		return nil, err
	}

	// A cursor walks its line in the order in which totals rise.
	type cursor struct{ line, i, left, total, state int }
	rise, forward := arith.Total(direction), 1
	if rise < 0 {
		rise, forward = -rise, -1
	}
	oneState := further.Of(direction) == nil
	results := make([]bitrow.Row, len(lines))
	var waiting, active []cursor
	for n, l := range lines {
		results[n] = bitrow.New(l.Count)
		if l.Count > 0 {
			i := max(0, -forward*(l.Count-1))
			p := l.First.Plus(i, direction)
			waiting = append(waiting, cursor{n, i, l.Count, arith.Total(p), d.State(p)})
		}
	}
	slices.SortFunc(waiting, func(a, b cursor) int { return a.total - b.total })

	for collected, due := 0, 1; d.Step(); {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if progress != nil && d.total%256 == 0 {
			progress(float64(d.total) / float64(region.MaxTotal+1))
		}
		for ; len(waiting) > 0 && waiting[0].total == d.total; waiting = waiting[1:] {
			active = append(active, waiting[0])
		}
		for n := range active {
			for c := &active[n]; c.left > 0 && c.total == d.total; c.i, c.left, c.total = c.i+forward, c.left-1, c.total+rise {
				first := lines[c.line].First
				if !oneState {
					c.state = d.State(first.Plus(c.i, direction))
				}
				if d.Diagonal(c.state).Bit(first[0] + c.i*direction[0]) {
					results[c.line].Set(c.i)
				}
				collected++
				if collected == due {
					options, err := d.audit(first.Plus(c.i, direction))
					if err != nil {
						return nil, err
					}
					due += due/64 + (options+1)*d.heaps
				}
			}
		}
		active = slices.DeleteFunc(active, func(c cursor) bool { return c.left == 0 })
	}
	return results, nil
}

// WinningMoves returns, in order, the moves from p to a P-position, in any game.
func WinningMoves(ctx context.Context, g heapgame.Game, p heapgame.Vector, k kernel.Kernel) ([]heapgame.Vector, error) {
	d, err := NewDiagonals(ctx, g, around([]Line{{p, 1}}, nil), k)
	if err != nil {
		return nil, err
	}
	for d.Step() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	return d.WinningMoves(p), nil
}

// A Visit is shown a row, which is valid until it returns, and says whether to go on.
type Visit = func(period, origin int, row Row) bool

// Rows answers a question about any game, period by period and origin by origin.
func Rows(ctx context.Context, g heapgame.Game, q Question, k kernel.Kernel, visit Visit) error {
	s, err := NewStream(ctx, g, q, k)
	if errors.Is(err, ErrAperiodic) {
		return collectRows(ctx, g, q, k, visit)
	}
	for t := 0; err == nil; t++ {
		for origin := range q.Origins {
			if !visit(t, origin, s.Row(origin)) {
				return nil
			}
		}
		if ctx.Err() != nil || t == q.Periods {
			return ctx.Err()
		}
		err = s.Step()
	}
	return err
}

func collectRows(ctx context.Context, g heapgame.Game, q Question, k kernel.Kernel, visit Visit) error {
	if q.Periods+1 > MaxCollected/(q.Width+LineCost)/len(q.Origins) {
		return refuse.Errorf("%w, and then at most %d positions can be asked for", ErrAperiodic, MaxCollected)
	}
	var lines []Line
	for t := range q.Periods + 1 {
		for _, origin := range q.Origins {
			first := origin.Plus(1, heapgame.Vector{-origin[0], t * q.Stride}[:min(2, len(origin))])
			lines = append(lines, Line{first, q.Width})
		}
	}
	rows, err := Lines(ctx, g, lines, heapgame.Vector{1}, q.Held, k, nil)
	for i, row := range rows {
		if !visit(i/len(q.Origins), i%len(q.Origins), Row{Head: row}) {
			break
		}
	}
	return err
}
