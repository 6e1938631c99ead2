package verify

import (
	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/formula"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/verify/instance"
)

// cone is the cells that the word can have reached, and the backgrounds beside them.
type cone struct {
	left, right             int // how far the rule looks
	length                  int // of the word
	leftPeriod, rightPeriod int
}

func coneOf(s instance.Source, rule *formula.Circuit, narrow bool) cone {
	if m := s.Machine; m != nil {
		return cone{1, 1, max(len(m.Input()), m.Head()+1), 1, 1}
	}
	c := cone{left: rule.Left, right: rule.Right}
	if !narrow {
		c.left, c.right = s.Automaton.Rule().Neighbourhood()
	}
	for _, start := range s.Automaton.Starts() {
		c.length = max(c.length, len(start.Word))
		c.leftPeriod, c.rightPeriod = max(c.leftPeriod, len(start.Left)), max(c.rightPeriod, len(start.Right))
	}
	return c
}

// at returns the first and last cell of the cone. That of the empty word has none at step 0.
func (c cone) at(step int) (first, last int) {
	first, last = -c.right*step, c.length-1+c.left*step
	if step > 0 {
		last = max(last, first)
	}
	return first, last
}

// corners visits the corners of the cone up to a step, with so many more cells
// on its right. Positions are linear in the cell and the step, so every heap
// takes its extremes there.
func (c cone) corners(e instance.Embedding, tracks []string, steps, more int, visit func(cell, step int, p heapgame.Vector)) {
	for _, step := range []int{0, min(1, steps), steps} {
		if first, last := c.at(step); first <= last+more {
			for _, track := range tracks {
				visit(first, step, e.Position(track, first, step))
				visit(last+more, step, e.Position(track, last+more, step))
			}
		}
	}
}

// onBoard refuses an embedding that would hide part of the cone.
func (c cone) onBoard(e instance.Embedding, tracks []string, steps int) (err error) {
	c.corners(e, tracks, steps, 0, func(cell, step int, p heapgame.Vector) {
		if err == nil && !p.OnBoard() {
			err = refuse.Errorf("embedding: cell %d of step %d is in the word's light cone, but its position %v is off the board", cell, step, p)
		}
	})
	return err
}

// width is the least that takes in the cone and so many more cells.
func (c cone) width(e instance.Embedding, tracks []string, steps, more int) (width int) {
	c.corners(e, tracks, steps, more, func(_, _ int, p heapgame.Vector) { width = max(width, p[0]+1) })
	return width
}
