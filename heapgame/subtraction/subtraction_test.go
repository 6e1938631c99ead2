package subtraction_test

import (
	"context"
	"fmt"
	"math/big"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/impartial"
	"github.com/heapc/heapc/heapgame/subtraction"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/shared"
)

func TestValuesAndPeriodsAgainstTheDefinition(t *testing.T) {
	const upto = 1500
	r := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		g, _ := subtraction.New(1+r.IntN(14), 1+r.IntN(14), 1+r.IntN(14), 1+r.IntN(14))
		values, _ := g.Grundy(t.Context(), upto)
		s, err := impartial.SolveHeaps(t.Context(), g, upto)
		if err != nil || !s.Proved {
			t.Fatalf("%v: not proved: %v", g.Moves(), err)
		}
		slow := impartial.NewGrundy(g, upto+1)
		for n, got := range values {
			periodic, _ := s.Value(big.NewInt(int64(n)))
			if want, _ := slow.Value(t.Context(), heapgame.Vector{n}); got != want || periodic != want {
				t.Fatalf("%v at %d: %d and %d, want %d", g.Moves(), n, got, periodic, want)
			}
		}
		for period := 1; period <= s.Period; period++ {
			from := upto + 1 - period
			for from > 0 && values[from-1] == values[from-1+period] {
				from--
			}
			if period < s.Period && from < upto/2 || period == s.Period && from != s.Preperiod {
				t.Fatalf("%v: period %d from %d, but %d from %d is reported", g.Moves(), period, from, s.Period, s.Preperiod)
			}
		}
	}
}

func TestAPeriodThatEndsIsNotProved(t *testing.T) {
	g, _ := subtraction.New(1, 1000)
	if s, _ := impartial.SolveHeaps(t.Context(), g, 999); s.Period != 2 || s.Proved {
		t.Errorf("up to 999: period %d, proved %v", s.Period, s.Proved)
	}
	if s, _ := impartial.SolveHeaps(t.Context(), g, 9999); s.Period != 1001 || !s.Proved {
		t.Errorf("up to 9999: period %d, proved %v", s.Period, s.Proved)
	}
}

func TestOEIS(t *testing.T) {
	for name, moves := range map[string][]int{
		"A014586": {1, 4, 9, 16, 25, 36, 49, 64, 81, 100},
		"A014588": {1, 2, 3, 5, 8, 13, 21, 34, 55, 89},
	} {
		data, err := os.ReadFile(shared.Path(t, "data/sequences/"+name+".txt"))
		if err != nil {
			t.Fatal(err)
		}
		terms := strings.Split(strings.TrimSpace(string(data)), "\n")[2:]
		g, _ := subtraction.New(moves...)
		values, _ := g.Grundy(t.Context(), len(terms)-1)
		for n, want := range terms {
			if got := fmt.Sprint(n, values[n]); got != want {
				t.Errorf("%s: %s, want %s", name, got, want)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, moves := range [][]int{nil, {0}, {2, -1}} {
		if _, err := subtraction.New(moves...); !refuse.Is(err) {
			t.Errorf("%v: %v", moves, err)
		}
	}
	g, _ := subtraction.New(1)
	if _, err := g.Grundy(t.Context(), g.MaxHeap()+1); !refuse.Is(err) {
		t.Errorf("past the limit: %v", err)
	}
}

func Example() {
	g, _ := subtraction.New(1, 3, 4)
	s, _ := impartial.SolveHeaps(context.Background(), g, g.MaxHeap())
	fmt.Println(s.Values[:s.Period], s.Preperiod, s.Proved)
	// Output: [0 1 0 1 2 3 2] 0 true
}
