package sectors

import (
	"context"
	"math/big"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/arith"
	"github.com/heapc/heapc/internal/kernel"
	"github.com/heapc/heapc/internal/moveset"
	"github.com/heapc/heapc/internal/text"
)

// maxReach bounds the periods that the search for a departure steps back by, and the total that it solves.
const maxReach = 1 << 14

// departure returns the least P-position from which a long move of g reaches another, or nil.
func (p *Proof) departure(ctx context.Context, g heapgame.Game, k kernel.Kernel) (least *Point, err error) {
	sets := moveset.Steps(g)
	reach, period := p.periods(len(sets))
	last := p.settled(reach)
	for residue, set := range sets {
		for _, step := range set {
			if size(step) <= p.Short {
				continue
			}
			if last > maxReach {
				return nil, Unknown("the search for the effect of a long move would go past the total " + text.Grouped(maxReach))
			}
			if p.plane.last() < last {
				if p.plane, err = solveTo(ctx, g, p.Short, last, k); err != nil {
					return nil, err
				}
			}
			move := Point{step.DX, step.DY}
			p.candidates(ctx, move, reach, period, func(q Point) {
				if q[1]%len(sets) == residue && (least == nil || q.Before(*least)) && p.isP(q) && p.isP(q.Plus(1, move)) {
					least = &q
				}
			})
		}
	}
	return least, ctx.Err()
}

func (p *Proof) isP(q Point) bool {
	if q.Total() <= p.plane.last() {
		return p.plane.isP(q)
	}
	return p.IsP(Far{big.NewInt(int64(q[0])), big.NewInt(int64(q[1]))})
}

// periods returns a reach within which any two sectors share a period that keeps the residue, by the
// pigeonhole principle, and the most times that a ray must be taken to give a period of a sector.
func (d *Description) periods(modulus int) (reach, period int) {
	reach, period = 1, 1
	area := func(b [2]Point) int { return max(b[0].Cross(b[1]), b[1].Cross(b[0])) }
	for i, a := range d.Lattices {
		for _, b := range d.Lattices[:i] {
			for reach <= maxReach && reach*reach/modulus < area(a)*area(b) {
				reach++
			}
		}
		for _, ray := range d.Rays {
			common := arith.GCD(area([2]Point{a[0], ray.Vector}), area([2]Point{a[1], ray.Vector}))
			period = max(period, area(a)/arith.GCD(area(a), common))
			reach = max(reach, ray.Vector.Total())
		}
	}
	return reach, period
}

// candidates visits positions, and among them the least from which the move joins two P-positions. One end
// of that one is near the core or beside a strip, or both ends could step back by a common period.
func (p *Proof) candidates(ctx context.Context, move Point, reach, period int, visit func(from Point)) {
	last, bands := p.settled(reach), append([]Ray{{Point{1, -1}, 0, p.Core}}, p.Rays...)
	for total := 0; total <= last && ctx.Err() == nil; total++ {
		for x := range total + 1 {
			end := Point{x, total - x}
			if !p.plane.isP(end) {
				continue
			}
			visit(end)
			visit(end.Plus(-1, move))
			for _, ray := range p.Rays {
				r, side := ray.Vector, ray.Vector.Cross(end)
				if total+r.Total() > last && max(ray.From-side, side-ray.To) <= reach*r.Total() {
					crossings(bands, end.Plus(1, move), r, period, func(q Point) { visit(q.Plus(-1, move)) })
					crossings(bands, end.Plus(-1, move), r, period, visit)
				}
			}
		}
	}
}

// crossings visits the points p + n·r, for n ≥ 0, that are in a band or at most period steps after one or after p.
func crossings(bands []Ray, p, r Point, period int, visit func(Point)) {
	for _, b := range bands {
		if rate := b.Vector.Cross(r); rate != 0 {
			in, out := (b.From-b.Vector.Cross(p))/rate, (b.To-b.Vector.Cross(p))/rate
			for n := max(min(in, out), 0); n <= max(in, out, 0)+period; n++ {
				visit(p.Plus(n, r))
			}
		}
	}
}
