package nim

import (
	"context"
	"math/big"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/refuse"
)

const maxCompleted = 1 << 29 // lists of all heaps but one × heaps

var one = big.NewInt(1)

// Theorem is a closed form for the P-positions of a variant of Nim. Its methods
// take one heap or more, none negative, and do not change them.
type Theorem struct {
	// completions returns, in order, each heap that makes a P-position with the others.
	completions func(others []*big.Int) []*big.Int
}

// Value is the Grundy value of a Nim position: the XOR of its heaps (Bouton).
func Value(heaps []*big.Int) *big.Int {
	sum := new(big.Int)
	for _, heap := range heaps {
		sum.Xor(sum, heap)
	}
	return sum
}

// Bouton is the theorem for Nim: a position is P iff its heaps' XOR is 0.
func Bouton() Theorem {
	return Theorem{func(others []*big.Int) []*big.Int { return []*big.Int{Value(others)} }}
}

// BoutonMisere is the theorem for misère Nim: a position is P iff the XOR is 0
// and some heap is above 1, or the XOR is 1 and none is.
func BoutonMisere() Theorem {
	return Theorem{func(others []*big.Int) []*big.Int {
		sum := Value(others)
		if !slices.ContainsFunc(others, func(heap *big.Int) bool { return heap.BitLen() > 1 }) {
			sum.Xor(sum, one)
		}
		return []*big.Int{sum}
	}}
}

// SmithStanica is the theorem for the heaps of odd-or-even Nim. With parity Even
// they are P iff their XOR is 0 or 1; with Odd, iff it is 0 and every heap is even.
// For that game's moves use OddOrEvenWinningOptions.
func SmithStanica(parity Parity) Theorem {
	return Theorem{func(others []*big.Int) []*big.Int {
		sum := Value(others)
		if parity == Even {
			return []*big.Int{new(big.Int).AndNot(sum, one), sum.Or(sum, one)}
		}
		if slices.ContainsFunc(others, func(heap *big.Int) bool { return heap.Bit(0) == 1 }) {
			return nil
		}
		return []*big.Int{sum}
	}}
}

// Theorem returns the game's closed form, if one is known. With none blocked it
// is Bouton's. With one blocked, the P-positions are:
//
//	two heaps, by option     (0,0) and (a,a+1)
//	two heaps, by position   (a,a), and (a,a+1) for even a
//	three heaps, by option   (a,a,a) and (a,b,a+b+1)  (Holshouser and Reiter)
func (g Blocking) Theorem() (t Theorem, known bool) {
	switch g {
	case Blocking{g.Game, 0, g.ByPosition}:
		return Bouton(), true
	case Blocking{2, 1, false}:
		t.completions = func(others []*big.Int) []*big.Int {
			below := new(big.Int)
			if others[0].Sign() > 0 {
				below.Sub(others[0], one)
			}
			return []*big.Int{below, new(big.Int).Add(others[0], one)}
		}
	case Blocking{2, 1, true}:
		t = SmithStanica(Even) // the same positions
	case Blocking{3, 1, false}:
		t.completions = func(others []*big.Int) []*big.Int {
			low, high := new(big.Int).Sub(others[0], others[1]), new(big.Int).Add(others[0], others[1])
			if low.Sign() == 0 {
				low.Set(others[0])
			} else {
				low.Sub(low.Abs(low), one)
			}
			return []*big.Int{low, high.Add(high, one)}
		}
	}
	return t, t.completions != nil
}

// Outcome says who wins.
func (t Theorem) Outcome(heaps []*big.Int) heapgame.Outcome {
	isFirst := func(heap *big.Int) bool { return heap.Cmp(heaps[0]) == 0 }
	return heapgame.Outcome(slices.ContainsFunc(t.completions(heaps[1:]), isFirst))
}

// WinningOptions returns the P-positions that lowering one heap of an N-position
// reaches, with the heaps in their places, and none for a P-position.
func (t Theorem) WinningOptions(heaps []*big.Int) [][]*big.Int {
	if t.Outcome(heaps) == heapgame.P {
		return nil
	}
	return t.lowerings(heaps)
}

func (t Theorem) lowerings(heaps []*big.Int) (options [][]*big.Int) {
	for i, heap := range heaps {
		for _, left := range t.completions(slices.Concat(heaps[:i], heaps[i+1:])) {
			if left.Cmp(heap) < 0 {
				options = append(options, slices.Concat(heaps[:i], []*big.Int{left}, heaps[i+1:]))
			}
		}
	}
	return options
}

// OddOrEvenWinningOptions returns the P options of a position of odd-or-even
// Nim, by SmithStanica. Each ends with the parity chosen for the opponent.
func OddOrEvenWinningOptions(heaps []*big.Int, parity Parity) (options [][]*big.Int) {
	before := Value(heaps).Bit(0)
	for _, next := range []Parity{Even, Odd} {
		for _, option := range SmithStanica(next).lowerings(heaps) {
			if Parity(before^Value(option).Bit(0)) == parity {
				options = append(options, append(option, big.NewInt(int64(next))))
			}
		}
	}
	return options
}

// PPositions visits the P-positions with so many ascending heaps up to upto, in
// lexicographic order, until visit returns false. The vector is reused.
func (t Theorem) PPositions(ctx context.Context, heaps, upto int, visit func(heapgame.Vector) bool) error {
	if err := checkListing(heaps, upto); err != nil {
		return err
	}
	if most := maxCompleted / int64(heaps); multisets(heaps-1, upto, most) > most {
		return refuse.Errorf("%d heaps up to %d are past the limit of %d choices of all heaps but one", heaps, upto, most)
	}
	others, p := make([]*big.Int, heaps-1), make(heapgame.Vector, heaps)
	for i := range others {
		others[i] = new(big.Int)
	}
	for prefix := range ascending(heaps-1, upto) {
		if err := ctx.Err(); err != nil {
			return err
		}
		least := 0
		for i, heap := range prefix {
			others[i].SetInt64(int64(heap))
			p[i], least = heap, heap
		}
		for _, last := range t.completions(others) {
			p[heaps-1] = int(last.Int64())
			if least <= p[heaps-1] && p[heaps-1] <= upto && !visit(p) {
				return nil
			}
		}
	}
	return nil
}
