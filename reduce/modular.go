package reduce

import (
	"context"
	"fmt"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/verify/instance"
)

// game is the form of the last passes: a game, and the claim about it.
type game struct{ instance.Instance }

// modular is the pass that reads the network as a game. With k signals, signal
// j in column x of period t is 1 iff (x, kt + j) is P, because that position's
// options are the signal's reads.
func (c *compilation) modular(context.Context) (form, error) {
	n := c.network
	k := len(n.signals)
	if k > maxSignals {
		return nil, errSignals
	}
	sets := make([][]heapgame.Step, k)
	for j, s := range n.signals {
		sets[j] = make([]heapgame.Step, len(s.reads))
		for i, r := range s.reads {
			if r.ago*k > maxReach {
				return nil, refuse.Errorf("the left background's orbit would need a move of %d periods of %d rows, "+
					"past the limit of %d rows", r.ago, k, maxReach)
			}
			sets[j][i] = n.step(j, r)
		}
	}
	g, err := heapgame.NewModular(sets)
	if err != nil {
		return nil, err
	}
	e := instance.Embedding{Origins: map[string]heapgame.Vector{}, Inverted: n.inverted}
	e.PerCell, e.PerStep = heapgame.Vector{1, 0}, heapgame.Vector{n.shear, k}
	for i, track := range c.source.Tracks() {
		e.Origins[track] = heapgame.Vector{n.origin, n.tracks[i]}
	}
	c.game = &game{instance.Instance{Source: c.source.Source, Game: g, Embedding: e}}
	return c.game, nil
}

// step is the move by which signal j makes a read.
func (n *network) step(j int, r read) heapgame.Step {
	return heapgame.Step{DX: -r.left, DY: r.signal - j - r.ago*len(n.signals)}
}

func (g *game) String() string { return fmt.Sprintf("%v\n%v", g.Game, g.Embedding) }

// check sees that the instance is well formed, and that no move of an invariant
// game changes the number of matches in the gadget, or can do without them.
func (g *game) check() error {
	if invariant, ok := g.Game.(*heapgame.Invariant); ok {
		for _, f := range invariant.Families() {
			sum := 0
			for _, change := range f.Changes {
				sum += change.By
			}
			if sum != 0 || len(f.Changes) == 0 {
				return fmt.Errorf("the changes %v do not move matches within the gadget", f.Changes)
			}
		}
	}
	return g.Check()
}
