package prove

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/bitrow"
	"github.com/heapc/heapc/internal/solve"
	"github.com/heapc/heapc/verify"
)

// Limits on the search for a counterexample.
const (
	maxSearched = 1 << 41 // cells of all boxes together, where package verify does the work
	quickSearch = 1 << 32 // of those, before the long shots
	maxCompared = 1 << 34 // likewise, where rows are compared here
	maxJobs     = 1 << 10 // as in package verify
	maxSteps    = 1 << 25 // of one box
)

// box is the steps up to steps, on the tape heaps below width.
type box struct{ steps, width int }

func (b box) cells() int { return (b.steps + 1) * max(b.width, 1<<10) }

var glance = box{8, 256}

// boxes lists where to look, cheapest first. A case that fails may need a window
// that comes only some steps later, or further right, or when the word's light
// cone gets there, or at one of the case's later occurrences.
func (p *prover) boxes(suspects []spot, budget int) []box {
	var all []box
	for _, at := range slices.Concat(suspects, []spot{{}, p.net.farthest}) {
		at = spot{at.x &^ 511, at.t &^ 511}
		wide := func(steps int) box {
			return box{steps, max(at.x, p.margin+p.cone.length+(p.source.drift+p.cone.left)*steps) + 1024}
		}
		all = append(all,
			box{at.t + 64, at.x + 512}, box{at.t + 640, at.x + 1024}, wide(at.t+640),
			wide(at.t+2048), box{4*at.t + 640, at.x + 1024}, box{at.t + at.x + 640, at.x + 1024})
	}
	all = slices.DeleteFunc(all, func(b box) bool { return b.steps > maxSteps || b.width > solve.MaxWidth })
	slices.SortFunc(all, func(a, b box) int { return cmp.Or(a.cells()-b.cells(), a.steps-b.steps, a.width-b.width) })
	all = slices.Compact(all)
	for i, b := range all {
		if budget -= b.cells(); budget < 0 {
			return all[:i]
		}
	}
	return all
}

func (p *prover) searchCell(suspects []spot, budget int) *verify.Mismatch {
	for _, b := range p.boxes(suspects, budget/len(p.tracks)) {
		if slices.ContainsFunc(p.searched, func(done box) bool { return done.steps >= b.steps && done.width >= b.width }) {
			continue
		}
		if m := p.wrongCell(b); m != nil {
			return m
		}
	}
	return nil
}

// wrongCell solves a box. One that is past a solver's limits shows nothing.
func (p *prover) wrongCell(b box) *verify.Mismatch {
	opts := verify.Options{Steps: b.steps, Width: b.width, Jobs: p.opts.Jobs}
	if p.source.machine != nil { // whose check takes in all the cells that it visits
		opts.Width = max(b.width, p.margin+p.cone.length+(p.source.drift+1)*(b.steps+1)+1)
	}
	r, err := verify.Check(p.net.ctx, p.Instance, opts)
	if p.net.poll(); err != nil {
		return nil
	}
	if p.searched = append(p.searched, b); r.Mismatch == nil && r.Steps < b.steps && b != glance && p.liesInRows() && b.cells() < maxCompared/len(p.tracks) {
		try(func() { r.Mismatch = p.afterHalt(b) })
	}
	return r.Mismatch
}

// afterHalt goes on where verify.Check stops, since a halted machine's tracks are claimed too.
func (p *prover) afterHalt(b box) (m *verify.Mismatch) {
	e := p.Embedding
	q := solve.Question{Stride: p.net.stride, Periods: b.steps, Width: b.width}
	for _, name := range p.tracks {
		q.Origins = append(q.Origins, e.Origins[name])
	}
	frame := p.source.frame(0, b.width)
	p.solveRows(p.Game, q, func(step, track int, game solve.Row) bool {
		if track == 0 && step > 0 {
			frame.Step()
		}
		origin := q.Origins[track][0]
		x := firstOne(b.width, func(x int) uint64 { return wordOf(game, x) ^ bitrow.Spread(e.Inverted) ^ frame.Row(track).At(x-origin) })
		if x < 0 {
			return true
		}
		cell := x - origin - p.source.drift*step
		m = &verify.Mismatch{
			Step: step, Cell: cell, Track: p.tracks[track], Position: e.Position(p.tracks[track], cell, step),
			Value: int(bit(game.Bit(x) == e.Inverted)), Outcome: heapgame.Outcome(game.Bit(x)),
		}
		return false
	})
	if m != nil && m.Outcome == heapgame.N {
		moves, err := solve.WinningMoves(p.net.ctx, p.Game, m.Position, p.source.kernel)
		if p.net.poll(); err != nil || len(moves) == 0 {
			return nil
		}
		m.WinningMove = moves[0]
	}
	return m
}

func (p *prover) solveRows(g heapgame.Game, q solve.Question, visit func(period, origin int, row solve.Row) bool) {
	err := solve.Rows(p.net.ctx, g, q, p.source.kernel, visit)
	if p.net.poll(); err != nil {
		giveUp("%v", err)
	}
}

// wordOf returns the outcomes of 64 columns from x on, which 64 divides.
func wordOf(r solve.Row, x int) uint64 {
	if x/64 < len(r.Head) {
		return r.Head[x/64]
	}
	return bitrow.Spread(r.Tail)
}

// firstOne returns the least column below width whose bit is set, or −1.
func firstOne(width int, word func(x int) uint64) int {
	for x := 0; x < width; x += 64 {
		if w := word(x); w != 0 && x+bits.TrailingZeros64(w) < width {
			return x + bits.TrailingZeros64(w)
		}
	}
	return -1
}
