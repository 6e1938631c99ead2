package turing

// A Run is a machine under way: the direct simulator.
type Run struct {
	m      *Machine
	steps  int
	state  int
	head   int
	due    entry
	halted bool

	// Cells lo to hi are the input's and those the head has been on. They lie
	// in tape, where cell c is tape[c-first].
	lo, hi int
	first  int
	tape   []uint16
}

// NewRun returns the machine at step 0.
func NewRun(m *Machine) *Run {
	r := &Run{m: m, state: m.t.Start, head: m.t.Head, hi: max(len(m.t.Input)-1, m.t.Head)}
	r.tape = make([]uint16, r.hi+1)
	for cell := range r.tape {
		r.tape[cell] = uint16(m.At(cell))
	}
	r.look()
	return r
}

// Step takes one step and returns true, unless the machine has already halted.
func (r *Run) Step() bool {
	if r.halted {
		return false
	}
	r.steps++
	e := r.due
	if !e.defined {
		r.halted = true // Only where a missing rule is a step.
		return true
	}
	r.tape[r.head-r.first] = e.write
	r.head += int(e.move)
	r.state = int(e.next)
	if r.head < r.lo || r.head > r.hi {
		r.extend()
	}
	r.look()
	return true
}

// look finds the rule that is due, and so whether there is a step left to take.
func (r *Run) look() {
	r.due = r.m.entries[r.state*len(r.m.t.Symbols)+int(r.tape[r.head-r.first])]
	if !r.due.defined {
		r.halted = r.m.final[r.state] || !r.m.t.MissingRuleIsStep
	}
}

// extend takes in the head's cell, doubling the tape on that side if need be.
func (r *Run) extend() {
	r.lo, r.hi = min(r.lo, r.head), max(r.hi, r.head)
	n := len(r.tape)
	switch {
	case r.head < r.first:
		r.tape, r.first = append(make([]uint16, n, 2*n), r.tape...), r.first-n
	case r.head >= r.first+n:
		r.tape = append(r.tape, make([]uint16, n)...)
	}
	r.tape[r.head-r.first] = uint16(r.m.At(r.head))
}

// Steps returns the number of steps taken.
func (r *Run) Steps() int { return r.steps }

// State returns the present state.
func (r *Run) State() int { return r.state }

// Head returns the cell under the head.
func (r *Run) Head() int { return r.head }

// Halted reports whether the last step has been taken, so whether the next
// call of Step would return false.
func (r *Run) Halted() bool { return r.halted }

// Symbol returns the symbol on any cell.
func (r *Run) Symbol(cell int) int {
	if cell < r.lo || cell > r.hi {
		return r.m.At(cell)
	}
	return int(r.tape[cell-r.first])
}

// Extent returns the first and last of the cells that held input or that the
// head has been on. All other cells are as they were at step 0.
func (r *Run) Extent() (lo, hi int) { return r.lo, r.hi }

// Tape returns the symbols on the cells of [Run.Extent].
func (r *Run) Tape() []int {
	tape := make([]int, r.hi-r.lo+1)
	for i := range tape {
		tape[i] = r.Symbol(r.lo + i)
	}
	return tape
}

// NonBlank counts the cells of [Run.Extent] that are not blank, in one pass.
func (r *Run) NonBlank() int {
	n := 0
	for cell := r.lo; cell <= r.hi; cell++ {
		if r.Symbol(cell) != 0 {
			n++
		}
	}
	return n
}
