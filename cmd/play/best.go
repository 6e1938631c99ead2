package play

import (
	"context"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/catalog"
	"github.com/heapc/heapc/heapgame/quarto"
	"github.com/heapc/heapc/internal/arith"
	"github.com/heapc/heapc/internal/refuse"
)

// Best returns options for Take, and whether they win against every reply. If
// they do not, nothing does, and they draw if anything does.
func (m *Match) Best(ctx context.Context) (options []string, wins bool, err error) {
	chosen, wins, err := m.best(ctx)
	return m.names(chosen), wins, err
}

func (m *Match) best(ctx context.Context) (chosen []int, wins bool, err error) {
	s := m.now()
	switch b, isQuarto := m.board.(squares); {
	case m.Over():
		return nil, false, refuse.Errorf("the match is over")
	case isQuarto:
		option, gets, err := b.best(ctx, s.at)
		if err != nil {
			return nil, false, err
		}
		return []int{option}, gets == quarto.Win, nil
	case s.action == Move:
		return m.bestMove(ctx)
	}
	var toP, toN []int
	for i, option := range s.options {
		switch outcome, err := m.board.Outcome(ctx, option); {
		case err != nil:
			return nil, false, err
		case outcome == heapgame.P:
			toP = append(toP, i)
		default:
			toN = append(toN, i)
		}
	}
	if s.action == Offer {
		return slices.Concat(toN, toP)[:m.board.Offered()], len(toN) >= m.board.Offered(), nil
	}
	// A block wins iff it holds every P option. One that cannot still takes what it can.
	for _, i := range toP {
		if err := m.check(append(chosen, i)); err == nil {
			chosen = append(chosen, i)
		}
	}
	return chosen, len(chosen) == len(toP), nil
}

// bestMove takes a winning move, or else leaves as much as it can for the opponent to go wrong in.
func (m *Match) bestMove(ctx context.Context) (chosen []int, wins bool, err error) {
	s := m.now()
	open := s.open()
	winning, err := m.board.WinningOptions(ctx, s.at)
	if err != nil {
		return nil, false, err
	}
	for _, to := range winning {
		if i := slices.IndexFunc(open, func(i int) bool { return slices.Equal(s.options[i], to) }); i >= 0 {
			return open[i : i+1], true, nil
		}
	}
	// A theorem may name no winning move, and a P-position has some after a poor block or offer.
	outcome, err := m.board.Outcome(ctx, s.at)
	if outcome == heapgame.N || m.convention == catalog.Blocking || m.convention == catalog.Comply {
		for i := 0; i < len(open) && err == nil; i++ {
			outcome, err = m.board.Outcome(ctx, s.options[open[i]])
			if err == nil && outcome == heapgame.P {
				return open[i : i+1], true, nil
			}
		}
	}
	total := func(i int) int { return arith.Total(s.options[i]) }
	return []int{slices.MaxFunc(open, func(i, j int) int { return total(i) - total(j) })}, false, err
}
