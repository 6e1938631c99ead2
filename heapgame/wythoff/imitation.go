package wythoff

import (
	"cmp"
	"context"
	"fmt"
	"iter"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/refuse"
)

// maxImitation bounds the cells that are swept, rows times columns.
const maxImitation = 1 << 32

// Imitation is Imitation Nim: Nim on two heaps in which, after z is taken from the
// smaller heap, to take from z to z+m−1 from the larger is to imitate. No player
// may imitate on p of their turns in a row.
//
// A position is (x, y, z, c, c′): x <= y, the amount z just taken from the smaller
// heap or else 0, and the runs of imitations of the mover and of the opponent.
// A [Pair] stands for the starting position (x, y, 0, 0, 0).
type Imitation struct{ p, m int }

// NewImitation returns (p,m)-Imitation Nim. The plain game is p = m = 1.
func NewImitation(p, m int) (*Imitation, error) {
	if err := cmp.Or(checkParameter("p", p, maxBlocks), checkParameter("m", m, maxWidth)); err != nil {
		return nil, err
	}
	return &Imitation{p, m}, nil
}

// String is "(1,1)-Imitation Nim".
func (g *Imitation) String() string { return fmt.Sprintf("(%d,%d)-Imitation Nim", g.p, g.m) }

// Heaps is 5, the length of a position.
func (g *Imitation) Heaps() int { return 5 }

// Options yields the positions that one move from p reaches.
func (g *Imitation) Options(p heapgame.Vector) iter.Seq[heapgame.Vector] {
	x, y, z, run, other := min(p[0], p[1]), max(p[0], p[1]), p[2], p[3], p[4]
	return func(yield func(heapgame.Vector) bool) {
		for r := 1; r <= x; r++ {
			if !yield(heapgame.Vector{x - r, y, r, other, 0}) {
				return
			}
		}
		for r := 1; r <= y && x < y; r++ {
			next := 0
			if z > 0 && z <= r && r < z+g.m {
				next = run + 1
			}
			if next < g.p && !yield(heapgame.Vector{min(x, y-r), max(x, y-r), 0, other, next}) {
				return
			}
		}
	}
}

// partners sums up the starting P-positions with a heap of one size: the least and
// greatest other heap, and the greatest depth, which is 0 if there are none.
// A position with z = 0 has depth d if it is P just when the opponent's run is below d.
type partners struct{ least, greatest, depth int }

func (l *partners) add(heap, depth int) {
	if l.depth == 0 {
		l.least = heap
	}
	l.greatest, l.depth = heap, max(l.depth, depth)
}

// sweep solves row after row, and calls found with each starting P-position.
//
// A longer run never helps its owner, so one number for each cell stands for all
// runs: need[x] is the least run of the opponent with which some move in the
// smaller heap wins at (x,y), or p. After such a move, of z, to (u,y), the opponent
// loses iff no move in the smaller heap wins for them, every starting P-position
// in line u is reached only by imitating z, and their run has reached its depth.
// If that holds with no run, sweep calls wins with (u,y) and the range of u+z.
func (g *Imitation) sweep(
	ctx context.Context, columns, top int, found func(Pair), wins func(to Pair, from, through int),
) error {
	// Each column has a P-position by row (m+1)x, though the sweep does not rely on it.
	rows := min(float64(top), float64(g.m+1)*float64(columns))
	if (rows+1)*(float64(columns)+1) > maxImitation {
		return refuse.Errorf("%v with a smaller heap up to %d takes more than the limit of %d cells",
			g, columns, int64(maxImitation))
	}
	lines := make([]partners, columns+1)
	need := make([]int, columns+1)
	open := 0 // the least column without a P-position
	for y := 0; y <= top; y++ {
		if err := poll(ctx, y*64); err != nil {
			return err
		}
		if open > columns {
			if wins == nil {
				break
			}
			y = top // no P-position lies between
		}
		last := min(y, columns)
		for x := range last + 1 {
			need[x] = g.p
		}
		for x := 0; x <= last; x++ {
			if need[x] == 0 {
				continue
			}
			line, from, through, run := lines[x], x+1, last, 0
			if x == y || line.depth == 0 {
				found(Pair{x, y})
				lines[x].add(y, need[x])
				if x < y && y <= columns {
					lines[y].add(x, need[x])
				}
			} else {
				from, through, run = max(from, x+y-line.least-g.m+1), min(last, x+y-line.greatest), line.depth-1
			}
			for u := from; u <= through; u++ {
				need[u] = min(need[u], run)
			}
			if wins != nil && run == 0 {
				wins(Pair{x, y}, from, through)
			}
		}
		for open <= columns && lines[open].depth > 0 {
			open++
		}
	}
	return nil
}

func (g *Imitation) solve(ctx context.Context, columns, top int) ([]Pair, error) {
	var pairs []Pair
	if err := g.sweep(ctx, columns, top, func(p Pair) { pairs = append(pairs, p) }, nil); err != nil {
		return nil, err
	}
	sortPairs(pairs)
	return pairs, nil
}

func (g *Imitation) answer(ctx context.Context, at Pair) (outcome heapgame.Outcome, winning []Pair, err error) {
	found := func(p Pair) {
		switch {
		case p == at:
			outcome = heapgame.P
		case at.X == at.Y: // either heap counts as the smaller
		case p.X == at.X:
			winning = append(winning, p)
		case p.Y == at.X:
			winning = append(winning, p.mirror())
		}
	}
	wins := func(to Pair, from, through int) {
		if to.Y == at.Y && from <= at.X && at.X <= through {
			winning = append(winning, to)
			if at.X == at.Y {
				winning = append(winning, to.mirror())
			}
		}
	}
	err = g.sweep(ctx, at.X, at.Y, found, wins)
	return outcome, winning, err
}
