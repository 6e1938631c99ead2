package equiv

import (
	"context"
	"fmt"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/arith"
	"github.com/heapc/heapc/internal/moveset"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

// maxCandidates bounds the vectors that Additions goes through, over all sets.
const maxCandidates = 1 << 18

// Addition is a move that a game lacks.
type Addition struct {
	Move heapgame.Vector `json:"move"`
	// Set is the one set of a modular game that gets the move. It is nil for an invariant game.
	Set *int `json:"set,omitempty"`
	// Playable counts the positions within the bounds from which the move is legal.
	Playable int64 `json:"playable"`
}

// String is "(-4,-2)", or "(-4,-2) in set 3".
func (a Addition) String() string {
	if a.Set == nil {
		return a.Move.String()
	}
	return fmt.Sprintf("%v in set %d", a.Move, *a.Set)
}

func (a Addition) residue() int {
	if a.Set == nil {
		return 0
	}
	return *a.Set
}

// with returns g with more moves.
func with(g heapgame.Game, additions ...Addition) (heapgame.Game, error) {
	var moves []moveset.Move
	for _, a := range additions {
		moves = append(moves, moveset.Move{Residue: a.residue(), Vector: a.Move})
	}
	return moveset.Edit(g, moveset.Move{}, moves...)
}

// AdditionReport lists the moves that, each on its own, change no outcome within
// the bounds. Both lists are ordered by set, and then lexicographically.
type AdditionReport struct {
	Bounds
	Size      int   `json:"size"`
	Positions int64 `json:"positions"` // within the bounds
	Tried     int   `json:"tried"`     // moves
	// Unchanged are legal from some position within the bounds.
	Unchanged []Addition `json:"unchanged"`
	// Vacuous are legal from none, so little or nothing has been shown of them.
	Vacuous []Addition `json:"vacuous"`
}

// Additions tries each move that g lacks and whose entries are from −size to size.
//
// That a move joins no two P-positions within the bounds is not enough, since it
// may change an outcome outside them on which one inside depends. So each game
// with one move more is solved, as far as its first difference.
func Additions(ctx context.Context, g heapgame.Game, size int, o Options) (*AdditionReport, error) {
	b, err := newBox(g, o)
	if err != nil {
		return nil, err
	}
	candidates, err := lacking(g, size)
	if err != nil {
		return nil, err
	}
	if _, err := b.solver(ctx, g, b.fillings(), 0); err != nil { // refuses the bounds before any work
		return nil, err
	}
	b.progress = nil
	r := &AdditionReport{
		Bounds: b.Bounds, Size: size, Tried: len(candidates), Unchanged: []Addition{}, Vacuous: []Addition{},
		Positions: b.playable(Addition{Move: make(heapgame.Vector, b.heaps)}, 1),
	}
	for i, a := range candidates {
		if o.Progress != nil {
			o.Progress(i, len(candidates))
		}
		same, err := b.keeps(ctx, g, a)
		if err != nil {
			return nil, fmt.Errorf("adding %v: %w", a, err)
		}
		if !same {
			continue
		}
		a.Playable = b.playable(a, moveset.Modulus(g))
		if a.Playable > 0 {
			r.Unchanged = append(r.Unchanged, a)
		} else {
			r.Vacuous = append(r.Vacuous, a)
		}
	}
	return r, nil
}

// lacking lists the small moves that g does not have.
func lacking(g heapgame.Game, size int) (all []Addition, err error) {
	if size < 1 {
		return nil, refuse.Errorf("the size of the moves to try is %d; it must be at least 1", size)
	}
	count := moveset.Modulus(g)
	for range g.Heaps() {
		count *= 2*min(size, maxCandidates) + 1
		if count > maxCandidates {
			return nil, refuse.Errorf("the moves on %s with entries from -%d to %d are more than the limit of %d",
				text.Count(g.Heaps(), "heap"), size, size, maxCandidates)
		}
	}
	_, isModular := g.(*heapgame.Modular)
	corner := slices.Repeat(heapgame.Vector{size}, g.Heaps())
	for residue := range moveset.Modulus(g) {
		for v := range arith.Box(corner.Plus(1, corner), 0) {
			a := Addition{Move: v.Plus(-1, corner)}
			if isModular {
				a.Set = new(residue)
			}
			if arith.Total(a.Move) < 0 && !moveset.Has(g, residue, a.Move) {
				all = append(all, a)
			}
		}
	}
	if all == nil {
		return nil, refuse.Errorf("the game already has every move with entries from -%d to %d, so there is none to try",
			size, size)
	}
	return all, nil
}

// keeps reports whether adding a move to g changes no outcome in the box. Most
// moves fail at a small total, so those are tried first: a solver for them has
// far fewer contents of the further heaps to prepare.
func (b box) keeps(ctx context.Context, g heapgame.Game, a Addition) (bool, error) {
	larger, err := with(g, a)
	if err != nil {
		return false, err
	}
	for part, reach := b, 8; ; reach *= 4 {
		part.maxTotal = min(reach, b.maxTotal)
		r, err := part.compare(ctx, g, larger)
		if err != nil || r.Verdict == Different {
			return false, err
		}
		if reach >= b.maxTotal {
			return true, nil
		}
	}
}

// playable counts the positions of the box from which a is legal.
func (b box) playable(a Addition, modulus int) int64 {
	x, y := max(-a.Move[0], 0), max(-arith.TimeHeap(a.Move), 0)
	y += arith.Mod(a.residue()-y, modulus)
	if x > b.Upto || y > b.maxY {
		return 0
	}
	var fillings int64
	for p := range b.fillings() {
		if len(p) < 3 || p[2:].Plus(1, a.Move[2:]).OnBoard() {
			fillings++
		}
	}
	return fillings * int64(b.Upto-x+1) * int64((b.maxY-y)/modulus+1)
}
