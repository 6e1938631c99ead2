package turing

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/heapc/heapc/internal/arith"
)

// A Machine is a deterministic one-tape Turing machine with its input. It never
// changes, so goroutines may share it. States and symbols are numbered from 0.
type Machine struct {
	t       Table   // but for Final and Transitions, which are the next two fields
	final   []bool  // by state
	entries []entry // by state, then symbol; none is defined in a final state
}

type entry struct {
	next    int32
	write   uint16
	move    int8
	defined bool
}

// States returns the names of the states.
func (m *Machine) States() []string { return slices.Clone(m.t.States) }

// Symbols returns the names of the symbols of the rules and of the input.
// Symbol 0 is the blank.
func (m *Machine) Symbols() []string { return slices.Clone(m.t.Symbols) }

// Start returns the state at step 0. It may be final.
func (m *Machine) Start() int { return m.t.Start }

// Final reports whether entering a state halts the machine.
func (m *Machine) Final(state int) bool { return m.final[state] }

// Rule returns the rule for a state and symbol, if there is one. A final state
// has none.
func (m *Machine) Rule(state, symbol int) (Rule, bool) {
	n := len(m.t.Symbols)
	e := m.entries[state*n : (state+1)*n][symbol]
	return Rule{Write: int(e.write), Move: int(e.move), Next: int(e.next)}, e.defined
}

// MissingRuleIsStep says how a missing rule in a state that is not final is
// counted. If true, as in the bbchallenge format, it is one more step, which
// changes nothing and halts. If false, the machine has halted as soon as no
// rule applies.
func (m *Machine) MissingRuleIsStep() bool { return m.t.MissingRuleIsStep }

// Input returns the symbols on cells 0, 1, ... at step 0.
func (m *Machine) Input() []int { return slices.Clone(m.t.Input) }

// Head returns the cell of the head at step 0, from 0 to the input's length.
func (m *Machine) Head() int { return m.t.Head }

// Background returns the symbols that repeat to the left of the input, ending at
// cell −1, and those that repeat after it. They are nil where the tape is blank.
func (m *Machine) Background() (left, right []int) {
	return slices.Clone(m.t.Left), slices.Clone(m.t.Right)
}

// Periodic reports whether the tape is not blank on some side of the input.
func (m *Machine) Periodic() bool { return m.t.Left != nil || m.t.Right != nil }

// At returns the symbol on any cell at step 0.
func (m *Machine) At(cell int) int {
	switch {
	case cell < 0 && m.t.Left != nil:
		return m.t.Left[arith.Mod(cell, len(m.t.Left))]
	case 0 <= cell && cell < len(m.t.Input):
		return m.t.Input[cell]
	case cell >= 0 && m.t.Right != nil:
		return m.t.Right[(cell-len(m.t.Input))%len(m.t.Right)]
	}
	return 0
}

// Spell writes a tape of the machine's symbols by name, with blanks as _ and the
// outer ones trimmed. If some symbol has several characters, spaces part the cells.
func (m *Machine) Spell(tape []int) string {
	for len(tape) > 0 && tape[0] == 0 {
		tape = tape[1:]
	}
	for len(tape) > 0 && tape[len(tape)-1] == 0 {
		tape = tape[:len(tape)-1]
	}
	var b strings.Builder
	parted := slices.ContainsFunc(m.t.Symbols[1:], isLong)
	for cell, a := range tape {
		if parted && cell > 0 {
			b.WriteByte(' ')
		}
		if a == 0 {
			b.WriteByte('_')
		} else {
			b.WriteString(m.t.Symbols[a])
		}
	}
	return b.String()
}

// String lays the table out for reading: a row for each state, a column for
// each symbol, the blank first. The input, if any, follows.
func (m *Machine) String() string {
	var b strings.Builder
	w := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	for _, name := range m.t.Symbols {
		fmt.Fprint(w, "\t", show(name))
	}
	for q, name := range m.t.States {
		fmt.Fprint(w, "\n", show(name))
		if q == m.t.Start {
			fmt.Fprint(w, " (start)")
		}
		for a := range m.t.Symbols {
			fmt.Fprint(w, "\t", m.showEntry(q, a))
		}
	}
	_ = w.Flush() // A strings.Builder takes every write.
	for i, tape := range [][]int{m.t.Input, m.t.Left, m.t.Right} {
		if len(tape) > 0 {
			b.WriteString([]string{"\ninput:", "\nleft, repeated:", "\nright, repeated:"}[i])
		}
		for _, a := range tape {
			fmt.Fprint(&b, " ", show(m.t.Symbols[a]))
		}
	}
	if m.t.Head != 0 {
		fmt.Fprintf(&b, "\nhead: cell %d", m.t.Head)
	}
	return b.String()
}

func (m *Machine) showEntry(state, symbol int) string {
	if m.final[state] {
		return "final"
	}
	rule, ok := m.Rule(state, symbol)
	if !ok {
		return "---"
	}
	return show(m.t.Symbols[rule.Write]) + " " + moveNames[rule.Move+1] + " " + show(m.t.States[rule.Next])
}

// moveNames is indexed by move + 1.
var moveNames = []string{"L", "S", "R"}

// show quotes a name that would be invisible, or would speak to a terminal.
func show(name string) string {
	if strings.ContainsFunc(name, func(r rune) bool { return r == ' ' || r == '"' || !unicode.IsPrint(r) }) {
		return strconv.Quote(name)
	}
	return name
}
