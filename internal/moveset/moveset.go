// Package moveset gives modular and invariant games one shape: a set of moves for each residue
// of the time heap. An invariant game has one set, and a game of any other kind has no moves here.
package moveset

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/arith"
	"github.com/heapc/heapc/internal/further"
)

// Game is a modular or an invariant game.
type Game = interface {
	heapgame.Game
	fmt.Stringer
}

// Listed reports whether a game is modular or invariant.
func Listed(g heapgame.Game) bool {
	switch g.(type) {
	case *heapgame.Modular, *heapgame.Invariant:
		return true
	}
	return false
}

// Count counts the moves of all sets.
func Count(g heapgame.Game) int {
	if listed, ok := g.(interface{ NumMoves() int }); ok {
		return listed.NumMoves()
	}
	return 0
}

// Modulus is the number of sets.
func Modulus(g heapgame.Game) int {
	if m, ok := g.(*heapgame.Modular); ok {
		return m.Modulus()
	}
	return 1
}

// Families returns the set of a residue, which the caller must not change.
func Families(g heapgame.Game, residue int) []heapgame.Family {
	switch g := g.(type) {
	case *heapgame.Modular:
		return []heapgame.Family{{Steps: g.Set(residue)}}
	case *heapgame.Invariant:
		return g.Families()
	}
	return nil
}

// All yields every family with its residue.
func All(g heapgame.Game) iter.Seq2[int, heapgame.Family] {
	return func(yield func(int, heapgame.Family) bool) {
		for residue := range Modulus(g) {
			for _, f := range Families(g, residue) {
				if !yield(residue, f) {
					return
				}
			}
		}
	}
}

// Steps copies what the moves of each set do to the first two heaps.
func Steps(g heapgame.Game) [][]heapgame.Step {
	sets := make([][]heapgame.Step, Modulus(g))
	for residue, f := range All(g) {
		sets[residue] = append(sets[residue], f.Steps...)
	}
	return sets
}

// Vectors copies the moves of each set, in the game's order.
func Vectors(g heapgame.Game) [][]heapgame.Vector {
	sets := make([][]heapgame.Vector, Modulus(g))
	for residue, f := range All(g) {
		for _, s := range f.Steps {
			sets[residue] = append(sets[residue], further.Heaps(f.Changes).Position(s.DX, s.DY, g.Heaps()))
		}
	}
	return sets
}

// Move is a move in the set of a residue.
type Move struct {
	Residue int
	heapgame.Vector
}

// family has this move alone.
func (m Move) family() heapgame.Family {
	step := heapgame.Step{DX: m.Vector[0], DY: arith.TimeHeap(m.Vector)}
	return heapgame.Family{Changes: further.Of(m.Vector), Steps: []heapgame.Step{step}}
}

// find returns the places of the move's family in a set, and of its step in that family.
func (m Move) find(set []heapgame.Family) (family, step int, found bool) {
	own := m.family()
	family = slices.IndexFunc(set, func(f heapgame.Family) bool { return slices.Equal(f.Changes, own.Changes) })
	if family < 0 {
		return 0, 0, false
	}
	step, found = slices.BinarySearchFunc(set[family].Steps, own.Steps[0], func(a, b heapgame.Step) int {
		return cmp.Or(cmp.Compare(a.DX, b.DX), cmp.Compare(a.DY, b.DY))
	})
	return family, step, found
}

// Has reports whether the set of a residue holds a move.
func Has(g heapgame.Game, residue int, move heapgame.Vector) bool {
	_, _, found := Move{residue, move}.find(Families(g, residue))
	return found
}

// Edit returns g less one move and with others. A move whose vector is nil is none.
func Edit(g heapgame.Game, drop Move, add ...Move) (Game, error) {
	sets := make([][]heapgame.Family, Modulus(g))
	for residue, f := range All(g) {
		sets[residue] = append(sets[residue], f)
	}
	if drop.Vector != nil {
		set := sets[drop.Residue]
		if f, s, found := drop.find(set); found {
			set[f].Steps = slices.Concat(set[f].Steps[:s], set[f].Steps[s+1:])
		}
	}
	for _, m := range add {
		if m.Vector != nil {
			sets[m.Residue] = append(sets[m.Residue], m.family())
		}
	}
	return build(g, sets)
}

// Like returns a game of the kind of g, on as many heaps, with these sets.
func Like(g heapgame.Game, sets [][]heapgame.Vector) (Game, error) {
	families := make([][]heapgame.Family, len(sets))
	for residue, set := range sets {
		for _, move := range set {
			families[residue] = append(families[residue], Move{residue, move}.family())
		}
	}
	return build(g, families)
}

// build returns a nil game with an error.
func build(like heapgame.Game, sets [][]heapgame.Family) (Game, error) {
	if _, ok := like.(*heapgame.Modular); ok {
		steps := make([][]heapgame.Step, len(sets))
		for residue, set := range sets {
			for _, f := range set {
				steps[residue] = append(steps[residue], f.Steps...)
			}
		}
		return orNil(heapgame.NewModular(steps))
	}
	b := heapgame.InvariantBuilder{Heaps: like.Heaps()}
	for _, f := range sets[0] {
		if err := b.AddFamily(f); err != nil {
			return nil, err
		}
	}
	return orNil(b.Game())
}

func orNil(g Game, err error) (Game, error) {
	if err != nil {
		return nil, err
	}
	return g, nil
}

// Index finds the moves that the further heaps allow, without trying those of a gadget's empty heaps.
type Index struct {
	modular *heapgame.Modular
	// needs[h] are the families whose first taking is from heap h; needs[0] take from none.
	needs map[int][]heapgame.Family
}

// NewIndex indexes the moves of g.
func NewIndex(g heapgame.Game) Index {
	if m, ok := g.(*heapgame.Modular); ok {
		return Index{modular: m}
	}
	needs := map[int][]heapgame.Family{}
	for _, f := range Families(g, 0) {
		heap := 0
		if i := slices.IndexFunc(f.Changes, func(c heapgame.Change) bool { return c.By < 0 }); i >= 0 {
			heap = f.Changes[i].Heap
		}
		needs[heap] = append(needs[heap], f)
	}
	return Index{needs: needs}
}

// From yields the steps that can be played with these further heaps and a time heap
// of y ≥ 0, if the first two heaps are large, grouped by the further heaps that they leave.
func (x Index) From(from further.Heaps, y int) iter.Seq2[further.Heaps, []heapgame.Step] {
	return func(yield func(further.Heaps, []heapgame.Step) bool) {
		if x.modular != nil {
			yield(nil, x.modular.Set(y%x.modular.Modulus()))
			return
		}
		for _, held := range append(further.Heaps{{Heap: 0}}, from...) {
			for _, f := range x.needs[held.Heap] {
				if to, ok := from.Plus(f.Changes); ok && !yield(to, f.Steps) {
					return
				}
			}
		}
	}
}
