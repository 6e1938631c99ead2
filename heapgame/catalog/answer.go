package catalog

import (
	"context"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/internal/mapped"
	"github.com/heapc/heapc/internal/refuse"
)

// Answer says who wins a position, and how.
type Answer struct {
	Position Position         `json:"position"`
	Outcome  heapgame.Outcome `json:"outcome"`
	// Grundy is the position's value, if it was found.
	Grundy *big.Int `json:"grundy,omitempty"`
	// Winning holds the positions that the winning moves reach, in lexicographic
	// order. Where options can be blocked, the opponent cannot block all of them.
	Winning []Position `json:"winning_moves"`
	// Partial says that there may be other winning moves.
	Partial bool `json:"partial,omitempty"`
	// By names the proof that the answer rests on, if the game was not solved that far.
	By string `json:"by,omitempty"`
}

// String gives the outcome, and a line for each winning move.
func (a Answer) String() string {
	var b strings.Builder
	if a.Outcome == heapgame.P {
		fmt.Fprintf(&b, "%v is a P-position: the player to move loses", a.Position)
	} else {
		fmt.Fprintf(&b, "%v is an N-position: the player to move wins", a.Position)
	}
	if a.Grundy != nil {
		fmt.Fprintf(&b, "\nGrundy value %v", a.Grundy)
	}
	for _, to := range a.Winning {
		fmt.Fprintf(&b, "\nmove to %v", to)
	}
	if a.Partial && len(a.Winning) == 0 {
		b.WriteString("\nthe theorem that shows it names no winning move")
	} else if a.Partial {
		b.WriteString("\nthere may be other winning moves")
	}
	if a.By != "" {
		fmt.Fprintf(&b, "\nthis rests on %s, not on solving the game that far", a.By)
	}
	return b.String()
}

// won is the answer of a game in which a position is N iff it has a winning move.
func won(options []Position) Answer { return Answer{Outcome: len(options) == 0, Winning: options} }

// wonBy is won for a solver that finds the winning moves, each of which reaches a position.
func wonBy[Move any](
	ctx context.Context, p Position,
	solve func(context.Context, heapgame.Vector) ([]Move, error), reach func(Move, heapgame.Vector) heapgame.Vector,
) (Answer, error) {
	v, err := p.vector()
	if err != nil {
		return Answer{}, err
	}
	moves, err := solve(ctx, v)
	return won(mapped.Slice(moves, func(m Move) Position { return positionOf(reach(m, v)) })), err
}

// For returns the game that p is a position of. That is g, unless g is a kind of
// Nim whose number of heaps was left open.
func (g *Game) For(p Position) (*Game, error) {
	if g.anyHeaps == nil || len(p) == len(g.columns) {
		return g, nil
	}
	values := maps.Clone(g.Params)
	values["heaps"] = strconv.Itoa(g.alike + len(p) - len(g.columns))
	other, err := g.anyHeaps.build(values)
	if err != nil {
		return nil, err
	}
	other.States = g.States
	if other.convention != g.convention {
		return other.Misere()
	}
	return other, nil
}

// position refuses what is not a position, and completes a starting one.
func (g *Game) position(p Position) (Position, error) {
	if err := g.checkListing(0); err != nil {
		return nil, err
	}
	if !g.signed && slices.ContainsFunc(p, func(n *big.Int) bool { return n.Sign() < 0 }) {
		return nil, refuse.Errorf("the position %.80v has a negative entry", p)
	}
	return g.family.check(g, p)
}

// At gives the outcome of a position and its winning moves. Where a theorem or a
// proved period applies, the heaps may be of any size.
func (g *Game) At(ctx context.Context, p Position) (Answer, error) { return g.answer(ctx, p, false) }

// GrundyAt is At, and finds the Grundy value even if that takes a search.
func (g *Game) GrundyAt(ctx context.Context, p Position) (Answer, error) {
	if err := g.needsNormal("Grundy values"); err != nil {
		return Answer{}, err
	}
	return g.answer(ctx, p, true)
}

func (g *Game) answer(ctx context.Context, p Position, withValue bool) (a Answer, err error) {
	if g, err = g.For(p); err != nil {
		return Answer{}, err
	}
	full, err := g.position(p)
	if err != nil {
		return Answer{}, err
	}
	_, valued := g.family.(valuator)
	switch f, answers := g.family.(answerer); {
	case valued || withValue:
		a, err = answerByValue(ctx, g.values(), full)
	case answers:
		a, err = f.at(ctx, g, full)
	default:
		a, err = g.searchAt(ctx, full)
	}
	if err != nil {
		return Answer{}, err
	}
	slices.SortFunc(a.Winning, comparePositions)
	distinct := slices.CompactFunc(a.Winning, func(a, b Position) bool { return comparePositions(a, b) == 0 })
	a.Position, a.Winning = p, append([]Position{}, distinct...)
	return a, nil
}

func answerByValue(ctx context.Context, v valuator, p Position) (a Answer, err error) {
	if a.Grundy, err = v.value(ctx, p); err != nil {
		return a, err
	}
	a.Outcome = a.Grundy.Sign() == 0
	if a.Outcome == heapgame.N {
		a.Winning, a.Partial, err = v.optionsWorth(ctx, p, new(big.Int))
	}
	return a, err
}
