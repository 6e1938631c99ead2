package solver

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/kernel"
	"github.com/heapc/heapc/internal/refuse"
)

func mustParse(t testing.TB, moves string) heapgame.Game {
	t.Helper()
	g, err := heapgame.Parse(moves)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func listed(t *testing.T, g heapgame.Game, bound int) (all []heapgame.Vector) {
	t.Helper()
	if err := PPositions(t.Context(), g, bound, func(p heapgame.Vector) bool {
		all = append(all, slices.Clone(p))
		return true
	}); err != nil {
		t.Fatal(err)
	}
	return all
}

func byDefinition(t *testing.T, g heapgame.Game, bound int) (all []heapgame.Vector) {
	t.Helper()
	naive := heapgame.NewNaive(g, 1<<22)
	var extend func(p heapgame.Vector)
	extend = func(p heapgame.Vector) {
		if len(p) < g.Heaps() {
			for heap := range bound + 1 {
				extend(append(slices.Clip(p), heap))
			}
		} else if outcome, err := naive.Outcome(p); err != nil {
			t.Fatal(err)
		} else if outcome == heapgame.P {
			all = append(all, p)
		}
	}
	extend(nil)
	return all
}

func randomSet(random *rand.Rand, heaps, growth int) string {
	var moves []string
	for n := 1 + random.IntN(5); len(moves) < n; {
		move := make(heapgame.Vector, heaps)
		for i := range move {
			move[i] = growth - random.IntN(4+growth)
		}
		if heapgame.CheckMove(move) == nil {
			moves = append(moves, move.String())
		}
	}
	return "{" + strings.Join(moves, ",") + "}"
}

func TestPPositionsAgreeWithTheDefinition(t *testing.T) {
	random, kernels := rand.New(rand.NewPCG(6, 1)), kernel.Supported()
	for heaps, bounds := range [][]int{1: {0, 63, 64, 700}, 2: {0, 1, 2, 9, 62, 63, 64, 65, 129}, 3: {0, 1, 5, 11}, 4: {1, 4}, 6: {1, 2}} {
		for _, bound := range bounds {
			for i := range 6 {
				t.Setenv(kernel.Env, kernels[i%len(kernels)].String())
				moves := randomSet(random, heaps, i%3)
				if heaps == 2 && i >= 3 {
					moves = fmt.Sprintf("M0=%s M1=%s M2=%s", moves, randomSet(random, 2, i%3), randomSet(random, 2, 0))
				}
				g := mustParse(t, moves)
				if got, want := listed(t, g, bound), byDefinition(t, g, bound); !slices.EqualFunc(got, want, slices.Equal) {
					t.Fatalf("%s up to %d:\n got %v\nwant %v", moves, bound, got, want)
				}
			}
		}
	}
}

// With three heaps past a word, each plane has several strips.
func TestPlanesOfSeveralStrips(t *testing.T) {
	var want []heapgame.Vector
	for i := range 67 * 67 * 67 {
		// A sum of three subtraction games, with Grundy values of periods 2, 3 and 4.
		if p := (heapgame.Vector{i / 67 / 67, i / 67 % 67, i % 67}); p[0]%2^p[1]%3^p[2]%4 == 0 {
			want = append(want, p)
		}
	}
	g := mustParse(t, "{(-1,0,0), (0,-1,0), (0,-2,0), (0,0,-1), (0,0,-2), (0,0,-3)}")
	if got := listed(t, g, 66); !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("got %d positions, want %d", len(got), len(want))
	}
}

