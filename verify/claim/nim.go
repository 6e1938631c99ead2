package claim

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/impartial"
	"github.com/heapc/heapc/heapgame/nim"
	"github.com/heapc/heapc/heapgame/octal"
	"github.com/heapc/heapc/heapgame/subtraction"
	"github.com/heapc/heapc/internal/must"
)

// repeating claims that a subtraction game's Grundy values are these, over and over.
func repeating(moves []int, values ...int) func(*run) {
	return func(r *run) {
		s := impartial.NewGrundy(must.Get(subtraction.New(moves...)), budget)
		for p := range box(r.n) {
			expect(r, say("the subtraction game %v", moves), p, values[p[0]%len(values)], must.Get(s.Value(r.ctx, p)))
		}
	}
}

func kayles(r *run) {
	const period, from = 12, 71
	values := must.Get(must.Get(octal.Parse("0.77")).Grundy(r.ctx, r.n))
	for n := from + period; n <= r.n; n++ {
		expect(r, "Kayles", heapgame.Vector{n}, values[n-period], values[n])
	}
}

// nimBoxes lists boxes on 2 heaps, 3 and so on, with sides that make each about as costly as the others.
func (r *run) nimBoxes() [][]int {
	corner := func(heaps, side int) []int { return slices.Repeat([]int{side}, heaps) }
	return [][]int{corner(2, r.n), corner(3, 3*r.n/5), corner(4, 3*r.n/10), corner(5, r.n/6)}
}

func nimValues(r *run) {
	for _, corner := range r.nimBoxes() {
		s := impartial.NewGrundy(nim.Game(len(corner)), budget)
		for p := range box(corner...) {
			expect(r, "Nim", p, int(nim.Value(bigs(p)).Int64()), must.Get(s.Value(r.ctx, p)))
		}
	}
}

func byTheorem(t nim.Theorem) func(heapgame.Vector) bool {
	return func(p heapgame.Vector) bool { return bool(t.Outcome(bigs(p))) }
}

func nimStrategy(r *run) {
	s := impartial.Normal(nim.Game(3), budget)
	for p := range cube(3, r.n) {
		claimed := nim.Bouton().WinningOptions(bigs(p))
		slices.SortFunc(claimed, func(a, b []*big.Int) int { return slices.CompareFunc(a, b, (*big.Int).Cmp) })
		var found [][]*big.Int
		for _, option := range must.Get(s.WinningOptions(r.ctx, p)) {
			found = append(found, bigs(option))
		}
		expect(r, "Nim", p, fmt.Sprint(claimed), fmt.Sprint(found))
	}
}

func misereNim(r *run) {
	for _, corner := range r.nimBoxes() {
		s := impartial.Misere(nim.Game(len(corner)), budget)
		r.outcomes("misère Nim", s, box(corner...), byTheorem(nim.BoutonMisere()))
	}
}

// eachSum searches sums of two games on one heap, and hands over the values of the terms.
func (r *run) eachSum(visit func(name string, sum *impartial.Grundy, p heapgame.Vector, gx, gy int)) {
	for _, c := range []struct {
		name string
		x, y heapgame.Game
	}{
		{"the sum of two Nim heaps", nim.Game(1), nim.Game(1)},
		{"the sum of {1,2} and {1,3,4}", must.Get(subtraction.New(1, 2)), must.Get(subtraction.New(1, 3, 4))},
	} {
		x, y := impartial.NewGrundy(c.x, budget), impartial.NewGrundy(c.y, budget)
		sum := impartial.NewGrundy(must.Get(impartial.Sum(c.x, c.y)), budget)
		for p := range cube(2, r.n) {
			visit(c.name, sum, p, must.Get(x.Value(r.ctx, p[:1])), must.Get(y.Value(r.ctx, p[1:])))
		}
	}
}

func spragueGrundy(r *run) {
	r.eachSum(func(name string, sum *impartial.Grundy, p heapgame.Vector, gx, gy int) {
		expect(r, name, p, gx^gy, must.Get(sum.Value(r.ctx, p)))
	})
}

func sumsByAddition(r *run) {
	r.eachSum(func(name string, sum *impartial.Grundy, p heapgame.Vector, gx, gy int) {
		expect(r, name, p, heapgame.Outcome(gx+gy == 0), must.Get(sum.Value(r.ctx, p)) == 0)
	})
}

// blockedNim claims the game's theorem, or else the given rule on sorted heaps.
func blockedNim(heaps int, byPosition bool, rule func(x, y int) bool) func(*run) {
	return func(r *run) {
		g := nim.Blocking{Game: nim.Game(heaps), Blocked: 1, ByPosition: byPosition}
		theorem, _ := g.Theorem()
		isP := byTheorem(theorem)
		if rule != nil {
			isP = func(p heapgame.Vector) bool { return rule(slices.Min(p), slices.Max(p)) }
		}
		r.outcomes("Nim with one block", impartial.Blocking(g, 1, budget), cube(heaps, r.n), isP)
	}
}

func evenPairsOnly(x, y int) bool { return x%2 == 0 && y-x <= 1 }

func oddOrEven(r *run) {
	for _, corner := range r.nimBoxes()[:3] {
		heaps := len(corner)
		s := impartial.Normal(nim.OddOrEven(heaps), budget)
		r.outcomes("odd-or-even Nim", s, box(append(corner, int(nim.Odd))...), func(p heapgame.Vector) bool {
			return byTheorem(nim.SmithStanica(nim.Parity(p[heaps])))(p[:heaps])
		})
	}
}

// announcing solves a game in which the player who has just moved announces some
// options, by trying every announcement. Blocked options are barred to the mover;
// offered ones are all that the mover has.
func announcing(g impartial.Game, size int, offered bool) func(heapgame.Vector) heapgame.Outcome {
	known := map[string]heapgame.Outcome{}
	var solve func(p heapgame.Vector) heapgame.Outcome
	solve = func(p heapgame.Vector) heapgame.Outcome {
		key := p.String()
		if outcome, ok := known[key]; ok {
			return outcome
		}
		var indices []int
		var outcomes []heapgame.Outcome
		for i, option := range collect(g.Options(p)) {
			indices, outcomes = append(indices, i), append(outcomes, solve(option))
		}
		k := size
		if !offered {
			k = min(size, len(indices)) // to block fewer never helps
		}
		known[key] = heapgame.N
		for announced := range subsets(indices, k) {
			wins := func(i int) bool { return outcomes[i] == heapgame.P && slices.Contains(announced, i) == offered }
			if !slices.ContainsFunc(indices, wins) {
				known[key] = heapgame.P
				break
			}
		}
		return known[key]
	}
	return solve
}

func countingRule(r *run) {
	for b := range 4 {
		played, counted := announcing(nim.Game(2), b, false), impartial.Blocking(nim.Game(2), b, budget)
		for p := range cube(2, r.n) {
			expect(r, say("Nim with %d blocked", b), p, must.Get(counted.Outcome(r.ctx, p)), played(p))
		}
	}
}
