package catalog

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/kernel"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/sectors"
)

// nearTotal is the greatest total that is solved without first seeking sectors, whose search may solve as far.
const nearTotal = sectors.DefaultHorizon

// TwoHeaps returns the rules of a modular game, or of an invariant one on two heaps, under normal play.
// Such a game may settle into sectors. For any other it returns nil.
func (g *Game) TwoHeaps() heapgame.Game {
	if f, ok := g.family.(interface{ vectors() heapgame.Game }); ok && f.vectors().Heaps() == 2 {
		return f.vectors()
	}
	return nil
}

func (f byRows) vectors() heapgame.Game { return f.game }

// at answers a far position on two heaps from proved sectors. Failing those, and for any other, it solves the game.
func (f byRows) at(ctx context.Context, g *Game, p Position) (Answer, error) {
	if len(p) != 2 || new(big.Int).Add(p[0], p[1]).Cmp(big.NewInt(nearTotal)) <= 0 {
		return f.solveAt(ctx, p)
	}
	a, err := f.bySectors(ctx, min(g.Horizon, sectors.MaxHorizon), sectors.Far(p))
	reason, unknown := errors.AsType[sectors.Unknown](err)
	if !unknown {
		return a, err
	}
	a, err = f.solveAt(ctx, p)
	if refuse.Is(err) {
		return a, fmt.Errorf("%w: the outcome is unknown: the heaps are too large to solve, and %w",
			heapgame.ErrBudget, reason)
	}
	return a, err
}

func (f byRows) bySectors(ctx context.Context, horizon int, from sectors.Far) (a Answer, err error) {
	search := sectors.Search{Games: []heapgame.Game{f.game}, Horizon: horizon}
	if search.Kernel, err = kernel.Select(""); err != nil {
		return a, err
	}
	err = search.Spend(ctx, func(ctx context.Context) error {
		proof, err := search.Find(ctx)
		if err != nil {
			return err
		}
		var options []Position
		for _, move := range proof.Winning(f.game, from) {
			to := from.After(move)
			options = append(options, to[:])
		}
		a = won(options)
		a.By = "sectors that the checker accepted"
		return nil
	})
	return a, err
}
