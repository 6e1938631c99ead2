package bitrow

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/heapc/heapc/internal/kernel"
)

func TestAgainstSingleBits(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	random := func(words int) Row {
		row := make(Row, words)
		for i := range row {
			row[i] = r.Uint64() & r.Uint64()
		}
		return row
	}
	for round := range 3000 {
		before, src := random(1+r.IntN(45)), random(r.IntN(45))
		size := 64 * len(before)
		expect := func(name string, change func(Row), want func(x int) bool) {
			row := slices.Clone(before)
			change(row)
			for x := range size {
				if row.Bit(x) != want(x) {
					t.Fatalf("round %d: %s: bit %d is wrong", round, name, x)
				}
			}
		}
		shift, k := r.IntN(6000)-3000, kernel.Supported()[round%len(kernel.Supported())]
		if round%2 == 0 {
			shift = []int{-65, -64, -63, -1, 0, 1, 63, 64, 65}[round/2%9]
		}
		expect("OrShifted", func(row Row) { row.OrShifted(k, src, shift) }, func(x int) bool { return before.Bit(x) || src.Bit(x-shift) })
		expect("SetFrom", func(row Row) { row.SetFrom(shift) }, func(x int) bool { return before.Bit(x) || x >= shift })
		expect("ClearFrom", func(row Row) { row.ClearFrom(shift) }, func(x int) bool { return before.Bit(x) && x < shift })

		cuts := []int{r.IntN(size), r.IntN(size), r.IntN(size), r.IntN(size)}
		slices.Sort(cuts)
		lo, from, period, hi := cuts[0], cuts[1], cuts[2]-cuts[1]+1, cuts[3]+1
		expect("Repeat", func(row Row) { row.Repeat(from, period, lo, hi) }, func(x int) bool {
			if x < lo || x >= hi {
				return before.Bit(x)
			}
			return before.Bit(from + ((x-from)%period+period)%period)
		})
		for _, bit := range []bool{false, true} {
			want := lo
			for want < size && before.Bit(want) != bit {
				want++
			}
			if got := before.Next(lo, bit); got != want {
				t.Fatalf("round %d: Next(%d, %v) = %d, want %d", round, lo, bit, got, want)
			}
		}
	}
}
