package octal_test

import (
	"context"
	"fmt"
	"math/big"
	"os"
	"strings"
	"testing"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/impartial"
	"github.com/heapc/heapc/heapgame/octal"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/shared"
)

func parse(t *testing.T, code string) *octal.Game {
	t.Helper()
	g, err := octal.Parse(code)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// Small heaps are searched as whole positions; larger ones take the mex over every move.
func TestValuesAgainstTheDefinition(t *testing.T) {
	const upto = 600
	codes := []string{"4!.0", "0.7!7", "0.[3]", "4.[3]", "0.1[07!]", "0.137", "0.007", "0.644", "0.0004",
		"8.0", "c.3", "0.1[8]", "0.7!a", "0.8[3]"}
	for n := range 32 {
		codes = append(codes, fmt.Sprintf("0.%X%X", n*5%16, 8+n/4), fmt.Sprintf("0.%X%X", 8+n%8, n/4))
	}
	for n := range 128 {
		codes = append(codes, fmt.Sprintf("%d.%02o", n/64*4, n%64))
	}
	for _, code := range codes {
		g, bound := parse(t, code), upto
		if strings.ContainsAny(strings.ToUpper(code), "89ABCDEF") {
			bound = 90
		} else if strings.Contains(code, "[") {
			bound = 150
		}
		values, _ := g.Grundy(t.Context(), bound)
		s, _ := impartial.SolveHeaps(t.Context(), g, bound)
		slow := impartial.NewGrundy(g, 1e4)
		for n, got := range values {
			seen, want := make([]bool, 4*upto), 0
			for m := range g.Moves(big.NewInt(int64(n)), n) {
				seen[values[m.Split]^values[m.Middle]^values[n-m.Take-m.Split-m.Middle]] = true
			}
			for seen[want] {
				want++
			}
			if n <= 12 {
				want, _ = slow.Value(t.Context(), heapgame.Vector{n})
			}
			if periodic, _ := s.Value(big.NewInt(int64(n))); got != want || periodic != want {
				t.Fatalf("%s at %d: %d and %d, want %d", code, n, got, periodic, want)
			}
		}
	}
}

// No bound, however short, may prove a period other than the true one.
func TestProofsAreNotEarly(t *testing.T) {
	var codes []string
	for n := range 1024 {
		codes = append(codes, fmt.Sprintf("%d.%03o", n/512*4, n%512), fmt.Sprintf("%X.%02X", n/256*4, n%256))
	}
	for _, code := range codes {
		g := parse(t, code)
		values, _ := g.Grundy(t.Context(), 100)
		for bound := range 30 {
			s, _ := impartial.SolveHeaps(t.Context(), g, bound)
			for heap := s.Preperiod + s.Period; s.Proved && heap < len(values); heap++ {
				if values[heap] != values[heap-s.Period] {
					t.Fatalf("%v up to %d proves period %d, which fails at %d", g, bound, s.Period, heap)
				}
			}
		}
	}
}

func TestKnownPeriods(t *testing.T) {
	for code, want := range map[string]string{
		"0.77": "12 71 true", ".137": "34 52 true", "0.07": "34 53 true", "0.303": "2 0 true", "0.0": "1 0 true",
		"0.156": "349 3479 true", "0.644": "442 3256 true", "0.6": "0 0 false", "4!.0": "0 0 false", "0.[30]": "2 0 false",
	} {
		s, err := impartial.SolveHeaps(t.Context(), parse(t, code), 10000)
		if got := fmt.Sprint(s.Period, s.Preperiod, s.Proved); got != want || err != nil {
			t.Errorf("%s: %s, %v; want %s", code, got, err, want)
		}
	}
}

// CGSuite's own tests give these values of 0.3F, and this number of options.
func TestHexadecimalAgainstCGSuite(t *testing.T) {
	g, options := parse(t, "0.3F"), 0
	for range g.Options(heapgame.Vector{20}) {
		options++
	}
	values, err := g.Grundy(t.Context(), 20)
	if got := fmt.Sprint(values); got != "[0 1 2 0 1 2 3 4 5 3 4 5 6 7 8 6 7 8 9 10 11]" || options != 38 || err != nil {
		t.Errorf("%s, %d options, %v", got, options, err)
	}
}

func TestKaylesAgainstOEIS(t *testing.T) {
	data, err := os.ReadFile(shared.Path(t, "data/sequences/A002186.txt"))
	if err != nil {
		t.Fatal(err)
	}
	terms := strings.Split(strings.TrimSpace(string(data)), "\n")[2:]
	values, _ := parse(t, "0.77").Grundy(t.Context(), len(terms)-1)
	for n, want := range terms {
		if got := fmt.Sprint(n, values[n]); got != want {
			t.Errorf("%s, want %s", got, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, code := range []string{"", ".", "77", "0.G", "0.F!", "9.0", "1.7", "0.7.7", "0.[3", "0.[]", "0.[3]7", "0.!", "0." + strings.Repeat("7", 300)} {
		if _, err := octal.Parse(code); !refuse.Is(err) {
			t.Errorf("%.20q: %v", code, err)
		}
	}
}

func Example() {
	kayles, _ := octal.Parse("0.77")
	s, _ := impartial.SolveHeaps(context.Background(), kayles, kayles.MaxHeap())
	fmt.Println(s.Values[:10], s.Period, s.Preperiod, s.Proved)
	// Output: [0 1 2 3 1 4 3 2 1 4] 12 71 true
}
