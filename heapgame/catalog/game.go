package catalog

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/impartial"
	"github.com/heapc/heapc/heapgame/star"
	"github.com/heapc/heapc/heapgame/wythoff"
	"github.com/heapc/heapc/internal/refuse"
)

// The defaults of a Game's limits.
const (
	DefaultStates  = 4_000_000
	DefaultHorizon = 1<<16 - 1
)

// Convention says how a game's options decide who wins.
type Convention string

// The conventions.
const (
	Normal   Convention = "normal"   // a player with no move loses
	Misere   Convention = "misere"   // a player with no move wins
	Blocking Convention = "blocking" // as Normal, but the opponent may first forbid some options
	Comply   Convention = "comply"   // the opponent offers some options, and loses if there are too few
)

// Game is a game with its parameters. A question that makes no sense for it is
// refused. It is not safe for concurrent use.
type Game struct {
	Name   string
	Params map[string]string
	// States bounds the positions that a general search holds. 0 is DefaultStates.
	States int
	// Horizon is the largest heap that is solved in search of a period. 0 is
	// DefaultHorizon for an octal game, and all that the solver can do otherwise.
	Horizon int

	convention Convention // "" is Normal
	columns    []string   // the names of a listed position's entries
	alike      int        // so many first entries are heaps that may be permuted
	signed     bool       // check decides which entries may be negative
	start      heapgame.Vector
	// corner is the last position of a listing. If it is nil, every entry is the bound.
	corner func(upto int) heapgame.Vector
	// rules returns a game that is right for positions with no entry above largest.
	rules func(ctx context.Context, largest int) (heapgame.Game, error)
	// check refuses a position, or returns it as the rules take it. If it is nil,
	// a position has an entry for each column.
	check func(p Position) (Position, error)
	// resized returns the same game for a position of another length.
	resized func(length int) (*Game, error)

	// Each of these is nil if only a general search can answer.
	list     func(ctx context.Context, upto int, visit func(heapgame.Vector) bool) error
	at       func(ctx context.Context, p Position) (Answer, error)
	valuator valuator

	// Each of these is nil if the question makes no sense.
	heap  *heapGame
	queen wythoff.Game
	moves func(ctx context.Context, upto int) (*star.Set, error)
	bits  func(ctx context.Context, length int) (string, bool, error)
}

// valuator finds Grundy values.
type valuator interface {
	value(ctx context.Context, p Position) (*big.Int, error)
	optionsWorth(ctx context.Context, p Position, value *big.Int) (options []Position, partial bool, err error)
}

func fixed(g heapgame.Game) func(context.Context, int) (heapgame.Game, error) {
	return func(context.Context, int) (heapgame.Game, error) { return g, nil }
}

func heapNames(heaps int) []string {
	names := make([]string, heaps)
	for i := range names {
		names[i] = fmt.Sprint("heap", i+1)
	}
	return names
}

// String is "wythoff (m=1, p=1)".
func (g *Game) String() string {
	var notes []string
	for _, name := range slices.Sorted(maps.Keys(g.Params)) {
		value := []rune(strings.Join(strings.Fields(g.Params[name]), " "))
		if len(value) > 60 {
			value = append(value[:57], '.', '.', '.')
		}
		notes = append(notes, name+"="+string(value))
	}
	if g.convention == Misere && !strings.HasPrefix(g.Name, "misere") {
		notes = append(notes, "misere play")
	}
	if notes == nil {
		return g.Name
	}
	return g.Name + " (" + strings.Join(notes, ", ") + ")"
}

// Convention says who wins.
func (g *Game) Convention() Convention { return cmp.Or(g.convention, Normal) }

// Columns names the entries of a listed position.
func (g *Game) Columns() []string { return slices.Clone(g.columns) }

// Symmetric reports whether the game treats its heaps alike, and so lists each
// position once, with its heaps in ascending order.
func (g *Game) Symmetric() bool { return g.alike > 1 }

func (g *Game) states() int { return cmp.Or(g.States, DefaultStates) }

func (g *Game) checkListing(upto int) error {
	switch {
	case g.columns == nil:
		return refuse.Errorf("%s has no positions", g.Name)
	case upto < 0:
		return refuse.Errorf("the bound %d is negative", upto)
	}
	return nil
}

// PPositions visits the P-positions with every heap from 0 to upto, in
// lexicographic order, until visit returns false. The vector is reused.
func (g *Game) PPositions(ctx context.Context, upto int, visit func(heapgame.Vector) bool) error {
	if err := g.checkListing(upto); err != nil {
		return err
	}
	if g.list != nil {
		return g.list(ctx, upto, visit)
	}
	if g.Convention() == Normal {
		return g.Grundy(ctx, upto, func(p heapgame.Vector, value int) bool { return value != 0 || visit(p) })
	}
	return g.searchBox(ctx, upto, func(rules heapgame.Game) func(listed, full heapgame.Vector) (bool, error) {
		solver := impartial.Misere(rules, g.states())
		return func(listed, full heapgame.Vector) (bool, error) {
			outcome, err := solver.Outcome(ctx, full)
			return outcome == heapgame.N || visit(listed), err
		}
	})
}

// Grundy visits the positions with every heap from 0 to upto with their Grundy
// values, in lexicographic order, until visit returns false. The vector is reused.
func (g *Game) Grundy(ctx context.Context, upto int, visit func(p heapgame.Vector, value int) bool) error {
	if err := cmp.Or(g.checkListing(upto), g.needsNormal("Grundy values")); err != nil {
		return err
	}
	if g.heap != nil {
		return g.heap.values(ctx, upto, visit)
	}
	if g.valuator != nil {
		// The far corner comes first, so that it is refused at once or solved once.
		if corner, err := g.position(positionOf(g.cornerOf(upto))); err == nil {
			if _, err := g.valuator.value(ctx, corner); err != nil {
				return err
			}
		}
		return g.eachInBox(ctx, upto, func(listed, full heapgame.Vector) (bool, error) {
			value, err := g.valuator.value(ctx, positionOf(full))
			return err == nil && visit(listed, int(value.Int64())), err
		})
	}
	return g.searchBox(ctx, upto, func(rules heapgame.Game) func(listed, full heapgame.Vector) (bool, error) {
		solver := impartial.NewGrundy(rules, g.states())
		return func(listed, full heapgame.Vector) (bool, error) {
			value, err := solver.Value(ctx, full)
			return err == nil && visit(listed, value), err
		}
	})
}

func (g *Game) needsNormal(what string) error {
	if g.Convention() != Normal || g.rules == nil {
		return refuse.Errorf("%s: only for a game under normal play with no blocks, which %v is not", what, g)
	}
	return nil
}

// Misere returns the game with the same moves in which a player with no move
// wins. Except for Nim, it is solved by a general search.
func (g *Game) Misere() (*Game, error) {
	if err := g.needsNormal("misere play"); err != nil {
		return nil, err
	}
	m := &Game{
		Name: g.Name, Params: g.Params, States: g.States, convention: Misere,
		columns: g.columns, alike: g.alike, signed: g.signed, start: g.start, corner: g.corner, rules: g.rules, check: g.check,
	}
	if g.valuator == (bouton{}) {
		m.misereNim()
	}
	if g.resized != nil {
		m.resized = func(length int) (*Game, error) {
			other, err := g.resized(length)
			if err != nil {
				return nil, err
			}
			return other.Misere()
		}
	}
	return m, nil
}
