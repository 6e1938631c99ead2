package claim

import (
	"fmt"
	"slices"

	"github.com/heapc/heapc/heapgame/wythoff"
	"github.com/heapc/heapc/internal/must"
)

// functions are f = f₀ + ⌊(f₁u + f₂v + f₃x)/8⌋ and g = max(1, g₀ + ⌊u/g₁⌋ − ⌊x/g₂⌋). With
// f₀ >= 1 they are positive, f rises with x, and g falls with x and rises along a diagonal.
type functions struct {
	f [4]int
	g [3]int
}

// never is a divisor that makes its term 0.
const never = 1_000_000

func constants(f, g int) functions { return functions{[4]int{f}, [3]int{g, never, never}} }

func (c functions) width(to pair, x int) int { return c.f[0] + (c.f[1]*to.X+c.f[2]*to.Y+c.f[3]*x)/8 }
func (c functions) allowance(to pair, x int) int {
	return max(1, c.g[0]+to.X/c.g[1]-x/c.g[2])
}

func (c functions) game() wythoff.Game {
	f, g := fmt.Sprint(c.f[0]), fmt.Sprint(c.g[0])
	if [3]int(c.f[1:]) != [3]int{} {
		f += fmt.Sprintf(" + (%du + %dv + %dx)//8", c.f[1], c.f[2], c.f[3])
	}
	if c.g[1] != never {
		g += fmt.Sprintf(" + u//%d", c.g[1])
	}
	if c.g[2] != never {
		g = fmt.Sprintf("max(1, %s - x//%d)", g, c.g[2])
	}
	return must.Get(wythoff.NewFG(f, g))
}

// recurrence leaves the last diagonal once it is full, which as printed is tested
// for equality and in the previous column.
func (c functions) recurrence(column int, asPrinted bool) []pair {
	return byMex(column, func(earlier []pair, a int) int {
		if a == 0 {
			return 0
		}
		last := earlier[len(earlier)-1]
		first := slices.IndexFunc(earlier, func(p pair) bool { return p.Y-p.X == last.Y-last.X })
		count := len(earlier) - first
		full := count >= c.allowance(earlier[first], a)
		if asPrinted {
			full = count == c.allowance(earlier[first], last.X)
		}
		if full {
			return a + last.Y - last.X + c.width(last, a)
		}
		return a + last.Y - last.X
	})
}

// crowded finds pairs i < n whose diagonals are less than f(aᵢ, bᵢ, aₙ) apart.
// Two on one diagonal count only as printed.
func (c functions) crowded(pairs []pair, asPrinted bool) (i, n int, found bool) {
	for n, p := range pairs {
		for i, q := range pairs[:n] {
			if apart := p.Y - p.X - (q.Y - q.X); apart < c.width(q, p.X) && (apart != 0 || asPrinted) {
				return i, n, true
			}
		}
	}
	return 0, 0, false
}

func fgConstant(r *run) {
	for p, m := range upTo(4, 4) {
		r.listed(constants(m, p).game(), r.columns(mWythoff(p, m)))
	}
}

func fgRecurrence(r *run) {
	random := seeded()
	for range 300 {
		c := functions{
			[4]int{1 + random.IntN(3), random.IntN(9), random.IntN(2), random.IntN(2) * random.IntN(4)},
			[3]int{1 + random.IntN(4), 3 + random.IntN(60), 3 + random.IntN(60)},
		}
		claimed := c.recurrence(r.n, false)
		if _, _, crowded := c.crowded(claimed, false); !crowded {
			r.listed(c.game(), claimed)
		}
	}
}

func fgPrintedCondition(r *run) {
	for m, p := range upTo(4, 4) {
		c := constants(m, p)
		pairs := r.columns(c.game())
		i, n, crowded := c.crowded(pairs, true)
		r.require(!crowded, c.game(), vector(pairs[n]), say("a diagonal at least %d above that of %v", m, pairs[i]),
			say("one %d above", pairs[n].Y-pairs[n].X-pairs[i].Y+pairs[i].X))
	}
}

func fgPrintedTest(r *run) {
	for drop := 1; drop <= r.n; drop++ {
		c := functions{[4]int{1}, [3]int{2, never, drop + 2}}
		r.listed(c.game(), c.recurrence(r.n, true))
	}
}
