package catalog

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/solver"
	"github.com/heapc/heapc/heapgame/star"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

func vectorEntries() []Entry {
	return []Entry{
		{
			Name: "invariant", Position: "one heap for each entry of a move", Example: []string{"moves=(2,-3),(-3,2),(-1,-1)"},
			Rules:  "Add one of a finite set of vectors, each with a negative sum, and leave no heap negative.",
			Params: []Param{required("moves", "the vectors, as (2,-3),(-3,2),(-1,-1)")},
			open: func(p *params) *Game {
				moves := p.values["moves"]
				if !strings.Contains(moves, "{") {
					moves = "{" + moves + "}"
				}
				rules, err := heapgame.Parse(moves)
				if p.failedAt("moves", err) {
					return nil
				}
				return FromGame("", rules)
			},
		},
		{
			Name: "beatty", Position: "two heaps", Example: []string{"alpha=sqrt(2)"},
			Rules: "The invariant game whose P-positions are the origin and the pairs (floor(n alpha), floor(n beta)), " +
				"where 1/alpha + 1/beta = 1. Its moves are the star of those pairs.",
			Params: []Param{required("alpha", "a quadratic irrational, as sqrt(2) or (1+sqrt(5))/2")},
			open:   beattyGame,
		},
	}
}

// FromGame puts any game with a fixed number of heaps under a name. The modular,
// invariant and dynamic games get their own solvers, and others a general search.
func FromGame(name string, rules heapgame.Game) *Game {
	if g, ok := fromDynamic(rules); ok {
		g.Name = name
		return g
	}
	heaps := rules.Heaps()
	g := &Game{Name: name, family: plain{rules}, columns: heapNames(heaps)}
	g.start = slices.Repeat(heapgame.Vector{10}, heaps)
	switch rules := rules.(type) {
	case *heapgame.Modular:
		g.family = byRows{plain{rules}}
	case *heapgame.Invariant:
		g.family, g.subtracts = invariant{byRows{plain{rules}}, rules}, true
	}
	return g
}

// byRows is a game of package solver.
type byRows struct{ plain }

func (f byRows) list(ctx context.Context, upto int, visit func(heapgame.Vector) bool) error {
	return solver.PPositions(ctx, f.game, upto, visit)
}

func (f byRows) solveAt(ctx context.Context, p Position) (Answer, error) {
	solve := func(ctx context.Context, v heapgame.Vector) ([]heapgame.Vector, error) {
		return solver.WinningMoves(ctx, f.game, v)
	}
	return wonBy(ctx, p, solve, func(move, v heapgame.Vector) heapgame.Vector { return v.Plus(1, move) })
}

type invariant struct {
	byRows
	added *heapgame.Invariant
}

// moves refuses a game in which a heap can grow.
func (f invariant) moves(_ context.Context, upto int) (*star.Set, error) {
	return star.FromInvariant(f.added, upto)
}

var vectorPattern = regexp.MustCompile(`\([^()]*\)`)

func vectorSubtraction(p *params) *Game {
	var b heapgame.InvariantBuilder
	if rest := strings.Trim(vectorPattern.ReplaceAllString(p.values["moves"], ""), "{}[],; \t\n"); rest != "" {
		p.failedAt("moves", refuse.Errorf("%s is not a vector such as (1,2)", text.Quote(rest)))
	}
	for _, typed := range vectorPattern.FindAllString(p.values["moves"], -1) {
		amounts, err := heapgame.ParseVector(typed)
		if p.failedAt("moves", err) {
			return nil
		}
		move := amounts.Plus(-2, amounts)
		if slices.Max(move) > 0 || slices.Min(move) == 0 {
			p.failedAt("moves", refuse.Errorf("%s is subtracted, so it has no negative entry and is not zero",
				text.Quote(typed)))
		}
		if p.failedAt("moves", b.Add(move)) {
			return nil
		}
	}
	rules, err := b.Game()
	if p.failedAt("moves", err) {
		return nil
	}
	return FromGame("", rules)
}
