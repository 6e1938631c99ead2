package claim

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"math/big"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/impartial"
	"github.com/heapc/heapc/heapgame/subtraction"
	"github.com/heapc/heapc/heapgame/wythoff"
	"github.com/heapc/heapc/internal/must"
)

type pair = wythoff.Pair

func pairOf(x, y int) pair          { return pair{X: x, Y: y} }
func vector(p pair) heapgame.Vector { return heapgame.Vector{p.X, p.Y} }
func comparePairs(a, b pair) int    { return cmp.Or(a.X-b.X, a.Y-b.Y) }

// upTo yields the pairs of parameters from 1 to p and from 1 to m.
func upTo(p, m int) iter.Seq2[int, int] {
	return func(yield func(p, m int) bool) {
		for v := range box(p-1, m-1) {
			if !yield(v[0]+1, v[1]+1) {
				return
			}
		}
	}
}

// mWythoff is p-blocking m-Wythoff, and kBlocking the game in which any k − 1 options may be blocked.
func mWythoff(p, m int) wythoff.Game { return must.Get(wythoff.New(p, m)) }
func kBlocking(k int) wythoff.Game   { return must.Get(wythoff.NewBlocking(k, wythoff.AllMoves)) }

// columns lists the upper P-positions with x <= n, and within those with y <= n too.
func (r *run) columns(g wythoff.Game) []pair { return must.Get(wythoff.Columns(r.ctx, g, r.n)) }
func (r *run) within(g wythoff.Game) []pair  { return must.Get(wythoff.PPositions(r.ctx, g, r.n)) }

// listed claims that these, as far as column n, are the upper P-positions of g.
func (r *run) listed(g wythoff.Game, claimed []pair) {
	claimed = slices.DeleteFunc(claimed, func(p pair) bool { return p.X > r.n })
	slices.SortFunc(claimed, comparePairs)
	found, i := r.columns(g), 0
	for i < min(len(claimed), len(found)) && claimed[i] == found[i] {
		i++
	}
	r.count(i)
	if i < len(claimed) && (i == len(found) || comparePairs(claimed[i], found[i]) < 0) {
		expect(r, g, vector(claimed[i]), heapgame.P, heapgame.N)
	} else if i < len(found) {
		expect(r, g, vector(found[i]), heapgame.N, heapgame.P)
	}
}

// beattyPairs lists (⌊nα⌋, ⌊nα⌋ + mn) from n = 0 as far as a column.
func beattyPairs(m, column int) (pairs []pair) {
	for n := 0; ; n++ {
		a := ((2-m)*n + isqrt(n*n*(m*m+4))) / 2
		if a > column {
			return pairs
		}
		pairs = append(pairs, pairOf(a, a+m*n))
	}
}

func beattyFormula(from, through int) func(*run) {
	return func(r *run) {
		for m := from; m <= through; m++ {
			r.listed(mWythoff(1, m), beattyPairs(m, r.n))
		}
	}
}

// byMex lists (aₙ, bₙ) as far as a column: aₙ is the least number not yet used.
func byMex(column int, b func(earlier []pair, a int) int) (pairs []pair) {
	used := make([]bool, column+1)
	for a := range used {
		if !used[a] {
			p := pairOf(a, b(pairs, a))
			pairs = append(pairs, p)
			if p.Y <= column {
				used[p.Y] = true
			}
		}
	}
	return pairs
}

func blockingRecurrence(r *run) {
	for p, m := range upTo(4, 4) {
		r.listed(mWythoff(p, m), byMex(r.n, func(earlier []pair, a int) int { return a + m*(len(earlier)/p) }))
	}
}

func scaledPairs(r *run) {
	for p, ratio := range upTo(8, 4) {
		var claimed []pair
		for _, base := range r.columns(mWythoff(1, ratio)) {
			for j := 0; j < p && p*base.X <= r.n; j++ {
				claimed = append(claimed, pairOf(p*base.X+j, p*base.Y+j))
			}
		}
		r.listed(mWythoff(p, p*ratio), claimed)
	}
}

func closedForms(r *run) {
	games := []wythoff.Game{kBlocking(2), kBlocking(3)}
	for p, ratio := range upTo(2, 2) {
		games = append(games, mWythoff(p, p*ratio))
	}
	for _, g := range games {
		for p := range cube(2, r.n) {
			claimed := must.Get(wythoff.ClosedForm(g, big.NewInt(int64(p[0])), big.NewInt(int64(p[1]))))
			outcome, winning, err := wythoff.At(r.ctx, g, p[0], p[1])
			succeed(err)
			expect(r, g, p, fmt.Sprint(claimed.Outcome, claimed.Winning), fmt.Sprint(outcome, winning))
		}
	}
}

// permutation claims that A(k) − ⌈kr⌉ lies within what bounds gives for p.
func permutation(bounds func(p int) (low, high int)) func(*run) {
	return func(r *run) {
		for p := 1; p <= 12; p++ {
			g := mWythoff(p, 1)
			pairs := r.columns(g)
			low, high := bounds(p)
			for k := 1; k+p-1 < len(pairs); k++ {
				// kr is irrational, so its ceiling is its floor and 1.
				a, ceiling := pairs[k+p-1].X+1, (k*(2*p-1)+isqrt(k*k*(4*p*p+1)))/(2*p)+1
				r.count(1)
				if a-ceiling < low || a-ceiling > high {
					r.refute(g, say("p = %d, k = %d", p, k), say("A(k) − ⌈kr⌉ from %d to %d", low, high),
						say("A(k) = %d and ⌈kr⌉ = %d", a, ceiling))
				}
			}
		}
	}
}

