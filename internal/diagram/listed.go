package diagram

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/solver"
	"github.com/heapc/heapc/internal/arith"
	"github.com/heapc/heapc/internal/bitrow"
	"github.com/heapc/heapc/internal/kernel"
	"github.com/heapc/heapc/internal/moveset"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/solve"
	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/verify/instance"
)

// listed is a modular or an invariant game: its moves are listed, and a position stands for one cell.
type listed struct{ heapgame.Game }

func (l listed) Cells(g Grid) Diagram                            { return l.Outcomes(g) }
func (l listed) Alone(int) Grid                                  { return Grid{} }
func (l listed) Stands(p heapgame.Vector) (heapgame.Vector, int) { return p, 0 }

func (l listed) Causes(Grid) (Stream[[]Cause], error) {
	return nil, refuse.Errorf("triangles are drawn of a dynamic game; compile with --to dynamic")
}

func (l listed) WinningMoves(ctx context.Context, p heapgame.Vector) ([]heapgame.Vector, error) {
	return solver.WinningMoves(ctx, l.Game, p)
}

func (l listed) Outcomes(g Grid) Diagram {
	return func(ctx context.Context, yield func([]Track) bool) error {
		k, err := kernel.Select("")
		if err != nil {
			return err
		}
		if g.InRows() {
			return l.byRows(ctx, g, k, yield)
		}
		return l.byLines(ctx, g, k, yield)
	}
}

func (l listed) byRows(ctx context.Context, g Grid, k kernel.Kernel, yield func([]Track) bool) error {
	q := solve.Question{Stride: g.PerStep[1], Periods: g.Steps, Width: g.tape()}
	for _, origin := range g.Tracks {
		q.Origins = append(q.Origins, append(heapgame.Vector{0}, origin[1:]...))
	}
	tracks := g.tracks(len(g.Tracks))
	return solve.Rows(ctx, l.Game, q, k, func(step, i int, row solve.Row) bool {
		if step < g.From {
			return true
		}
		if g.PerCell[0] == 1 {
			lo, hi, first := g.OnBoard(i, step)
			tracks[i].copy(lo, hi, row, first[0], g.Inverted)
		} else {
			g.fill(&tracks[i], i, step, func(x int) bool { return row.Bit(x) != g.Inverted })
		}
		return i < len(tracks)-1 || yield(tracks)
	})
}

// byLines serves any embedding, but holds a bit for each cell of the window.
func (l listed) byLines(ctx context.Context, g Grid, k kernel.Kernel, yield func([]Track) bool) error {
	if (g.Steps-g.From+1)*len(g.Tracks) > solve.MaxCollected/(g.Width()+solve.LineCost) {
		return refuse.Errorf("this embedding cannot be read row by row, and the window is past the limit of "+
			"%d cells held at once", solve.MaxCollected)
	}
	var lines []solve.Line
	for step := g.From; step <= g.Steps; step++ {
		for i := range g.Tracks {
			lo, hi, first := g.OnBoard(i, step)
			lines = append(lines, solve.Line{First: first, Count: hi - lo})
		}
	}
	solved, err := solve.Lines(ctx, l.Game, lines, g.PerCell, 0, k, nil)
	tracks := g.tracks(len(g.Tracks))
	for n, outcomes := range solved {
		i := n % len(tracks)
		lo, hi, _ := g.OnBoard(i, g.From+n/len(tracks))
		tracks[i].copy(lo, hi, solve.Row{Head: outcomes}, 0, g.Inverted)
		if i == len(tracks)-1 && !yield(tracks) {
			break
		}
	}
	return err
}

// copy takes the columns lo to hi − 1 from the bits of a row from one on.
func (t *Track) copy(lo, hi int, row solve.Row, from int, inverted bool) {
	t.Lo, t.Hi = lo, hi
	clear(t.Bits)
	t.Bits.SetFrom(lo)
	t.Bits.ClearFrom(hi)
	for w := range t.Bits {
		t.Bits[w] &= row.At(from-lo+64*w) ^ bitrow.Spread(inverted)
	}
}

func (l listed) Moves(p heapgame.Vector) iter.Seq[heapgame.Vector] {
	far := p.Plus(1<<32, heapgame.Vector{1, moveset.Modulus(l.Game)})
	return func(yield func(heapgame.Vector) bool) {
		for option := range l.Options(far) {
			if !yield(option.Plus(-1, far)) {
				return
			}
		}
	}
}

func (l listed) Outline() Outline {
	s := instance.Summarise(l.Game)
	size := text.Count(s.Heaps, "heap")
	if s.Modulus > 0 {
		size = text.Count(s.Modulus, "set")
	}
	name := fmt.Sprintf("the %s game of %s and %s", s.Kind, size, text.Count(s.Moves, "move"))
	o := Outline{Name: name, Moves: s.Moves, AtOnce: 64}
	for _, family := range moveset.All(l.Game) {
		for _, step := range family.Steps {
			o.Reach, o.Spreads = max(o.Reach, -step.DY), o.Spreads || max(step.DX, step.DY) > 0
		}
	}
	return o
}

// Further has, for each residue of the time heap, the heaps after the first two with
// which a play from one of the seeds first gets there, far from the edges. It is nil
// for a residue that no play reaches.
func Further(game heapgame.Game, seeds []heapgame.Vector, period int) []heapgame.Vector {
	further, seen := make([]heapgame.Vector, period), map[string]bool{}
	for queue := slices.Clone(seeds); len(queue) > 0 && len(seen) < 4*period; queue = queue[1:] {
		p := append(heapgame.Vector{0, arith.Mod(queue[0][1], period)}, queue[0][2:]...)
		if seen[p.String()] {
			continue
		}
		seen[p.String()] = true
		if further[p[1]] == nil {
			further[p[1]] = p[2:]
		}
		for move := range Of(game).Moves(p) {
			queue = append(queue, p.Plus(1, move))
		}
	}
	return further
}
