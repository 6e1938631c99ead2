package catalog

import (
	"context"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/internal/mapped"
	"github.com/heapc/heapc/heapgame/star"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

// Operator makes a set of moves from the moves M of an invariant subtraction game.
type Operator string

// The operators.
const (
	Moves    Operator = "moves"     // M itself
	Star     Operator = "star"      // M*: the P-positions of M but the origin
	StarStar Operator = "star-star" // M**
	Limit    Operator = "limit"     // the limit of M, M**, M****, ...
)

// Apply returns a set of vectors to subtract, which is exact for heaps up to upto.
// For Limit, rounds is how many times ** changed something.
func (g *Game) Apply(ctx context.Context, op Operator, upto int) (set *star.Set, rounds int, err error) {
	if !slices.Contains([]Operator{Moves, Star, StarStar, Limit}, op) {
		return nil, 0, refuse.Errorf("%s is not an operator", text.Quote(string(op)))
	}
	if set, err = g.moves(ctx, upto); err != nil {
		return nil, 0, err
	}
	switch op {
	case Star:
		set, err = set.Star(ctx)
	case StarStar:
		set, err = set.StarStar(ctx)
	case Limit:
		return set.Limit(ctx)
	}
	return set, 0, err
}

// moves reads the moves of an invariant subtraction game off the far corner of the
// box, from which every move in the box is legal, unless the family knows them.
func (g *Game) moves(ctx context.Context, upto int) (*star.Set, error) {
	if !g.subtracts {
		return nil, refuse.Errorf("the star operator is for invariant subtraction games under normal play, "+
			"and %v is not one", g)
	}
	if f, ok := g.family.(subtractor); ok {
		return f.moves(ctx, upto)
	}
	rules, err := g.family.rules(ctx, upto)
	if err != nil {
		return nil, err
	}
	corner := slices.Repeat(heapgame.Vector{upto}, rules.Heaps())
	subtracted := func(option heapgame.Vector) heapgame.Vector { return corner.Plus(-1, option) }
	return star.NewSet(len(corner), upto, mapped.Seq(rules.Options(corner), subtracted))
}
