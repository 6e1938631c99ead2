// Package impartial solves any impartial game from its options alone: normal
// and misère play, the blocking and comply rules, Grundy values and sums.
//
// A solver remembers what it has solved, and holds at most its budget of
// positions; past that it returns an error that wraps heapgame.ErrBudget. It
// does not recurse, so plays may be as long as the budget. A game in which a
// position repeats is refused. A solver is not safe for concurrent use.
package impartial

import (
	"context"
	"iter"
	"slices"

	"github.com/heapc/heapc/heapgame"
)

// Game is all that the solvers need. Every heapgame.Game is one. A position may
// hold any state besides its heaps, and positions may differ in length.
type Game interface {
	// Options yields the positions that one move from p reaches, the same ones
	// at each call. It may reuse the vector that it yields, but must not change p.
	Options(p heapgame.Vector) iter.Seq[heapgame.Vector]
}

// Func makes a Game of a function that lists a position's options.
type Func func(p heapgame.Vector) []heapgame.Vector

// Options yields f(p).
func (f Func) Options(p heapgame.Vector) iter.Seq[heapgame.Vector] { return slices.Values(f(p)) }

// Solver finds the outcomes of a game under one convention of play.
type Solver struct{ search *search }

// Normal solves normal play: a player with no move loses.
func Normal(g Game, budget int) *Solver { return Blocking(g, 0, budget) }

// Misere solves misère play: a player with no move wins.
func Misere(g Game, budget int) *Solver {
	return &Solver{newSearch(g, &counting{counted: isP, enough: 1, stuckWins: true}, budget)}
}

// Blocking solves the game in which the player who has just moved may forbid
// up to blocked options for one turn. A position, taken before the block is
// announced, is P iff at most that many of its options are P. An option that
// Options yields twice counts twice.
func Blocking(g Game, blocked, budget int) *Solver {
	return &Solver{newSearch(g, &counting{counted: isP, enough: uint(max(blocked, 0)) + 1}, budget)}
}

// Comply solves the game in which the player who has just moved must offer k
// options, and loses if there are fewer; the mover picks one of them. A position
// is P iff at least k of its options are N.
func Comply(g Game, k, budget int) *Solver {
	return &Solver{newSearch(g, &counting{counted: isN, enough: uint(max(k, 0))}, budget)}
}

// Outcome says who wins p.
func (s *Solver) Outcome(ctx context.Context, p heapgame.Vector) (heapgame.Outcome, error) {
	value, err := s.search.value(ctx, p)
	return err == nil && value == isP, err
}

// WinningOptions returns the distinct P options of an N-position, in
// lexicographic order, and none for a P-position. An N-position has none only
// if it is won without moving, at the end of a misère or comply game.
func (s *Solver) WinningOptions(ctx context.Context, p heapgame.Vector) ([]heapgame.Vector, error) {
	if outcome, err := s.Outcome(ctx, p); err != nil || outcome == heapgame.P {
		return nil, err
	}
	return s.search.optionsWorth(ctx, p, isP)
}

// Grundy finds the Grundy values of a game under normal play.
type Grundy struct{ search *search }

// NewGrundy returns a solver for the Grundy values of g.
func NewGrundy(g Game, budget int) *Grundy { return &Grundy{newSearch(g, &mex{}, budget)} }

// Value is the least value that no option of p has. It is 0 iff p is P.
func (s *Grundy) Value(ctx context.Context, p heapgame.Vector) (int, error) {
	return s.search.value(ctx, p)
}

// OptionsWorth returns the distinct options of p that have the given value, in lexicographic order.
func (s *Grundy) OptionsWorth(ctx context.Context, p heapgame.Vector, value int) ([]heapgame.Vector, error) {
	return s.search.optionsWorth(ctx, p, value)
}
