package claim

import (
	"math/rand/v2"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/star"
	"github.com/heapc/heapc/internal/must"
)

func setOf(bound int, moves ...heapgame.Vector) *star.Set {
	return must.Get(star.NewSet(len(moves[0]), bound, slices.Values(moves)))
}

// mirrored is the set of the pairs after the origin, and their mirror images.
func (r *run) mirrored(pairs []pair) *star.Set {
	var moves []heapgame.Vector
	for _, p := range pairs[1:] {
		moves = append(moves, heapgame.Vector{p.X, p.Y}, heapgame.Vector{p.Y, p.X})
	}
	return must.Get(star.NewSet(2, r.n, slices.Values(moves)))
}

// membership is whether a vector is a move of a set.
type membership bool

func (m membership) String() string {
	if m {
		return "a member"
	}
	return "no member"
}

// sameSet compares two sets throughout their box.
func (r *run) sameSet(name any, claimed, found *star.Set) {
	for v := range cube(found.Heaps(), found.Bound()) {
		r.count(1)
		if claimed.Contains(v) != found.Contains(v) {
			r.refute(name, v, membership(claimed.Contains(v)), membership(found.Contains(v)))
		}
	}
}

// randomSets are sparse and dense, and every other one is a star of a star, since few random sets are reflexive.
func (r *run) randomSets() (sets []*star.Set) {
	random := seeded()
	for i := range 1000 {
		moves, side := make([]heapgame.Vector, 1+random.IntN(8)), 1+random.IntN(r.n)
		for j := range moves {
			n := 1 + random.IntN((side+1)*(side+1)-1)
			moves[j] = heapgame.Vector{n / (side + 1), n % (side + 1)}
		}
		sets = append(sets, setOf(r.n, moves...))
		if i%2 == 1 {
			sets[i] = must.Get(sets[i].StarStar(r.ctx))
		}
	}
	return sets
}

func reflexivityCriterion(r *run) {
	for _, m := range r.randomSets() {
		once, moves := must.Get(m.Star(r.ctx)), collect(m.All())
		joined := slices.ContainsFunc(moves, func(a heapgame.Vector) bool {
			return slices.ContainsFunc(moves, func(b heapgame.Vector) bool {
				return a[0] >= b[0] && a[1] >= b[1] && once.Contains(a.Plus(-1, b))
			})
		})
		expect(r, m, "whether M** = M", !joined, sameMoves(m, must.Get(once.Star(r.ctx))))
	}
}

func sameMoves(a, b *star.Set) bool {
	return slices.EqualFunc(collect(a.All()), collect(b.All()), slices.Equal)
}

// limitGame follows ** until a set recurs, as one must in a box. A longer cycle than 1 would refute the claim.
func limitGame(r *run) {
	for _, m := range r.randomSets() {
		orbit, first := []*star.Set{m}, -1
		for first < 0 {
			next := must.Get(orbit[len(orbit)-1].StarStar(r.ctx))
			first = slices.IndexFunc(orbit, func(s *star.Set) bool { return sameMoves(s, next) })
			orbit = append(orbit, next)
		}
		expect(r, m, "the length of the cycle of **", 1, len(orbit)-1-first)
	}
}

// settlesAtOnce claims that M** is reflexive for each set of so many moves with entries up to most.
func (r *run) settlesAtOnce(size, heaps, most, bound int) {
	for moves := range subsets(collect(cube(heaps, most))[1:], size) {
		twice := must.Get(setOf(bound, moves...).StarStar(r.ctx))
		again := must.Get(twice.StarStar(r.ctx))
		r.count(1)
		if !sameMoves(twice, again) {
			r.sameSet(say("M**** for M = %v", moves), twice, again)
		}
	}
}

func twoMoves(r *run) {
	for size := 1; size <= 2; size++ {
		r.settlesAtOnce(size, 1, r.n, 15*r.n)
		r.settlesAtOnce(size, 2, r.n/8, r.n)
		r.settlesAtOnce(size, 3, min(2, r.n), min(6, r.n))
	}
}

func threeMoves(r *run) {
	for most := 3; most <= r.n; most++ {
		r.settlesAtOnce(3, 1, most, 30*most)
	}
}

func figureGame(bound int) *star.Set {
	return setOf(bound, heapgame.Vector{1, 1}, heapgame.Vector{1, 2})
}

