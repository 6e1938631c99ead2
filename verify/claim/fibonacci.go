package claim

import (
	"math/big"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/fibonacci"
	"github.com/heapc/heapc/heapgame/impartial"
	"github.com/heapc/heapc/internal/must"
)

func leastWinningMove(r *run) {
	random := seeded()
	for range 30 {
		f, most := make([]int, r.n+1), 1+random.IntN(r.n)
		for j := range f {
			f[j] = 1 + random.IntN(most)
		}
		g := must.Get(fibonacci.New(func(j int) int { return f[j] }, r.n))
		t := must.Get(g.LeastWinning(r.ctx))
		r.outcomes(say("the game with F(1), F(2), ... = %v", f[1:]), impartial.Normal(g, budget), cube(2, r.n),
			func(p heapgame.Vector) bool { return p[1] < t[p[0]] })
	}
}

// eachHeap holds a base against the search: its terms are the P starting heaps, and
// the least winning move is the last term of a heap written greedily in it.
func (r *run) eachHeap(f fibonacci.Function, base []int) {
	s, name := impartial.Normal(must.Get(f.Game(r.ctx, r.n)), budget), say("the game with F(j) = %v", f)
	for n := 1; n <= r.n; n++ {
		start := fibonacci.Start(n)
		expect(r, name, start, heapgame.Outcome(slices.Contains(base, n)), must.Get(s.Outcome(r.ctx, start)))
		rest, last := n, 0
		for _, term := range slices.Backward(base) {
			for term <= rest {
				rest, last = rest-term, term
			}
		}
		winning := must.Get(s.WinningOptions(r.ctx, heapgame.Vector{n, n}))
		expect(r, name, say("the least winning move from %d", n), last, n-winning[len(winning)-1][0])
	}
}

func schwenk(r *run) {
	for _, source := range []string{"j", "2j", "3j", "3j/2", "j+2", "j^2"} {
		f := must.Get(fibonacci.Parse(source))
		var base []int
		for _, h := range must.Get(f.Schwenk(r.ctx, big.NewInt(int64(r.n)))) {
			base = append(base, int(h.Int64()))
		}
		r.eachHeap(f, base)
	}
}

func fibonacciNumbers(upto int) (numbers []int) {
	for a, b := 1, 2; a <= upto; a, b = b, a+b {
		numbers = append(numbers, a)
	}
	return numbers
}

func fibonacciNim(r *run) { r.eachHeap(must.Get(fibonacci.Parse("2j")), fibonacciNumbers(r.n)) }

func fibonacciMidgame(r *run) {
	g := must.Get(must.Get(fibonacci.Parse("2j")).Game(r.ctx, r.n))
	s, numbers := impartial.Normal(g, budget), fibonacciNumbers(r.n)
	for p := range cube(2, r.n-1) {
		heap, move := p[0]+1, p[1]+1
		claimed := heapgame.Outcome(slices.Contains(numbers, heap) && !slices.Contains(numbers, move))
		found := must.Get(s.Outcome(r.ctx, heapgame.Vector{heap, 2 * move}))
		expect(r, "Fibonacci Nim", say("heap %d after a move of %d", heap, move), claimed, found)
	}
}
