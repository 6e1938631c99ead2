package verify

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"github.com/sourcegraph/conc"

	"github.com/heapc/heapc/internal/bitrow"
	"github.com/heapc/heapc/internal/evolve"
	"github.com/heapc/heapc/internal/lut"
	"github.com/heapc/heapc/internal/refuse"
)

// side is the game or the automaton, as tiles see it.
type side struct {
	rows interface {
		Export(state []bitrow.Row, words int)
		Import(state []bitrow.Row, words int)
		Firsts() []uint64
		Fingerprint(state []uint64, columns int) []uint64
		Skip(steps int)
	}
	words         int
	before, after []bitrow.Row // its state at the two ends of a block
}

// tiledRun is a part of a run during which one local rule holds for the game.
type tiledRun struct {
	*pairedRows
	tiling
	tiler   *lut.Tiler
	sides   [2]side
	workers []*lut.Tile
	edge    edge
}

// tile compares the steps up to about until on all cores, if the game has settled. It returns
// 0, or a suspect step: the steps before it agree, and one of the next lut.LookEvery does not.
func (r *pairedRows) tile(ctx context.Context, frame *evolve.Frame, until int) (suspect int, err error) {
	words := max(r.game.Words(), frame.Words())
	if until-r.step < leastBlock || 64*words < leastCells {
		return 0, nil
	}
	bulk, rule := r.game.Bulk(), frame.Program()
	if bulk == nil {
		return 0, nil
	}
	left, rows := max(bulk.Left, rule.Left), bulk.Program.StateRows()+rule.StateRows()
	plan, ok := newTiling(words, bulk.Edge, left, max(bulk.Right, rule.Right), rows, r.jobs)
	if !ok || 64*plan.strip >= r.width {
		return 0, nil
	}
	// The state is held before a block, after it, and in the plain rows.
	need := 3*rows*words + 2*(bulk.Program.Rows()+rule.Rows())*plan.stretch*min(r.jobs, plan.tiles+1)
	if need > bitrow.MaxWords-r.game.Held() {
		return 0, refuse.Limit("carrying %d rows of %d columns from step to step would take the run "+
			"past the memory limit of %s; ask for fewer columns", rows, r.width, bitrow.MaxMemory)
	}
	t := &tiledRun{pairedRows: r, tiling: plan, workers: make([]*lut.Tile, min(r.jobs, plan.tiles+1))}
	columns := bulk.Edge + left
	small := 2*columns <= min(128, t.stretch) && columns*(rows+len(r.tracks)) <= maxEdgeCells
	if bulk.Leftward && rule.Right == 0 && small {
		t.edge.columns = columns
	}
	pair := lut.Pair{Programs: [2]*lut.Program{bulk.Program, rule}, Opposite: r.Embedding.Inverted}
	for track, out := range bulk.Outputs {
		pair.Outputs = append(pair.Outputs, [2]lut.Value{out, {Register: lut.Register(track)}})
	}
	t.tiler = lut.NewTiler(pair, r.kernel, t.stretch, t.edge.columns)
	defer t.tiler.Close()
	t.sides = [2]side{{rows: bulk, words: r.game.Words()}, {rows: frame, words: frame.Words()}}
	for i, program := range pair.Programs {
		s := &t.sides[i]
		s.before, s.after = newState(program.StateRows(), s.words), newState(program.StateRows(), s.words)
		s.rows.Export(s.before, s.words)
	}
	return t.run(ctx, t.step+t.whole(until-t.step))
}

func newState(rows, words int) []bitrow.Row {
	state := make([]bitrow.Row, rows)
	for i := range state {
		state[i] = make(bitrow.Row, words)
	}
	return state
}

// whole rounds steps down to what tiles can take.
func (t *tiledRun) whole(steps int) int { return steps - steps%t.tiler.Depth }

