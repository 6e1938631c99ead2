package reduce

import (
	"context"
	"slices"
	"strings"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/heapgame/dynamic"
	"github.com/heapc/heapc/internal/formula"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/verify/instance"
)

// maxTabled is the widest rule that is compared with the family window by window.
const maxTabled = 16

// colour is the dynamic pass. The game with the parameters g and G computes the
// rule ca.Dynamic(g, G) from the start that is 1 at the black tokens, and 0 at
// the white ones and below the heap (Larsson, 2013). So the pass has only to
// recognise the rule, or its mirror image, and to stand the start on end.
func (c *compilation) colour(context.Context) (form, error) {
	s := c.source
	if len(s.Tracks()) != 1 {
		return nil, refuse.Errorf("a dynamic game computes an automaton of one track, and this source has %d tracks; "+
			"compile it to a modular or invariant game", len(s.Tracks()))
	}
	rule, start := s.Automaton.Rule(), s.Automaton.Starts()[0]
	left, right := rule.Neighbourhood()
	g, bigG, side, radius := s.circuit.Right, s.circuit.Left-1, "left", right
	mirrored := !isDynamic(s.circuit, g, bigG, 1)
	token := 1
	if mirrored {
		g, bigG, side, radius = s.circuit.Left, s.circuit.Right-1, "right", left
		start = ca.Start{Left: reversed(start.Right), Word: reversed(start.Word), Right: reversed(start.Left)}
		token = len(start.Word)
		if !isDynamic(s.circuit, g, bigG, -1) {
			return nil, refuse.Errorf("no dynamic game is known to compute %v: the family has rules 60 and 124, "+
				"their mirror images 102 and 110, and the wider rules (x[-1] | x[0]) & !(x[-1-G] & ... & x[g]), "+
				"mirrored or rewritten only within the limit of %d cells", s.Source, maxTabled)
		}
	}
	if strings.Contains(string(start.Left), "1") {
		return nil, refuse.Errorf("%v: the %s background must be 0, since the heap of tokens ends on that side; "+
			"write as much of it as you need into the word, or compile to a modular or invariant game", s.Source, side)
	}
	colours, err := dynamic.New(g, bigG, dynamic.Colouring{Bottom: string(start.Word), Repeat: string(start.Right)})
	if err != nil {
		return nil, err
	}
	e := instance.DynamicEmbedding(colours, s.Tracks()[0], token, mirrored)
	e.NarrowCone = radius > g
	c.game = &game{Instance: instance.Instance{Source: s.Source, Game: colours, Embedding: e}}
	return c.game, nil
}

// isDynamic reports whether a rule is ca.Dynamic(g, G), or for the direction −1 its mirror image.
func isDynamic(rule *formula.Circuit, g, bigG, direction int) bool {
	member, err := ca.Dynamic(g, bigG)
	if err != nil {
		return false
	}
	cells := g + bigG + 2
	if cells > maxTabled {
		return direction > 0 && rule.String() == member.Formula()
	}
	for window := range 1 << cells {
		cell := func(_, i int) bool { return window>>(direction*i+bigG+1)&1 == 1 }
		if want := window>>bigG&3 != 0 && window != 1<<cells-1; rule.Next(cell, 0, 0)[0][0] != want {
			return false
		}
	}
	return true
}

func reversed(w ca.Word) ca.Word {
	cells := []byte(w)
	slices.Reverse(cells)
	return ca.Word(cells)
}
