package nim

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"testing"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/impartial"
	"github.com/heapc/heapc/internal/refuse"
)

func large(p heapgame.Vector) (heaps []*big.Int) {
	for _, heap := range p {
		heaps = append(heaps, big.NewInt(int64(heap)))
	}
	return heaps
}

// small puts options in the form that package impartial returns.
func small(options [][]*big.Int, sorted bool) (vectors []heapgame.Vector) {
	for _, option := range options {
		var p heapgame.Vector
		for _, heap := range option {
			p = append(p, int(heap.Int64()))
		}
		if vectors = append(vectors, p); sorted {
			slices.Sort(p)
		}
	}
	slices.SortFunc(vectors, slices.Compare)
	return slices.CompactFunc(vectors, slices.Equal)
}

func into(list *[]string) func(heapgame.Vector) bool {
	return func(p heapgame.Vector) bool {
		*list = append(*list, p.String())
		return true
	}
}

var bounds = map[int]int{1: 20, 2: 25, 3: 13, 4: 7, 5: 4}

func checkTheorem(t *testing.T, name string, theorem Theorem, slow *impartial.Solver, heaps int, sorted bool) {
	t.Helper()
	var got, want []string
	for p := range ascending(heaps, bounds[heaps]) {
		outcome, _ := slow.Outcome(t.Context(), p)
		options, _ := slow.WinningOptions(t.Context(), p)
		if outcome == heapgame.P {
			want = append(want, p.String())
		}
		if moves := small(theorem.WinningOptions(large(p)), sorted); theorem.Outcome(large(p)) != outcome || fmt.Sprint(moves) != fmt.Sprint(options) {
			t.Fatalf("%s at %v: moves %v, want %v %v", name, p, moves, outcome, options)
		}
	}
	if err := theorem.PPositions(t.Context(), heaps, bounds[heaps], into(&got)); err != nil || !slices.Equal(got, want) {
		t.Errorf("%s: %v, %v; want %v", name, got, err, want)
	}
}

func TestBouton(t *testing.T) {
	for heaps := range bounds {
		checkTheorem(t, "normal", Bouton(), impartial.Normal(Game(heaps), 1e5), heaps, false)
		checkTheorem(t, "misère", BoutonMisere(), impartial.Misere(Game(heaps), 1e5), heaps, false)
		slow := impartial.NewGrundy(Game(heaps), 1e5)
		for p := range ascending(heaps, bounds[heaps]) {
			if want, _ := slow.Value(t.Context(), p); Value(large(p)).Int64() != int64(want) {
				t.Fatalf("the value of %v is not %d", p, want)
			}
		}
	}
}

func TestBlocking(t *testing.T) {
	theorems := 0
	for heaps, upto := range bounds {
		for n := range 8 {
			g := Blocking{Game(heaps), n / 2, n%2 == 1}
			slow := impartial.Blocking(g, g.Blocked, 1e5)
			var got, want []string
			for p := range ascending(heaps, upto) {
				if outcome, _ := slow.Outcome(t.Context(), p); outcome == heapgame.P {
					want = append(want, p.String())
				}
			}
			if err := g.Sweep(t.Context(), upto, into(&got)); err != nil || !slices.Equal(got, want) {
				t.Errorf("%+v: %v, %v; want %v", g, got, err, want)
			}
			if theorem, known := g.Theorem(); known {
				theorems += g.Blocked
				checkTheorem(t, fmt.Sprintf("%+v", g), theorem, slow, heaps, g.ByPosition)
			}
		}
	}
	if theorems != 3 {
		t.Errorf("%d theorems with a block, want 3", theorems)
	}
}

func TestBlockingWithoutAFormula(t *testing.T) {
	for g, want := range map[Blocking]string{
		{4, 1, false}: "[(0,0,0,0) (0,0,0,1) (0,0,1,2) (0,0,2,3) (0,1,1,1) (0,1,1,3) (0,2,2,2) (0,3,3,3) (1,1,1,2) (1,2,2,2) (1,2,2,3) (1,3,3,3)]",
		{3, 2, false}: "[(0,0,0) (0,0,1) (0,0,2) (0,1,1) (0,1,3) (0,2,2) (0,3,3) (1,1,2) (1,2,3)]",
	} {
		var got []string
		if err := g.Sweep(t.Context(), 3, into(&got)); err != nil || fmt.Sprint(got) != want {
			t.Errorf("%+v: %v, %v", g, got, err)
		}
	}
}

func TestOddOrEven(t *testing.T) {
	for heaps, upto := range bounds {
		slow := impartial.Normal(OddOrEven(heaps), 1e5)
		for p := range ascending(heaps, upto) {
			for _, parity := range []Parity{Even, Odd} {
				want, _ := slow.WinningOptions(t.Context(), append(slices.Clone(p), int(parity)))
				got := small(OddOrEvenWinningOptions(large(p), parity), false)
				if fmt.Sprint(got) != fmt.Sprint(want) || bool(SmithStanica(parity).Outcome(large(p))) != (len(want) == 0) {
					t.Fatalf("%v with parity %d: %v, want %v", p, parity, got, want)
				}
			}
		}
	}
}

func TestLimits(t *testing.T) {
	for _, c := range [][2]int{{0, 1}, {MaxHeaps + 1, 0}, {2, -1}, {2, math.MaxInt}, {40, 40}} {
		if err := Bouton().PPositions(t.Context(), c[0], c[1], nil); !refuse.Is(err) {
			t.Errorf("listing %v: %v", c, err)
		}
		if err := (Blocking{Game: Game(c[0])}).Sweep(t.Context(), c[1], nil); !refuse.Is(err) {
			t.Errorf("sweeping %v: %v", c, err)
		}
	}
}

func ExampleTheorem() {
	heaps := []*big.Int{big.NewInt(1), big.NewInt(1), big.NewInt(5)}
	fmt.Println(Bouton().WinningOptions(heaps), BoutonMisere().WinningOptions(heaps))
	// Output: [[1 1 0]] [[1 1 1]]
}
