package verify

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/solver"
	"github.com/heapc/heapc/internal/diagram"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/source"
	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/verify/instance"
	"github.com/heapc/heapc/verify/internal/search"
)

// Limits on following a refutation.
const (
	maxTraced   = 1 << 32 // positions below the wrong cell, which are solved again for each stop
	maxTrail    = 64      // stops
	shownStops  = 4       // in the text, at each end of a long trail
	maxEdgeless = 512     // positions solved without the edge
)

// Trail goes from the earliest wrong cell, a move at a time, to the gate that
// went wrong. No gate is wrong by itself, only beside a game that gets the cell
// right, so the finding names that game. If none was found, the trail is the cell alone.
type Trail struct {
	Positions []Stop `json:"positions"`
	Finding   string `json:"finding"`
	// Repair is the smallest change of one move that puts the game right.
	// Others has the smallest of each other gate that does.
	Repair *Repair   `json:"repair,omitempty"`
	Others []*Repair `json:"other_repairs,omitempty"`
	// Capped says that the search for them stopped at its limit.
	Capped bool `json:"capped,omitempty"`
}

// Stop is a position with its outcome, and the move that led to it, if one did.
type Stop struct {
	Move     heapgame.Vector  `json:"move,omitempty"`
	Position heapgame.Vector  `json:"position"`
	Outcome  heapgame.Outcome `json:"outcome"`
}

// String gives a line to each position, but for the middle of a long trail, and then the finding.
func (t *Trail) String() (lines string) {
	hidden := len(t.Positions) - 2*shownStops
	for i, stop := range t.Positions {
		if hidden > 1 && i == shownStops {
			lines += fmt.Sprintf("... %d more positions ...\n", hidden)
		}
		if hidden > 1 && shownStops <= i && i < shownStops+hidden {
			continue
		}
		if stop.Move != nil {
			lines += fmt.Sprintf("after %v, ", stop.Move)
		}
		lines += fmt.Sprintf("%v is %v\n", stop.Position, stop.Outcome)
	}
	return lines + t.Finding
}

// refutation is an instance with the report that refutes it.
type refutation struct {
	*instance.Instance
	*Report
}

// A rival is a game that gets the wrong cell right.
type rival interface {
	winningMoves(ctx context.Context, p heapgame.Vector) ([]heapgame.Vector, error)
	// differs reports whether only one of the two games has that move from p.
	differs(p, move heapgame.Vector) bool
}

// Trace follows the wrong cell of a report that Check gave for the instance back to
// its gate. It sets the game beside the smallest change of one move with which a
// check succeeds or, failing that, beside itself on a board without a left edge.
func Trace(ctx context.Context, in *instance.Instance, report *Report) (*Trail, error) {
	f, m := refutation{in, report}, report.Mismatch
	if m == nil {
		return nil, refuse.Errorf("the game was not refuted")
	}
	t := &Trail{Positions: []Stop{{Position: m.Position, Outcome: m.Outcome}}}
	switch {
	case m.ReadBack || len(m.Position) < 2 || in.Embedding.Runs:
		t.Finding = "This game has no gates: its parameters or its tokens do not fit the source."
		return t, nil
	case m.Position[0]+1 > maxTraced/(m.Position[1]+1):
		t.Finding, t.Capped = "The cell was not followed: it lies past the limit of 2^32 positions.", true
		return t, nil
	}
	steps := min(report.Steps, m.Step+search.Horizon)
	mendings, err := f.findRepairs(ctx, steps)
	t.Capped = mendings.Capped
	if err == nil && mendings.Found != nil {
		err = f.mended(ctx, t, mendings.Found, steps)
	} else if err == nil {
		err = f.unmended(ctx, t, mendings.Tried)
	}
	if t.Capped {
		t.Finding += fmt.Sprintf("\nThe search for a change stopped at its cap, after trying %s.",
			text.Grouped(mendings.Tried))
	}
	if err != nil && !errors.Is(err, heapgame.ErrBudget) && !refuse.Is(err) { // those only cut the trail short
		return nil, err
	}
	return t, nil
}

