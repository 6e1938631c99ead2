package repetition

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
)

// recentLemmas is how many of a turn's lemmas are tried on a new state.
const recentLemmas = 256

// Solve finds who wins under the ban with parameter k. It gives up, with
// heapgame.ErrBudget, after so many states (0 for DefaultStates) or 1 GiB.
func (g *Game) Solve(ctx context.Context, k, states int) (Result, error) {
	b, err := newBudget(ctx, k, states)
	if err != nil {
		return Result{}, err
	}
	moves, start := g.moves(), g.turn(g.start, I)
	unbanned := retrograde(moves)
	if unbanned[start] != Nobody {
		return b.result(unbanned[start])
	}
	s := search{budget: b, moves: moves, best: map[bound]turn{}}
	s.seen, s.recent = map[uint64]*lemma{}, make([][]*lemma, len(moves))
	random := rand.New(rand.NewPCG(1, 2))
	for t := range moves {
		// A move from a drawn turn to a decided one loses, and still does under the
		// ban: no decided turn has been entered yet, and the winner repeats none.
		moves[t] = slices.DeleteFunc(moves[t], func(to turn) bool { return unbanned[to] != Nobody })
		s.left, s.weights = append(s.left, int32(k)), append(s.weights, random.Uint64())
	}
	if l := s.prove(start, 0); l != nil {
		return b.result(l.winner)
	}
	return b.result(Nobody)
}

// search goes depth first, and turns each state that it solves into a lemma
// that covers all those which the same proof would solve.
type search struct {
	*budget
	moves   [][]turn
	left    []int32  // entries to each turn
	weights []uint64 // of each turn in the hash
	hash    uint64   // of the entries made
	// seen and recent only suggest lemmas. Each is held against the state before
	// it is used, so a clash of hashes does no harm.
	seen    map[uint64]*lemma
	recent  [][]*lemma     // of each turn, the last used first
	best    map[bound]turn // the move that last won from a turn with so many entries left
	scratch [2][]bound
}

func (s *search) key(t turn) uint64 { return s.hash ^ s.weights[t]>>1 }

// enter makes n entries to a turn, or takes them back.
func (s *search) enter(t turn, n int32) {
	s.left[t] -= n
	s.hash += uint64(n) * s.weights[t]
}

// recall returns a lemma that covers the present state, or nil.
func (s *search) recall(t turn) *lemma {
	if l := s.seen[s.key(t)]; l != nil && l.turn == t && l.covers(s.left) {
		return l
	}
	for i, l := range s.recent[t] {
		if l.covers(s.left) {
			s.promote(l, i)
			return l
		}
	}
	return nil
}

// promote puts a lemma first among the recent ones, and drops the i-th.
func (s *search) promote(l *lemma, i int) {
	recent := s.recent[l.turn]
	copy(recent[1:], recent[:i])
	recent[0] = l
}

func (s *search) remember(l *lemma) *lemma {
	s.seen[s.key(l.turn)] = l
	s.memory += 8*cap(l.bounds) + 80
	if len(s.recent[l.turn]) < recentLemmas {
		s.recent[l.turn] = append(s.recent[l.turn], nil)
	}
	s.promote(l, len(s.recent[l.turn])-1)
	return l
}

// win is the lemma that the mover wins by going on to next.
func (s *search) win(t turn, next *lemma) *lemma {
	return s.remember(&lemma{t, next.winner, next.beforeEntry(make([]bound, 0, len(next.bounds)+1))})
}

// prove returns a lemma that covers the present state, or nil if the budget has run out.
func (s *search) prove(t turn, depth int) *lemma {
	if l := s.recall(t); l != nil {
		return l
	}
	if !s.visit(depth) {
		return nil
	}
	// A move that is known to win spares a search, and keeps to one strategy.
	for _, to := range s.moves[t] {
		if len(s.moves[t]) > 1 && s.left[to] > 0 {
			s.enter(to, 1)
			next := s.recall(to)
			s.enter(to, -1)
			if next != nil && next.winner == t.mover() {
				return s.win(t, next)
			}
		}
	}
	// The least entered come first, but for the one that won here last.
	moves, here := slices.Clone(s.moves[t]), bound{t, s.left[t]}
	slices.SortStableFunc(moves, func(a, b turn) int { return cmp.Compare(s.left[b], s.left[a]) })
	if best, ok := s.best[here]; ok {
		copy(moves[1:], moves[:slices.Index(moves, best)])
		moves[0] = best
	}
	s.memory += 4 * len(moves)
	defer func() { s.memory -= 4 * len(moves) }()

	loss := &lemma{turn: t, winner: t.mover().Opponent()}
	for _, to := range moves {
		if s.left[to] == 0 {
			s.scratch[1] = loss.require([]bound{{to, 0}}, s.scratch[1])
			continue
		}
		held := 8 * cap(loss.bounds)
		s.memory += held
		s.enter(to, 1)
		next := s.prove(to, depth+1)
		s.enter(to, -1)
		s.memory -= held
		if next == nil {
			return nil
		}
		if next.winner == t.mover() {
			s.best[here] = to
			return s.win(t, next)
		}
		s.scratch[0] = next.beforeEntry(s.scratch[0][:0])
		s.scratch[1] = loss.require(s.scratch[0], s.scratch[1])
	}
	return s.remember(loss)
}
