package verify

import (
	"context"
	"errors"
	"math"
	"slices"
	"sync/atomic"

	"github.com/sourcegraph/conc"

	"github.com/heapc/heapc/internal/arith"
	"github.com/heapc/heapc/internal/bitrow"
	"github.com/heapc/heapc/internal/evolve"
	"github.com/heapc/heapc/internal/lut"
)

const (
	cacheWords   = 3 << 10 // a tile's rows should fit in 24 KiB of the first-level cache
	leastLane    = 256     // unless that would make them shorter than this
	maxTileWords = 1 << 24
	leastCells   = 1024 // narrower rows are faster without tiles
	leastBlock   = 16   // steps; loading and storing a tile costs about as much as these
	maxBlock     = 4096
)

// tiling cuts a run into blocks of steps, and each block into a strip along the
// edge and tiles. A tile starts with extra lanes at its ends, which its steps
// spoil, so within a block none needs anything from another.
type tiling struct {
	lane, reach int // cells; reach is how far a step looks
	left, right int // extra lanes
	block       int // steps
	strip       int // words
	tiles       int
}

// owned is the number of words that a tile answers for.
func (t tiling) owned() int { return (lut.Lanes - t.left - t.right) * t.lane / 64 }

// newTiling plans for rows of so many words, if tiles are worth their cost.
func newTiling(words, edge, left, right, rows, jobs int) (t tiling, ok bool) {
	reach, cells := max(left, right, 1), 64*words
	if t.reach = reach; cells-edge < leastCells {
		return t, false
	}
	for extra := 4; extra <= 8 && t.block < 4*leastBlock; extra *= 2 {
		t.left, t.right = min(left, 1)*extra, min(right, 1)*extra
		lanes := lut.Lanes - t.left - t.right
		tiles := arith.CeilDiv(cells, lanes*max(cacheWords/rows, leastLane))
		tiles = max(tiles, min(arith.CeilDiv(tiles, jobs)*jobs, cells/(lanes*leastLane)))
		t.lane = 64 * bitrow.Words(max(arith.CeilDiv(cells, tiles*lanes+t.left), 2*reach))
		t.block = min(extra*t.lane/reach, maxBlock)
		if right == 0 && left > 0 {
			t.useSpareLanes(tiles, cells, edge)
		}
	}
	t.strip = bitrow.Words(max(edge, 1)) + t.left*t.lane/64
	t.tiles = arith.CeilDiv(words-t.left*t.lane/64, t.owned())
	return t, t.strip < words/2 && t.lane <= maxTileWords/rows
}

// useSpareLanes lengthens the block with the lanes that rounding the lane up has
// left over. They also widen the strip, which must stay a small part of the row.
func (t *tiling) useSpareLanes(tiles, cells, edge int) {
	for left := t.left + 1; left <= lut.Lanes/4 && t.block < maxBlock; left++ {
		covered, strip := (tiles*(lut.Lanes-left)+left)*t.lane, edge+left*t.lane
		if covered < cells || strip > cells/6 {
			return
		}
		t.left, t.block = left, min(left*t.lane/t.reach, maxBlock)
	}
}

// side is the game or the automaton, as tiles see it.
type side struct {
	rows interface {
		Export(state []bitrow.Row, words int)
		Import(state []bitrow.Row, words int)
		Firsts() []uint64
		Fingerprint(state []uint64, columns int) []uint64
		Skip(steps int)
	}
	program       *lut.Program
	words         int
	before, after []bitrow.Row // its state at the two ends of a block
}

// tiledRun is a stretch of a run during which one local rule holds for the game.
type tiledRun struct {
	*pairedRows
	tiling
	outputs [][2]lut.Value // for each track, where the two sides keep it
	sides   [2]side
	scratch [][2]*lut.Tile // for each worker
	edge    edge
}

// tile compares the steps up to until on all cores, if the game has settled. It
// returns the first step with a wrong cell, or 0.
func (r *pairedRows) tile(ctx context.Context, frame *evolve.Frame, until int) (suspect int, err error) {
	words := max(r.game.Words(), frame.Words())
	if until-r.step < leastBlock || 64*words < leastCells {
		return 0, nil
	}
	bulk := r.game.Bulk()
	if bulk == nil {
		return 0, nil
	}
	rule := frame.Program()
	plan, ok := newTiling(words, bulk.Edge,
		max(bulk.Left, rule.Left), max(bulk.Right, rule.Right), bulk.Program.Rows()+rule.Rows(), r.jobs)
	if !ok || 64*plan.strip >= r.width {
		return 0, nil
	}
	t := &tiledRun{pairedRows: r, tiling: plan, scratch: make([][2]*lut.Tile, min(r.jobs, plan.tiles+1))}
	for track, out := range bulk.Outputs {
		t.outputs = append(t.outputs, [2]lut.Value{out, rule.Value(lut.Register(track), 0)})
	}
	t.sides = [2]side{{rows: bulk, program: bulk.Program, words: r.game.Words()}, {rows: frame, program: rule, words: frame.Words()}}
	for i := range t.sides {
		s := &t.sides[i]
		for range s.program.StateRows() {
			s.before, s.after = append(s.before, make(bitrow.Row, s.words)), append(s.after, make(bitrow.Row, s.words))
		}
		s.rows.Export(s.before, s.words)
	}
	if columns := bulk.Edge + max(bulk.Left, rule.Left); bulk.Leftward && rule.Right == 0 && 2*columns <= min(128, t.lane) {
		t.edge = edge{mayCycle: true, columns: columns}
	}
	return t.run(ctx, until)
}