func (f refutation) mended(ctx context.Context, t *Trail, found []search.Mending, steps int) error {
	var repairs []*Repair
	for _, m := range found {
		if !slices.ContainsFunc(repairs, func(r *Repair) bool { return r.Set == m.Set }) {
			r, err := newRepair(f.Game, m)
			if err != nil {
				return err
			}
			repairs = append(repairs, r)
		}
	}
	t.Repair, t.Others = repairs[0], repairs[1:]
	course, err := source.Of(f.Source).Course(ctx, steps) // a check ends at a halt
	if err != nil {
		return err
	}
	t.Finding = fmt.Sprintf("with %v, the game is verified to step %s.", t.Repair, text.Grouped(course.Steps))
	if t.Repair.Set >= 0 {
		t.Finding = fmt.Sprintf("Gate %d went wrong: %s", t.Repair.Set, t.Finding)
	} else {
		t.Finding = "A move bypasses the gadget: " + t.Finding
	}
	for _, r := range t.Others {
		t.Finding += fmt.Sprintf("\nIt is also verified with %v.", r)
	}
	stops, _, err := f.descend(ctx, t.Repair)
	if stops != nil {
		t.Positions = stops
	}
	return err
}

func (f refutation) unmended(ctx context.Context, t *Trail, tried int) error {
	t.Finding = fmt.Sprintf("No one gate was found to be at fault. Taking the edge away does not put the cell right, "+
		"and no change of one move was found that does (%s tried).", text.Grouped(tried))
	stops, move, err := f.descend(ctx, &edgeless{Instance: f.Instance, known: map[string]bool{}})
	if move != nil {
		last := stops[len(stops)-1].Position
		t.Positions = stops
		t.Finding = fmt.Sprintf("The gate at %v went wrong at the edge: its move %v leads off the board, "+
			"to %v, which would be P if the board went on. Without the edge, the cell would be right.",
			last, move, last.Plus(1, move))
	}
	return err
}

// descend follows positions whose outcome is not the rival's, and returns the
// move at which the two games part. At such a position just one game has winning
// moves. Each is either peculiar to that game, or leads to another such position.
func (f refutation) descend(ctx context.Context, right rival) (stops []Stop, move heapgame.Vector, err error) {
	for p := f.Mismatch.Position; len(stops) < maxTrail; p = p.Plus(1, move) {
		actual, err := solver.WinningMoves(ctx, f.Game, p)
		if err != nil {
			return stops, nil, err
		}
		stops = append(stops, Stop{move, p, len(actual) == 0})
		wanted, err := right.winningMoves(ctx, p)
		if err != nil || (len(actual) == 0) == (len(wanted) == 0) {
			return stops, nil, err
		}
		deciding := slices.Concat(actual, wanted)
		for _, move := range deciding {
			if right.differs(p, move) {
				return stops, move, nil
			}
		}
		move = deciding[0]
	}
	return stops, nil, nil
}

// edgeless is the game on a board whose tape heap may be negative, with the
// source's own cells in the rows of the tracks.
type edgeless struct {
	*instance.Instance
	known   map[string]bool // whether a position is P
	visited int
}

func (*edgeless) differs(p, move heapgame.Vector) bool { return !p.Plus(1, move).OnBoard() }

func (g *edgeless) winningMoves(ctx context.Context, p heapgame.Vector) (moves []heapgame.Vector, err error) {
	for move := range diagram.Of(g.Game).Moves(p) {
		option := p.Plus(1, move)
		isP, ok := g.known[option.String()]
		if !ok && option[1] >= 0 {
			if isP, err = g.isP(ctx, option); err != nil {
				return nil, err
			}
			g.known[option.String()] = isP
		}
		if isP {
			moves = append(moves, move)
		}
	}
	return moves, nil
}

func (g *edgeless) isP(ctx context.Context, p heapgame.Vector) (bool, error) {
	g.visited++
	if g.visited > maxEdgeless {
		return false, heapgame.ErrBudget
	}
	for track, name := range g.Source.Tracks() {
		cell, step, ok := g.Embedding.Coordinates(g.Embedding.Origins[name], p)
		if ok {
			tracks, err := diagram.Step(ctx, g.Source, cell, cell, step)
			return err == nil && tracks[track].Bits.Bit(0) != g.Embedding.Inverted, err
		}
	}
	moves, err := g.winningMoves(ctx, p)
	return len(moves) == 0, err
}
