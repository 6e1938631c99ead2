package verify

import (
	"github.com/heapc/heapc/internal/arith"
	"github.com/heapc/heapc/internal/bitrow"
	"github.com/heapc/heapc/internal/lut"
)

const (
	cacheWords   = 3 << 10 // a tile's rows should fit in 24 KiB of the first-level cache
	leastStretch = 256     // unless that would make them shorter than this
	leastCells   = 1024    // narrower rows are faster without tiles
	leastBlock   = 16      // steps; loading and storing a tile costs about as much as these
	maxBlock     = 4096
)

// tiling cuts a run into blocks of steps, and each block into a strip along the
// edge and tiles. A tile starts with extra stretches at its ends, which its steps
// spoil, so within a block none needs anything from another.
type tiling struct {
	stretch, reach int // cells; reach is how far a step looks
	left, right    int // extra stretches
	block          int // steps
	strip          int // words
	tiles          int
}

// owned is the number of words that a tile answers for.
func (t tiling) owned() int { return (lut.Stretches - t.left - t.right) * t.stretch / 64 }

// newTiling plans for a state of so many rows of so many words, if tiles are worth their cost.
func newTiling(words, edge, left, right, rows, jobs int) (t tiling, ok bool) {
	reach, cells := max(left, right, 1), 64*words
	if cells-edge < leastCells {
		return t, false
	}
	t.reach = reach
	// The fused loop cuts a stretch into as many as 8 lanes, and wants the edge well within the first.
	least := max(2*reach, min(8*(edge+2*reach), cells/32, leastStretch))
	for extra := 4; extra <= 8 && t.block < 4*leastBlock; extra *= 2 {
		t.left, t.right = min(left, 1)*extra, min(right, 1)*extra
		owned := lut.Stretches - t.left - t.right
		tiles := arith.CeilDiv(cells, owned*max(cacheWords/(2*rows), leastStretch))
		tiles = max(tiles, min(arith.CeilDiv(tiles, jobs)*jobs, cells/(owned*leastStretch)))
		t.stretch = 64 * bitrow.Words(max(arith.CeilDiv(cells, tiles*owned+t.left), least))
		t.block = min(extra*t.stretch/reach, maxBlock)
		if right == 0 && left > 0 {
			t.useSpareStretches(tiles, cells, edge)
		}
	}
	t.strip = bitrow.Words(max(edge, 1)) + t.left*t.stretch/64
	t.tiles = arith.CeilDiv(words-t.left*t.stretch/64, t.owned())
	return t, t.strip < words/2
}

// useSpareStretches lengthens the block with the stretches that rounding has left
// over. They also widen the strip, which must stay a small part of the row.
func (t *tiling) useSpareStretches(tiles, cells, edge int) {
	for left := t.left + 1; left <= lut.Stretches/4 && t.block < maxBlock; left++ {
		covered, strip := (tiles*(lut.Stretches-left)+left)*t.stretch, edge+left*t.stretch
		if covered < cells || strip > cells/6 {
			return
		}
		t.left, t.block = left, min(left*t.stretch/t.reach, maxBlock)
	}
}
