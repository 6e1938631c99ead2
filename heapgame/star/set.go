// Package star holds the star operator of Larsson, Hegarty and Fraenkel.
//
// An invariant subtraction game is a set M, possibly infinite, of non-zero
// vectors with no negative entry. A move subtracts one of them, whereas a move
// of a heapgame.Invariant is added. M* is the game whose moves are the
// P-positions of M other than the origin.
//
// The outcome of a position depends only on the moves below it. So if M is
// known in the box of heaps from 0 to a bound, every result here is exact in
// that box, and says nothing of what lies outside.
package star

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/internal/mapped"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

// Limits on a box. A set takes at most about a bit for each position, 512 MiB,
// and 64 bytes for each row.
const (
	maxPositions = 1 << 32
	maxRows      = 1 << 21 // contents of the heaps before the last
	maxBound     = 1 << 24
	maxListed    = 1 << 24 // moves held one by one
)

// Set is the moves of an invariant subtraction game that lie in a box. It is
// immutable. As a heapgame.Game it has those moves and no others.
type Set struct {
	heaps, bound int
	rows         []row // by the heaps before the last, read as digits in base bound + 1
}

func emptySet(heaps, bound int) (*Set, error) {
	if heaps < 1 {
		return nil, refuse.Errorf("a box has at least 1 heap, not %d", heaps)
	}
	if bound < 1 || bound > maxBound {
		return nil, refuse.Errorf("the bound of a box is from 1 to the limit of %d, not %d", maxBound, bound)
	}
	rows := 1
	for range heaps - 1 {
		rows *= bound + 1
		if rows > maxRows || rows > maxPositions/(bound+1) {
			return nil, refuse.Errorf("a box of %s up to %d is past the limit of 2^32 positions, "+
				"in 2^21 rows along the last heap", text.Count(heaps, "heap"), bound)
		}
	}
	return &Set{heaps, bound, make([]row, rows)}, nil
}

// NewSet returns the game on so many heaps that subtracts these moves, in the
// box of heaps up to bound. Moves outside the box are left out.
func NewSet(heaps, bound int, moves iter.Seq[heapgame.Vector]) (*Set, error) {
	m, err := emptySet(heaps, bound)
	if err != nil {
		return nil, err
	}
	listed := 0
	for move := range moves {
		switch {
		case len(move) != heaps:
			return nil, refuse.Errorf("move %v has %s, but the game has %s",
				move, text.Count(len(move), "entry"), text.Count(heaps, "heap"))
		case !move.OnBoard() || slices.Max(move) == 0:
			return nil, refuse.Errorf("move %v is subtracted, so it needs a positive entry and may have no negative one", move)
		case slices.Max(move) > bound:
			continue
		}
		listed++
		if listed > maxListed {
			return nil, refuse.Errorf("the box holds more than the limit of %d listed moves", maxListed)
		}
		r := &m.rows[m.index(move)]
		r.list = append(r.list, int32(move[heaps-1]))
	}
	for i, r := range m.rows {
		m.rows[i] = rowOfList(r.list)
	}
	return m, nil
}

// FromInvariant returns the moves of g, negated, in the box of heaps up to
// bound. It refuses a game in which a heap can grow.
func FromInvariant(g *heapgame.Invariant, bound int) (*Set, error) {
	for move := range g.Moves() {
		if slices.Max(move) > 0 {
			return nil, refuse.Errorf("move %v adds to a heap; the star operator takes games that only subtract", move)
		}
	}
	return NewSet(g.Heaps(), bound, mapped.Seq(g.Moves(), negated))
}

// Invariant returns the finite game that adds the negated moves. It has the
// same outcomes as m in the box.
func (m *Set) Invariant() (*heapgame.Invariant, error) {
	if n := m.Len(); n > maxListed {
		return nil, refuse.Errorf("the set has %d moves, past the limit of %d for a game that lists them", n, maxListed)
	}
	b := heapgame.InvariantBuilder{Heaps: m.heaps}
	for move := range m.All() {
		if err := b.Add(negated(move)); err != nil {
			return nil, err
		}
	}
	return b.Game()
}

func negated(v heapgame.Vector) heapgame.Vector { return v.Plus(-2, v) }

// Wythoff returns the moves of Wythoff Nim, (n,0), (0,n) and (n,n), up to bound.
func Wythoff(bound int) (*Set, error) {
	return NewSet(2, bound, func(yield func(heapgame.Vector) bool) {
		for n := 1; n <= bound; n++ {
			if !yield(heapgame.Vector{n, 0}) || !yield(heapgame.Vector{0, n}) || !yield(heapgame.Vector{n, n}) {
				return
			}
		}
	})
}

// Heaps is the number of heaps.
func (m *Set) Heaps() int { return m.heaps }

// Bound is the greatest heap of the box in which the set is exact.
func (m *Set) Bound() int { return m.bound }

// Len counts the moves.
func (m *Set) Len() (n int) {
	for i := range m.rows {
		n += m.rows[i].count
	}
	return n
}

// index is the row of a vector in the box.
func (m *Set) index(v heapgame.Vector) (i int) {
	for _, heap := range v[:m.heaps-1] {
		i = i*(m.bound+1) + heap
	}
	return i
}

// place sets the heaps before the last to those of row i.
func (m *Set) place(v heapgame.Vector, i int) {
	for heap := m.heaps - 2; heap >= 0; heap-- {
		v[heap], i = i%(m.bound+1), i/(m.bound+1)
	}
}

// Contains reports whether v is a move in the box.
func (m *Set) Contains(v heapgame.Vector) bool {
	return len(v) == m.heaps && v.OnBoard() && slices.Max(v) <= m.bound && m.rows[m.index(v)].has(v[m.heaps-1])
}

// All yields the moves in lexicographic order. The vector is reused: clone it to keep it.
func (m *Set) All() iter.Seq[heapgame.Vector] {
	return func(yield func(heapgame.Vector) bool) {
		v := make(heapgame.Vector, m.heaps)
		for i := range m.rows {
			for last := range m.rows[i].all {
				m.place(v, i)
				v[m.heaps-1] = last
				if !yield(v) {
					return
				}
			}
		}
	}
}

// Options yields p less each move that leaves no heap negative.
func (m *Set) Options(p heapgame.Vector) iter.Seq[heapgame.Vector] {
	return func(yield func(heapgame.Vector) bool) {
		for move := range m.All() {
			if option := p.Plus(-1, move); move[0] > p[0] || option.OnBoard() && !yield(option) {
				return
			}
		}
	}
}

// String is "{(1,1), (2,2)} up to 100".
func (m *Set) String() string {
	moves := slices.Collect(mapped.Seq(m.All(), heapgame.Vector.String))
	return fmt.Sprintf("{%s} up to %d", strings.Join(moves, ", "), m.bound)
}

// difference returns the least vector that is in just one of two sets with one box, or nil.
func (m *Set) difference(other *Set) heapgame.Vector {
	for i := range m.rows {
		if a, b := &m.rows[i], &other.rows[i]; !a.equal(b) {
			v := make(heapgame.Vector, m.heaps)
			m.place(v, i)
			for last := &v[m.heaps-1]; a.has(*last) == b.has(*last); {
				*last++
			}
			return v
		}
	}
	return nil
}
