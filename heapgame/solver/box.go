package solver

import (
	"context"
	"iter"
	"math/bits"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/arith"
	"github.com/heapc/heapc/internal/bitrow"
	"github.com/heapc/heapc/internal/kernel"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/solve"
	"github.com/heapc/heapc/internal/text"
)

// maxBoxWords bounds the outcomes that are held until they can be put in order:
// 1 GiB, which is two heaps up to about 92,000.
const maxBoxWords = 1 << 27

// PPositions visits, in lexicographic order, the P-positions of a modular or
// invariant game that have every heap from 0 to bound, until visit returns
// false. The vector is reused: clone it to keep it.
func PPositions(ctx context.Context, g heapgame.Game, bound int, visit func(p heapgame.Vector) bool) error {
	var p heapgame.Vector
	return Box(ctx, g, bound, func(first heapgame.Vector, row Row) bool {
		for i, w := range row.row.Head {
			for ; w != 0; w &= w - 1 {
				p = append(append(p[:0], first...), 64*i+bits.TrailingZeros64(w))
				if !visit(p) {
					return false
				}
			}
		}
		return true
	})
}

// Box solves the positions that have every heap from 0 to bound, and whatever
// lies outside that a play from them reaches. It visits them in lexicographic
// order, until visit returns false, in rows along the last heap: first holds the
// heaps before it. Both are valid only during their visit.
//
// It holds up to about a bit for each position, and refuses a box that needs over 1 GiB.
func Box(ctx context.Context, g heapgame.Game, bound int, visit func(first heapgame.Vector, row Row) bool) error {
	if bound < 0 || bound > maxHeap {
		return refuse.Errorf("the bound is 0 to %d, not %d", maxHeap, bound)
	}
	k, err := kernel.Select("")
	if err != nil {
		return err
	}
	if g.Heaps() == 1 {
		return solveHeap(ctx, g, bound, k, visit)
	}
	// With 8 words to spare, the strips do not compete for the same places in the cache.
	b := box{bound: bound, strips: bitrow.Words(bound + 1), length: 64*bitrow.Words(bound+64) + 8, kernel: k}
	words := b.strips * b.length
	for heap := 2; heap < g.Heaps() && words <= maxBoxWords; heap++ {
		words *= bound + 1
	}
	if words > maxBoxWords {
		return refuse.Errorf("%s up to %d are past the limit of %d GiB of outcomes",
			text.Count(g.Heaps(), "heap"), bound, maxBoxWords>>27)
	}
	if g, err = lastHeapsFirst(g); err != nil {
		return err
	}
	region := solve.Region{Further: planes(g.Heaps(), bound), MaxX: bound, MaxY: bound, MaxTotal: g.Heaps() * bound}
	d, err := solve.NewDiagonals(ctx, g, region, k)
	if err != nil {
		return err
	}
	if r, ok := asRows(g, bound); ok { // only now, so that the limits on the work are the same
		return r.solve(ctx, bound, k, visit)
	}
	b.words = make([]uint64, words)
	if err := b.fill(ctx, d, region.Further); err != nil {
		return err
	}
	return b.read(ctx, region.Further, visit)
}

// visitor takes the rows of Box.
type visitor = func(first heapgame.Vector, row Row) bool

// solveHeap is Box for one heap, where each diagonal is one position.
func solveHeap(ctx context.Context, g heapgame.Game, bound int, k kernel.Kernel, visit visitor) error {
	line := solve.Line{First: heapgame.Vector{0}, Count: bound + 1}
	rows, err := solve.Lines(ctx, g, []solve.Line{line}, heapgame.Vector{1}, 0, k, nil)
	if err == nil {
		visit(heapgame.Vector{}, Row{solve.Row{Head: rows[0]}, bound + 1})
	}
	return err
}

// lastHeapsFirst makes the last two heaps the tape and time heaps, so that
// lexicographic order goes through one of their planes after another.
func lastHeapsFirst(g heapgame.Game) (heapgame.Game, error) {
	invariant, ok := g.(*heapgame.Invariant)
	if !ok || g.Heaps() == 2 {
		return g, nil
	}
	b := heapgame.InvariantBuilder{Heaps: g.Heaps()}
	for move := range invariant.Moves() {
		if err := b.Add(slices.Concat(move[b.Heaps-2:], move[:b.Heaps-2])); err != nil {
			return nil, err
		}
	}
	return b.Game()
}

// planes yields, in lexicographic order, the positions of the box whose tape and time heaps are empty.
func planes(heaps, bound int) iter.Seq[heapgame.Vector] {
	return arith.Box(append(heapgame.Vector{0, 0}, slices.Repeat([]int{bound}, heaps-2)...), 0)
}

// box holds outcomes between the order in which they are solved and that in
// which they are read. Each plane is cut into strips of 64 tape heaps. Bit j of
// word t of strip i is the position x = 64i + j, y = t − j: a word is part of a
// diagonal. It is stored rotated left by t, as transpose needs it.
type box struct {
	bound          int
	strips, length int // of a plane, and the words of a strip
	words          []uint64
	kernel         kernel.Kernel
}

func (b *box) fill(ctx context.Context, d *solve.Diagonals, origins iter.Seq[heapgame.Vector]) error {
	var states, totals []int
	for p := range origins {
		states, totals = append(states, d.State(p)), append(totals, arith.Total(p))
	}
	for d.Step() {
		if err := ctx.Err(); err != nil {
			return err
		}
		for plane, state := range states {
			diagonal, sum := d.Diagonal(state), d.Total()-totals[plane]
			first := diagonal.First >> 6
			lo, hi := max(first, (sum-b.bound)>>6), min(first+len(diagonal.Bits), b.strips)
			if lo >= hi {
				continue
			}
			words, at, stride := b.words, (plane*b.strips+lo)*b.length+sum-64*lo, b.length-64
			for _, w := range diagonal.Bits[lo-first : hi-first] {
				words[at] = bits.RotateLeft64(w, sum)
				at += stride
			}
		}
	}
	return nil
}

func (b *box) read(ctx context.Context, origins iter.Seq[heapgame.Vector], visit visitor) error {
	// Bit y + 2j of the j-th skewed row is the position (64i + j, y).
	words, rest := (bitrow.Words(b.bound+127)+7)&^7, b.words
	skewed, row := make(bitrow.Row, 64*words), bitrow.New(b.bound+1)
	var first heapgame.Vector
	for p := range origins {
		for x := 0; x <= b.bound; x++ {
			if x%64 == 0 {
				if err := ctx.Err(); err != nil {
					return err
				}
				transpose(b.kernel, skewed, rest[:b.length])
				rest = rest[b.length:]
			}
			clear(row)
			row.OrShifted(b.kernel, skewed[x%64*words:][:words], -2*(x%64))
			row.ClearFrom(b.bound + 1)
			first = append(append(first[:0], p[2:]...), x)
			if !visit(first, Row{solve.Row{Head: row}, b.bound + 1}) {
				return nil
			}
		}
	}
	return nil
}
