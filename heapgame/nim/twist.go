package nim

import (
	"context"
	"iter"
	"math/bits"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/arith"
	"github.com/heapc/heapc/internal/refuse"
)

// Limits on a Twist.
const (
	maxModulus    = 64      // so that a set of residues is a word
	maxTwistWork  = 1 << 30 // positions times heaps
	maxTwistLines = 1 << 24 // 128 MiB
)

// Twist is Nim with a modular Muller twist. A position is the heaps, and then the k residues mod n that
// are blocked, ascending. A move takes from one heap a positive amount whose residue is not blocked, and
// blocks any k residues for the opponent.
type Twist struct{ heaps, n, k int }

// NewTwist returns the game on so many heaps with k of n residues blocked.
func NewTwist(heaps, n, k int) (Twist, error) {
	switch {
	case n < 1 || n > maxModulus:
		return Twist{}, refuse.Errorf("n is from 1 to the limit of %d, not %d", maxModulus, n)
	case k < 0 || k >= n:
		return Twist{}, refuse.Errorf("from 0 to %d residues mod %d can be blocked, not %d", n-1, n, k)
	}
	return Twist{heaps, n, k}, checkListing(heaps, 0)
}

// Heaps is the length of a position, with its residues.
func (g Twist) Heaps() int { return g.heaps + g.k }

// Blocked returns the residues as a set, or refuses them.
func (g Twist) Blocked(residues []int) (set uint64, err error) {
	for _, r := range residues {
		if r < 0 || r >= g.n || set>>r&1 == 1 {
			return 0, refuse.Errorf("the blocked residues are from 0 to %d and all different, unlike %v",
				g.n-1, heapgame.Vector(residues))
		}
		set |= 1 << r
	}
	return set, nil
}

// Options yields the positions that one move from p reaches.
func (g Twist) Options(p heapgame.Vector) iter.Seq[heapgame.Vector] {
	return func(yield func(heapgame.Vector) bool) {
		for i, heap := range p[:g.heaps] {
			for amount := 1; amount <= heap; amount++ {
				left := slices.Clone(p[:g.heaps])
				left[i] -= amount
				if !slices.Contains(p[g.heaps:], amount%g.n) && !g.eachBlock(left, 0, 0, yield) {
					return
				}
			}
		}
	}
}

// eachBlock completes a position in every way that adds the needed residues and others from r on.
// It reports whether to go on.
func (g Twist) eachBlock(p heapgame.Vector, r int, needed uint64, yield func(heapgame.Vector) bool) bool {
	switch room := g.Heaps() - len(p); {
	case room < bits.OnesCount64(needed>>r) || room > g.n-r:
		return true
	case room == 0:
		return yield(p)
	}
	return g.eachBlock(append(slices.Clip(p), r), r+1, needed, yield) &&
		(needed>>r&1 == 1 || g.eachBlock(p, r+1, needed, yield))
}

// Sweep visits all heaps up to a corner in lexicographic order, until visit returns false. With each
// it gives the residues of the amounts that win. So the heaps are P iff all of those are blocked, and
// a move to them can win iff there are at most k. The vector is reused.
func (g Twist) Sweep(
	ctx context.Context, corner heapgame.Vector, visit func(heaps heapgame.Vector, winning uint64) bool,
) error {
	// along[i] has a set for each line in the direction of heap i that is under way:
	// the residues that win from its next cell.
	along, cells := make([][]uint64, g.heaps), 1.0
	for _, most := range corner {
		cells *= float64(most) + 1
	}
	if cells*float64(g.heaps) > maxTwistWork {
		return refuse.Errorf("the box below %.80v is past the limit of 2^30 positions times heaps", corner)
	}
	lines, all := int(cells), 0
	for i, most := range corner {
		lines /= most + 1
		all += lines
		if all > maxTwistLines {
			return refuse.Errorf("the box below %.80v is past the limit of 2^24 lines", corner)
		}
		along[i] = make([]uint64, lines)
	}
	line, index := make([]int, g.heaps), 0
	for p := range arith.Box(corner, 0) {
		var winning, good uint64
		for i := range along {
			if line[i] == len(along[i]) {
				line[i] = 0
			}
			if p[i] == 0 {
				along[i][line[i]] = 0
			}
			winning |= along[i][line[i]]
		}
		if bits.OnesCount64(winning) <= g.k {
			good = 1
		}
		for i := range along {
			set := along[i][line[i]] | good
			along[i][line[i]] = (set<<1 | set>>(g.n-1)) & (1<<g.n - 1)
			line[i]++
		}
		index++
		if !visit(p, winning) || index%(1<<16) == 0 && ctx.Err() != nil {
			break
		}
	}
	return ctx.Err()
}

// WinningOptions returns up to most of the options of p that are P, and whether there are more.
func (g Twist) WinningOptions(
	ctx context.Context, p heapgame.Vector, most int,
) (options []heapgame.Vector, more bool, err error) {
	add := func(option heapgame.Vector) bool {
		more = len(options) == most
		if !more {
			options = append(options, slices.Clone(option))
		}
		return !more
	}
	err = g.Sweep(ctx, p[:g.heaps], func(left heapgame.Vector, winning uint64) bool {
		changed, amount := 0, 0
		for i, heap := range left {
			if heap != p[i] {
				changed, amount = changed+1, p[i]-heap
			}
		}
		return changed != 1 || slices.Contains(p[g.heaps:], amount%g.n) || g.eachBlock(left, 0, winning, add)
	})
	return options, more, err
}
