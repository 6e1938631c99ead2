package prove

import (
	"context"
	"fmt"
)

// Limits on a proof. Past one of them the verdict is Unknown. They count work
// and never time, so that a report is the same on every machine.
const (
	maxSignals = 1 << 20 // classes of rows
	maxReads   = 1 << 26 // moves of all those classes
	maxLength  = 1 << 26 // columns or periods before a pattern must have repeated
	maxStored  = 1 << 30 // cells in all the rows that are known exactly
	maxWork    = 1 << 33 // cells and gates looked at
	maxGates   = 1 << 23 // nodes and wires of one circuit
	maxLoose   = 1 << 14 // likewise, beyond the game's own size, once a loop has been cut
	maxCases   = 1 << 20 // of one obligation
	maxLemmas  = 1 << 18 // that the SAT solver learns in one proof
)

// A case goes to the SAT solver unless trying every window is within one of these.
const (
	maxTried  = 18      // unknowns
	maxEffort = 1 << 20 // operations on words
)

// A gap is the reason why a proof could not be completed. Deep in the work it
// travels as a panic, which try turns back into a value.
type gap string

// cancelled carries the end of the context in the same way.
type cancelled struct{ err error }

func giveUp(format string, args ...any) { panic(gap(fmt.Sprintf(format, args...))) }

// try returns the gap at which work gave up, or "".
func try(work func()) (why gap) {
	defer func() {
		r := recover()
		if g, ok := r.(gap); ok {
			why = g
		} else if r != nil {
			panic(r)
		}
	}()
	work()
	return ""
}

// catchCancel is deferred by the exported functions.
func catchCancel(err *error) {
	r := recover()
	if c, ok := r.(cancelled); ok {
		*err = c.err
	} else if r != nil {
		panic(r)
	}
}

// meter counts the work of one proof.
type meter struct {
	ctx    context.Context
	work   int
	limit  int
	lemmas int
}

func (m *meter) spend(work int) {
	before := m.work
	if m.work += work; m.work>>20 != before>>20 {
		m.poll()
	}
	if m.work > m.limit {
		giveUp("the proof needs more than the limit of %d operations", maxWork)
	}
}

// tryWithin is try with a limit of its own.
func (m *meter) tryWithin(allowance int, work func()) gap {
	defer func(limit int) { m.limit = limit }(m.limit)
	m.limit = min(m.limit, m.work+allowance)
	return try(work)
}

func (m *meter) poll() {
	if err := m.ctx.Err(); err != nil {
		panic(cancelled{err})
	}
}
