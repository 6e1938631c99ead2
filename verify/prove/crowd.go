package prove

import (
	"maps"

	"github.com/heapc/heapc/heapgame"
)

// checkCrowds shows that the games agree wherever the gadget holds two matches or
// more. No move may change that number, and any two matches must be able to make
// every step of the game. Then the outcome is that of the first two heaps in the
// game of all those steps, and both games must have the same steps.
func (p *pair) checkCrowds() {
	a, ok := p.Game.(*heapgame.Invariant)
	if !ok || a.Heaps() == 2 {
		return
	}
	if !maps.Equal(crowdSteps(p.net.meter, a), crowdSteps(p.net.meter, p.other.Game.(*heapgame.Invariant))) {
		giveUp("two matches in the gadget can make other steps in one game than in the other")
	}
}

// stepSet is a set of steps. Families share their slices, so each is added once.
type stepSet struct {
	steps map[heapgame.Step]bool
	added map[*heapgame.Step]int
}

func newStepSet() stepSet { return stepSet{map[heapgame.Step]bool{}, map[*heapgame.Step]int{}} }

func (s stepSet) add(m *meter, steps []heapgame.Step) {
	if s.added[&steps[0]] < len(steps) {
		s.added[&steps[0]] = len(steps)
		m.spend(32 * len(steps))
		for _, step := range steps {
			s.steps[step] = true
		}
	}
}

// crowdSteps returns the steps of a game, all of which every crowd can make.
func crowdSteps(m *meter, g *heapgame.Invariant) map[heapgame.Step]bool {
	all, byNeed := newStepSet(), map[string][][]heapgame.Step{}
	for _, f := range g.Families() {
		if gadget(f.Changes).Matches() != 0 {
			giveUp("a move changes the number of matches in the gadget")
		}
		all.add(m, f.Steps)
		need := needs(f).Key()
		byNeed[need] = append(byNeed[need], f.Steps)
	}
	for i := 2; i < g.Heaps(); i++ {
		for j := i; j < g.Heaps(); j++ {
			first, second := gadget{{Heap: i, By: 1}}, gadget{{Heap: j, By: 1}}
			both, _ := first.Plus(second)
			if !covers(m, len(all.steps), byNeed[both.Key()], byNeed[first.Key()], byNeed[second.Key()], byNeed[""]) {
				giveUp("crowd moves are missing: a match in heap %d and one in heap %d cannot make every step of the game", i, j)
			}
		}
	}
	return all.steps
}

// covers reports whether there are so many different steps. A family repeats none.
func covers(m *meter, count int, lists ...[][]heapgame.Step) bool {
	m.spend(256)
	some := newStepSet()
	for _, families := range lists {
		for _, steps := range families {
			if len(steps) == count {
				return true
			}
			some.add(m, steps)
		}
	}
	return len(some.steps) == count
}
