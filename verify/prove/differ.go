package prove

import (
	"iter"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/bitrow"
	"github.com/heapc/heapc/internal/checker"
	"github.com/heapc/heapc/internal/further"
	"github.com/heapc/heapc/internal/moveset"
	"github.com/heapc/heapc/internal/must"
	"github.com/heapc/heapc/internal/solve"
	"github.com/heapc/heapc/internal/source"
)

// Limits on the search among crowded gadgets.
const (
	crowdWidth   = 512
	maxCrowdRows = 1 << 25 // gadgets × time heaps
)

// differ solves both games side by side. It returns the first position at which
// they differ although due has a 0 for it, or agree although it has a 1.
func (p *prover) differ(q solve.Question, due func(period, origin int) func(x int) uint64) (d *Difference) {
	_ = checker.Try(func() { // it is only a search
		others, stop := iter.Pull(func(yield func(solve.Row) bool) {
			p.solveRows(p.instances[1].Game, q, func(_, _ int, row solve.Row) bool { return yield(row) })
		})
		defer stop()
		p.solveRows(p.Game, q, func(period, origin int, a solve.Row) bool {
			b, _ := others()
			word := due(period, origin)
			x := firstOne(q.Width, func(x int) uint64 { return a.At(x) ^ b.At(x) ^ word(x) })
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

// searchClasses looks in the classes of the alarm and the contested ones, where any difference must begin.
func (p *prover) searchClasses(suspects []spot, budget int) *Difference {
	d := p.first
	if d == nil || !p.inRows() || d.Steps != 1 {
		return nil
	}
	q := solve.Question{Stride: p.Embedding.PerStep[1]}
	alarm := spot{p.Alarm.Origin[0], p.Alarm.Origin[1] / q.Stride}
	for _, g := range d.goals {
		if g.role == ofAlarm || g.role == ofContested { // the alarm comes first
			origin := make(heapgame.Vector, p.Game.Heaps())
			for _, e := range d.Classes[g.class].Position {
				origin[e[0]] = e[1]
			}
			q.Origins = append(q.Origins, origin)
		}
	}
	pattern := must.Get(source.Watch(p.source, p.Alarm.Pattern))
	boxes := append([]box{{32, 256}}, p.boxes(suspects, budget/len(q.Origins))...)
	for i, b := range boxes {
		p.progress(boxes, i)
		var rows source.Rows
		if checker.Try(func() { rows = p.run(alarm.x, box{b.steps, b.width + pattern.Length}) }) != nil {
			continue
		}
		occurs := func(x int) uint64 {
			word := ^uint64(0)
			for i := 0; i < len(pattern.Wants) && word != 0; i++ {
				want := pattern.Wants[i]
				word &= rows.Row(want.Track).At(x+want.Cell) ^ bitrow.Spread(!want.One)
			}
			return word
		}
		q.Periods, q.Width = b.steps, b.width
		if d := p.differ(q, func(period, origin int) func(int) uint64 {
			if origin > 0 || period < alarm.t {
				return never
			}
			if period > alarm.t {
				rows.Step()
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
func (p *prover) searchCrowds() *Difference {
	if p.first == nil || !p.inRows() {
		return nil
	}
	heaps, alarm, stride := p.Game.Heaps(), further.Of(p.Alarm.Origin), p.Embedding.PerStep[1]
	gadgets, size := p.disputed(), heaps
	for matches := 2; matches <= 3; matches++ {
		size = size * heaps / matches
		if size > maxCrowdRows/16 {
			break
		}
		gadgets = crowded(gadgets, matches, p.first.Gadget())
		q := solve.Question{Stride: 1, Width: crowdWidth}
		for _, g := range gadgets {
			if !slices.Equal(g, alarm) && len(q.Origins) < maxCrowdRows/heaps {
				q.Origins = append(q.Origins, g.Position(0, 0, heaps))
			}
		}
		for _, q.Periods = range [][]int{2: {16, 4 * stride, 16 * stride}, 3: {16}}[matches] {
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

// gadget is what the heaps after the first two hold.
type gadget = further.Heaps

// needs is the least gadget from which a family can be played.
func needs(f heapgame.Family) (g gadget) {
	for _, c := range f.Changes {
		if c.By < 0 {
			g = append(g, heapgame.Change{Heap: c.Heap, By: -c.By})
		}
	}
	return g
}

// disputed lists what the moves need that only one game has.
func (p *prover) disputed() (gadgets []gadget) {
	for i, in := range p.instances {
		others := map[string][]heapgame.Step{}
		for _, f := range moveset.All(p.instances[1-i].Game) {
			others[gadget(f.Changes).Key()] = f.Steps
		}
		for _, f := range moveset.All(in.Game) {
			if !slices.Equal(f.Steps, others[gadget(f.Changes).Key()]) {
				gadgets = append(gadgets, needs(f))
			}
		}
	}
	return gadgets
}

// crowded fills gadgets up to so many matches, in every way.
func crowded(gadgets []gadget, matches int, heaps []int) (full []gadget) {
	seen := map[string]bool{}
	var fill func(g gadget)
	fill = func(g gadget) {
		if seen[g.Key()] {
			return
		}
		seen[g.Key()] = true
		if g.Matches() >= matches {
			full = append(full, g)
			return
		}
		for _, heap := range heaps {
			more, _ := g.Plus(gadget{{Heap: heap, By: 1}})
			fill(more)
		}
	}
	for _, g := range gadgets {
		fill(g)
	}
	return full
}