func (t *tiledRun) run(ctx context.Context, until int) (suspect int, err error) {
	for blocks := 1; t.step < until; blocks++ {
		steps, wrong, err := t.runBlock(ctx, min(t.block, until-t.step), blocks&(blocks-1) == 0)
		if err != nil {
			return 0, err
		}
		if wrong != noStep {
			return t.step + wrong, nil
		}
		t.step += steps
		t.count(steps)
		t.progress(t.step, t.last)
	}
	if err := t.catchUp(); err != nil {
		return 0, err
	}
	for _, s := range t.sides {
		s.rows.Import(s.before, s.words)
	}
	return 0, nil
}

// noStep stands for the first wrong step of a block that has none.
const noStep = math.MaxInt

// runBlock compares up to so many steps. It returns how many, and the first
// wrong one, counting from 1. A block that watches for the edge to repeat runs
// the strip before the tiles, and ends when it does.
func (t *tiledRun) runBlock(ctx context.Context, steps int, watch bool) (done, wrong int, err error) {
	patched := t.edge.cycle != nil
	watch, wrong = watch && t.edge.mayCycle && !patched, noStep
	if watch {
		if steps, wrong, err = t.runStrip(min(steps, maxCycle), true); err != nil {
			return 0, noStep, err
		}
	}

	var next atomic.Int64
	found := slices.Repeat([]int{wrong}, len(t.scratch))
	work := func(worker int) {
		for i := int(next.Add(1)) - 1; i < t.tiles && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
			found[worker] = min(found[worker], t.runTile(&t.scratch[worker], i, steps, patched))
		}
	}
	var wg conc.WaitGroup
	for worker := 1; worker < len(t.scratch); worker++ {
		wg.Go(func() { work(worker) })
	}
	if !watch && !patched {
		_, found[0], err = t.runStrip(steps, false)
	}
	work(0)
	wg.Wait()
	for i := range t.sides {
		s := &t.sides[i]
		s.before, s.after = s.after, s.before
	}
	return steps, slices.Min(found), errors.Join(err, ctx.Err())
}

// runTile returns the first wrong step of a tile. If the run is patched there is
// no strip, and the first tile answers for the edge too.
func (t *tiledRun) runTile(tiles *[2]*lut.Tile, index, steps int, patched bool) (wrong int) {
	first, left := index*t.owned(), t.left
	switch {
	case !patched:
		first += t.strip - t.left*t.lane/64
	case index == 0:
		left = 0
	}
	for i, s := range t.sides {
		if tiles[i] == nil {
			tiles[i] = lut.NewTile(s.program, t.kernel, t.lane, t.reach)
		}
		tiles[i].Load(s.before, first)
	}

	// The width ends after whole lanes and part cells of the next.
	whole, part := max(t.width-64*first, 0)/t.lane, max(t.width-64*first, 0)%t.lane
	owned := ^uint64(0) << left & (^uint64(0) >> t.right)
	wholeLanes, partLane := owned&^(^uint64(0)<<whole), owned&(1<<whole)
	at := -1 // in the edge's cycle
	if patched && index == 0 {
		at = (t.step - t.edge.since) % len(t.edge.cycle)
	}
	for step := 1; step <= steps; step++ {
		tiles[0].Step()
		tiles[1].Step()
		if at >= 0 {
			at = t.edge.patch(tiles, at)
		}
		for _, out := range t.outputs {
			game, source := tiles[0].Row(out[0]), tiles[1].Row(out[1])
			diff := t.kernel.Differ(game, source, t.flip)
			if diff&wholeLanes != 0 || diff&partLane != 0 && tiles[0].DifferBefore(game, source, t.flip, part)&partLane != 0 {
				return step
			}
		}
	}
	for i, s := range t.sides {
		tiles[i].Store(s.after, first, left, lut.Lanes-t.right)
	}
	return noStep
}
