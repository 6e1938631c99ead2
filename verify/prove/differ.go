package prove

import (
	"iter"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/bitrow"
	"github.com/heapc/heapc/internal/evolve"
	"github.com/heapc/heapc/internal/further"
	"github.com/heapc/heapc/internal/solve"
)

// Limits on the search among crowded gadgets.
const (
	crowdWidth   = 512
	maxCrowdRows = 1 << 25 // gadgets × time heaps
)

// differ solves both games side by side. It returns the first position at which
// they differ although due has a 0 for it, or agree although it has a 1.
func (p *pair) differ(q solve.Question, due func(period, origin int) func(x int) uint64) (d *Difference) {
	try(func() {
		others, stop := iter.Pull(func(yield func(solve.Row) bool) {
			p.solveRows(p.other.Game, q, func(_, _ int, row solve.Row) bool { return yield(row) })
		})
		defer stop()
		p.solveRows(p.Game, q, func(period, origin int, a solve.Row) bool {
			b, _ := others()
			word := due(period, origin)
			x := firstOne(q.Width, func(x int) uint64 { return wordOf(a, x) ^ wordOf(b, x) ^ word(x) })
			if x >= 0 {
				position := q.Origins[origin].Plus(1, heapgame.Vector{x, period * q.Stride})
				d = &Difference{position, heapgame.Outcome(a.Bit(x)), heapgame.Outcome(b.Bit(x)), p.Alarm.Pattern}
			}
			return d == nil
		})
	})
	return d
}

func never(int) uint64 { return 0 }

// searchClasses looks in the contested classes, where any difference must begin.
func (p *pair) searchClasses(boxes []box) *Difference {
	q := solve.Question{Stride: p.net.stride}
	for _, j := range p.contested {
		s := p.net.signals[j]
		q.Origins = append(q.Origins, s.gadget.Position(0, s.residue, p.Game.Heaps()))
	}
	track, pattern := p.sought()
	for _, b := range boxes {
		var frame *evolve.Frame
		if try(func() { frame = p.source.frame(p.origin.x, b.width+len(pattern)) }) != "" {
			continue
		}
		occurs := func(x int) uint64 {
			word := ^uint64(0)
			for i := 0; i < len(pattern) && word != 0; i++ {
				word &= frame.Row(track).At(x+i) ^ bitrow.Spread(pattern[i] == '0')
			}
			return word
		}
		q.Periods, q.Width = b.steps, b.width
		if d := p.differ(q, func(period, origin int) func(int) uint64 {
			if p.contested[origin] != p.alarm || period < p.origin.t {
				return never
			}
			if period > p.origin.t {
				frame.Step()
			}
			return occurs
		}); d != nil {
			return d
		}
	}
	return nil
}

// searchCrowds looks at the gadgets of two matches and then of three from which
// a move can be made that only one game has.
func (p *pair) searchCrowds() *Difference {
	heaps, alarm := p.Game.Heaps(), further.Of(p.Alarm.Origin)
	gadgets, size := p.disputed(), heaps
	for matches := 2; matches <= 3; matches++ {
		if size = size * heaps / matches; size > maxCrowdRows/16 {
			break
		}
		gadgets = crowded(gadgets, matches, heaps)
		q := solve.Question{Stride: 1, Width: crowdWidth}
		for _, g := range gadgets {
			if !slices.Equal(g, alarm) && len(q.Origins) < maxCrowdRows/heaps {
				q.Origins = append(q.Origins, g.Position(0, 0, heaps))
			}
		}
		for _, q.Periods = range [][]int{2: {16, 4 * p.net.stride, 16 * p.net.stride}, 3: {16}}[matches] {
			if len(q.Origins) == 0 || q.Periods > maxCrowdRows/size {
				break
			}
			if d := p.differ(q, func(_, _ int) func(int) uint64 { return never }); d != nil {
				return d
			}
		}
	}
	return nil
}

// disputed lists what the moves need that only one game has.
func (p *pair) disputed() (gadgets []gadget) {
	games := [2]*heapgame.Invariant{p.Game.(*heapgame.Invariant), p.other.Game.(*heapgame.Invariant)}
	for i, game := range games {
		others := map[string][]heapgame.Step{}
		for _, f := range games[1-i].Families() {
			others[gadget(f.Changes).Key()] = f.Steps
		}
		for _, f := range game.Families() {
			if !slices.Equal(f.Steps, others[gadget(f.Changes).Key()]) {
				gadgets = append(gadgets, needs(f))
			}
		}
	}
	return gadgets
}

// crowded fills gadgets up to so many matches, in every way.
func crowded(gadgets []gadget, matches, heaps int) (full []gadget) {
	seen := map[string]bool{}
	var fill func(g gadget)
	fill = func(g gadget) {
		if seen[g.Key()] {
			return
		}
		if seen[g.Key()] = true; g.Matches() >= matches {
			full = append(full, g)
			return
		}
		for heap := 2; heap < heaps; heap++ {
			more, _ := g.Plus(gadget{{Heap: heap, By: 1}})
			fill(more)
		}
	}
	for _, g := range gadgets {
		fill(g)
	}
	return full
}
