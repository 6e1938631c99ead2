package sectors

import (
	"context"
	"iter"
	"math/bits"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/arith"
	"github.com/heapc/heapc/internal/bitrow"
	"github.com/heapc/heapc/internal/kernel"
	"github.com/heapc/heapc/internal/moveset"
	"github.com/heapc/heapc/internal/solve"
)

// plane is the solved positions, 1 for P, by total and then by heap 0.
type plane []bitrow.Row

// solveTo solves the moves of g whose entries are within ±short, up to a total.
func solveTo(ctx context.Context, g heapgame.Game, short, total int, k kernel.Kernel) (plane, error) {
	sets := moveset.Steps(g)
	for j, set := range sets {
		sets[j] = slices.DeleteFunc(set, func(s heapgame.Step) bool { return size(s) > short })
	}
	g, err := heapgame.NewModular(sets)
	if err != nil {
		return nil, err
	}
	region := solve.Region{Further: slices.Values([]heapgame.Vector{{0, 0}}), MaxX: total, MaxY: total, MaxTotal: total}
	d, err := solve.NewDiagonals(ctx, g, region, k)
	if err != nil {
		return nil, err
	}
	p := make(plane, 0, total+1)
	for ctx.Err() == nil && d.Step() {
		p = append(p, slices.Clone(d.Diagonal(0).Bits))
	}
	return p, ctx.Err()
}

func (p plane) last() int { return len(p) - 1 }

func (p plane) isP(q Point) bool { return min(q[0], q[1]) >= 0 && p[q.Total()].Bit(q[0]) }

// line is the points q with along.Cross(q) = offset. Its left is towards the axis of heap 1.
type line struct {
	along  Point
	offset int
}

// at is the greatest heap 0, at a total, of a point on the line or left of it.
func (l line) at(total int) int {
	return arith.FloorDiv(l.along[0]*total-l.offset, l.along.Total())
}

// breakLeft returns the first position of a total, from the line leftwards, whose outcome is not that v earlier.
func (p plane) breakLeft(total int, from line, v Point) (Point, bool) {
	row, earlier := p[total], p[total-v.Total()]
	for x := min(from.at(total), total); x >= v[0]; x -= 64 {
		if differ := row.At(x-63) ^ earlier.At(x-63-v[0]); differ != 0 {
			x -= bits.LeadingZeros64(differ)
			return Point{x, total - x}, x >= v[0]
		}
	}
	return Point{}, false
}

// breakRight is breakLeft in the other direction.
func (p plane) breakRight(total int, from line, v Point) (Point, bool) {
	row, earlier := p[total], p[total-v.Total()]
	for x := max(from.at(total)+1, v[0]); x <= total-v[1]; x += 64 {
		if differ := row.At(x) ^ earlier.At(x-v[0]); differ != 0 {
			x += bits.TrailingZeros64(differ)
			return Point{x, total - x}, x <= total-v[1]
		}
	}
	return Point{}, false
}

// front yields the breaks of v on one side of a line, for the last third of the totals.
func (p plane) front(side func(int, line, Point) (Point, bool), from line, v Point) iter.Seq[Point] {
	return func(yield func(Point) bool) {
		for total := 2 * p.last() / 3; total <= p.last(); total++ {
			if q, ok := side(total, from, v); ok && !yield(q) {
				return
			}
		}
	}
}
