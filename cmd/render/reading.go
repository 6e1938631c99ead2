package render

import (
	"context"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/dynamic"
	"github.com/heapc/heapc/internal/kernel"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/solve"
	"github.com/heapc/heapc/verify/instance"
)

// maxTape bounds the tape heap of a position that is solved for a plot.
const maxTape = 1 << 28

// reading reads a window's cells off a solved game, through an embedding. It
// knows of the source only the names of its tracks.
type reading struct {
	Window
	game   heapgame.Game
	e      instance.Embedding
	tracks []string
	tape   int // one more than the greatest tape heap in the window
}

func newReading(game heapgame.Game, e instance.Embedding, tracks []string, w Window) (*reading, error) {
	r := &reading{Window: w, game: game, e: e, tracks: tracks}
	if err := w.check(); err != nil {
		return nil, err
	}
	for _, name := range tracks {
		for _, step := range []int{w.From, w.Steps} {
			r.tape = max(r.tape, e.Position(name, w.First, step)[0]+1, e.Position(name, w.Last, step)[0]+1)
		}
	}
	if r.tape == 0 {
		return nil, refuse.Errorf("the cells %d to %d are all off the board", w.First, w.Last)
	} else if r.tape > maxTape {
		return nil, refuse.Errorf("the window reaches a tape heap of %d, past the limit of %d", r.tape-1, maxTape)
	}
	return r, nil
}

// onBoard returns the columns lo to hi − 1 of the window whose positions are on
// the board, and the position of column lo.
func (r *reading) onBoard(name string, step int) (lo, hi int, first heapgame.Vector) {
	lo, hi, first = 0, r.width(), r.e.Position(name, r.First, step)
	for heap, slope := range r.e.PerCell {
		switch base := first[heap]; {
		case base < 0 && slope <= 0:
			hi = 0
		case base < 0:
			lo = max(lo, (slope-1-base)/slope)
		case slope < 0:
			hi = min(hi, base/-slope+1)
		}
	}
	lo = min(lo, hi)
	return lo, hi, first.Plus(lo, r.e.PerCell)
}

// fill sets a track from the outcomes of its positions, which are asked for by
// their tape heap and by their place among those on the board.
func (r *reading) fill(tracks []track, i, step int, isP func(x, n int) bool) {
	lo, hi, first := r.onBoard(r.tracks[i], step)
	t := &tracks[i]
	t.lo, t.hi = lo, hi
	clear(t.bits)
	for n := range hi - lo {
		if isP(first[0]+n*r.e.PerCell[0], n) != r.e.Inverted {
			t.bits.Set(lo + n)
		}
	}
}

// inRows reports whether each step of each track lies in one row of the game.
func (r *reading) inRows() bool {
	nonzero := func(n int) bool { return n != 0 }
	for _, origin := range r.e.Origins {
		if !origin[1:].OnBoard() {
			return false
		}
	}
	return len(r.e.PerStep) > 1 && r.e.PerStep[1] > 0 && !slices.ContainsFunc(r.e.PerCell[1:], nonzero) && !slices.ContainsFunc(r.e.PerStep[2:], nonzero)
}

// steps is the stream of the window's steps.
func (r *reading) steps(ctx context.Context, yield func([]track) bool) error {
	tracks := newTracks(len(r.tracks), r.Window)
	if game, ok := r.game.(*dynamic.Game); ok {
		return r.zeros(ctx, game, func(step int, why func(x int) cause) bool {
			r.fill(tracks, 0, step, func(x, _ int) bool { return why(x) == noZero })
			return yield(tracks)
		})
	}
	k, err := kernel.Select("")
	if err != nil {
		return err
	}
	if !r.inRows() {
		return r.byLines(ctx, k, tracks, yield)
	}
	q := solve.Question{Stride: r.e.PerStep[1], Periods: r.Steps, Width: r.tape}
	for _, name := range r.tracks {
		q.Origins = append(q.Origins, append(heapgame.Vector{0}, r.e.Origins[name][1:]...))
	}
	return solve.Rows(ctx, r.game, q, k, func(step, i int, row solve.Row) bool {
		if step < r.From {
			return true
		}
		r.fill(tracks, i, step, func(x, _ int) bool { return row.Bit(x) })
		return i < len(tracks)-1 || yield(tracks)
	})
}

// byLines serves any embedding, but holds a bit for each cell of the window.
func (r *reading) byLines(ctx context.Context, k kernel.Kernel, tracks []track, yield func([]track) bool) error {
	if (r.Steps-r.From+1)*len(tracks) > solve.MaxCollected/(r.width()+solve.LineCost) {
		return refuse.Errorf("this embedding cannot be read row by row, and the window is past the limit of %d cells held at once", solve.MaxCollected)
	}
	var lines []solve.Line
	for step := r.From; step <= r.Steps; step++ {
		for _, name := range r.tracks {
			if lo, hi, first := r.onBoard(name, step); lo < hi {
				lines = append(lines, solve.Line{First: first, Count: hi - lo})
			}
		}
	}
	if lines == nil {
		return refuse.Errorf("the cells %d to %d are all off the board", r.First, r.Last)
	}
	solved, err := solve.Lines(ctx, r.game, lines, r.e.PerCell, k, nil)
	for step := r.From; step <= r.Steps && err == nil; step++ {
		for i := range tracks {
			if r.fill(tracks, i, step, func(_, n int) bool { return solved[0].Bit(n) }); tracks[i].lo < tracks[i].hi {
				solved = solved[1:]
			}
		}
		if !yield(tracks) {
			break
		}
	}
	return err
}

// cause is why a dynamic game shows a cell as 0.
type cause = uint8

const (
	noZero      cause = iota
	whiteTokens       // no black token lies under the triangle that stands on row 0
	inTriangle        // it is the top of a triangle that is a P-position
	rightAngle        // and that triangle is the cell itself
)

// zeros solves a dynamic game, and tells for each step why the cell with the
// token heap x is 0. In column c = X − gY, the P-positions (X, Y, 1) to (X, Y, p)
// are triangles whose tops are the cells of the steps Y to Y + p − 1.
func (r *reading) zeros(ctx context.Context, game *dynamic.Game, yield func(step int, why func(x int) cause) bool) error {
	g, _ := game.Parameters()
	type column struct{ white, base, top int32 } // white tokens from here down; the steps of the last triangles
	columns := make([]column, r.tape)            // the first stands for all that have no token
	columns[0].white = maxSteps + 1
	for c := 1; c < r.tape; c++ {
		if !game.Tokens().Black(c) {
			columns[c].white = columns[c-1].white + 1
		}
	}
	return game.Rows(ctx, r.tape-1, r.Steps+1, func(y int, row *dynamic.Row) bool {
		step := y - 1
		more := step < r.From || yield(step, func(x int) cause {
			switch c := columns[max(x-g*step, 0)]; {
			case step < int(c.white):
				return whiteTokens
			case step >= int(c.top):
				return noZero
			case step == int(c.base):
				return rightAngle
			}
			return inTriangle
		})
		for x := g*y + 1; x < r.tape && y > 0; x++ {
			if c, height := &columns[x-g*y], row.Threshold(x); height > 0 {
				c.base, c.top = int32(y), max(c.top, int32(y+height))
			}
		}
		return more
	})
}
