package verify

import (
	"context"
	"fmt"

	"github.com/heapc/heapc/ca/turing"
	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/solve"
)

// Limits on a machine's run, in cells.
const (
	maxTape  = 1 << 26 // visited
	maxDrawn = 1 << 32 // in one step of all tracks: 512 MiB
)

// boundMachine runs the machine once, only to learn how many steps there are to compare.
func (c *check) boundMachine(ctx context.Context) error {
	m := c.Source.Machine
	run := turing.NewRun(m)
	for run.Steps() < c.steps && run.Step() {
		if run.Steps()%(1<<16) != 0 {
			continue
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		if lo, hi := run.Extent(); hi-lo > maxTape {
			return fmt.Errorf("%w: by step %d the machine has visited more than %d cells", heapgame.ErrBudget, run.Steps(), maxTape)
		}
	}
	c.steps, c.last = run.Steps(), run.Steps()
	// Where a missing rule is no step, only the next row shows that the machine has stopped.
	if run.Halted() && !m.MissingRuleIsStep() && !m.Final(run.State()) {
		c.last++
	}
	if err := c.bound(solve.MaxWidth); err != nil {
		return err
	}
	// The first steps are drawn in full, from the edge of the board.
	if early := c.cone.width(c.Embedding, c.tracks, min(c.last, 1024), 0); early > maxDrawn/len(c.tracks) {
		return refuse.Errorf("embedding: %d tracks that begin %d columns wide are past the limit of %d cells", len(c.tracks), early, maxDrawn)
	}
	lo, hi := run.Extent()
	for track := range c.tracks {
		for _, step := range []int{c.steps, c.last} {
			if first, count := c.span(step, track); !c.coversCone && (first > lo || first+count <= hi+c.last-c.steps) {
				return refuse.Errorf("width: %d leaves out some of cells %d to %d, which the machine visits", c.width, lo, hi)
			}
		}
	}
	return nil
}
