package verify

import (
	"context"
	"fmt"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/solver"
	"github.com/heapc/heapc/internal/arith"
	"github.com/heapc/heapc/internal/kernel"
	"github.com/heapc/heapc/internal/moveset"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/source"
	"github.com/heapc/heapc/verify/instance"
	"github.com/heapc/heapc/verify/internal/search"
)

// maxConfirmed is the most steps to which a change is verified.
const maxConfirmed = 1 << 18

// Repair changes one gate of a game: it drops a move, adds one, or both.
type Repair struct {
	// Set is the set that changes. In an invariant game that is the moves that take from one heap of
	// the gadget, and the heaps of the gadget count from 0. It is −1 for a move that takes from none.
	Set  int             `json:"set"`
	Drop heapgame.Vector `json:"drop,omitempty"`
	Add  heapgame.Vector `json:"add,omitempty"`
	// Game is the game after the change.
	Game interface {
		heapgame.Game
		fmt.Stringer
	} `json:"-"`

	modulus int // 0 for an invariant game
}

// String is, for example, "(0,-1) dropped from M2".
func (r *Repair) String() string {
	set := "M"
	if r.modulus > 0 {
		set += fmt.Sprint(r.Set)
	}
	switch {
	case r.Add == nil:
		return fmt.Sprintf("%v dropped from %s", r.Drop, set)
	case r.Drop == nil:
		return fmt.Sprintf("%v added to %s", r.Add, set)
	}
	return fmt.Sprintf("%v in place of %v in %s", r.Add, r.Drop, set)
}

func (r *Repair) winningMoves(ctx context.Context, p heapgame.Vector) ([]heapgame.Vector, error) {
	return solver.WinningMoves(ctx, r.Game, p)
}

func (r *Repair) differs(p, move heapgame.Vector) bool {
	return (r.modulus == 0 || p[1]%r.modulus == r.Set) && (slices.Equal(move, r.Drop) || slices.Equal(move, r.Add))
}

func newRepair(game heapgame.Game, m search.Mending) (*Repair, error) {
	r := &Repair{Set: m.Set, Drop: m.Drop, Add: m.Add, modulus: instance.Summarise(game).Modulus}
	residue := arith.Mod(m.Set, moveset.Modulus(game))
	drop, add := moveset.Move{Residue: residue, Vector: m.Drop}, moveset.Move{Residue: residue, Vector: m.Add}
	var err error
	r.Game, err = moveset.Edit(game, drop, add)
	return r, err
}

// findRepairs looks for the changes after which the game is verified to a step.
func (f refutation) findRepairs(ctx context.Context, steps int) (search.Mendings, error) {
	k, err := kernel.Select("")
	if err != nil {
		return search.Mendings{}, err
	}
	problem := search.Problem{Source: source.Of(f.Source), Game: f.Game, Hint: f.Embedding, Kernel: k}
	fault := search.Fault{Step: f.Mismatch.Step, Position: f.Mismatch.Position}
	confirm := func(m search.Mending) (bool, error) {
		r, err := newRepair(f.Game, m)
		var report *Report
		if err == nil {
			mended := *f.Instance
			mended.Game = r.Game
			report, err = Check(ctx, &mended, Options{Steps: steps, Jobs: 1})
		}
		if refuse.Is(err) {
			return false, nil
		}
		return err == nil && report.Verdict == Verified, err
	}
	found, err := search.Mend(ctx, problem, fault, steps, confirm)
	if err != nil || found.Tried > 0 || f.Mismatch.WinningMove == nil || steps > maxConfirmed {
		return found, err
	}

	// The search cannot reach the cell, so try the one change that the cell itself suggests.
	m := search.Mending{Drop: f.Mismatch.WinningMove}
	m.Set = slices.IndexFunc(m.Drop[2:], func(entry int) bool { return entry < 0 })
	if g, ok := f.Game.(*heapgame.Modular); ok {
		m.Set = f.Mismatch.Position[1] % g.Modulus()
	}
	ok, err := confirm(m)
	found.Tried = 1
	if ok {
		found.Found = []search.Mending{m}
	}
	return found, err
}