func figureStarStar(r *run) {
	claimed := setOf(r.n, heapgame.Vector{1, 1}, heapgame.Vector{2, 2})
	twice := must.Get(figureGame(r.n).StarStar(r.ctx))
	r.sameSet("{(1,1),(1,2)}**", claimed, twice)
	r.sameSet("{(1,1),(1,2)}****", claimed, must.Get(twice.StarStar(r.ctx)))
}

func figureCaption(r *run) {
	if v := (heapgame.Vector{3, 2}); r.n >= v[0] {
		expect(r, "{(1,1),(1,2)}*", v, true, membership(must.Get(figureGame(r.n).Star(r.ctx)).Contains(v)))
	}
}

// slopes are pairs α, β with 1/α + 1/β = 1.
var slopes = [][2]string{
	{"phi", "1+phi"},
	{"sqrt(2)", "2+sqrt(2)"},
	{"sqrt(3)", "(3+sqrt(3))/2"},
	{"(1+sqrt(3))/2", "2+sqrt(3)"},
	{"sqrt(5)-1", "3+sqrt(5)"},
	{"sqrt(7)-1", "(5+sqrt(7))/3"},
	{"(sqrt(13)-1)/2", "(5+sqrt(13))/2"},
}

func beattyPartition(r *run) {
	for _, both := range slopes {
		times := make([]int, r.n+1)
		for _, slope := range both {
			q := must.Get(star.ParseQuadratic(slope))
			for n, term := 1, 0; term <= r.n; n++ {
				r.count(0)
				term = int(q.Floor(n).Int64())
				if term <= r.n {
					times[term]++
				}
			}
		}
		name := say("the Beatty sequences of %s and %s", both[0], both[1])
		for n := 1; n <= r.n; n++ {
			expect(r, name, say("the number of terms equal to %d", n), 1, times[n])
		}
	}
}

func ducheneRigo(r *run) {
	for _, both := range slopes {
		b := must.Get(star.Beatty(must.Get(star.ParseQuadratic(both[0])), r.n))
		r.sameSet(say("B** for α = %s", both[0]), b, must.Get(b.StarStar(r.ctx)))
	}
}

// superAdditive draws b₀ = 0, b₁ >= 2, b₂, ... with bᵢ + bⱼ <= bᵢ₊ⱼ < bᵢ + bⱼ + b₁, to
// n terms after b₀. It returns nil if the draws leave no room for a term.
func superAdditive(random *rand.Rand, n int) []int {
	b := []int{0, 2 + random.IntN(5)}
	for k := 2; k <= n; k++ {
		low, high := 0, 1<<30
		for i := 1; i < k; i++ {
			low, high = max(low, b[i]+b[k-i]), min(high, b[i]+b[k-i]+b[1])
		}
		if low >= high {
			return nil
		}
		b = append(b, low+random.IntN(high-low))
	}
	return b
}

func superAdditivePairs(r *run) {
	random := seeded()
	for range 300 {
		b := superAdditive(random, r.n)
		if b == nil {
			continue
		}
		m := r.mirrored(byMex(r.n, func(earlier []pair, _ int) int { return b[len(earlier)] }))
		r.sameSet(say("B** for b = %v", b[1:]), m, must.Get(m.StarStar(r.ctx)))
	}
}

func (r *run) wythoffStarStar() *star.Set {
	return must.Get(must.Get(star.Wythoff(r.n)).StarStar(r.ctx))
}

func wythoffSamePositions(r *run) {
	pairs := r.within(mWythoff(1, 1))
	r.sameSet("the P-positions of W**", r.mirrored(pairs), must.Get(r.wythoffStarStar().Star(r.ctx)))
}

func wythoffReflexive(r *run) { r.sameSet("W**", must.Get(star.Wythoff(r.n)), r.wythoffStarStar()) }

// wythoffCone claims that the moves of W** with both entries at least least have 1/φ < y/x < φ.
func wythoffCone(least int) func(*run) {
	return func(r *run) {
		for v := range r.wythoffStarStar().All() {
			if x, y := slices.Min(v), slices.Max(v); x >= least {
				expect(r, "W**", v, membership(y*y < x*y+x*x), true)
			}
		}
	}
}
