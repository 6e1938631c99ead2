package reduce_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/heapc/heapc/heapgame/repetition"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/reduce"
)

func builtGraph(g *repetition.Game, err error) *repetition.Game {
	if err != nil {
		panic(err)
	}
	return g
}

func winnerWord(t *testing.T, g *repetition.Game, length int) (word string) {
	t.Helper()
	for k := 1; k <= length; k++ {
		r, err := g.Solve(t.Context(), k, 0)
		if err != nil {
			t.Fatal(err)
		}
		word += fmt.Sprintf("%d", r.Winner)
	}
	return word
}

func TestTrapHoldsOnlyWithItsPairing(t *testing.T) {
	trap := builtGraph(reduce.Trap())
	if word := winnerWord(t, trap, 40); word != strings.Repeat("1", 40) || trap.Unbanned() != repetition.Nobody || len(trap.Positions()) != 8 {
		t.Errorf("the winners are %s for\n%v", word, trap)
	}
	crossed := builtGraph(repetition.Read("crossed", strings.NewReader(trap.String()+"II: e0 -> b1, e1 -> b0")))
	if word := winnerWord(t, crossed, 12); word != strings.Repeat("2", 12) {
		t.Errorf("without the pairing the winners are %s", word)
	}
}

func TestThresholdIsWonUpToN(t *testing.T) {
	for n := 1; n <= 5; n++ {
		g := builtGraph(reduce.Threshold(n))
		word := winnerWord(t, g, 10)
		if word != strings.Repeat("1", n)+strings.Repeat("2", 10-n) || g.Unbanned() != repetition.Nobody || len(g.Positions()) != 7*n+3 {
			t.Errorf("F(%d) has %d positions and the winners %s", n, len(g.Positions()), word)
		}
	}
}

func TestReachableBanStates(t *testing.T) {
	for n, counts := range [][]int{{14, 38, 74, 122, 182, 254}, {16, 76, 216, 478, 912, 1576}, {29, 593, 5463, 29205}, {42, 1554, 47280}, {55, 2959}, {68, 4808}} {
		g := builtGraph(reduce.Trap())
		if n > 0 {
			g = builtGraph(reduce.Threshold(n))
		}
		for i, want := range counts {
			if r, err := g.Naive(t.Context(), i+1, 0); err != nil || r.States != want || (r.Winner == repetition.I) != (n == 0 || i < n) {
				t.Errorf("n = %d: got %v, %v; want %d states", n, r, err, want)
			}
		}
	}
}

func TestBanGameSpellsEveryWord(t *testing.T) {
	sizes := map[string]int{"112222": 17, "121111": 27, "212222": 28, "122111": 34, "211211": 66, "111111": 2, "222222": 3}
	for bits := range 64 {
		word := strings.NewReplacer("0", "1", "1", "2").Replace(fmt.Sprintf("%06b", bits))
		m, err := repetition.ParseSet("word " + word)
		if err != nil {
			t.Fatal(err)
		}
		g := builtGraph(reduce.BanGame(m))
		if got := winnerWord(t, g, 7); got != word+word[5:] {
			t.Errorf("G(%v) has the winners %s, not %s", m, got, word)
		}
		if want, ok := sizes[word]; ok && len(g.Positions()) != want {
			t.Errorf("G(%v) has %d positions, not %d", m, len(g.Positions()), want)
		}
	}
}

func TestBanGamesPastTheLimit(t *testing.T) {
	for _, n := range []int{0, 9362} {
		if _, err := reduce.Threshold(n); !refuse.Is(err) {
			t.Errorf("F(%d): got %v, want a refusal", n, err)
		}
	}
	m, _ := repetition.ParseSet("1000000")
	if _, err := reduce.BanGame(m); !refuse.Is(err) {
		t.Errorf("got %v, want a refusal", err)
	}
}

func ExampleBanGame() {
	m, _ := repetition.ParseSet("not 2")
	g, _ := reduce.BanGame(m)
	for k := 1; k <= 4; k++ {
		r, _ := g.Solve(context.Background(), k, repetition.DefaultStates)
		fmt.Println(k, r.Winner)
	}
	// Output:
	// 1 I
	// 2 II
	// 3 I
	// 4 I
}
