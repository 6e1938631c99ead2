package reduce

import (
	"context"
	"slices"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/ca/turing"
	"github.com/heapc/heapc/heapgame"
	model "github.com/heapc/heapc/internal/source"
	"github.com/heapc/heapc/verify/instance"
)

var toInterlocked = slices.Insert(slices.Clone(toModular), len(toNetwork), pass{"interlock", (*compilation).interlock})

// Pair returns two invariant games that both compute src, of which b has all
// the moves of a and one more. They have the same P-positions, whatever the
// heaps hold, iff the pattern occurs at no step; or, for a machine and the empty
// pattern, iff it never halts. The Alarm of each says where they differ, and how a pattern is written.
//
// opts.Target is not used. opts.Dump sees the forms of b, and after "minimise"
// one further pass, "interlock".
func Pair(ctx context.Context, src instance.Source, pattern ca.Word, opts Options) (
	a, b *instance.Instance, err error,
) {
	watched, err := watching(src, pattern)
	if err != nil {
		return nil, nil, err
	}
	c, err := runPasses(ctx, watched, toInterlocked, opts)
	if err != nil {
		return nil, nil, err
	}
	g := newGadget(c.game)
	crowd, err := g.crowd()
	if err != nil {
		return nil, nil, err
	}
	louder := append(g.families(), crowd...)
	silent := slices.DeleteFunc(slices.Clone(louder), func(f heapgame.Family) bool {
		return slices.Equal(f.Changes, carry(residueHeap(c.lock.alarm), residueHeap(c.lock.hit)))
	})
	if a, err = g.finish(ctx, silent, Options{}); err != nil {
		return nil, nil, err
	}
	if b, err = g.finish(ctx, louder, opts); err != nil {
		return nil, nil, err
	}
	// The alarm sounds a period late, over the pattern's last cell.
	origin := heapgame.Vector{c.network.origin + max(watched.pattern.Length-1, 0), len(c.network.signals) + c.lock.alarm}
	a.Alarm = &instance.Alarm{Pattern: pattern, Origin: g.position(origin)}
	b.Alarm = &instance.Alarm{Pattern: pattern, Origin: g.position(origin)}
	return a, b, nil
}

// watching is a source with what its pair looks for. The halt needs no pattern, since it has a signal of its own.
func watching(src instance.Source, pattern ca.Word) (s source, err error) {
	if err := model.Check(src); err != nil {
		return s, err
	}
	s.Source = src
	s.pattern, err = model.Watch(model.Of(src), pattern)
	if pattern == "" {
		s.pattern = model.Pattern{}
	}
	return s, err
}

// finish runs the gadget pass with the given moves.
func (g *gadget) finish(ctx context.Context, families []heapgame.Family, opts Options) (*instance.Instance, error) {
	var c compilation
	build := func(c *compilation, ctx context.Context) (_ form, err error) {
		c.game, err = g.game(ctx, families)
		return c.game, err
	}
	if err := c.run(ctx, []pass{{"gadget", build}}, opts); err != nil {
		return nil, err
	}
	return &c.game.Instance, nil
}

// Alternation returns an invariant game that computes m, and three of its
// moves. There is a position from which they are legal in turn and visit P, N, P
// and N iff m halts. That holds over all positions, whatever the gadget holds:
// there is one such position for each step at which the halt track is 1, and no other.
func Alternation(ctx context.Context, m *turing.Machine) (in *instance.Instance, moves []heapgame.Vector, err error) {
	if m == nil {
		return nil, nil, errNoMachine
	}
	c, err := runPasses(ctx, source{Source: instance.Source{Machine: m}}, toInterlocked, Options{})
	if err != nil {
		return nil, nil, err
	}
	g, l := newGadget(c.game), c.lock

	// A single match must start on hit. The last move is legal only after period
	// 0, and there hit is P just where the machine has halted.
	from := l.hit
	for _, r := range []read{now(l.bad), now(l.good), before(l.bad)} {
		step := c.network.step(from, r)
		move := g.widen(heapgame.Vector{step.DX, step.DY})
		move[residueHeap(from)], move[residueHeap(r.signal)] = -1, 1
		moves, from = append(moves, move), r.signal
	}
	// A crowd can make the first two steps in one, so not both ends of them are P.
	crowd, err := g.crowd(c.network.step(l.hit, now(l.good)))
	if err != nil {
		return nil, nil, err
	}
	if in, err = g.finish(ctx, append(g.families(), crowd...), Options{}); err != nil {
		return nil, nil, err
	}
	return in, moves, nil
}
