package equiv

import (
	"context"
	"errors"
	"math/bits"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/arith"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/solve"
	"github.com/heapc/heapc/internal/text"
)

// Verdict is the answer of a comparison.
type Verdict string

// The verdicts of Compare.
const (
	Same      Verdict = "same" // within the bounds, and no further
	Different Verdict = "different"
)

// Report says what a comparison showed. It depends only on the games and the bounds.
type Report struct {
	Verdict Verdict `json:"verdict"`
	Bounds
	// Positions counts the positions compared: all within the bounds or, after a
	// difference, those of them whose total is at most that of Position.
	Positions int64 `json:"positions"`
	// Position is the least at which the games differ, and Outcomes are its two,
	// in the order of the games.
	Position heapgame.Vector    `json:"position,omitempty"`
	Outcomes []heapgame.Outcome `json:"outcomes,omitempty"`
	// WinningMove is the least move to a P-position in the game where Position is N.
	WinningMove heapgame.Vector `json:"winning_move,omitempty"`
	// Alarm is set by ComparePair.
	Alarm *Alarm `json:"alarm,omitempty"`
}

// Compare looks for the least position within the bounds that is P in just one
// of two games. Each may be modular or invariant; they must have the same heaps.
func Compare(ctx context.Context, a, b heapgame.Game, o Options) (*Report, error) {
	if err := errors.Join(checkGame(a), checkGame(b)); err != nil {
		return nil, err
	}
	if a.Heaps() != b.Heaps() {
		return nil, refuse.Errorf("the first game has %s and the second %d, so they have no position in common",
			text.Count(a.Heaps(), "heap"), b.Heaps())
	}
	within, err := newBox(a, o)
	if err != nil {
		return nil, err
	}
	return within.compare(ctx, a, b)
}

func (b box) compare(ctx context.Context, games ...heapgame.Game) (_ *Report, err error) {
	var solvers [2]*solve.Diagonals
	for i, g := range games {
		if solvers[i], err = b.solver(ctx, g, b.fillings(), 0); err != nil {
			return nil, err
		}
	}
	var matches []int
	var states [][2]int
	for p := range b.fillings() {
		matches, states = append(matches, arith.Total(p)), append(states, [2]int{solvers[0].State(p), solvers[1].State(p)})
	}

	r := &Report{Verdict: Same, Bounds: b.Bounds}
	at, err := b.least(ctx, matches, func(filling, _, lo, hi int) int {
		r.Positions += int64(hi - lo + 1)
		first, second := solvers[0].Diagonal(states[filling][0]), solvers[1].Diagonal(states[filling][1])
		for x := lo; x <= hi; x += 64 {
			if differ := (first.At(x) ^ second.At(x)) & through(x, hi); differ != 0 {
				return x + bits.TrailingZeros64(differ)
			}
		}
		return -1
	}, solvers[:]...)
	if err != nil {
		return nil, err
	}
	if at == nil {
		return r, nil
	}

	r.Verdict, r.Position = Different, solvers[0].Position(at.x, at.y, states[at.filling][0])
	for i, d := range solvers {
		outcome := heapgame.Outcome(d.Diagonal(states[at.filling][i]).Bit(at.x))
		r.Outcomes = append(r.Outcomes, outcome)
		if outcome == heapgame.N {
			r.WinningMove = d.WinningMoves(r.Position)[0]
		}
	}
	return r, nil
}
