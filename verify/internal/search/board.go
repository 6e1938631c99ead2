package search

import (
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/moveset"
	"github.com/heapc/heapc/verify/internal/axes"
)

// board is a game with its axes first.
type board struct {
	axes.Axes
	game     heapgame.Game
	modulus  int
	gadget   *gadget
	phasings []phasing
	moves    moveset.Index
	steps    []heapgame.Step // a sample, with the longest in each direction
	given    []signal        // the rows of the origins that the user gave
}

// boards lists the ways to take a game, likeliest first.
func (s *search) boards() (boards []*board) {
	all := []axes.Axes{axes.Usual}
	game := s.Game
	if g, ok := game.(*heapgame.Modular); ok && g.Modulus() == 1 {
		b := heapgame.InvariantBuilder{Heaps: 2}
		if b.AddFamily(heapgame.Family{Steps: g.Set(0)}) == nil {
			game, _ = b.Game() // two heaps are within the limit
		}
	}
	if g, ok := game.(*heapgame.Invariant); ok {
		all = likelyAxes(g)
	}
	for _, a := range s.hintedAxes(all) {
		if len(boards) > 0 && boards[0].clear() && a != axes.Usual {
			continue
		}
		g, ok := a.Game(game)
		if !ok {
			continue
		}
		b := newBoard(a, g)
		b.given = s.givenRows(a)
		boards = append(boards, b)
		slices.SortStableFunc(boards, func(a, b *board) int { return count(b.clear()) - count(a.clear()) })
	}
	return boards
}

// clear reports whether the gadget keeps a period of this time heap, with a heap for most of its residues.
func (b *board) clear() bool {
	if len(b.phasings) == 0 {
		return false
	}
	p := b.phasings[0]
	return p.strays <= 1 && p.period > 2 && p.misfit() <= p.period/2+2*p.strays
}

func newBoard(a axes.Axes, game heapgame.Game) *board {
	b := &board{Axes: a, game: game, modulus: moveset.Modulus(game), gadget: newGadget(game)}
	b.phasings, b.moves = b.gadget.phasings(), moveset.NewIndex(game)
	for _, f := range moveset.All(game) {
		b.sample(f.Steps)
	}
	return b
}

// sample keeps the last steps of a sorted list, and those that go furthest left and furthest back.
func (b *board) sample(steps []heapgame.Step) {
	if len(steps) > 8*sampledSteps {
		b.steps = append(b.steps, steps[0], slices.MinFunc(steps, func(a, b heapgame.Step) int { return a.DY - b.DY }))
		steps = steps[len(steps)-8*sampledSteps:]
	}
	b.steps = append(b.steps, steps...)
}

// reach is the most that a move takes from the tape heap, and from the time heap.
func (b *board) reach() (left, back int) {
	for _, s := range b.steps {
		left, back = max(left, -s.DX), max(back, -s.DY)
	}
	return left, back
}

// spacings lists the distances between cells that the moves suggest.
func (b *board) spacings() []int {
	var shifts []int
	for _, s := range b.steps {
		shifts = append(shifts, s.DX)
	}
	return distinct(append([]int{1}, commonFactors(shifts)...))
}
