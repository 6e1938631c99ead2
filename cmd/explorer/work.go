package explorer

import (
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/refuse"
)

// size is what decides the cost of solving a game.
type size struct {
	moves   int  // 0 for a dynamic game, whose moves are not listed
	modulus int  // 1 for an invariant game, and 0 for a dynamic one
	reach   int  // the most rows that a move goes down
	spreads bool // some move adds to the tape heap or the time heap
}

func measure(game heapgame.Game) (s size, err error) {
	var sets [][]heapgame.Step
	switch game := game.(type) {
	case *heapgame.Modular:
		s.moves, s.modulus = game.NumMoves(), game.Modulus()
		for j := range s.modulus {
			sets = append(sets, game.Set(j))
		}
	case *heapgame.Invariant:
		s.moves, s.modulus = game.NumMoves(), 1
		for _, family := range game.Families() {
			sets = append(sets, family.Steps)
		}
	}
	if s.moves > maxMoves {
		return s, refuse.Errorf("the game has %d moves, past the explorer's limit of %d", s.moves, maxMoves)
	}
	for _, step := range slices.Concat(sets...) {
		s.reach, s.spreads = max(s.reach, -step.DY), s.spreads || max(step.DX, step.DY) > 0
	}
	return s, nil
}

// afford refuses to solve a game as far as p if that is past the limits.
func (s size) afford(p heapgame.Vector) error {
	if slices.Max(p) > maxHeap {
		return refuse.Errorf("%v has a heap past the explorer's limit of %d", p, maxHeap)
	}
	x, y, limit := max(p[0], 0)+1, max(p[1], 0)+1, maxPositions
	if s.spreads {
		x += y // every move lowers the total
	}
	if s.modulus == 0 {
		limit = maxSingly
	}
	if x*y > limit || x*min(y, s.reach) > maxHeld {
		return refuse.Errorf("solving the game as far as %v is past the explorer's limit of %d positions, %d of them held at once", p, limit, maxHeld)
	}
	return nil
}

// farthest has, for each heap, the most that it holds for cells first to last
// and steps up to steps. Positions are linear in both, so that is at a corner.
func (s *subject) farthest(origins []heapgame.Vector, first, last, steps int) heapgame.Vector {
	e, far := s.Embedding, make(heapgame.Vector, s.Game.Heaps())
	for _, origin := range origins {
		for heap, entry := range origin {
			far[heap] = max(far[heap], entry+max(first*e.PerCell[heap], last*e.PerCell[heap])+max(0, steps*e.PerStep[heap]))
		}
	}
	return far
}

func (s *subject) affordWindow(origins []heapgame.Vector, first, last, steps int) error {
	return s.size.afford(s.farthest(origins, first, last, steps))
}
