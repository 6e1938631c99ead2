package impartial_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/impartial"
	"github.com/heapc/heapc/internal/refuse"
)

// graph is a game on vertices whose edges all go down. An edge may repeat.
func graph(r *rand.Rand, size int) impartial.Func {
	edges := make([][]heapgame.Vector, size)
	for v := 1; v < size; v++ {
		for range r.IntN(12) {
			edges[v] = append(edges[v], heapgame.Vector{r.IntN(v)})
		}
	}
	return func(p heapgame.Vector) []heapgame.Vector { return edges[p[0]] }
}

func TestConventionsAgainstTheirDefinitions(t *testing.T) {
	const size = 60
	r := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		g, k := graph(r, size), r.IntN(4)
		for name, c := range map[string]struct {
			solver *impartial.Solver
			isP    func(p, n int) bool
		}{
			"normal":   {impartial.Normal(g, size), func(p, _ int) bool { return p == 0 }},
			"misère":   {impartial.Misere(g, size), func(p, n int) bool { return p == 0 && n > 0 }},
			"blocking": {impartial.Blocking(g, k, size), func(p, _ int) bool { return p <= k }},
			"comply":   {impartial.Comply(g, k, size), func(_, n int) bool { return n >= k }},
		} {
			want, winning := make([]heapgame.Outcome, size), make([][]heapgame.Vector, size)
			for v := range size {
				options := g(heapgame.Vector{v})
				good := slices.DeleteFunc(slices.Clone(options), func(o heapgame.Vector) bool { return want[o[0]] == heapgame.N })
				if want[v] = heapgame.Outcome(c.isP(len(good), len(options)-len(good))); want[v] == heapgame.N {
					slices.SortFunc(good, slices.Compare)
					winning[v] = slices.CompactFunc(good, slices.Equal)
				}
			}
			for _, v := range r.Perm(size) {
				got, err := c.solver.Outcome(t.Context(), heapgame.Vector{v})
				moves, err2 := c.solver.WinningOptions(t.Context(), heapgame.Vector{v})
				if err != nil || err2 != nil || got != want[v] || fmt.Sprint(moves) != fmt.Sprint(winning[v]) {
					t.Fatalf("%s, k = %d, at %d: %v %v (%v, %v), want %v %v", name, k, v, got, moves, err, err2, want[v], winning[v])
				}
			}
		}
	}
}

type oneHeap struct{ impartial.Func }

func (oneHeap) Heaps() int { return 1 }

func TestSumsAgainstSearch(t *testing.T) {
	const size = 25
	r := rand.New(rand.NewPCG(3, 4))
	for range 20 {
		a, b := oneHeap{graph(r, size)}, oneHeap{graph(r, size)}
		sum, err := impartial.Sum(a, b)
		if err != nil {
			t.Fatal(err)
		}
		whole, naive := impartial.NewGrundy(sum, size*size), heapgame.NewNaive(sum, size*size)
		left, right := impartial.NewGrundy(a, size), impartial.NewGrundy(b, size)
		for _, cell := range r.Perm(size * size) {
			p := heapgame.Vector{cell / size, cell % size}
			value, moves, err := impartial.SolveSum(t.Context(), impartial.Term{Game: left, At: p[:1]}, impartial.Term{Game: right, At: p[1:]})
			want, _ := whole.Value(t.Context(), p)
			options, _ := whole.OptionsWorth(t.Context(), p, 0)
			outcome, _ := naive.Outcome(p)
			if err != nil || value != want || len(moves) != len(options) || (value == 0) != bool(outcome) {
				t.Fatalf("%v: value %d, moves %v, %v; want %d, %v, %v", p, value, moves, err, want, options, outcome)
			}
		}
	}
}

var takeOne = impartial.Func(func(p heapgame.Vector) []heapgame.Vector {
	if p[0] == 0 {
		return nil
	}
	return []heapgame.Vector{{p[0] - 1}}
})

func TestLongPlay(t *testing.T) {
	const n = 500_001
	if got, err := impartial.NewGrundy(takeOne, n+1).Value(t.Context(), heapgame.Vector{n}); got != 1 || err != nil {
		t.Errorf("got %d, %v", got, err)
	}
}

func TestGivingUp(t *testing.T) {
	s := impartial.Normal(takeOne, 100)
	if _, err := s.Outcome(t.Context(), heapgame.Vector{100}); !errors.Is(err, heapgame.ErrBudget) {
		t.Errorf("101 positions in a budget of 100: %v", err)
	}
	if got, err := s.Outcome(t.Context(), heapgame.Vector{98}); got != heapgame.P || err != nil {
		t.Errorf("after giving up: %v, %v", got, err)
	}
	loop := impartial.Func(func(p heapgame.Vector) []heapgame.Vector { return []heapgame.Vector{{(p[0] + 1) % 3}} })
	if _, err := impartial.Normal(loop, 100).Outcome(t.Context(), heapgame.Vector{0}); !refuse.Is(err) {
		t.Errorf("a cycle: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := impartial.Normal(takeOne, 1e6).Outcome(ctx, heapgame.Vector{1e5}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
}

// In Grundy's game a move splits a heap into two of different sizes.
func Example() {
	game := impartial.Func(func(p heapgame.Vector) (options []heapgame.Vector) {
		for i, heap := range p {
			for part := 1; 2*part < heap; part++ {
				option := slices.Concat(p[:i], p[i+1:], heapgame.Vector{part, heap - part})
				slices.Sort(option)
				options = append(options, option)
			}
		}
		return options
	})
	ctx, start := context.Background(), heapgame.Vector{13}
	fmt.Println(impartial.NewGrundy(game, 1000).Value(ctx, start))
	fmt.Println(impartial.Normal(game, 1000).WinningOptions(ctx, start))
	// Output:
	// 3 <nil>
	// [(5,8)] <nil>
}
