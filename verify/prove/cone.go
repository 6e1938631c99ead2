package prove

import (
	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/verify/instance"
)

// cone is the cells that the word can have reached: at step s, those from
// −right·s to length − 1 + left·s.
type cone struct{ left, right, length int }

func coneOf(in *instance.Instance, s *source) cone {
	if m := s.machine; m != nil {
		return cone{1, 1, max(len(m.Input()), m.Head()+1)}
	}
	c := cone{left: s.rule.Left, right: s.rule.Right}
	if !in.Embedding.NarrowCone {
		c.left, c.right = in.Source.Automaton.Rule().Neighbourhood()
	}
	for _, start := range s.starts {
		c.length = max(c.length, len(start.Word))
	}
	return c
}

// ends are the first and last cell. The cone of the empty word has none at step 0.
func (c cone) ends(step int) []int {
	if step == 0 && c.length == 0 {
		return nil
	}
	return []int{-c.right * step, max(c.length-1+c.left*step, -c.right*step)}
}

// staysOnBoard refuses an embedding that hides part of the cone at any step.
// From step 1 on, each heap of either end changes by the same amount at each step.
func (c cone) staysOnBoard(e instance.Embedding, tracks []string) error {
	hidden := func(cell, step, heap int) error {
		return refuse.Errorf("embedding: cell %d of step %d is in the word's light cone, but its position is off the board: heap %d is negative", cell, step, heap)
	}
	for _, track := range tracks {
		for step := range 2 {
			for side, cell := range c.ends(step) {
				var falls heapgame.Vector
				p := e.Position(track, cell, step)
				if step == 1 {
					falls = p.Plus(-1, e.Position(track, c.ends(2)[side], 2))
				}
				for heap, matches := range p {
					if matches < 0 {
						return hidden(cell, step, heap)
					}
					if falls != nil && falls[heap] > 0 {
						later := 2 + matches/falls[heap]
						return hidden(c.ends(later)[side], later, heap)
					}
				}
			}
		}
	}
	return nil
}
