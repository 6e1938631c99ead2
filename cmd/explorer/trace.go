package explorer

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/refuse"
)

// Limits on following a refutation.
const (
	maxTrail    = 64  // positions
	maxEdgeless = 512 // positions solved without the edge
)

// A trail goes from the earliest wrong cell, a move at a time, to the gate that
// went wrong. No gate is wrong by itself, only beside a game that gets the cell
// right, so the finding names that game.
type trail struct {
	Positions []solved `json:"positions"`
	Finding   string   `json:"finding"`
	// Repaired is the move sets with the gate put right, if one change does that.
	Repaired string `json:"repaired,omitempty"`
}

// A reference gives the winning moves of a position in a game that gets the cell right.
type reference func(p heapgame.Vector) ([]heapgame.Vector, error)

func (s *subject) trace(ctx context.Context, _ struct{}) (*trail, error) {
	m := s.report.Mismatch
	if m == nil {
		return nil, refuse.Errorf("the game was not refuted")
	}
	if err := s.size.afford(m.Position); err != nil {
		return nil, err
	}
	alone := &trail{Positions: []solved{s.describe(nil, m.Position, m.Outcome)}}
	if s.Embedding.Runs {
		alone.Finding = "A dynamic game has no gates: its parameters or its tokens do not fit the source."
		return alone, nil
	}

	fix, tried, err := s.findRepair(ctx)
	if err != nil {
		return nil, err
	}
	if fix != nil {
		t, _, err := s.descend(ctx, func(p heapgame.Vector) ([]heapgame.Vector, error) { return winningMoves(ctx, fix.game, p) }, fix.changes)
		t.Finding = fmt.Sprintf("Gate %d went wrong: with %v, the game is verified to step %d. Other changes may do that too.", fix.set, fix, s.report.Steps)
		t.Repaired = fix.game.String()
		return t, err
	}

	t, move, err := s.descend(ctx, s.edgeless(ctx), func(p, move heapgame.Vector) bool { return !p.Plus(1, move).OnBoard() })
	if move != nil {
		last := t.Positions[len(t.Positions)-1].Position
		t.Finding = fmt.Sprintf("The gate at %v went wrong at the edge: its move %v leads off the board, to %v, which would be P if the board went on. Without the edge, the cell would be right.",
			last, move, last.Plus(1, move))
		return t, nil
	}
	if err != nil && !errors.Is(err, heapgame.ErrBudget) && !refuse.Is(err) {
		return nil, err
	}
	alone.Finding = fmt.Sprintf("No one gate was found to be at fault: neither taking the edge away nor any of %d changes of one move puts the game right. The options show what decides the cell.", tried)
	return alone, nil
}

// descend follows positions whose outcome is not the reference's, and returns the
// move at which the two games part. At such a position just one game has winning
// moves. Each is either peculiar to that game, or leads to another such position.
func (s *subject) descend(ctx context.Context, right reference, peculiar func(p, move heapgame.Vector) bool) (*trail, heapgame.Vector, error) {
	t, p := &trail{}, s.report.Mismatch.Position
	var move heapgame.Vector
	for range maxTrail {
		actual, err := winningMoves(ctx, s.Game, p)
		if err != nil {
			return t, nil, err
		}
		t.Positions = append(t.Positions, s.describe(move, p, len(actual) == 0))
		wanted, err := right(p)
		if err != nil || (len(actual) == 0) == (len(wanted) == 0) {
			return t, nil, err
		}
		deciding := slices.Concat(actual, wanted)
		if i := slices.IndexFunc(deciding, func(move heapgame.Vector) bool { return peculiar(p, move) }); i >= 0 {
			return t, deciding[i], nil
		}
		move = deciding[0]
		p = p.Plus(1, move)
	}
	return t, nil, nil
}

// edgeless is the game on a board whose tape heap may be negative, with the
// source's own cells in the rows of the tracks.
func (s *subject) edgeless(ctx context.Context) reference {
	known, visited := map[string]bool{}, 0
	var winning reference
	isP := func(p heapgame.Vector) (bool, error) {
		if visited++; visited > maxEdgeless {
			return false, heapgame.ErrBudget
		}
		at := s.locate(p)
		if at == nil || at.Track < 0 {
			moves, err := winning(p)
			return len(moves) == 0, err
		}
		source, err := s.around(ctx, at.Cell, at.Step, 0)
		return err == nil && (source.at(at.Track, at.Cell)&1 == 1) != s.Embedding.Inverted, err
	}
	winning = func(p heapgame.Vector) (moves []heapgame.Vector, err error) {
		for move := range s.moves(p) {
			option := p.Plus(1, move)
			outcome, ok := known[option.String()]
			if !ok && option[1] >= 0 {
				if outcome, err = isP(option); err != nil {
					return nil, err
				}
				known[option.String()] = outcome
			}
			if outcome {
				moves = append(moves, move)
			}
		}
		return moves, nil
	}
	return winning
}
