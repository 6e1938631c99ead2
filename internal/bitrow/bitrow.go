// Package bitrow works on rows of bits. Bit x is bit x%64 of word x/64, and a
// row reads as 0 beyond both ends, as the board does.
package bitrow

import (
	"math/bits"

	"github.com/heapc/heapc/internal/kernel"
)

// MaxWords is the memory limit of a run: all the rows that its solver and its source hold at once.
const (
	MaxWords  = 3 << 27
	MaxMemory = "3 GiB"
)

// Row is a row of bits.
type Row []uint64

// Words is the number of words that hold n bits.
func Words(n int) int { return (n + 63) >> 6 }

// New returns a row of at least n zeros.
func New(n int) Row { return make(Row, Words(n)) }

// Spread returns a word of 64 copies of a bit.
func Spread(bit bool) uint64 {
	if bit {
		return ^uint64(0)
	}
	return 0
}

func (r Row) word(i int) uint64 {
	if uint(i) < uint(len(r)) {
		return r[i]
	}
	return 0
}

// Bit returns bit x.
func (r Row) Bit(x int) bool { return r.word(x>>6)>>(x&63)&1 != 0 }

// At returns the 64 bits from bit x on.
func (r Row) At(x int) uint64 {
	return r.word(x>>6)>>(x&63) | r.word(x>>6+1)<<1<<(^x&63)
}

// Set sets bit x, if the row has one.
func (r Row) Set(x int) {
	if uint(x>>6) < uint(len(r)) {
		r[x>>6] |= 1 << (x & 63)
	}
}

// SetFrom sets every bit from x on.
func (r Row) SetFrom(x int) {
	x = max(x, 0)
	mask := ^uint64(0) << (x & 63)
	for i := x >> 6; i < len(r); i++ {
		r[i] |= mask
		mask = ^uint64(0)
	}
}

// ClearFrom clears every bit from x on.
func (r Row) ClearFrom(x int) {
	x = max(x, 0)
	if x>>6 < len(r) {
		r[x>>6] &= 1<<(x&63) - 1
		clear(r[x>>6+1:])
	}
}

// Ones counts the bits that are set.
func (r Row) Ones() (n int) {
	for _, w := range r {
		n += bits.OnesCount64(w)
	}
	return n
}

// Next returns the least place from x ≥ 0 on that holds bit, or the row's
// length in bits if there is none.
func (r Row) Next(x int, bit bool) int {
	flip, mask := Spread(!bit), ^uint64(0)<<(x&63)
	for i := x >> 6; i < len(r); i++ {
		if w := (r[i] ^ flip) & mask; w != 0 {
			return i<<6 + bits.TrailingZeros64(w)
		}
		mask = ^uint64(0)
	}
	return len(r) << 6
}

// Copy copies n bits of src, starting at from, to the places from to on. The
// two ranges must not overlap.
func (r Row) Copy(to int, src Row, from, n int) {
	for n > 0 {
		take := min(n, 64-to&63)
		mask := ^uint64(0) >> (64 - take) << (to & 63)
		r[to>>6] = r[to>>6]&^mask | src.At(from)<<(to&63)&mask
		to, from, n = to+take, from+take, n-take
	}
}

// Repeat fills the places lo to hi − 1 with the periodic continuation of the
// period bits that start at from, which lie inside that range.
func (r Row) Repeat(from, period, lo, hi int) {
	for end := from + period; end < hi; {
		n := min(end-from, hi-end)
		r.Copy(end, r, from, n)
		end += n
	}
	for known := period; from > lo; {
		n := min(known, from-lo)
		r.Copy(from-n, r, from+known-n, n)
		from, known = from-n, known+n
	}
}

// OrShifted ORs bit x − shift of src into each bit x.
func (r Row) OrShifted(k kernel.Kernel, src Row, shift int) {
	// Word i takes its bits from words i+lag and i+lag+1 of src.
	lag, skip := -shift>>6, uint(-shift&63)
	lo, hi := max(-lag, 0), min(len(src)-lag-1, len(r))
	if lo < hi {
		k.Funnel(r[lo:hi], src[lo+lag:], skip)
	}
	if len(src) == 0 {
		return
	}
	if i := -lag - 1; uint(i) < uint(len(r)) {
		r[i] |= src[0] << 1 << (^skip & 63)
	}
	if i := len(src) - 1 - lag; uint(i) < uint(len(r)) {
		r[i] |= src[len(src)-1] >> skip
	}
}
