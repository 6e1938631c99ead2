package verify

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/arith"
	"github.com/heapc/heapc/internal/moveset"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/verify/internal/reference"
)

// Limits on the reference verifier, which remembers every value that it works out.
const (
	maxReferenceBytes = 1 << 30
	maxReferenceDepth = 1 << 20 // of its recursion: along a play, or back through the gates of every step
	maxReferenceWork  = 1 << 35 // moves tried: some minutes
)

// affordReference refuses bounds that the reference cannot hold, given the positions that a
// cell needs and the moves that they try. It only estimates, and no verdict rests on it.
func (c *check) affordReference(positions, moves int) error {
	steps, cells, gates := float64(c.last+1), float64(c.cells), 1.0
	if c.model.HeadTracks() == 0 { // a head is stepped by its table
		rule, err := c.model.Circuit()
		if err != nil {
			return err
		}
		gates = float64(len(rule.Gates))
	}
	reached := float64(c.width) + steps*float64(c.cone.Left+c.cone.Right)
	bytes := 2.5*cells*float64(positions) + steps*gates*(200+reached)
	work := cells * float64(moves+20*c.Game.Heaps())
	depth := steps * gates
	first, last := c.cone.At(c.last)
	for _, track := range c.tracks {
		for _, cell := range []int{first, last} {
			depth = max(depth, float64(arith.Total(c.Embedding.Position(track, cell, c.last))))
		}
	}
	if bytes > maxReferenceBytes || work > maxReferenceWork || depth > maxReferenceDepth {
		return refuse.Errorf("%s of %s are past the reference verifier's limits of 1 GiB, 2^35 moves tried "+
			"and 2^20 matches; ask for fewer steps or columns", text.Count(c.last, "step"), text.Count(c.width, "column"))
	}
	return nil
}

// stopped carries an error out of the reference's recursion.
type stopped struct{ error }

// byReference hands the instance, as its file, to the reference verifier.
func (c *check) byReference(ctx context.Context) (m *Mismatch, err error) {
	// A dynamic game lists no moves. A cell is read from a position of each earlier step.
	positions, moves := c.last/2+1, c.last*c.last*min(c.last, 1<<10)/8
	if moveset.Listed(c.Game) {
		positions, moves = max(c.Embedding.PerStep[1]/len(c.tracks), 1), moveset.Count(c.Game)/len(c.tracks)
	}
	if err := c.affordReference(positions, moves); err != nil {
		return nil, err
	}
	file, err := c.MarshalJSON()
	if err != nil {
		return nil, err
	}
	defer func() {
		switch p := recover().(type) {
		case nil:
		case stopped:
			err = p.error
		default:
			panic(p)
		}
	}()
	taken := 0
	take := func(bytes int) {
		taken += bytes
		if taken > maxReferenceBytes {
			panic(stopped{fmt.Errorf("%w: the reference verifier's positions take more than 1 GiB", heapgame.ErrBudget)})
		}
		if ctx.Err() != nil {
			panic(stopped{ctx.Err()})
		}
	}
	var r reference.Check
	if err := errors.Join(json.Unmarshal(file, &r), r.Game.Load(take)); err != nil {
		return nil, err
	}
	wrong := r.Run(c.last, c.width, func(step int) (first, last int) {
		c.progress(step, c.last)
		if c.Embedding.PerCell[0] != 0 {
			return 0, 0
		}
		first, last = c.cone.At(step)
		return first - c.cone.LeftPeriod, last + c.cone.RightPeriod
	})
	c.compared = r.Cells
	if wrong != nil {
		m = c.mismatch(wrong.Step, wrong.Cell, slices.Index(c.tracks, wrong.Track), wrong.Value)
		m.Position, m.WinningMove = wrong.Position, wrong.WinningMove
		m.Outcome, m.ReadBack = wrong.WinningMove == nil, c.Embedding.Runs
		return m, nil
	}
	for i, ones := range r.Ones {
		if step := c.last - 1 + i; step >= 0 {
			c.observer.See(step, func(track int) []int { return ones[c.tracks[track]] })
		}
	}
	return nil, nil
}
