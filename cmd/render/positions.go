package render

import (
	"context"
	"math"
	"math/big"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/catalog"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

const maxSlopes = 64

// Positions plots the P-positions of a game on two heaps up to a bound, with lines
// of the given slopes through the origin. A game that treats its heaps alike
// gets the mirror image of each line too.
func Positions(g *catalog.Game, upto int, slopes ...float64) (*Plot, error) {
	g, err := g.For(catalog.Position{new(big.Int), new(big.Int)})
	if err != nil {
		return nil, err
	}
	columns := g.Columns()
	if len(columns) != 2 {
		return nil, refuse.Errorf("P-positions are drawn for two heaps, and a position of %v has %s", g, text.Count(len(columns), "entry"))
	}
	if upto < 0 || upto >= maxSide {
		return nil, refuse.Errorf("the bound %d is not from 0 to the limit of %d", upto, maxSide-1)
	}
	p := &Plot{title: g.String(), x: axis{columns[0], 0, upto + 1}, y: axis{columns[1], 0, upto + 1}, up: true, inks: outcomeInks(blue)}
	p.points = func(ctx context.Context, visit func(x, y int)) error {
		return g.PPositions(ctx, upto, func(p heapgame.Vector) bool {
			if visit(p[0], p[1]); g.Symmetric() && p[0] != p[1] {
				visit(p[1], p[0])
			}
			return true
		})
	}
	slopes = slices.Clone(slopes)
	for _, slope := range slopes {
		if g.Symmetric() && !slices.Contains(slopes, 1/slope) {
			slopes = append(slopes, 1/slope)
		}
	}
	return p.withSlopes(slopes)
}

func (p *Plot) withSlopes(slopes []float64) (*Plot, error) {
	if len(slopes) > maxSlopes {
		return nil, refuse.Errorf("%d slope lines are past the limit of %d", len(slopes), maxSlopes)
	}
	for _, slope := range slopes {
		if !(slope > 0) || math.IsInf(slope, 0) {
			return nil, refuse.Errorf("a slope is a positive number, unlike %v", slope)
		}
	}
	p.slopes = slopes
	return p, nil
}
