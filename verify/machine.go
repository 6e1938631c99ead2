package verify

import (
	"context"
	"fmt"

	"github.com/heapc/heapc/ca/turing"
	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/bitrow"
	"github.com/heapc/heapc/internal/evolve"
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

// mark is a cell of a track.
type mark struct{ track, cell int }

// machineDiagram is the direct simulator, seen as the tracks that instance.Source describes.
type machineDiagram struct {
	machine *turing.Machine
	run     *turing.Run
	window  evolve.Window
	step    int
	stopped bool // a step has passed with no rule to apply
	states  int  // the track of state 0; symbol s has track s − 1
	halt    int
	rows    []bitrow.Row
	drawn   bool // rows show this step
}

func newMachineDiagram(m *turing.Machine, w evolve.Window) *machineDiagram {
	d := &machineDiagram{machine: m, run: turing.NewRun(m), window: w, states: len(m.Symbols()) - 1}
	d.halt = d.states + len(m.States())
	d.rows = make([]bitrow.Row, d.halt+1)
	return d
}

func (d *machineDiagram) Step() {
	if _, ok := d.machine.Rule(d.run.State(), d.run.Symbol(d.run.Head())); ok {
		d.run.Step()
	} else {
		d.stopped = true
	}
	d.step, d.drawn = d.step+1, false
}

// marksAt appends the tracks that are 1 at a cell.
func (d *machineDiagram) marksAt(marks []mark, cell int) []mark {
	if symbol := d.run.Symbol(cell); symbol != 0 {
		marks = append(marks, mark{symbol - 1, cell})
	}
	if cell != d.run.Head() {
		return marks
	}
	if !d.stopped {
		marks = append(marks, mark{d.states + d.run.State(), cell})
	}
	if d.stopped || d.machine.Final(d.run.State()) {
		marks = append(marks, mark{d.halt, cell})
	}
	return marks
}

func (d *machineDiagram) Row(track int) bitrow.Row {
	if !d.drawn {
		lo, hi := d.run.Extent()
		words := bitrow.Words(max(column(d.window, hi+1, d.step), 0))
		for i, row := range d.rows {
			d.rows[i] = append(row[:0], make(bitrow.Row, words)...)
		}
		marks := make([]mark, 0, 3)
		for cell := lo; cell <= hi; cell++ {
			for _, m := range d.marksAt(marks, cell) {
				d.rows[m.track].Set(column(d.window, cell, d.step))
			}
		}
		d.drawn = true
	}
	return d.rows[track]
}
