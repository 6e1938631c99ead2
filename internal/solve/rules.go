// Package solve is the bit-parallel solver of modular and invariant games. It
// knows their moves and nothing else.
//
// A row is all the positions that differ only in the tape heap. Stream solves
// rows period by period, as a Plan derived from the moves says. Bulk and Delta
// take over from it where the rows have settled into a local rule. Diagonals
// solves by the total number of matches, which works for every game.
package solve

import (
	"encoding/binary"
	"iter"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/refuse"
)

// Limits on a solver.
const (
	maxStates = 1 << 18 // contents of the further heaps, or classes of rows
	maxWords  = 1 << 29 // of rows held at once: 4 GiB
)

// state is what the heaps after the first two hold: the non-empty ones, in order.
type state []heapgame.Change

func stateOf(p heapgame.Vector) (s state) {
	for heap := 2; heap < len(p); heap++ {
		if p[heap] != 0 {
			s = append(s, heapgame.Change{Heap: heap, By: p[heap]})
		}
	}
	return s
}

func (s state) total() (n int) {
	for _, c := range s {
		n += c.By
	}
	return n
}

// plus applies changes, unless they would make a heap negative.
func (s state) plus(changes []heapgame.Change) (sum state, ok bool) {
	for _, c := range changes {
		for ; len(s) > 0 && s[0].Heap < c.Heap; s = s[1:] {
			sum = append(sum, s[0])
		}
		if len(s) > 0 && s[0].Heap == c.Heap {
			c.By, s = c.By+s[0].By, s[1:]
		}
		if c.By < 0 {
			return nil, false
		}
		if c.By > 0 {
			sum = append(sum, c)
		}
	}
	return append(sum, s...), true
}

// rules gives both kinds of game one shape, and numbers the states it meets.
type rules struct {
	heaps   int
	modulus int
	modular *heapgame.Modular
	// needs[h] are the families whose first taking is from heap h; needs[0] take from none.
	needs  map[int][]heapgame.Family
	states []state
	index  map[string]int
}

func newRules(g heapgame.Game) (*rules, error) {
	r := &rules{modulus: 1, needs: map[int][]heapgame.Family{}, index: map[string]int{}}
	switch g := g.(type) {
	case *heapgame.Modular:
		r.modulus, r.modular = g.Modulus(), g
	case *heapgame.Invariant:
		for _, f := range g.Families() {
			heap := 0
			if i := slices.IndexFunc(f.Changes, func(c heapgame.Change) bool { return c.By < 0 }); i >= 0 {
				heap = f.Changes[i].Heap
			}
			r.needs[heap] = append(r.needs[heap], f)
		}
	default:
		return nil, refuse.Errorf("the bit-parallel solver takes modular and invariant games, not %T", g)
	}
	r.heaps = g.Heaps()
	return r, nil
}

// number returns the index of s in r.states, adding it if it is new.
func (r *rules) number(s state) int {
	key := make([]byte, 0, 32)
	for _, c := range s {
		key = binary.AppendVarint(binary.AppendVarint(key, int64(c.Heap)), int64(c.By))
	}
	i, ok := r.index[string(key)]
	if !ok {
		i = len(r.states)
		r.index[string(key)], r.states = i, append(r.states, s)
	}
	return i
}

// moves yields the steps that can be played from a state when the time heap has
// that residue, grouped by the state they lead to.
func (r *rules) moves(from, residue int) iter.Seq2[state, []heapgame.Step] {
	return func(yield func(state, []heapgame.Step) bool) {
		if r.modular != nil {
			yield(nil, r.modular.Set(residue%r.modulus))
			return
		}
		s := r.states[from]
		for _, held := range append(state{{Heap: 0}}, s...) {
			for _, f := range r.needs[held.Heap] {
				if to, ok := s.plus(f.Changes); ok && !yield(to, f.Steps) {
					return
				}
			}
		}
	}
}

// position joins the three parts of a position.
func (r *rules) position(x, y, state int) heapgame.Vector {
	p := make(heapgame.Vector, r.heaps)
	copy(p, []int{x, y})
	for _, c := range r.states[state] {
		p[c.Heap] = c.By
	}
	return p
}

// timeHeap is heap 1, which a game on one heap keeps empty.
func timeHeap(p heapgame.Vector) int {
	if len(p) < 2 {
		return 0
	}
	return p[1]
}

func mod(a, m int) int { return (a%m + m) % m }
