package catalog

import (
	"context"
	"math/big"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/fibonacci"
	"github.com/heapc/heapc/internal/refuse"
)

func fibonacciEntry() Entry {
	return Entry{
		Name: "fibonacci-nim",
		Rules: "One heap. The first player takes anything but the whole; after a move of j, the next takes from 1 to F(j). " +
			"Lists starting heaps.",
		Position: "a starting heap, or n,q: the heap and the most that may be taken",
		Params:   []Param{optional("F", "2j", "the move function, an expression in j")},
		open: func(p *params) *Game {
			f, err := fibonacci.Parse(p.values["F"])
			p.failedAt("F", err)
			return &Game{family: moveFunction{Function: f}, columns: []string{"heap"}, start: heapgame.Vector{20}}
		},
	}
}

// moveFunction answers by Schwenk's theorem, and from a table if that is refused.
type moveFunction struct {
	plain
	fibonacci.Function
}

func (f moveFunction) rules(ctx context.Context, largest int) (heapgame.Game, error) {
	return f.Game(ctx, largest)
}

func (moveFunction) check(_ *Game, p Position) (Position, error) {
	switch {
	case len(p) == 1:
		return Position{p[0], new(big.Int).Sub(p[0], number(p[0].Sign()))}, nil
	case len(p) != 2:
		return nil, refuse.Errorf("a position is a starting heap, or the heap and the most that may be taken; "+
			"not %d entries", len(p))
	}
	return p, nil
}

func (f moveFunction) table(ctx context.Context, upto int) (*fibonacci.Game, []int, error) {
	g, err := f.Game(ctx, upto)
	if err != nil {
		return nil, nil, err
	}
	least, err := g.LeastWinning(ctx)
	return g, least, err
}

func (f moveFunction) list(ctx context.Context, upto int, visit func(heapgame.Vector) bool) error {
	if base, err := f.Schwenk(ctx, number(upto)); err == nil {
		for _, heap := range append(Position{number(0)}, base...) {
			if !visit(heapgame.Vector{int(heap.Int64())}) {
				break
			}
		}
		return nil
	}
	_, least, err := f.table(ctx, upto)
	for n, t := range least {
		if t >= n && !visit(heapgame.Vector{n}) {
			break
		}
	}
	return err
}

func (f moveFunction) at(ctx context.Context, _ *Game, p Position) (Answer, error) {
	options, err := f.WinningOptions(ctx, p[0], p[1])
	if err == nil {
		return won(asPositions(options)), nil
	}
	if p[0].Cmp(number(fibonacci.MaxHeap)) > 0 {
		return Answer{}, refuse.Errorf("the heap is past the solver's limit of %d, and no closed form answers: %w",
			fibonacci.MaxHeap, err)
	}
	v := heapgame.Vector{int(p[0].Int64()), fibonacci.MaxHeap}
	if p[1].Cmp(p[0]) < 0 {
		v[1] = int(p[1].Int64())
	}
	g, least, err := f.table(ctx, v[0])
	if err != nil {
		return Answer{}, err
	}
	var winning []Position
	for option := range g.Options(v) {
		if option[1] < least[option[0]] {
			winning = append(winning, positionOf(option))
		}
	}
	return won(winning), nil
}
