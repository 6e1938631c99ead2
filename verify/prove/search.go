package prove

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/bitrow"
	"github.com/heapc/heapc/internal/checker"
	"github.com/heapc/heapc/internal/evolve"
	"github.com/heapc/heapc/internal/solve"
	"github.com/heapc/heapc/internal/source"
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
	d, spots := p.first, []spot{{}}
	if d != nil {
		for _, at := range append(slices.Clip(suspects), d.farthest) {
			spots = append(spots, spot{at.x*d.U.At(0) + at.t*d.V.At(0), max(at.t*d.Steps, at.x*d.U.At(1)/d.V.Total())})
		}
	}
	var all []box
	for _, at := range spots {
		at = spot{at.x &^ 511, at.t &^ 511}
		wide := func(steps int) box { return box{steps, max(at.x, p.ConeWidth(steps, 0)) + 1024} }
		all = append(all,
			box{at.t + 64, at.x + 512}, box{at.t + 640, at.x + 1024}, wide(at.t+640),
			wide(at.t+2048), box{4*at.t + 640, at.x + 1024}, box{at.t + at.x + 640, at.x + 1024})
	}
	all = slices.DeleteFunc(all, func(b box) bool { return b.steps > maxSteps || b.width > solve.MaxWidth })
	slices.SortFunc(all, func(a, b box) int { return cmp.Or(a.cells()-b.cells(), a.steps-b.steps, a.width-b.width) })
	all = slices.Compact(all)
	for i, b := range all {
		budget -= b.cells()
		if budget < 0 {
			return all[:i]
		}
	}
	return all
}

// progress tells, during the long search, that some of the boxes are done, and a part of the next.
func (p *prover) progress(boxes []box, finished int) func(done, total int) {
	if p.gap == "" || p.opts.Progress == nil {
		return nil
	}
	past, all := 0, 0
	for i, b := range boxes {
		past, all = past+b.cells()*int(bit(i < finished)), all+b.cells()
	}
	p.opts.Progress(1000*past/all, 1000)
	return func(done, total int) {
		p.opts.Progress(1000*(past+boxes[finished].cells()/max(total, 1)*done)/all, 1000)
	}
}

// searchCell solves boxes until one has a wrong cell.
func (p *prover) searchCell(suspects []spot, budget int) *verify.Mismatch {
	boxes := p.boxes(suspects, budget/len(p.source.Tracks()))
	for i, b := range boxes {
		progress := p.progress(boxes, i)
		p.poll()
		if slices.ContainsFunc(p.searched, func(done box) bool { return done.steps >= b.steps && done.width >= b.width }) {
			continue
		}
		if m := p.wrongCell(b, progress); m != nil {
			return m
		}
	}
	return nil
}

// searchFar is the last resort. It begins with the bounds that a check has by default.
func (p *prover) searchFar(f *failure) *verify.Mismatch {
	p.gap = f.why
	p.progress([]box{glance}, 0)
	if r := p.verify(verify.Options{Steps: p.source.DefaultSteps()}); r != nil && r.Mismatch != nil {
		return r.Mismatch
	}
	if p.statement == nil { // there is no telling where to look
		return nil
	}
	return p.searchCell(f.suspects, maxSearched)
}

// verify returns nil for bounds that are past a solver's limits, and so show nothing.
func (p *prover) verify(opts verify.Options) *verify.Report {
	opts.Jobs = p.opts.Jobs
	r, _ := verify.Check(p.ctx, p.Instance, opts)
	p.poll()
	return r
}

// wrongCell solves a box.
func (p *prover) wrongCell(b box, progress func(done, total int)) *verify.Mismatch {
	opts := verify.Options{Steps: b.steps, Width: b.width, Progress: progress}
	if p.source.HeadTracks() > 0 { // the check takes in all the cells that the head visits
		opts.Width = max(b.width, p.ConeWidth(b.steps+1, 1))
	}
	r := p.verify(opts)
	if r == nil {
		return nil
	}
	p.searched = append(p.searched, b)
	halted := r.Mismatch == nil && r.Steps < b.steps
	if halted && b != glance && p.inRows() && b.cells() < maxCompared/len(p.source.Tracks()) {
		_ = checker.Try(func() { r.Mismatch = p.afterHalt(b) }) // it is only a search
	}
	return r.Mismatch
}

// inRows reports whether each step of each track is a row of the game, cell by cell.
func (p *prover) inRows() bool { return p.Embedding.InRows() && p.Embedding.PerCell[0] == 1 }

// run shows the source in the embedding's frame, with the word moved right by origin.
func (p *prover) run(origin int, b box) source.Rows {
	window := evolve.Window{Origin: origin, Drift: p.Embedding.PerStep[0], Width: b.width, Steps: b.steps}
	rows, err := p.source.Run(window, p.kernel)
	if err != nil {
		giveUp("%v", err)
	}
	return rows
}

// afterHalt goes on where verify.Check stops, since a halted machine's tracks are claimed too.
func (p *prover) afterHalt(b box) (m *verify.Mismatch) {
	e, tracks := p.Embedding, p.source.Tracks()
	q := solve.Question{Stride: e.PerStep[1], Periods: b.steps, Width: b.width}
	shift := 0 // the cells left of the origins are on the board too, and a periodic tape has marks there
	for _, name := range tracks {
		q.Origins, shift = append(q.Origins, e.Origins[name]), max(shift, e.Origins[name][0])
	}
	if shift > b.cells() {
		return nil
	}
	rows := p.run(shift, box{b.steps, shift + b.width})
	p.solveRows(p.Game, q, func(step, track int, game solve.Row) bool {
		if track == 0 && step > 0 {
			rows.Step()
		}
		origin, row := q.Origins[track][0], rows.Row(track)
		x := firstOne(b.width, func(x int) uint64 { return game.At(x) ^ bitrow.Spread(e.Inverted) ^ row.At(x-origin+shift) })
		if x < 0 {
			return true
		}
		cell := x - origin - e.PerStep[0]*step
		m = &verify.Mismatch{
			Step: step, Cell: cell, Track: tracks[track], Position: e.Position(tracks[track], cell, step),
			Value: int(bit(game.Bit(x) == e.Inverted)), Outcome: heapgame.Outcome(game.Bit(x)),
		}
		return false
	})
	if m != nil && m.Outcome == heapgame.N {
		moves, err := solve.WinningMoves(p.ctx, p.Game, m.Position, p.kernel)
		p.poll()
		if err != nil || len(moves) == 0 {
			return nil
		}
		m.WinningMove = moves[0]
	}
	return m
}

func (p *prover) solveRows(g heapgame.Game, q solve.Question, visit func(period, origin int, row solve.Row) bool) {
	err := solve.Rows(p.ctx, g, q, p.kernel, visit)
	p.poll()
	if err != nil {
		giveUp("%v", err)
	}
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
