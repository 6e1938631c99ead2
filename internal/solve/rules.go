// Package solve is the bit-parallel solver of modular and invariant games. It
// knows their moves and nothing else.
//
// A row is all the positions that differ only in the tape heap. Stream solves
// rows period by period, as a Plan derived from the moves says. Bulk and Delta
// take over from it where the rows have settled into a local rule. Diagonals
// solves by the total number of matches, which works for every game.
package solve

import (
	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/further"
	"github.com/heapc/heapc/internal/moveset"
	"github.com/heapc/heapc/internal/refuse"
)

// maxStates bounds the contents of the further heaps, or the classes of rows.
const maxStates = 1 << 18

// state is what the heaps after the first two hold.
type state = further.Heaps

// rules are the moves of a game, and number the states that they meet.
type rules struct {
	game           heapgame.Game
	heaps, modulus int
	moves          moveset.Index
	states         []state
	index          map[string]int
}

func newRules(g heapgame.Game) (*rules, error) {
	if !moveset.Listed(g) {
		return nil, refuse.Errorf("the bit-parallel solver takes modular and invariant games, not %T", g)
	}
	return &rules{g, g.Heaps(), moveset.Modulus(g), moveset.NewIndex(g), nil, map[string]int{}}, nil
}

// number returns the index of s in r.states, adding it if it is new.
func (r *rules) number(s state) int {
	key := s.Key()
	i, ok := r.index[key]
	if !ok {
		i = len(r.states)
		r.index[key], r.states = i, append(r.states, s)
	}
	return i
}

// Position joins a tape heap, a time heap and the further heaps of a state.
func (r *rules) Position(x, y, state int) heapgame.Vector {
	return r.states[state].Position(x, y, r.heaps)
}
