package kernel

import (
	"slices"
	"sync"

	"github.com/heapc/heapc/internal/must"
)

// Transpose takes 64 vectors, and in each of their words swaps bit j of vector i with bit i of
// vector j. It swaps the off-diagonal quarters of ever smaller squares. Unless the kernel is
// Portable, it must be one that Assembles.
func (k Kernel) Transpose(m []uint64) {
	m = m[:64*k.Words()]
	if k != Portable {
		transposers[k]()(m)
		return
	}
	for side := 32; side > 0; side /= 2 {
		low := lowQuarters(side)
		for i := 0; i < 64; i = (i + side + 1) &^ side {
			a, b := &m[i&63], &m[(i|side)&63]
			d := (*a>>(side&63) ^ *b) & low
			*a ^= d << (side & 63)
			*b ^= d
		}
	}
}

// lowQuarters has the bits whose places lack the bit side.
func lowQuarters(side int) uint64 { return ones / (1<<side + 1) }

var transposers = [...]func() func([]uint64){
	AVX2: sync.OnceValue(AVX2.transposer), AVX512: sync.OnceValue(AVX512.transposer),
}

// transposer assembles Transpose. It takes eight vectors at a time through three sizes of square, and then again.
func (k Kernel) transposer() func([]uint64) {
	a := k.NewAssembler()
	at := func(i int) Place { return Place{From, int32(8 * k.Words() * i)} }
	var v [8]Node
	for _, least := range []int{8, 1} {
		var counts, lows [3]Place
		for n := range counts {
			counts[n] = a.Reserve(slices.Repeat([]uint64{uint64(least << n)}, k.Words())...)
			lows[n] = a.Reserve(slices.Repeat([]uint64{lowQuarters(least << n)}, k.Words())...)
		}
		for group := range 8 {
			first := group * 8 / least
			for i := range 8 {
				v[i] = a.Load(at(first + i*least))
			}
			for n := range counts {
				for i, side := 0, 1<<n; i < 8; i = (i + side + 1) &^ side {
					down := a.add(operation{opcode: shiftDown, args: [3]Node{a.Load(counts[n]), v[i]}})
					d := a.Lookup(0x60, down, v[i+side], a.Load(lows[n])) // (a ^ b) & c
					up := a.add(operation{opcode: shiftUp, args: [3]Node{a.Load(counts[n]), d}})
					v[i], v[i+side] = a.Lookup(0x66, v[i], up), a.Lookup(0x66, v[i+side], d)
				}
			}
			for i := range 8 {
				a.Store(at(first+i*least), v[i])
			}
		}
		a.Repeat(1, 0)
	}
	code := must.Get(a.Finish())
	if len(a.spare) > 0 {
		panic("kernel: goroutines would share the spills of Transpose")
	}
	scratch := code.NewScratch()
	return func(m []uint64) { code.Run(1, &m[0], nil, scratch, nil, 0) }
}