// run ends with a block that is audited. A plain step costs as much as 2^19 cells
// of a tile, so that block has a step for every 2^25, as far as a block may.
func (t *tiledRun) run(ctx context.Context, until int) (suspect int, err error) {
	audited := until - t.whole(min(max((until-t.step)*t.width>>25, 4), t.block))
	for blocks := 1; t.step < until; blocks++ {
		steps, watch := min(t.block, audited-t.step), t.edge.columns > 0 && t.edge.cycle == nil && blocks&(blocks-1) == 0
		var inside *sample
		switch {
		case t.step == audited:
			steps, watch, inside = until-audited, false, t.newSample(until-audited)
		case watch:
			steps = min(steps, maxCycle)
		case t.edge.cycle != nil && t.tiles == 1: // nothing spoils it
			steps = min(16*maxBlock, audited-t.step)
		}
		done, agreed, err := t.runBlock(ctx, t.whole(steps), watch, inside)
		if err != nil || !agreed {
			return t.step + done + 1, err
		}
		t.step += done
		t.count(done)
		t.progress(t.step, t.last)
	}
	for _, s := range t.sides {
		s.rows.Import(s.before, s.words)
	}
	return 0, nil
}

// runBlock compares up to so many steps, and returns how many are known to agree. A
// block that watches for the edge to repeat runs the strip before the tiles.
func (t *tiledRun) runBlock(
	ctx context.Context, steps int, watch bool, inside *sample,
) (done int, agreed bool, err error) {
	patched := t.edge.cycle != nil
	done, agreed = steps, true
	if watch {
		if done, agreed, err = t.runStrip(steps, true, nil); err != nil {
			return 0, false, err
		}
		steps = t.whole(done + t.tiler.Depth - 1)
	}

	var next, columns atomic.Int64
	agreedFor, errs := make([]int, t.tiles), make([]error, t.tiles)
	work := func(worker int) {
		if t.workers[worker] == nil {
			t.workers[worker] = t.tiler.NewTile()
		}
		for i := int(next.Add(1)) - 1; i < t.tiles && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
			agreedFor[i], errs[i] = t.runTile(t.workers[worker], i, steps, patched, &columns)
		}
	}
	var wg conc.WaitGroup
	defer wg.Wait() // so that no panic frees the code that a worker runs
	stripped := !watch && (!patched || inside != nil)
	for worker := 1; worker < len(t.workers) && (worker < t.tiles || stripped); worker++ {
		wg.Go(func() { work(worker) })
	}
	if stripped {
		done, agreed, err = t.runStrip(steps, false, inside)
	}
	work(0)
	wg.Wait()
	if err := errors.Join(err, ctx.Err(), errors.Join(errs...)); err != nil {
		return 0, false, err
	}
	if inTiles := slices.Min(agreedFor); inTiles < steps || !agreed {
		return min(done, inTiles), false, nil
	}
	for i := range t.sides {
		s := &t.sides[i]
		if !patched {
			s.rows.Export(s.after, t.strip)
		}
		s.before, s.after = s.after, s.before
	}
	if !patched {
		columns.Add(int64(64 * t.strip))
	}
	if int(columns.Load()) != t.width {
		return 0, false, refuse.Fault("the tiles have compared %d columns of %d", columns.Load(), t.width)
	}
	return steps, true, t.auditTiles(inside)
}

// runTile returns the steps that agree in a tile, and adds up the columns that it compares.
// If the run is patched there is no strip, and the first tile answers for the edge too.
func (t *tiledRun) runTile(tile *lut.Tile, index, steps int, patched bool, columns *atomic.Int64) (int, error) {
	first, lo, hi := index*t.owned(), t.left, lut.Stretches-t.right
	var cycle *lut.Edge
	switch {
	case !patched:
		first += t.strip - t.left*t.stretch/64
	case index == 0:
		lo, cycle = 0, t.edge.cycle
	}
	end := min(max(t.width-64*first, lo*t.stretch), hi*t.stretch)
	columns.Add(int64(end - lo*t.stretch))
	for i, s := range t.sides {
		tile.Load(i, s.before, first)
	}
	agreed, err := tile.Run(steps, lo, end, cycle, t.step-t.edge.began)
	for i, s := range t.sides {
		tile.Store(i, s.after, first, lo, hi)
	}
	return agreed, err
}
