package solver

import (
	"github.com/heapc/heapc/internal/bitrow"
	"github.com/heapc/heapc/internal/kernel"
)

// chunk is the words of a strip that are transposed at once, within the cache.
const chunk = 8 * 64

// lanes[s] selects the bits whose number has bit s.
var lanes = func() (masks [6][chunk + 64]uint64) {
	for s, mask := range []uint64{
		0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc, 0xf0f0f0f0f0f0f0f0,
		0xff00ff00ff00ff00, 0xffff0000ffff0000, 0xffffffff00000000,
	} {
		for i := range masks[s] {
			masks[s][i] = mask
		}
	}
	return masks
}()

// transpose takes a strip whose word t is rotated left by t, and makes what was
// bit j of that word bit t + j of row j. dst is 64 rows, each of a multiple of 8 words.
//
// After the rotation, bit c of word u + c belongs to row −u mod 64 whatever c is.
// So it is enough to slide each lane c back by c words, a power of two at a time.
func transpose(k kernel.Kernel, dst bitrow.Row, strip []uint64) {
	var buffers [2][chunk + 96]uint64
	words := len(dst) / 64
	for w := 0; w < words; w += 8 {
		from, to, first := &buffers[0], &buffers[1], 64*w-63
		n := max(-first, 0)
		n += copy(from[n:], strip[min(first+n, len(strip)):])
		clear(from[n:])
		for s := range lanes {
			k.Lookup(to[:chunk+64], from[:], from[1<<s:], lanes[s][:], 0xca) // b where c is set, else a
			from, to = to, from
		}
		for i := range 64 {
			*(*[8]uint64)(dst[(63-i)*words+w:]) = [8]uint64{
				from[i], from[i+64], from[i+128], from[i+192], from[i+256], from[i+320], from[i+384], from[i+448],
			}
		}
	}
}
