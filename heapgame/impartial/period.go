package impartial

import (
	"context"
	"math/big"

	"github.com/heapc/heapc/internal/recur"
)

// HeapGame is a game in which every heap has a Grundy value of its own, as in
// the subtraction and octal games.
type HeapGame interface {
	// Grundy returns the values of the heaps 0 to upto.
	Grundy(ctx context.Context, upto int) ([]int, error)
	// Proves reports whether a period that holds from the preperiod on, among
	// so many first values, must hold for ever. If it proves a period, it
	// proves any shorter one with the same preperiod.
	Proves(period, preperiod, values int) bool
}

// Sequence is the first Grundy values of a HeapGame, and how they repeat.
type Sequence struct {
	Values []int
	// Heaps n and n + Period have the same value for n ≥ Preperiod, and both
	// numbers are the least such. Period is 0 if none was seen.
	Period, Preperiod int
	// Proved says that this is true of every heap, and not only within Values.
	Proved bool
}

// SolveHeaps finds values until they prove a period, or else up to the heap upto.
// An unproved period is reported only if it repeats at least twice, and over
// at least half of the values.
func SolveHeaps(ctx context.Context, g HeapGame, upto int) (Sequence, error) {
	for bound := min(upto, 255); ; bound = min(upto, 2*bound+1) {
		values, err := g.Grundy(ctx, bound)
		if err != nil {
			return Sequence{}, err
		}
		if s := leastPeriod(g, values); s.Proved || bound == upto {
			return s, nil
		}
	}
}

// Value returns the Grundy value of a heap, if the sequence determines it.
func (s Sequence) Value(heap *big.Int) (value int, known bool) {
	switch {
	case heap.Sign() < 0:
		return 0, false
	case heap.IsInt64() && heap.Int64() < int64(len(s.Values)):
		return s.Values[heap.Int64()], true
	case !s.Proved:
		return 0, false
	}
	offset := new(big.Int).Sub(heap, big.NewInt(int64(s.Preperiod)))
	return s.Values[s.Preperiod+int(offset.Mod(offset, big.NewInt(int64(s.Period))).Int64())], true
}

// leastPeriod tries every period in linear time, by the Z algorithm run from the
// last value backwards. The true period divides any proved one and has the same
// preperiod, so the first to be proved is the least.
func leastPeriod(g HeapGame, values []int) Sequence {
	n, best, longest := len(values), Sequence{Values: values}, 0
	repeats := recur.Endings(values)
	for p := 1; p < n; p++ {
		run := int(repeats[p])
		if run > 0 && g.Proves(p, n-p-run, n) {
			return Sequence{values, p, n - p - run, true}
		}
		if run > longest && run >= 2*p && 2*run >= n {
			best.Period, best.Preperiod, longest = p, n-p-run, run
		}
	}
	return best
}
