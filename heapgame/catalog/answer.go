package catalog

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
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
	return b.String()
}

// won is the answer of a game in which a position is N iff it has a winning move.
func won(options []Position) Answer { return Answer{Outcome: len(options) == 0, Winning: options} }

// For returns the game that p is a position of. That is g, unless g is a kind of
// Nim whose number of heaps was left open.
func (g *Game) For(p Position) (*Game, error) {
	if g.resized == nil || len(p) == len(g.columns) {
		return g, nil
	}
	other, err := g.resized(len(p))
	if err == nil {
		other.States = g.States
	}
	return other, err
}

// position refuses what is not a position, and completes a starting one.
func (g *Game) position(p Position) (Position, error) {
	switch {
	case g.columns == nil:
		return nil, g.checkListing(0)
	case len(p) == 0 && g.heap == nil:
		return nil, refuse.Errorf("the position is empty")
	case !g.signed && slices.ContainsFunc(p, func(n *big.Int) bool { return n.Sign() < 0 }):
		return nil, refuse.Errorf("the position %.80v has a negative entry", p)
	case g.check != nil:
		return g.check(p)
	case len(p) != len(g.columns):
		return nil, refuse.Errorf("a position of %v has %s, not %d", g, text.Count(len(g.columns), "entry"), len(p))
	}
	return p, nil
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
	switch {
	case g.valuator != nil || withValue:
		v := g.values()
		if a.Grundy, err = v.value(ctx, full); err == nil {
			if a.Outcome = a.Grundy.Sign() == 0; a.Outcome == heapgame.N {
				a.Winning, a.Partial, err = v.optionsWorth(ctx, full, new(big.Int))
			}
		}
	case g.at != nil:
		a, err = g.at(ctx, full)
	default:
		a, err = g.searchAt(ctx, full)
	}
	if err != nil {
		return Answer{}, err
	}
	slices.SortFunc(a.Winning, comparePositions)
	a.Position = p
	a.Winning = append([]Position{}, slices.CompactFunc(a.Winning, func(a, b Position) bool { return comparePositions(a, b) == 0 })...)
	return a, nil
}

// Table is a game set up for play.
type Table struct {
	// Rules gives the options of every position that a play from Start reaches.
	// Under Blocking they include those that may be blocked.
	Rules      heapgame.Game
	Start      heapgame.Vector
	Convention Convention

	game *Game
}

// Play sets the game up at a position, or at a small one of its own for nil.
func (g *Game) Play(ctx context.Context, start Position) (t *Table, err error) {
	if g.rules == nil {
		return nil, refuse.Errorf("%s has no moves to play", g.Name)
	}
	if start == nil {
		start = positionOf(g.start)
	}
	if g, err = g.For(start); err != nil {
		return nil, err
	}
	if start, err = g.position(start); err != nil {
		return nil, err
	}
	t = &Table{Convention: g.Convention(), game: g}
	if t.Rules, t.Start, err = g.rulesAt(ctx, start); err != nil {
		return nil, err
	}
	return t, nil
}

// WinningOptions returns the options of p that win, as Rules yields them.
func (t *Table) WinningOptions(ctx context.Context, p heapgame.Vector) (options []heapgame.Vector, err error) {
	a, err := t.game.At(ctx, positionOf(p))
	if err != nil {
		return nil, err
	}
	for _, to := range a.Winning {
		option, err := to.vector()
		if err != nil {
			return nil, err
		}
		options = append(options, option)
	}
	return options, nil
}
