package heapgame

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

// Change adds By matches to one heap.
type Change struct{ Heap, By int }

// Family is a set of moves that do the same to every heap but the first two:
// one move for each step. Families may share one slice of steps, which then
// takes memory once.
type Family struct {
	Changes []Change
	Steps   []Step
}

// Invariant is a game whose moves are the same from every position. It is immutable.
type Invariant struct {
	heaps    int
	families []Family
}

// NewInvariant returns the game with these moves on so many heaps.
func NewInvariant(heaps int, moves []Vector) (*Invariant, error) {
	b := InvariantBuilder{Heaps: heaps}
	for i, move := range moves {
		if err := b.Add(move); err != nil {
			return nil, fmt.Errorf("moves[%d]: %w", i, err)
		}
	}
	return b.Game()
}

// InvariantBuilder collects the moves of an invariant game without ever
// holding them as full vectors.
type InvariantBuilder struct {
	// Heaps is the number of heaps. If it is 0, the first move sets it.
	Heaps int

	families []Family
	stored   int
	shared   map[slice]checked
}

// slice identifies steps that families share.
type slice struct {
	first  *Step
	length int
}

// checked is such steps in order, and the one of the greatest sum: if that makes
// a legal move in a family, all do.
type checked struct {
	steps    []Step
	greatest Step
}

// Add adds a move, and does not keep the vector.
func (b *InvariantBuilder) Add(move Vector) error {
	b.Heaps = cmp.Or(b.Heaps, len(move))
	if len(move) != b.Heaps {
		return refuse.Errorf("move %v has %s, but the game has %s",
			move, text.Count(len(move), "entry"), text.Count(b.Heaps, "heap"))
	}
	if err := CheckMove(move); err != nil {
		return err
	}
	b.stored++
	if b.stored > maxStored {
		return errTooManyMoves
	}
	step := Step{DX: move[0]}
	changes := make([]Change, 0, 4)
	for heap, by := range move {
		if heap == 1 {
			step.DY = by
		} else if heap > 1 && by != 0 {
			changes = append(changes, Change{heap, by})
		}
	}
	if n := len(b.families); n == 0 || !slices.Equal(b.families[n-1].Changes, changes) {
		b.families = append(b.families, Family{Changes: slices.Clone(changes)})
	}
	last := &b.families[len(b.families)-1]
	last.Steps = append(last.Steps, step)
	return nil
}

// AddFamily adds every move of f. Heaps must be set. Changes to one heap are
// added up. Steps that are in order, by DX and then DY, are kept and not copied,
// so the caller must not change them.
func (b *InvariantBuilder) AddFamily(f Family) error {
	if len(f.Steps) == 0 {
		return nil
	}
	var changes []Change
	for _, c := range slices.SortedFunc(slices.Values(f.Changes), compareChanges) {
		if c.Heap < 2 || c.Heap >= b.Heaps {
			return refuse.Errorf("a family changes heap %d, which is not one of heaps 2 to %d", c.Heap, b.Heaps-1)
		}
		if n := len(changes); n > 0 && changes[n-1].Heap == c.Heap {
			changes[n-1].By += c.By
		} else {
			changes = append(changes, c)
		}
	}
	c, err := b.check(f.Steps)
	if err != nil {
		return err
	}
	f = Family{slices.DeleteFunc(changes, func(c Change) bool { return c.By == 0 }), c.steps}
	entries := Vector{c.greatest.DX, c.greatest.DY}
	for _, c := range f.Changes {
		entries = append(entries, c.By)
	}
	if CheckMove(entries) != nil {
		return CheckMove(f.move(c.greatest, make(Vector, b.Heaps)))
	}
	b.stored++
	if b.stored > maxStored {
		return errTooManyMoves
	}
	b.families = append(b.families, f)
	return nil
}

// check goes through a slice of steps the first time that it is given.
func (b *InvariantBuilder) check(steps []Step) (checked, error) {
	key := slice{&steps[0], len(steps)}
	if c, ok := b.shared[key]; ok {
		return c, nil
	}
	c := checked{slices.Clip(sorted(steps)), steps[0]}
	for _, s := range c.steps {
		switch {
		case min(s.DX, s.DY) < -maxEntry || max(s.DX, s.DY) > maxEntry:
			return c, CheckMove(Vector{s.DX, s.DY})
		case b.Heaps < 2 && s.DY != 0:
			return c, refuse.Errorf("a game on %s has no time heap to change", text.Count(b.Heaps, "heap"))
		case s.DX+s.DY > c.greatest.DX+c.greatest.DY:
			c.greatest = s
		}
	}
	if b.shared == nil {
		b.shared = map[slice]checked{}
	}
	b.shared[key] = c
	b.stored += len(steps) - 1
	return c, nil
}

func compareChanges(a, b Change) int {
	return cmp.Or(cmp.Compare(a.Heap, b.Heap), cmp.Compare(a.By, b.By))
}

// Game returns the game of the moves added so far.
func (b *InvariantBuilder) Game() (*Invariant, error) {
	if b.Heaps < 1 || b.Heaps > maxHeaps {
		return nil, refuse.Errorf("an invariant game has 1 to %d heaps, not %d", maxHeaps, b.Heaps)
	}
	g := &Invariant{heaps: b.Heaps}
	for _, f := range slices.SortedFunc(slices.Values(b.families), func(a, b Family) int {
		return slices.CompareFunc(a.Changes, b.Changes, compareChanges)
	}) {
		if n := len(g.families); n > 0 && slices.Equal(g.families[n-1].Changes, f.Changes) {
			g.families[n-1].Steps = append(g.families[n-1].Steps, f.Steps...)
		} else {
			g.families = append(g.families, Family{f.Changes, slices.Clip(f.Steps)})
		}
	}
	inOrder := map[slice][]Step{}
	for i, f := range g.families {
		key := slice{&f.Steps[0], len(f.Steps)}
		if inOrder[key] == nil {
			inOrder[key] = sorted(f.Steps)
		}
		g.families[i].Steps = inOrder[key]
	}
	return g, nil
}

// move writes the family's move with step s into v.
func (f Family) move(s Step, v Vector) Vector {
	clear(v)
	copy(v, []int{s.DX, s.DY})
	for _, c := range f.Changes {
		v[c.Heap] = c.By
	}
	return v
}

// Heaps is the number of heaps.
func (g *Invariant) Heaps() int { return g.heaps }

// Families returns the moves, grouped by what they do to the heaps after the
// first two, in a canonical order. The caller must not change them.
func (g *Invariant) Families() []Family { return g.families }

// NumMoves counts the moves.
func (g *Invariant) NumMoves() (n int) {
	for _, f := range g.families {
		n += len(f.Steps)
	}
	return n
}

// Moves yields every move, family by family. The vector is reused: clone it to keep it.
func (g *Invariant) Moves() iter.Seq[Vector] {
	return func(yield func(Vector) bool) {
		v := make(Vector, g.heaps)
		for _, f := range g.families {
			for _, s := range f.Steps {
				if !yield(f.move(s, v)) {
					return
				}
			}
		}
	}
}

// Options yields the positions that one move from p reaches.
func (g *Invariant) Options(p Vector) iter.Seq[Vector] {
	return func(yield func(Vector) bool) {
		move := make(Vector, g.heaps)
		for _, f := range g.families {
			if slices.ContainsFunc(f.Changes, func(c Change) bool { return p[c.Heap]+c.By < 0 }) {
				continue
			}
			for _, s := range f.Steps {
				if option := p.Plus(1, f.move(s, move)); option.OnBoard() && !yield(option) {
					return
				}
			}
		}
	}
}
