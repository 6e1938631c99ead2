package search

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/arith"
	"github.com/heapc/heapc/internal/further"
	"github.com/heapc/heapc/internal/moveset"
)

const (
	forests    = 12 // spanning forests of a gadget: one of them will avoid a wrong move
	maxPeriods = 3
)

// gadget is the further heaps of an invariant game, as a graph whose edges are
// the moves that carry one match from heap to heap.
//
// In a gadget that makes a modular game invariant, each heap stands for a
// residue of the time heap, and a carry changes the residue as it changes the
// time heap. So the modulus divides what every cycle takes from the time heap,
// and a spanning forest gives each heap its residue, but for a common phase.
type gadget struct {
	heaps   []int // those that a move changes
	carries []carry
	still   []int           // of heaps, the ones that no carry leaves
	open    bool            // some move needs no match in them
	crowds  []further.Heaps // what the moves need that take several matches
}

// carry is an edge, between indices of gadget.heaps.
type carry struct{ from, to, dy int }

// phasing gives each heap of a gadget its residue.
type phasing struct {
	period   int
	residues []int
	strays   int // the carries that disagree
}

// newGadget has no heaps for a modular game.
func newGadget(game heapgame.Game) *gadget {
	g := &gadget{}
	for _, f := range moveset.All(game) {
		for _, c := range f.Changes {
			g.heaps = append(g.heaps, c.Heap)
		}
	}
	slices.Sort(g.heaps)
	g.heaps = slices.Compact(g.heaps)
	index := func(heap int) int { i, _ := slices.BinarySearch(g.heaps, heap); return i }

	left, seen := make([]bool, len(g.heaps)), map[string]bool{}
	for _, f := range moveset.All(game) {
		var taken, given further.Heaps
		for _, c := range f.Changes {
			if c.By < 0 {
				taken = append(taken, heapgame.Change{Heap: c.Heap, By: -c.By})
			} else {
				given = append(given, c)
			}
		}
		g.open = g.open || taken == nil
		if taken.Matches() > 1 && !seen[taken.Key()] {
			g.crowds, seen[taken.Key()] = append(g.crowds, taken), true
		}
		if taken.Matches() != 1 || given.Matches() != 1 {
			continue
		}
		from, to := index(taken[0].Heap), index(given[0].Heap)
		left[from] = true
		for i, s := range f.Steps {
			if i == 0 || s.DY != f.Steps[i-1].DY {
				g.carries = append(g.carries, carry{from, to, s.DY})
			}
		}
	}
	g.still = slices.DeleteFunc(upTo(len(g.heaps)), func(i int) bool { return left[i] })
	return g
}

// heights gives each heap a time heap that agrees with the first carries that
// make no cycle. The first heap of each tree has its index for its height.
func (g *gadget) heights(carries []carry) []int {
	parent, above := upTo(len(g.heaps)), make([]int, len(g.heaps))
	var root func(i int) int
	root = func(i int) int {
		if p := parent[i]; p != i {
			parent[i] = root(p)
			above[i] += above[p]
		}
		return parent[i]
	}
	for _, c := range carries {
		from, to := root(c.from), root(c.to)
		rise := above[c.from] + c.dy - above[c.to]
		if from < to {
			parent[to], above[to] = from, rise
		} else if to < from {
			parent[from], above[from] = to, -rise
		}
	}
	heights := make([]int, len(g.heaps))
	for i := range heights {
		first := root(i)
		heights[i] = first + above[i]
	}
	return heights
}

// slips lists by how much each carry disagrees with the heights.
func (g *gadget) slips(heights []int) (slips []int) {
	for _, c := range g.carries {
		if slip := heights[c.from] + c.dy - heights[c.to]; slip != 0 {
			slips = append(slips, slip)
		}
	}
	return slips
}

func (g *gadget) phase(heights []int, period int) phasing {
	p := phasing{period: period}
	for _, height := range heights {
		p.residues = append(p.residues, arith.Mod(height, period))
	}
	for _, slip := range g.slips(heights) {
		p.strays += count(slip%period != 0)
	}
	return p
}

// phasings returns the likeliest moduli, each with its residues.
func (g *gadget) phasings() (best []phasing) {
	if len(g.carries) == 0 {
		return nil
	}
	dice := rand.New(rand.NewPCG(1, 1))
	var tried [][]int
	periods := []int{len(g.heaps)}
	carries := slices.Clone(g.carries)
	for range forests {
		dice.Shuffle(len(carries), func(i, j int) { carries[i], carries[j] = carries[j], carries[i] })
		heights := g.heights(carries)
		tried, periods = append(tried, heights), distinct(append(periods, commonFactors(g.slips(heights))...))
	}
	for _, period := range periods {
		// Where either of two carries may be the wrong one, trust heaps that are in the order of their residues.
		unordered := func(c carry) int { return count((c.from+c.dy-c.to)%period != 0) }
		slices.SortStableFunc(carries, func(a, b carry) int { return unordered(a) - unordered(b) })
		p := g.phase(g.heights(carries), period)
		for _, heights := range tried {
			if other := g.phase(heights, period); other.strays < p.strays {
				p = other
			}
		}
		best = append(best, p)
	}
	// With one wrong move the only modulus that all agree on is 1, so one stray costs little.
	slices.SortStableFunc(best, func(a, b phasing) int {
		return cmp.Or(count(a.strays > 1)-count(b.strays > 1), a.misfit()-b.misfit())
	})
	return best[:min(len(best), maxPeriods)]
}

// misfit is small if there is a heap for each residue, and few share one.
func (p phasing) misfit() int {
	used := len(slices.Compact(slices.Sorted(slices.Values(p.residues))))
	return p.period - used + len(p.residues) - used + 2*p.strays
}

// floors lists the residues that may lie on row 0, likeliest first. Nothing
// lies below row 0, so a heap without moves suits it, and so does the first heap.
func (g *gadget) floors(p phasing) []int {
	var floors []int
	inOrder := 0
	for i, residue := range p.residues {
		inOrder += count(residue == i)
	}
	if 2*inOrder > len(p.residues) {
		floors = append(floors, 0)
	}
	for _, i := range g.still[:min(len(g.still), maxListed)] {
		floors = append(floors, p.residues[i])
	}
	return distinct(append(floors, upTo(min(p.period, maxListed))...))
}
