package catalog

import (
	"cmp"
	"context"
	"math"
	"math/big"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/impartial"
	"github.com/heapc/heapc/internal/arith"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

// The general search is the last resort, for a question that a game has no solver of its own for.
const (
	optionsPerState = 256 // on average, of the states allowed
	maxSplitTotal   = 60  // matches, in a game whose heaps split: 6.6 million partitions
)

// rulesAt returns a position as a vector, and rules that are right from there on.
func (g *Game) rulesAt(ctx context.Context, p Position) (heapgame.Game, heapgame.Vector, error) {
	v, err := p.vector()
	if err != nil {
		return nil, nil, err
	}
	largest := 0
	for _, entry := range v[:min(len(v), len(g.columns))] {
		largest = max(largest, entry)
	}
	rules, err := g.family.rules(ctx, largest)
	if err == nil && rules.Heaps() != 0 && rules.Heaps() != len(v) {
		err = refuse.Errorf("for this question a position of %v has %s, not %d",
			g, text.Count(rules.Heaps(), "entry"), len(v))
	}
	return rules, v, err
}

// searchable is rulesAt, but refuses a search that the box below p shows to be too long.
func (g *Game) searchable(ctx context.Context, p Position) (heapgame.Game, heapgame.Vector, error) {
	cells, total := 1.0, 0.0
	for i, entry := range p {
		heap, _ := entry.Float64()
		total += heap
		if i < len(g.columns) {
			cells *= math.Abs(heap) + 1
		}
	}
	if cells > float64(g.states()) {
		return nil, nil, refuse.Errorf("this needs a search of %v, and the box below %.80v is past the limit of %s",
			g, p, text.Count(g.states(), "state"))
	}
	rules, v, err := g.rulesAt(ctx, p)
	if err != nil {
		return nil, nil, err
	}
	if rules.Heaps() == 0 && total > maxSplitTotal {
		return nil, nil, refuse.Errorf("this needs a search of %v, whose limit is %d matches", g, maxSplitTotal)
	}
	work := 0.0
	for range rules.Options(v) {
		work += cells
		if work > optionsPerState*float64(g.states()) {
			return nil, nil, refuse.Errorf("this needs a search of %v, and the box below %v is past the limit of "+
				"%d options for each of %s", g, p, optionsPerState, text.Count(g.states(), "state"))
		}
	}
	return rules, v, nil
}

func (g *Game) searchAt(ctx context.Context, p Position) (a Answer, err error) {
	rules, v, err := g.searchable(ctx, p)
	if err != nil {
		return a, err
	}
	solver := impartial.Normal(rules, g.states())
	if g.convention == Misere {
		solver = impartial.Misere(rules, g.states())
	}
	return solved(ctx, solver, v)
}

func solved(ctx context.Context, solver *impartial.Solver, v heapgame.Vector) (a Answer, err error) {
	if a.Outcome, err = solver.Outcome(ctx, v); err != nil {
		return a, err
	}
	options, err := solver.WinningOptions(ctx, v)
	a.Winning = positionsOf(options)
	return a, err
}

// searchableBox is searchable for every position of a listing.
func (g *Game) searchableBox(ctx context.Context, upto int) (heapgame.Game, error) {
	corner := positionOf(g.family.corner(g, upto))
	if full, err := g.position(corner); err == nil {
		corner = full
	}
	rules, _, err := g.searchable(ctx, corner)
	return rules, err
}

// eachInBox visits the positions with entries up to upto, as they are listed and as the rules take them,
// until visit returns false or an error.
func (g *Game) eachInBox(ctx context.Context, upto int, visit func(listed, full heapgame.Vector) (bool, error)) error {
	cells, corner := 1.0, g.family.corner(g, upto)
	for i, most := range corner {
		if i < g.alike {
			cells *= (float64(most) + float64(i+1)) / float64(i+1)
		} else {
			cells *= float64(most) + 1
		}
	}
	if cells > float64(g.states()) {
		return refuse.Errorf("%v has more than the limit of %s with heaps up to %d",
			g, text.Count(g.states(), "state"), upto)
	}
	for p := range arith.Box(corner, g.alike) {
		full, err := g.position(positionOf(p))
		if err != nil { // the box holds more than the game
			continue
		}
		v, _ := full.vector()
		if more, err := visit(p, v); !more || err != nil || ctx.Err() != nil {
			return cmp.Or(err, ctx.Err())
		}
	}
	return nil
}

func (g *Game) values() valuator {
	if f, ok := g.family.(valuator); ok {
		return f
	}
	return &searchValuator{game: g}
}

// searchValuator keeps its solver for as long as the positions stay below the one that it was made for.
type searchValuator struct {
	game   *Game
	corner heapgame.Vector
	solver *impartial.Grundy
}

func (s *searchValuator) prepare(ctx context.Context, p Position) (heapgame.Vector, error) {
	v, err := p.vector()
	if err == nil && len(v) == len(s.corner) && s.corner.Plus(-1, v).OnBoard() {
		return v, nil
	}
	rules, v, err := s.game.searchable(ctx, p)
	if err == nil {
		s.corner, s.solver = v, impartial.NewGrundy(rules, s.game.states())
	}
	return v, err
}

func (s *searchValuator) value(ctx context.Context, p Position) (*big.Int, error) {
	v, err := s.prepare(ctx, p)
	if err != nil {
		return nil, err
	}
	value, err := s.solver.Value(ctx, v)
	return number(value), err
}

func (s *searchValuator) optionsWorth(ctx context.Context, p Position, value *big.Int) ([]Position, bool, error) {
	v, err := s.prepare(ctx, p)
	if err != nil || value.BitLen() > 31 {
		return nil, false, err
	}
	options, err := s.solver.OptionsWorth(ctx, v, int(value.Int64()))
	return positionsOf(options), false, err
}
