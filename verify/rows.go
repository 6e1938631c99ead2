package verify

import (
	"context"
	"math/bits"
	"slices"

	"github.com/heapc/heapc/internal/bitrow"
	"github.com/heapc/heapc/internal/evolve"
	"github.com/heapc/heapc/internal/lut"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/solve"
	"github.com/heapc/heapc/internal/source"
)

// pairedRows is a game and its source, advanced side by side: period t of the
// one and step t of the other have the same columns.
type pairedRows struct {
	*check
	window evolve.Window
	game   *solve.Stream
	source source.Rows
	step   int
	flip   uint64 // all ones if the embedding is inverted
}

// byRows checks an embedding that liesInRows. The error may be solve.ErrAperiodic.
func (c *check) byRows(ctx context.Context) (*Mismatch, error) {
	plain := 1 // the last step is always compared in plain rows, and a machine's result is read from the last two
	if c.model.HeadTracks() > 0 {
		plain = 2
	}
	m, suspect, err := c.sweep(ctx, c.last-plain)
	if suspect == 0 {
		return m, err
	}
	// A tile keeps too little to name a winning move, so do those steps again without one.
	c.last, c.progress = min(suspect+lut.LookEvery, c.last), func(int, int) {}
	m, _, err = c.sweep(ctx, suspect-1)
	if m == nil && err == nil {
		err = refuse.Fault("a tile and the plain rows disagree soon after step %d", suspect-1)
	}
	return m, err
}

func (c *check) pairRows(ctx context.Context) (r *pairedRows, err error) {
	e := c.Embedding
	q := solve.Question{Stride: e.PerStep[1], Periods: c.last, Width: c.width}
	for _, track := range c.tracks {
		q.Origins = append(q.Origins, e.Origins[track])
	}
	r = &pairedRows{check: c, flip: bitrow.Spread(e.Inverted)}
	r.window = evolve.Window{Origin: q.Origins[0][0], Drift: e.PerStep[0], Width: c.width, Steps: c.last}
	r.source, err = c.model.Run(r.window, c.kernel)
	if err != nil {
		return nil, err
	}
	_, q.Sparse = r.source.(*source.Tape)
	q.Held = held(r.source)
	r.game, err = solve.NewStream(ctx, c.Game, q, c.kernel)
	return r, err
}

// held is the words that a running source holds from the start.
func held(rows source.Rows) int {
	if frame, ok := rows.(*evolve.Frame); ok {
		return frame.Held()
	}
	return 0
}

// sweep compares step after step, and lets tiles do what they can up to step
// tiled. If one of them meets a wrong cell, it returns only the step that it suspects.
func (c *check) sweep(ctx context.Context, tiled int) (m *Mismatch, suspect int, err error) {
	r, err := c.pairRows(ctx)
	if err != nil {
		return nil, 0, err
	}
	if c.model.HeadTracks() == 0 { // a machine is better followed by its changes
		r.game.Narrow()
	}
	c.compared, c.due = 0, 0
	marks := r.marks
	// The rows may settle at any time, so look again whenever the run has doubled.
	for look := 2; ; {
		if c.isDue(r.step) {
			if err := r.audit(); err != nil {
				return nil, 0, err
			}
		}
		r.count(1)
		if m := r.firstMismatch(); m != nil {
			return m, 0, nil
		}
		c.observer.See(r.step, marks)
		if r.step >= look && r.step < c.last {
			look = 2 * r.step
			switch rows := r.source.(type) {
			case *source.Tape:
				if d := r.game.Delta(r.window.Drift); d != nil && r.isBlank(d) {
					m, err := r.follow(ctx, d, rows)
					return m, 0, err
				}
			case *evolve.Frame:
				suspect, err := r.tile(ctx, rows, min(max(8*r.step, 1<<14), tiled))
				if suspect > 0 || err != nil {
					return nil, suspect, err
				}
			}
		}
		if r.step == c.last {
			return nil, 0, nil
		}
		if err := ctx.Err(); err != nil {
			return nil, 0, err
		}
		if r.step%64 == 0 {
			c.progress(r.step, c.last)
		}
		if err := r.advance(); err != nil {
			return nil, 0, err
		}
		r.step++
	}
}

func (r *pairedRows) advance() error {
	r.source.Step()
	return r.game.Step()
}

// count notes that so many more steps have been compared in full.
func (r *pairedRows) count(steps int) {
	r.compared += int64(steps) * int64(len(r.tracks)) * int64(r.width)
}

func (r *pairedRows) cell(x int) int { return x - r.window.Column(0, r.step) }

func (r *pairedRows) firstMismatch() *Mismatch {
	x, track := r.firstDifference(r.width)
	if track < 0 {
		return nil
	}
	m := r.mismatch(r.step, r.cell(x), track, r.source.Row(track).Bit(x))
	m.WinningMove = r.game.WinningMove(track, x)
	return m
}

// firstDifference returns the least wrong column below width and its least track, or the track −1.
func (r *pairedRows) firstDifference(width int) (x, track int) {
	track = -1
	for i := range r.tracks {
		if at := r.differsAt(r.game.Row(i), r.source.Row(i), width); at < width {
			width, track = at, i
		}
	}
	return width, track
}

// differsAt returns the first column at which the rows disagree, if it is below
// width, and else one that is not.
func (r *pairedRows) differsAt(game solve.Row, source bitrow.Row, width int) int {
	words := min(bitrow.Words(width), max(len(game.Head), len(source))+1) // one word stands for both tails
	i := min(width/64, len(game.Head), len(source))
	if r.flip != 0 || !slices.Equal(game.Head[:i], source[:i]) {
		i = 0
	}
	for ; i < words; i++ {
		if diff := source.At(64*i) ^ game.At(64*i) ^ r.flip; diff != 0 {
			return 64*i + bits.TrailingZeros64(diff)
		}
	}
	return width
}

// marks lists the cells of a track that the game shows as 1, among those that the observer needs.
func (r *pairedRows) marks(track int) (cells []int) {
	row, one := r.game.Row(track), !r.Embedding.Inverted
	first := max(r.window.Column(r.seen[0], r.step), 0)
	end := min(r.window.Column(r.seen[1], r.step)+1, r.width)
	for x := max(first, row.Head.Next(first, one)); x < end && row.Bit(x) == one; x = max(x+1, row.Head.Next(x+1, one)) {
		cells = append(cells, r.cell(x))
	}
	return cells
}
