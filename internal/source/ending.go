package source

import (
	"context"
	"fmt"
	"slices"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/formula"
	"github.com/heapc/heapc/internal/memo"
)

// This file finds where a machine's run ends, and reads its last configuration.

// Leap looks for the first mark of the halt track, in a memoised run of the diagram.
func (m machine) Leap(ctx context.Context, steps int, b memo.Budget, progress func(int)) (Course, error) {
	const brief = 1 << 6
	c, err := m.Course(ctx, min(steps, brief))
	if err != nil || c.Steps < brief {
		return c, err
	}
	states, halt := m.layout()
	cone := m.Cone(false)
	_, last := cone.At(steps + 1)
	run, err := Memoised(ctx, m, cone.Holding(0, last, steps+1), halt, b)
	if err != nil {
		return c, err
	}
	stop, err := run.Advance(ctx, steps+1, progress)
	switch {
	case stop != nil && !m.MissingRuleIsStep() && !slices.Contains(stop.Cells[states:halt], true):
		c.Steps, c.Shown = stop.Step-1, stop.Step
	case stop != nil && stop.Step <= steps:
		c.Steps, c.Shown = stop.Step, stop.Step
	default:
		c.Steps, c.Shown = steps, steps
	}
	c.First, c.Last = cone.At(c.Steps)
	if err == nil && m.Periodic() { // only the cells that are visited count for the result
		c.First, c.Last, err = m.visited(ctx, c.Steps, b)
	}
	return c, err
}

// trailed is a machine with a further track, which is 1 on the input and wherever the head has been.
type trailed struct{ machine }

func (m trailed) Starts() []ca.Start {
	return append(m.machine.Starts(), ca.Finite(ca.Word(slices.Repeat([]byte("1"), m.Cone(false).Length))))
}

func (m trailed) Circuit() (*formula.Circuit, error) { return m.circuit(true), nil }

// visited is the first and last cell of the Course, from a memoised run.
func (m machine) visited(ctx context.Context, steps int, b memo.Budget) (first, last int, err error) {
	cone := m.Cone(false)
	_, last = cone.At(steps)
	window := cone.Holding(0, last, steps)
	run, err := Memoised(ctx, trailed{m}, window, -1, b)
	if err == nil {
		_, err = run.Advance(ctx, steps, nil)
	}
	if err != nil {
		return 0, 0, err
	}
	count := 0
	for column := range run.Find(len(m.Tracks()), true) {
		last, count = column-window.Column(0, steps), count+1
		if count > maxVisited {
			return 0, 0, errVisited(steps)
		}
	}
	return last - count + 1, last, nil
}

func errVisited(step int) error {
	return fmt.Errorf("%w: by step %d the machine has visited more than %d cells", heapgame.ErrBudget, step, maxVisited)
}

func (m machine) Observer(c Course) Observer { return &ending{machine: m, course: c} }

// ending is the last two steps of a machine, as they were seen.
type ending struct {
	machine
	course        Course
	before, state int // −1 if no state track has a mark
	halted        bool
	ones          int
	spelled       string
}

func (e *ending) See(step int, marks func(track int) []int) {
	if step < e.course.Shown-1 {
		return
	}
	states, halt := e.layout()
	e.before, e.state, e.halted = e.state, -1, len(marks(halt)) > 0
	for state := range halt - states {
		if len(marks(states+state)) > 0 {
			e.state = state
		}
	}
	unvisited := func(cell int) bool { return cell < e.course.First || cell > e.course.Last }
	symbols, lo, hi := make([][]int, states), 0, 0
	for track := range symbols {
		if cells := slices.DeleteFunc(slices.Clone(marks(track)), unvisited); len(cells) > 0 {
			symbols[track], lo, hi = cells, min(lo, cells[0]), max(hi, cells[len(cells)-1])
		}
	}
	tape, ones := make([]int, hi-lo+1), 0
	for track, cells := range symbols {
		for _, cell := range cells {
			tape[cell-lo] = track + 1
		}
		ones += len(cells)
	}
	e.ones, e.spelled = ones, e.Spell(tape)
}

func (e *ending) Reading() *Reading {
	state, haltedAt := e.state, e.course.Shown
	if state < 0 { // no rule applied, so the state is that of the step before
		state = e.before
		if !e.MissingRuleIsStep() {
			haltedAt--
		}
	}
	r := &Reading{State: e.States()[state], Ones: e.ones, Tape: e.spelled}
	if e.halted {
		r.HaltedAt = &haltedAt
	}
	return r
}
