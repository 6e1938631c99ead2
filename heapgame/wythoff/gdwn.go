package wythoff

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math/bits"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/refuse"
)

const (
	maxStep = 1 << 16
	// maxGDWN bounds the columns, whose cost is quadratic at worst.
	maxGDWN = 1 << 22
	// maxGDWNLines bounds q times the columns. The sloping lines take a few bits for each.
	maxGDWNLines = 1 << 29
)

// extension is Wythoff Nim with extra moves in the directions (p,q) and (q,p).
// Each of its columns holds exactly one P-position.
type extension struct {
	twoHeaps
	p, q  int
	steps int // the most that one move takes in such a direction
}

func newExtension(p, q, steps int) (extension, error) {
	err := cmp.Or(checkParameter("p", p, maxStep), checkParameter("q", q, maxStep))
	if err == nil && p >= q {
		err = refuse.Errorf("p is %d and q is %d; p must be less than q", p, q)
	}
	return extension{p: p, q: q, steps: steps}, err
}

// Options yields the positions that one move reaches.
func (g *extension) Options(from heapgame.Vector) iter.Seq[heapgame.Vector] {
	return func(yield func(heapgame.Vector) bool) {
		if !wythoffOptions(from, 1, yield) {
			return
		}
		for _, step := range []heapgame.Vector{{-g.p, -g.q}, {-g.q, -g.p}} {
			for t := 1; t <= g.steps; t++ {
				to := from.Plus(t, step)
				if !to.OnBoard() {
					break
				}
				if !yield(to) {
					return
				}
			}
		}
	}
}

func (g *extension) isMove(from, to Pair) bool {
	taken := Pair{from.X - to.X, from.Y - to.Y}.upper()
	t := taken.X / g.p
	return isWythoffMove(from, to, 1) || 1 <= t && t <= g.steps && taken == Pair{t * g.p, t * g.q}
}

// GDWN is generalised diagonal Wythoff Nim: a move may also subtract (tp,tq) or
// (tq,tp), for any t >= 1.
type GDWN struct{ extension }

// NewGDWN returns (p,q)-GDWN, for 1 <= p < q. The fraction is not reduced: (2,4) is not (1,2).
func NewGDWN(p, q int) (*GDWN, error) {
	e, err := newExtension(p, q, maxHeap)
	if err != nil {
		return nil, err
	}
	return &GDWN{e}, nil
}

// String is "(1,2)-GDWN".
func (g *GDWN) String() string { return fmt.Sprintf("(%d,%d)-GDWN", g.p, g.q) }

func (g *GDWN) answer(ctx context.Context, at Pair) (heapgame.Outcome, []Pair, error) {
	return lookUp(ctx, g, at, g.isMove)
}

// pencil is the lines of one step (dx,dy), as far as they meet the columns that
// are to be solved. Those that cross a column are consecutive in one set.
type pencil struct {
	dx, dy, columns int
	byResidue       []lineSet
}

func newPencil(dx, dy, columns int) *pencil { return &pencil{dx, dy, columns, make([]lineSet, dx)} }

// crossing gives the set for column x, in which cell (x,y) lies on line y + offset.
func (f *pencil) crossing(x int) (lines *lineSet, offset int) {
	return &f.byResidue[x%f.dx], (f.columns/f.dx - x/f.dx) * f.dy
}

func (f *pencil) add(p Pair) {
	if lines, offset := f.crossing(p.X); p.Y+offset >= 0 {
		lines.add(p.Y + offset)
	}
}

// solve tests 64 cells of a column at once, and leaps over any run of lines that
// are all used. In a splitting game such a run fills the sector between the beams.
func (g *GDWN) solve(ctx context.Context, columns, top int) ([]Pair, error) {
	if err := checkColumns(g, columns, min(maxGDWN, maxGDWNLines/g.q)); err != nil {
		return nil, err
	}
	pairs := roomFor(columns)
	var rows, diagonals lineSet
	steep, shallow := newPencil(g.p, g.q, columns), newPencil(g.q, g.p, columns)
	for x := 0; x <= columns; x++ {
		if err := poll(ctx, x); err != nil {
			return nil, err
		}
		if rows.has(x) {
			continue
		}
		a, da := steep.crossing(x)
		b, db := shallow.crossing(x)
		y := x
		for {
			y = x + diagonals.free(y-x)
			y = a.free(y+da) - da
			open := ^(rows.window(y) | diagonals.window(y-x) | a.window(y+da) | b.window(y+db))
			y += bits.TrailingZeros64(open)
			if open != 0 {
				break
			}
		}
		p := Pair{x, y}
		if y <= top {
			pairs = append(pairs, p)
		}
		rows.add(y)
		diagonals.add(y - x)
		for _, f := range []*pencil{steep, shallow} {
			f.add(p)
			f.add(p.mirror())
		}
	}
	return pairs, nil
}
