package star

import (
	"math/bits"
	"slices"

	"github.com/heapc/heapc/internal/bitrow"
	"github.com/heapc/heapc/internal/kernel"
)

// gap is the run of empty words that parts two stretches of a row.
const gap = 32

// row is the members of a set that differ only in the last heap. Those that lie
// close together are held as bits, and the rest are listed. Equal rows are held alike.
type row struct {
	count     int
	list      []int32 // in order
	stretches []stretch
}

// stretch holds member first + x as bit x.
type stretch struct {
	first int // a multiple of 64
	bits  bitrow.Row
}

// rowOfBits copies the set bits of b, whose bit 0 stands for first.
func rowOfBits(b bitrow.Row, first int) (r row) {
	for lo := 0; lo < len(b); lo++ {
		if b[lo] == 0 {
			continue
		}
		hi := lo + 1
		for i := hi; i < min(len(b), hi+gap); i++ {
			if b[i] != 0 {
				hi = i + 1
			}
		}
		s := stretch{first + 64*lo, b[lo:hi]}
		// Shifting a stretch costs about as much as setting so many bits one by one.
		ones := s.bits.Ones()
		r.count += ones
		if ones > 12+len(s.bits)/4 {
			r.stretches = append(r.stretches, stretch{s.first, slices.Clone(s.bits)})
		} else {
			for x := range s.all {
				r.list = append(r.list, int32(x))
			}
		}
		lo = hi
	}
	return r
}

func rowOfList(list []int32) row {
	if len(list) == 0 {
		return row{}
	}
	first := int(slices.Min(list)) &^ 63
	b := bitrow.New(int(slices.Max(list)) + 1 - first)
	for _, x := range list {
		b.Set(int(x) - first)
	}
	return rowOfBits(b, first)
}

func (s stretch) all(yield func(int) bool) {
	for i, w := range s.bits {
		for ; w != 0; w &= w - 1 {
			if !yield(s.first + 64*i + bits.TrailingZeros64(w)) {
				return
			}
		}
	}
}

// all yields the members in order.
func (r *row) all(yield func(int) bool) {
	list := r.list
	for _, s := range r.stretches {
		for ; len(list) > 0 && int(list[0]) < s.first; list = list[1:] {
			if !yield(int(list[0])) {
				return
			}
		}
		for x := range s.all {
			if !yield(x) {
				return
			}
		}
	}
	for _, x := range list {
		if !yield(int(x)) {
			return
		}
	}
}

func (r *row) has(x int) bool {
	_, listed := slices.BinarySearch(r.list, int32(x))
	return listed || slices.ContainsFunc(r.stretches, func(s stretch) bool { return s.bits.Bit(x - s.first) })
}

func (r *row) equal(other *row) bool {
	return slices.Equal(r.list, other.list) && slices.EqualFunc(r.stretches, other.stretches, func(a, b stretch) bool {
		return a.first == b.first && slices.Equal(a.bits, b.bits)
	})
}

// mark sets bit shift + x of dst for each member x, and returns the operations that it took.
func (r *row) mark(k kernel.Kernel, dst bitrow.Row, shift int) (work int) {
	for _, s := range r.stretches {
		dst.OrShifted(k, s.bits, s.first+shift)
		work += 12 + len(s.bits)/8
	}
	return work + markListed(dst, r.list, shift) + 1
}

// markListed is mark for a list.
func markListed(dst bitrow.Row, list []int32, shift int) (work int) {
	for i, x := range list {
		at := uint(int(x) + shift)
		if at>>6 >= uint(len(dst)) {
			return i
		}
		dst[at>>6] |= 1 << (at & 63)
	}
	return len(list)
}

// markSums sets the bit of every sum of a member of a and one of b, which should have more.
func markSums(k kernel.Kernel, dst bitrow.Row, a, b *row) (work int) {
	for _, x := range a.list {
		work += b.mark(k, dst, int(x))
	}
	for _, s := range a.stretches {
		for x := range s.all {
			work += b.mark(k, dst, x)
		}
	}
	return work
}
