package catalog

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/impartial"
	"github.com/heapc/heapc/heapgame/nim"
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

	family     family
	convention Convention // "" is Normal
	columns    []string   // the names of a listed position's entries; nil if there are no positions
	alike      int        // so many first entries are heaps that may be permuted
	signed     bool       // the family decides which entries may be negative
	subtracts  bool       // the moves subtract fixed vectors
	rising     bool       // on two heaps: no P-position with x <= y has a lesser y than one before it
	start      heapgame.Vector
	anyHeaps   *Entry       // of a kind of Nim whose number of heaps was left open
	noHeaps    string       // what a game without columns has instead
	relative   wythoff.Game // if it is Wythoff Nim or a relative that is listed by columns
	notation   notation
	offered    int // under Comply
	// blocks is Table.BlockLimit, under Blocking.
	blocks func(p, option heapgame.Vector) (int, error)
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

// ListsInSequence reports whether a greater bound only continues the list of
// PPositions, and never puts a position before the last of them.
func (g *Game) ListsInSequence() bool {
	return g.rising || g.columns != nil && slices.Equal(g.family.corner(g, 1)[1:], g.family.corner(g, 2)[1:])
}

func (g *Game) states() int { return cmp.Or(g.States, DefaultStates) }

func (g *Game) checkListing(upto int) error {
	switch {
	case g.columns == nil:
		return refuse.Errorf("%s has no positions of heaps: %s", g.Name, g.noHeaps)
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
	if f, ok := g.family.(lister); ok {
		return f.list(ctx, upto, visit)
	}
	if g.Convention() == Normal {
		return g.Grundy(ctx, upto, func(p heapgame.Vector, value int) bool { return value != 0 || visit(p) })
	}
	rules, err := g.searchableBox(ctx, upto)
	if err != nil {
		return err
	}
	solver := impartial.Misere(rules, g.states())
	return g.eachInBox(ctx, upto, func(listed, full heapgame.Vector) (bool, error) {
		outcome, err := solver.Outcome(ctx, full)
		return outcome == heapgame.N || visit(listed), err
	})
}

// Grundy visits the positions with every heap from 0 to upto with their Grundy
// values, in lexicographic order, until visit returns false. The vector is reused.
func (g *Game) Grundy(ctx context.Context, upto int, visit func(p heapgame.Vector, value int) bool) error {
	if err := cmp.Or(g.checkListing(upto), g.needsNormal("Grundy values")); err != nil {
		return err
	}
	switch f := g.family.(type) {
	case *heapGame:
		return f.values(ctx, upto, visit)
	case valuator:
		// The far corner comes first, so that it is refused at once or solved once.
		if corner, err := g.position(positionOf(g.family.corner(g, upto))); err == nil {
			if _, err := f.value(ctx, corner); err != nil {
				return err
			}
		}
		return g.eachInBox(ctx, upto, func(listed, full heapgame.Vector) (bool, error) {
			value, err := f.value(ctx, positionOf(full))
			return err == nil && visit(listed, int(value.Int64())), err
		})
	}
	rules, err := g.searchableBox(ctx, upto)
	if err != nil {
		return err
	}
	solver := impartial.NewGrundy(rules, g.states())
	return g.eachInBox(ctx, upto, func(listed, full heapgame.Vector) (bool, error) {
		value, err := solver.Value(ctx, full)
		return err == nil && visit(listed, value), err
	})
}

func (g *Game) needsNormal(what string) error {
	if g.columns == nil {
		return fmt.Errorf("%s: %w", what, g.checkListing(0))
	}
	if g.Convention() != Normal {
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
	m := *g
	m.family, m.convention, m.subtracts, m.rising = searched{g.family}, Misere, false, false
	switch g.family.(type) {
	case bouton:
		m.family, m.rising = nimBy(nim.BoutonMisere(), g.alike), g.rising
	case imitation: // it lacks some moves of Nim
		m.relative = nil
	}
	return &m, nil
}