// The games are those of Figures 5 and 6 of Larsson's thesis.
func TestGamesInWhichAHeapGrows(t *testing.T) {
	const m = "(0,-2), (-2,0), (2,-3), (-3,2), (-5,4), (-5,-2), (-4,-3)"
	for _, c := range []struct {
		moves         string
		to100, to1000 int
		first         string
	}{
		{"(2,-3), (-3,2), (-1,-1)", 1453, 134535, "[(0,0) (0,1) (1,0) (0,2) (2,0) (0,4) (2,2) (4,0) (1,4) (4,1)]"},
		{"(2,-3), (-3,2), (-1,0)", 2583, 250983, "[(0,0) (0,1) (0,2) (2,0) (2,1) (1,3) (2,2) (4,0) (1,4) (0,6)]"},
		{m, 1248, 114251, "[(0,0) (0,1) (1,0) (1,1) (0,4) (2,2) (4,0) (1,4) (4,1) (1,5)]"},
		{m + ", (-1,-4)", 1305, 131442, "[(0,0) (0,1) (1,0) (1,1) (0,4) (2,2) (4,0) (4,1) (3,3) (5,1)]"},
		{m + ", (-4,-2)", 1248, 114251, "[(0,0) (0,1) (1,0) (1,1) (0,4) (2,2) (4,0) (1,4) (4,1) (1,5)]"},
	} {
		all := slices.DeleteFunc(listed(t, mustParse(t, "{"+c.moves+"}"), 1000), func(p heapgame.Vector) bool { return p[0]+p[1] > 1000 })
		to1000 := len(all)
		all = slices.DeleteFunc(all, func(p heapgame.Vector) bool { return p[0]+p[1] > 100 })
		slices.SortStableFunc(all, func(a, b heapgame.Vector) int { return a[0] + a[1] - b[0] - b[1] })
		if first := fmt.Sprint(all[:10]); len(all) != c.to100 || to1000 != c.to1000 || first != c.first {
			t.Errorf("%s: %d and %d P-positions, from %s", c.moves, len(all), to1000, first)
		}
	}
}

func TestCountAgreesWithOutcome(t *testing.T) {
	for _, moves := range []string{"{(0,-1)}", "{(-1,-1), (-2,0)}", "{(2,-3), (-3,2), (-1,-1)}"} {
		for _, bound := range []int{5, 63, 64, 200} {
			check := func(row Row) bool {
				want := 0
				for x := range bound + 1 {
					if row.Outcome(x) == heapgame.P {
						want++
					}
				}
				if row.Count() != want {
					t.Errorf("%s up to %d: Count is %d, want %d", moves, bound, row.Count(), want)
				}
				return true
			}
			g := mustParse(t, moves)
			if err := errors.Join(
				Box(t.Context(), g, bound, func(_ heapgame.Vector, row Row) bool { return check(row) }),
				Rows(t.Context(), g, heapgame.Vector{bound, 9}, func(_ int, row Row) bool { return check(row) }),
			); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func TestBoxStops(t *testing.T) {
	g, visits := mustParse(t, "{(-1,-1)}"), 0
	once := func(heapgame.Vector) bool { visits++; return false }
	if err := PPositions(t.Context(), g, 100, once); err != nil || visits != 1 {
		t.Errorf("%d visits, error %v", visits, err)
	}
	for moves, bound := range map[string]int{"{(-1,0)}": -1, "{(0,-1)}": 100_000, "{(-1,-1)}": maxHeap, "{(-1,0,0)}": 3000, "{(-1)}": 1 << 40} {
		if err := PPositions(t.Context(), mustParse(t, moves), bound, once); !refuse.Is(err) {
			t.Errorf("%s up to %d: got %v, want a refusal", moves, bound, err)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := PPositions(ctx, g, 100, once); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want a cancellation", err)
	}
}

func ExamplePPositions() {
	g, _ := heapgame.Parse("{(2,-3), (-3,2), (-1,-1)}")
	_ = PPositions(context.Background(), g, 2, func(p heapgame.Vector) bool {
		fmt.Print(p)
		return true
	})
	// Output: (0,0)(0,1)(0,2)(1,0)(2,0)(2,2)
}

func BenchmarkBox(b *testing.B) {
	g := mustParse(b, "{(-1,0), (0,-2), (-3,-1), (-2,-5), (-4,-4)}")
	for b.Loop() {
		if err := Box(b.Context(), g, 20_000, func(_ heapgame.Vector, row Row) bool { return row.Count() > 0 }); err != nil {
			b.Fatal(err)
		}
	}
}
