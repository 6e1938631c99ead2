package reduce

import (
	"context"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/arith"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/verify/instance"
)

// gadget lays out the heaps that make a modular game invariant: heap 2 + j for
// residue j, and then the twins. Position (x, y) of the modular game has the
// outcome of (x, y) with one match, in the heap of y's residue.
type gadget struct {
	modular *heapgame.Modular
	claim   instance.Instance // about that game
	twins   []int             // by residue: a heap, or 0
	heaps   int
}

func residueHeap(j int) int { return 2 + j }

// newGadget gives a twin to each residue with a move that returns to it. That
// move would otherwise leave the gadget as it is, and be legal in every residue.
func newGadget(from *game) *gadget {
	m := from.Game.(*heapgame.Modular)
	k := m.Modulus()
	g := &gadget{m, from.Instance, make([]int, k), residueHeap(k)}
	for j := range k {
		if slices.ContainsFunc(m.Set(j), func(s heapgame.Step) bool { return s.DY%k == 0 }) {
			g.twins[j] = g.heaps
			g.heaps++
		}
	}
	return g
}

// gadget is the pass from the modular game to the invariant one.
func (c *compilation) gadget(ctx context.Context) (_ form, err error) {
	g := newGadget(c.game)
	c.frame, c.network = nil, nil // each holds a read for every 1 of the start
	c.game, err = g.game(ctx, g.families())
	return c.game, err
}

// target is the residue that a step leads to from residue j.
func (g *gadget) target(j int, s heapgame.Step) int {
	return arith.Mod(j+s.DY, g.modular.Modulus())
}

// carry takes a match from one heap to another.
func carry(from, to int) []heapgame.Change {
	return []heapgame.Change{{Heap: from, By: -1}, {Heap: to, By: 1}}
}

// families has each move carry the match from its residue to the next.
func (g *gadget) families() []heapgame.Family {
	var families []heapgame.Family
	add := func(from, to int, steps []heapgame.Step) {
		families = append(families, heapgame.Family{Changes: carry(from, to), Steps: steps})
	}
	for j, twin := range g.twins {
		var targets []int
		steps := map[int][]heapgame.Step{}
		for _, s := range g.modular.Set(j) {
			to := g.target(j, s)
			if steps[to] == nil {
				targets = append(targets, to)
			}
			steps[to] = append(steps[to], s)
		}
		for _, to := range targets {
			if to == j {
				add(residueHeap(j), twin, steps[to])
			} else {
				add(residueHeap(j), residueHeap(to), steps[to])
			}
			if twin != 0 {
				add(twin, residueHeap(to), steps[to])
			}
		}
	}
	return families
}

// widen leaves the gadget empty.
func (g *gadget) widen(v heapgame.Vector) heapgame.Vector {
	return append(slices.Clone(v), make(heapgame.Vector, g.heaps-len(v))...)
}

// position puts the match in phase with the time heap.
func (g *gadget) position(p heapgame.Vector) heapgame.Vector {
	wide := g.widen(p)
	wide[residueHeap(p[1]%g.modular.Modulus())] = 1
	return wide
}

// game returns the game of these moves, with the claim of the modular one.
func (g *gadget) game(ctx context.Context, families []heapgame.Family) (*game, error) {
	from := g.claim.Embedding
	if len(from.Origins)*g.heaps > maxOrigins {
		return nil, refuse.Errorf("an embedding of %d tracks in %d heaps is past the limit of %d entries",
			len(from.Origins), g.heaps, maxOrigins)
	}
	b := heapgame.InvariantBuilder{Heaps: g.heaps}
	for _, f := range families {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if err := b.AddFamily(f); err != nil {
			return nil, err
		}
	}
	invariant, err := b.Game()
	if err != nil {
		return nil, err
	}
	e := instance.Embedding{Origins: map[string]heapgame.Vector{}, Inverted: from.Inverted}
	e.PerCell, e.PerStep = g.widen(from.PerCell), g.widen(from.PerStep)
	for track, origin := range from.Origins {
		e.Origins[track] = g.position(origin)
	}
	return &game{instance.Instance{Source: g.claim.Source, Game: invariant, Embedding: e}}, nil
}
