package impartial

import (
	"context"
	"iter"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/refuse"
)

// Term is one component of a sum: a game, by its solver, at a position.
type Term struct {
	Game *Grundy
	At   heapgame.Vector
}

// SumMove moves in one term of a sum, and leaves the others alone.
type SumMove struct {
	Term int
	To   heapgame.Vector
}

// SolveSum returns the Grundy value of a sum and all its winning moves, without
// searching the sum: its value is the XOR of those of its terms (Sprague,
// Grundy). The theorem does not cover misère play; for that, search Sum.
func SolveSum(ctx context.Context, terms ...Term) (value int, winning []SumMove, err error) {
	values := make([]int, len(terms))
	for i, t := range terms {
		if values[i], err = t.Game.Value(ctx, t.At); err != nil {
			return 0, nil, err
		}
		value ^= values[i]
	}
	for i, t := range terms {
		options, err := t.Game.OptionsWorth(ctx, t.At, values[i]^value)
		if err != nil {
			return 0, nil, err
		}
		for _, option := range options {
			winning = append(winning, SumMove{i, option})
		}
	}
	return value, winning, nil
}

// Sum returns the game in which a move is made in exactly one of the games. A
// position is theirs, end to end, so each must have a fixed number of heaps.
func Sum(games ...heapgame.Game) (heapgame.Game, error) {
	for i, g := range games {
		if g.Heaps() < 1 {
			return nil, refuse.Errorf("game %d of the sum has no fixed number of heaps", i+1)
		}
	}
	return sum(slices.Clone(games)), nil
}

type sum []heapgame.Game

func (s sum) Heaps() (n int) {
	for _, g := range s {
		n += g.Heaps()
	}
	return n
}

func (s sum) Options(p heapgame.Vector) iter.Seq[heapgame.Vector] {
	return func(yield func(heapgame.Vector) bool) {
		from := 0
		for _, g := range s {
			to := from + g.Heaps()
			for option := range g.Options(p[from:to:to]) {
				if !yield(slices.Concat(p[:from], option, p[to:])) {
					return
				}
			}
			from = to
		}
	}
}
