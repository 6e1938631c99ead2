package search

import (
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/verify/internal/axes"
)

const (
	sampledSteps = 8 // of a family: a long word would otherwise outvote the rest of the game
	fewHeaps     = 4 // with no more, every pair is tried
)

// sampledMove is a move and its sum.
type sampledMove struct {
	entries []heapgame.Change
	total   int
}

func (m sampledMove) at(heap int) int {
	for _, c := range m.entries {
		if c.Heap == heap {
			return c.By
		}
	}
	return 0
}

// likelyAxes lists the heaps that may be tape and time, likeliest first. A
// gadget keeps its matches, so those two account for all that a move takes.
func likelyAxes(g *heapgame.Invariant) []axes.Axes {
	var moves []sampledMove
	takers := make([]int, g.Heaps()) // the moves that take from each heap
	for _, f := range g.Families() {
		for _, s := range f.Steps[:min(len(f.Steps), sampledSteps)] {
			m := sampledMove{entries: axes.Entries(f, s)}
			for _, c := range m.entries {
				m.total += c.By
				if c.By < 0 {
					takers[c.Heap]++
				}
			}
			moves = append(moves, m)
		}
	}

	// Nearly every move takes from the time heap, so it is one of the few most taken from.
	heaps := upTo(g.Heaps())
	slices.SortStableFunc(heaps, func(a, b int) int { return takers[b] - takers[a] })
	best, most := axes.Usual, -1
	for _, time := range heaps[:min(len(heaps), fewHeaps)] {
		explained := accountedFor(moves, time, g.Heaps())
		explained[time] = -1
		if n := slices.Max(explained); n > most {
			best, most = axes.Axes{Tape: slices.Index(explained, n), Time: time}, n
		}
	}
	if takers[best.Tape] == takers[best.Time] && best.Tape > best.Time {
		best = axes.Axes{Tape: best.Time, Time: best.Tape}
	}

	all := []axes.Axes{best, {Tape: best.Time, Time: best.Tape}, axes.Usual}
	for tape := 0; tape < g.Heaps() && g.Heaps() <= fewHeaps; tape++ {
		for time := range g.Heaps() {
			if tape != time {
				all = append(all, axes.Axes{Tape: tape, Time: time})
			}
		}
	}
	return distinct(all)
}

// accountedFor counts, for each heap, the moves whose sum is what they do to that heap and to time.
func accountedFor(moves []sampledMove, time, heaps int) []int {
	counts, alone := make([]int, heaps), 0
	for _, m := range moves {
		rest := m.total - m.at(time)
		if rest == 0 {
			alone++
		}
		for _, c := range m.entries {
			if c.By != 0 && c.By == rest {
				counts[c.Heap]++
			} else if c.By != 0 && rest == 0 {
				counts[c.Heap]--
			}
		}
	}
	for heap := range counts {
		counts[heap] += alone
	}
	return counts
}
