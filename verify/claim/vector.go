package claim

import (
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/solver"
	"github.com/heapc/heapc/internal/must"
	"github.com/heapc/heapc/verify/equiv"
)

var (
	movesM = []heapgame.Vector{{0, -2}, {-2, 0}, {2, -3}, {-3, 2}, {-5, 4}, {-5, -2}, {-4, -3}}
	// prime is the move that M′ has besides.
	prime = heapgame.Vector{-1, -4}
)

// gameM is the thesis's game M with further moves.
func gameM(further ...heapgame.Vector) *heapgame.Invariant {
	return must.Get(heapgame.NewInvariant(2, slices.Concat(movesM, further)))
}

func (r *run) bounds() equiv.Options { return equiv.Options{Bounds: equiv.Bounds{Upto: r.n}} }

// keepsM claims that no one of these moves changes the P-positions of M.
func keepsM(moves ...heapgame.Vector) func(*run) {
	return func(r *run) {
		for _, move := range moves {
			c := must.Get(equiv.Compare(r.ctx, gameM(), gameM(move), r.bounds()))
			r.count(int(c.Positions))
			if c.Verdict == equiv.Different {
				r.refute(say("M with %v", move), c.Position, c.Outcomes[0], c.Outcomes[1])
			}
		}
	}
}

// triangle is the outcomes with x + y <= n, by x and then y. No move leaves it.
type triangle [][]bool

func (r *run) triangle(g heapgame.Game) triangle {
	t := make(triangle, r.n+1)
	for x := range t {
		t[x] = make([]bool, r.n+1-x)
	}
	succeed(solver.PPositions(r.ctx, g, r.n, func(p heapgame.Vector) bool {
		if t.has(p[0], p[1]) {
			t[p[0]][p[1]] = true
		}
		return true
	}))
	return t
}

func (t triangle) has(x, y int) bool { return x >= 0 && y >= 0 && x+y < len(t) }

// joins says that the move leads from some P-position to another.
func (t triangle) joins(move heapgame.Vector) bool {
	for x, column := range t {
		for y, isP := range column {
			if u, v := x+move[0], y+move[1]; isP && t.has(u, v) && t[u][v] {
				return true
			}
		}
	}
	return false
}

func addedMove(r *run) {
	const size = 7
	before := r.triangle(gameM())
	for v := range cube(2, 2*size) {
		if move := (heapgame.Vector{v[0] - size, v[1] - size}); move[0]+move[1] < 0 {
			kept := slices.EqualFunc(before, r.triangle(gameM(move)), slices.Equal)
			expect(r, say("M with %v", move), "whether the P-positions are those of M", !before.joins(move), kept)
		}
	}
}

// rigidity only observes: a change that is not seen within the bound may come later.
func rigidity(r *run) {
	const size = 40
	g := gameM(prime)
	moves, needed := collect(g.Moves()), 0
	for i := range moves {
		fewer := must.Get(heapgame.NewInvariant(2, slices.Delete(slices.Clone(moves), i, i+1)))
		if must.Get(equiv.Compare(r.ctx, g, fewer, r.bounds())).Verdict == equiv.Different {
			needed++
		}
	}
	r.observe(len(moves), "removing a move changes an outcome for %d of the %d moves", needed, len(moves))
	a := must.Get(equiv.Additions(r.ctx, g, size, r.bounds()))
	changing := a.Tried - len(a.Unchanged) - len(a.Vacuous)
	r.observe(a.Tried, "adding one with entries up to ±%d does so for %d of %d", size, changing, a.Tried)
}

// sectors notes how far from its axis each pair of periods holds, in the outer half of the triangle.
func sectors(r *run) {
	t := r.triangle(gameM())
	for axis, periods := range [][]heapgame.Vector{{{9, 5}, {0, 7}}, {{9, 5}, {3, 25}}} {
		reach, cases := 1.0, 0
		for p := range cube(2, r.n) {
			for _, period := range periods {
				if u, v := p[0]+period[0], p[1]+period[1]; 2*(p[0]+p[1]) > r.n && t.has(u, v) {
					cases++
					if t[p[0]][p[1]] != t[u][v] {
						reach = min(reach, float64(p[axis])/float64(p[0]+p[1]))
					}
				}
			}
		}
		r.observe(cases, "the periods %v and %v hold wherever %c/(x+y) < %.4f", periods[0], periods[1], "xy"[axis], reach)
	}
}
