package repetition

import (
	"cmp"
	"slices"
)

// lemma says who wins from a turn, in every state that meets its bounds. More
// entries never harm a player, so it gives the least that the winner must have
// left and the most that the loser may, and only where the proof depends on it.
type lemma struct {
	turn   turn
	winner Player
	bounds []bound // ordered by turn
}

type bound struct {
	turn turn
	left int32
}

// winners reports whether it is the winner who enters a turn.
func (l *lemma) winners(t turn) bool { return t.mover() != l.winner }

// covers reports whether the lemma holds with so many entries left to each turn.
func (l *lemma) covers(left []int32) bool {
	for _, b := range l.bounds {
		if have := left[b.turn]; have != b.left && have < b.left == l.winners(b.turn) {
			return false
		}
	}
	return true
}

// beforeEntry appends to dst what must hold before the lemma's turn is entered,
// for the lemma to hold afterwards and for a winner to be allowed in.
func (l *lemma) beforeEntry(dst []bound) []bound {
	i, found := slices.BinarySearchFunc(l.bounds, l.turn, func(b bound, t turn) int { return cmp.Compare(b.turn, t) })
	dst = append(dst, l.bounds[:i]...)
	if found {
		return append(append(dst, bound{l.turn, l.bounds[i].left + 1}), l.bounds[i+1:]...)
	}
	if l.winners(l.turn) {
		dst = append(dst, bound{l.turn, 1})
	}
	return append(dst, l.bounds[i:]...)
}

// require adds bounds, in order, and keeps the stricter of two on one turn. It
// works in scratch, and returns it for the next call.
func (l *lemma) require(more, scratch []bound) []bound {
	all, old := scratch[:0], l.bounds
	for _, b := range more {
		for ; len(old) > 0 && old[0].turn < b.turn; old = old[1:] {
			all = append(all, old[0])
		}
		if len(old) > 0 && old[0].turn == b.turn {
			if old[0].left > b.left == l.winners(b.turn) {
				b = old[0]
			}
			old = old[1:]
		}
		all = append(all, b)
	}
	all = append(all, old...)
	l.bounds = append(l.bounds[:0], all...)
	return all
}
