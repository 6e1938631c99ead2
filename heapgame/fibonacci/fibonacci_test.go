package fibonacci_test

import (
	"context"
	"fmt"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/fibonacci"
	"github.com/heapc/heapc/heapgame/impartial"
	"github.com/heapc/heapc/internal/refuse"
)

func TestLeastWinningAgainstTheDefinition(t *testing.T) {
	const upto = 40
	r := rand.New(rand.NewPCG(1, 2))
	for range 50 {
		g, _ := fibonacci.New(func(j int) int { return 1 + r.IntN(3*j) }, upto)
		least, _ := g.LeastWinning(t.Context())
		slow := heapgame.NewNaive(g, 1e5)
		for cell := range (upto + 1) * (upto + 1) {
			n, q := cell/(upto+1), cell%(upto+1)
			if want, err := slow.Outcome(heapgame.Vector{n, q}); err != nil || bool(want) != (q < least[n]) {
				t.Fatalf("(%d,%d) is %v, %v, but t = %d", n, q, want, err, least[n])
			}
		}
	}
}

func TestSchwenkAgainstTheDefinition(t *testing.T) {
	const upto = 70
	for _, source := range []string{"j", "2j", "3j", "2j-1", "3j/2", "j+3", "j^2"} {
		f, _ := fibonacci.Parse(source)
		g, _ := f.Game(t.Context(), upto)
		slow := impartial.Normal(g, 1e5)
		var starts []int
		for n := range upto + 1 {
			if outcome, _ := slow.Outcome(t.Context(), fibonacci.Start(n)); outcome == heapgame.P && n > 0 {
				starts = append(starts, n)
			}
			for q := 0; q <= n+1; q += 1 + q/8 {
				want, _ := slow.WinningOptions(t.Context(), heapgame.Vector{n, q})
				got, err := f.WinningOptions(t.Context(), big.NewInt(int64(n)), big.NewInt(int64(q)))
				same := err == nil && len(got) == len(want)
				for i := 0; same && i < len(got); i++ {
					same = fmt.Sprint(got[i]) == fmt.Sprint([]int(want[len(want)-1-i]))
				}
				if !same {
					t.Fatalf("%s at (%d,%d): %v, %v; want %v", source, n, q, got, err, want)
				}
			}
		}
		if got, err := f.Schwenk(t.Context(), big.NewInt(upto)); err != nil || fmt.Sprint(got) != fmt.Sprint(starts) {
			t.Errorf("%s: %v, %v; want %v", source, got, err, starts)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, source := range []string{"j-1", "5-j", "6/(3-j)", "2n"} {
		f, err := fibonacci.Parse(source)
		if err == nil {
			_, err = f.Game(t.Context(), 10)
		}
		if !refuse.Is(err) {
			t.Errorf("%s: %v", source, err)
		}
	}
	// This is 2j as far as any table reaches.
	f, _ := fibonacci.Parse("j < 10^30 ? 2j : 1")
	if _, err := f.Schwenk(t.Context(), big.NewInt(100)); !refuse.Is(err) {
		t.Errorf("a function that decreases: %v", err)
	}
}

func Example() {
	f, _ := fibonacci.Parse("2j")
	fmt.Println(f.Schwenk(context.Background(), big.NewInt(100)))
	fmt.Println(f.WinningOptions(context.Background(), big.NewInt(54), big.NewInt(53)))
	// Output:
	// [1 2 3 5 8 13 21 34 55 89] <nil>
	// [[52 4]] <nil>
}