// spread notes the least and the greatest of a quantity over the upper P-positions.
func (r *run) spread(g wythoff.Game, name string, of func(n int, p pair) float64) {
	low, high := math.Inf(1), math.Inf(-1)
	pairs := r.columns(g)
	for n, p := range pairs {
		low, high = min(low, of(n, p)), max(high, of(n, p))
	}
	r.observe(len(pairs), "%v: %s lies from %.2f to %.2f", g, name, low, high)
}

// fromSlope notes the spread of y − L·scale(x), where L is the slope of p-blocking m-Wythoff.
func fromSlope(name string, scale func(x int) int) func(*run) {
	return func(r *run) {
		for _, c := range [][2]int{{2, 1}, {3, 2}} {
			p, m := c[0], c[1]
			slope := (float64(m) + math.Sqrt(float64(m*m+4*p*p))) / float64(2*p)
			r.spread(mWythoff(p, m), name, func(_ int, q pair) float64 { return float64(q.Y) - slope*float64(scale(q.X)) })
		}
	}
}

func imitationStarts(r *run) {
	for p, m := range upTo(4, 4) {
		g, blocking := must.Get(wythoff.NewImitation(p, m)), r.within(mWythoff(p, m))
		isP := func(v heapgame.Vector) bool { return holds(blocking, v[0], v[1]) }
		r.outcomes(g, impartial.Normal(g, budget), imitationStates(r.n, 0), isP)
	}
}

// imitationStates yields the positions with no runs in which up to z was just taken.
func imitationStates(n, z int) iter.Seq[heapgame.Vector] {
	return func(yield func(heapgame.Vector) bool) {
		for v := range box(n, n, z, 0, 0) {
			if v[0]+v[2] <= v[1] && !yield(v) {
				return
			}
		}
	}
}

func holds(pairs []pair, x, y int) bool {
	_, found := slices.BinarySearchFunc(pairs, pairOf(x, y), comparePairs)
	return found
}

// imitationMidgame claims that (x,y,z) is P iff (x,y) or (x, y − weight·z) is a Wythoff pair.
func imitationMidgame(weight int) func(*run) {
	return func(r *run) {
		g, pairs := must.Get(wythoff.NewImitation(1, 1)), beattyPairs(1, r.n)
		r.outcomes(g, impartial.Normal(g, budget), imitationStates(r.n, r.n), func(v heapgame.Vector) bool {
			return holds(pairs, v[0], v[1]) || holds(pairs, v[0], v[1]-weight*v[2])
		})
	}
}

func twoBlocking(r *run) {
	claimed := []pair{{}}
	for n := range r.n + 1 {
		claimed = append(claimed, pairOf(n, 2*n+1))
	}
	for _, p := range beattyPairs(1, r.n) {
		claimed = append(claimed, pairOf(2*p.X+2, 2*p.Y+2))
	}
	r.listed(kBlocking(2), claimed)
}

func threeBlocking(r *run) {
	claimed := []pair{{}}
	for n := range r.n + 1 {
		claimed = append(claimed, pairOf(n, 2*n+1), pairOf(n, 2*n+2))
	}
	r.listed(kBlocking(3), claimed)
}

func blockingSlopes(r *run) {
	for k := 4; k <= 6; k++ {
		r.beams(kBlocking(k))
	}
}

func diagonalBlocks(r *run) {
	for k := 1; k <= 6; k++ {
		r.listed(must.Get(wythoff.NewBlocking(k, wythoff.DiagonalMoves)), r.columns(mWythoff(k, 1)))
	}
}

func complyDuality(r *run) {
	for k := 1; k <= 3; k++ {
		g := must.Get(wythoff.NewComply(k))
		played, blocking := announcing(g, k, true), r.within(kBlocking(k))
		for p := range cube(2, r.n) {
			expect(r, g, p, heapgame.Outcome(!holds(blocking, slices.Min(p), slices.Max(p))), played(p))
		}
	}
}

func complyShare(r *run) {
	for k := 1; k <= 3; k++ {
		g, cells := must.Get(wythoff.NewComply(k)), (r.n+1)*(r.n+2)/2
		r.observe(cells, "%v: %d of the %d upper positions are P", g, len(r.within(g)), cells)
	}
}

// complyAnyGame is about a limit, yet finite: from heap 2 on, an outcome of "21"
// follows from the two before it, so once two in a row recur, the share is known for ever.
func complyAnyGame(r *run) {
	played := announcing(must.Get(subtraction.New(1, 2)), 1, true)
	type sighting struct{ heap, before int } // with the P-positions below that heap
	seen, count := map[[2]heapgame.Outcome]sighting{}, 0
	for n := range r.n {
		window := [2]heapgame.Outcome{played(heapgame.Vector{n}), played(heapgame.Vector{n + 1})}
		first, recurs := seen[window]
		period, share := n-first.heap, count-first.before
		r.require(!recurs || share == period, `"21" with one option offered`,
			say("heaps from %d on, which have period %d", first.heap, period),
			"a share of P-positions that tends to 1", say("%d/%d", share, period))
		seen[window] = sighting{n, count}
		if window[0] == heapgame.P {
			count++
		}
	}
}
