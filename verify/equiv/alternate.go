package equiv

import (
	"context"
	"fmt"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/arith"
	"github.com/heapc/heapc/internal/kernel"
	"github.com/heapc/heapc/internal/moveset"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/solve"
	"github.com/heapc/heapc/internal/text"
)

// maxSequence bounds moves × heaps in a sequence.
const maxSequence = 1 << 20

// Walk is a sequence of moves played from one position, as far as they are legal.
type Walk struct {
	// Alternates says that every move is legal, and Outcomes are P, N, P and so on.
	Alternates bool `json:"alternates"`
	// Path is the position and the one after each legal move. Outcomes are theirs.
	Path     []heapgame.Vector  `json:"path"`
	Outcomes []heapgame.Outcome `json:"outcomes"`
	// Reason tells of the first thing that goes wrong, if any does.
	Reason string `json:"reason,omitempty"`
}

// checkSequence refuses a sequence that no position could make legal, for
// holding something other than the game's moves.
func checkSequence(g heapgame.Game, moves []heapgame.Vector) error {
	if err := checkGame(g); err != nil {
		return err
	}
	if most := maxSequence / g.Heaps(); len(moves) == 0 || len(moves) > most {
		return refuse.Errorf("the sequence has %d moves; on %s it may have from 1 to the limit of %d",
			len(moves), text.Count(g.Heaps(), "heap"), most)
	}
	for i, move := range moves {
		if len(move) != g.Heaps() {
			return refuse.Errorf("move %d of the sequence, %v, has %s, but the game has %s",
				i+1, move, text.Count(len(move), "entry"), text.Count(g.Heaps(), "heap"))
		}
		if err := heapgame.CheckMove(move); err != nil {
			return fmt.Errorf("move %d of the sequence: %w", i+1, err)
		}
		known := false
		for residue := 0; residue < moveset.Modulus(g) && !known; residue++ {
			known = moveset.Has(g, residue, move)
		}
		if !known {
			return refuse.Errorf("move %d of the sequence, %v, is not a move of the game", i+1, move)
		}
	}
	return nil
}

// play returns the positions that the moves visit, and why they stop short if they do.
func play(g heapgame.Game, from heapgame.Vector, moves []heapgame.Vector) (path []heapgame.Vector, illegal string) {
	path = append(path, slices.Clone(from))
	for i, move := range moves {
		next, residue := path[i].Plus(1, move), arith.TimeHeap(path[i])%moveset.Modulus(g)
		if !moveset.Has(g, residue, move) {
			illegal = fmt.Sprintf("the time heap selects set %d, which lacks it", residue)
		} else if heap := slices.IndexFunc(next, func(n int) bool { return n < 0 }); heap >= 0 {
			illegal = fmt.Sprintf("it takes %d from heap %d, which holds %d", -move[heap], heap, path[i][heap])
		}
		if illegal != "" {
			return path, fmt.Sprintf("move %d, %v, is illegal at %v: %s", i+1, move, path[i], illegal)
		}
		path = append(path, next)
	}
	return path, ""
}

// Alternate plays moves of g in turn from a position, and says whether that
// position and those after it are P, N, P and so on. o.Bounds is not used.
func Alternate(
	ctx context.Context, g heapgame.Game, moves []heapgame.Vector, from heapgame.Vector, o Options,
) (*Walk, error) {
	if err := checkSequence(g, moves); err != nil {
		return nil, err
	}
	if len(from) != g.Heaps() || !from.OnBoard() || slices.Max(from) > maxHeap {
		return nil, refuse.Errorf("the position %v is not %s of 0 to %d matches",
			from, text.Count(g.Heaps(), "heap"), maxHeap)
	}
	k, err := kernel.Select(o.Kernel)
	if err != nil {
		return nil, err
	}
	w := &Walk{}
	w.Path, w.Reason = play(g, from, moves)
	region := solve.Region{MaxX: from[0], MaxY: arith.TimeHeap(from), MaxTotal: arith.Total(from)}
	region.Further = slices.Values(w.Path)
	d, err := solve.NewDiagonals(ctx, g, region, k)
	if err != nil {
		return nil, err
	}

	// Totals fall along the path, so the solver meets it last position first.
	w.Outcomes = make([]heapgame.Outcome, len(w.Path))
	for i, p := range slices.Backward(w.Path) {
		for goal := arith.Total(p); d.Total() < goal; d.Step() {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			if o.Progress != nil && d.Total()%16 == 0 {
				o.Progress(d.Total(), arith.Total(from))
			}
		}
		// Every option of a P-position is N, so the first fault is at an even place.
		w.Outcomes[i] = heapgame.Outcome(d.Diagonal(d.State(p)).Bit(p[0]))
		if i%2 == 0 && w.Outcomes[i] == heapgame.N {
			win := d.WinningMoves(p)[0]
			w.Reason = fmt.Sprintf("%v should be P, but the move %v leads from it to the P-position %v", p, win, p.Plus(1, win))
		}
	}
	w.Alternates = w.Reason == ""
	return w, nil
}
