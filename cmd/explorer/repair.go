package explorer

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/verify"
)

// Limits on the search for a repair.
const (
	maxRepairs    = 2048    // changes tried
	maxRepairWork = 1 << 32 // positions solved for them all, at the first try
	maxRepairLeft = 4       // columns that a new move goes left
)

// repair changes one set of a modular game: it drops a move, adds one, or both.
type repair struct {
	set       int
	drop, add heapgame.Vector
	game      *heapgame.Modular
}

func (r *repair) String() string {
	switch {
	case r.add == nil:
		return fmt.Sprintf("%v dropped from M%d", r.drop, r.set)
	case r.drop == nil:
		return fmt.Sprintf("%v added to M%d", r.add, r.set)
	}
	return fmt.Sprintf("%v in place of %v in M%d", r.add, r.drop, r.set)
}

func (r *repair) changes(p, move heapgame.Vector) bool {
	return p[1]%r.game.Modulus() == r.set && (slices.Equal(move, r.drop) || slices.Equal(move, r.add))
}

// repairs yields the likeliest slips first: a move too many, a move with one
// entry wrong, a move missing. A new move goes down by less than two periods.
func repairs(g *heapgame.Modular) iter.Seq[repair] {
	k := g.Modulus()
	return func(yield func(repair) bool) {
		going := true
		eachOld := func(try func(j int, old heapgame.Vector)) {
			for j := 0; j < k && going; j++ {
				for _, step := range g.Set(j) {
					try(j, heapgame.Vector{step.DX, step.DY})
				}
			}
		}
		eachNew := func(j int, drop heapgame.Vector) {
			for dx := 0; dx >= -maxRepairLeft; dx-- {
				for dy := 0; dy > -2*k && going; dy-- {
					if dx+dy < 0 && (drop == nil || drop[0] == dx || drop[1] == dy) && !slices.Contains(g.Set(j), heapgame.Step{DX: dx, DY: dy}) {
						going = yield(repair{set: j, drop: drop, add: heapgame.Vector{dx, dy}})
					}
				}
			}
		}
		eachOld(func(j int, old heapgame.Vector) { going = going && yield(repair{set: j, drop: old}) })
		eachOld(eachNew)
		for j := range k {
			eachNew(j, nil)
		}
	}
}

func (r *repair) apply(g *heapgame.Modular) (err error) {
	sets := make([][]heapgame.Step, g.Modulus())
	for j := range sets {
		sets[j] = slices.Clone(g.Set(j))
	}
	sets[r.set] = slices.DeleteFunc(sets[r.set], func(s heapgame.Step) bool { return slices.Equal(r.drop, heapgame.Vector{s.DX, s.DY}) })
	if r.add != nil {
		sets[r.set] = append(sets[r.set], heapgame.Step{DX: r.add[0], DY: r.add[1]})
	}
	r.game, err = heapgame.NewModular(sets)
	return err
}

// findRepair returns the first change after which the refuted check succeeds, or nil.
func (s *subject) findRepair(ctx context.Context) (found *repair, tried int, err error) {
	g, ok := s.Game.(*heapgame.Modular)
	if !ok {
		return nil, 0, nil
	}
	m := s.report.Mismatch
	budget := min(maxRepairs, maxRepairWork/s.report.Width/(m.Position[1]+1))
	for r := range repairs(g) {
		if tried == budget {
			break
		}
		tried++
		if ok, err := s.isRepaired(ctx, g, &r); ok || err != nil && !refuse.Is(err) {
			return &r, tried, err
		}
	}
	return nil, tried, nil
}

func (s *subject) isRepaired(ctx context.Context, g *heapgame.Modular, r *repair) (bool, error) {
	if err := r.apply(g); err != nil {
		return false, err
	}
	// Most changes leave the wrong cell wrong, which is quick to see.
	m := s.report.Mismatch
	if moves, err := winningMoves(ctx, r.game, m.Position); err != nil || m.Outcome == (len(moves) == 0) {
		return false, err
	}
	in := *s.Instance
	in.Game = r.game
	report, err := verify.Check(ctx, &in, verify.Options{Steps: s.report.Steps, Jobs: 1})
	return err == nil && report.Verdict == verify.Verified, err
}
