package fuzz

import (
	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/ca/turing"
	"github.com/heapc/heapc/verify/instance"
)

// diagram is a source's own run, by the definitions. It shares no code with the
// verifier's. It tells whether a cell of a track is 1 at a step.
type diagram func(step, track, cell int) bool

// newDiagram holds at least cells first to last of steps 0 to steps.
func newDiagram(s instance.Source, first, last, steps int) diagram {
	if s.Machine != nil {
		return machineDiagram(s.Machine, steps).cell
	}
	var rows [][]ca.Word
	for _, row := range s.Automaton.Evolve(first, last, steps) {
		rows = append(rows, row)
	}
	return func(step, track, cell int) bool { return rows[step][track][cell-first] == '1' }
}

// history is a machine's configurations, one for each step.
type history struct {
	machine         *turing.Machine
	symbols, states int
	steps           []configuration
}

type configuration struct {
	tape               []int
	first, head, state int
	stopped            bool // a step has passed in which no rule applied
}

func machineDiagram(m *turing.Machine, steps int) history {
	h := history{machine: m, symbols: len(m.Symbols()), states: len(m.States())}
	run, stopped := turing.NewRun(m), false
	for range steps + 1 {
		first, _ := run.Extent()
		h.steps = append(h.steps, configuration{run.Tape(), first, run.Head(), run.State(), stopped})
		if _, ok := m.Rule(run.State(), run.Symbol(run.Head())); ok {
			run.Step()
		} else {
			stopped = true
		}
	}
	return h
}

// halted reports whether the track "halt" has a 1.
func (h history) halted(step int) bool {
	c := h.steps[step]
	return c.stopped || h.machine.Final(c.state)
}

// cell numbers the tracks as instance.Source does.
func (h history) cell(step, track, cell int) bool {
	c := h.steps[step]
	switch state := track - (h.symbols - 1); {
	case state < 0:
		return cell >= c.first && cell < c.first+len(c.tape) && c.tape[cell-c.first] == track+1
	case state < h.states:
		return cell == c.head && state == c.state && !c.stopped
	}
	return cell == c.head && h.halted(step)
}
