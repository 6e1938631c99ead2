package turing

import (
	"cmp"
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

// A Rule writes a symbol, moves the head by -1, 0 or 1 cells and enters a state.
type Rule struct {
	Write, Move, Next int
}

// A Transition gives the rule for one state and symbol.
type Transition struct {
	State, Symbol int
	Rule
}

// Keep is the Write of a rule in [Table.Unlisted] that leaves the cell as it is.
const Keep = -1

// A Table is the plain description of a machine that [New] takes. Every state
// and symbol in it is an index into States or Symbols.
type Table struct {
	// Names are distinct and not empty. Symbols[0] is the blank.
	States, Symbols []string

	Start int
	Final []int

	// Transitions has at most one entry for a state and symbol.
	Transitions []Transition

	// Unlisted is what remains of wildcards once they are expanded: by state,
	// the rule for any symbol that [Machine.WithInput] adds to Symbols.
	Unlisted map[int]Rule

	// MissingRuleIsStep is explained at [Machine.MissingRuleIsStep].
	MissingRuleIsStep bool

	// Input is laid from cell 0. The head starts on it or just after it.
	Input []int
	Head  int

	// Left repeats for ever up to cell −1, and Right from the end of the input on. If one is empty, that side is blank.
	Left, Right []int

	// Format says how [Machine.WithInput] reads text. The default is Plain.
	Format Format
}

// New checks a table and builds its machine, which shares no memory with it.
// Rules that leave a final state could never fire, and are dropped.
func New(t Table) (*Machine, error) {
	t.Format = cmp.Or(t.Format, Plain)
	if err := t.check(); err != nil {
		return nil, err
	}
	m := &Machine{t.settings(), make([]bool, len(t.States)), make([]entry, len(t.States)*len(t.Symbols))}
	for _, tr := range t.Transitions {
		e := &m.entries[tr.State*len(t.Symbols)+tr.Symbol]
		if e.defined {
			return nil, refuse.Errorf("nondeterministic machine: state %s has two rules for symbol %s",
				text.Quote(t.States[tr.State]), text.Quote(t.Symbols[tr.Symbol]))
		}
		*e = entry{next: int32(tr.Next), write: uint16(tr.Write), move: int8(tr.Move), defined: true}
	}
	for _, q := range t.Final {
		m.final[q] = true
		clear(m.entries[q*len(t.Symbols):][:len(t.Symbols)])
		delete(m.t.Unlisted, q)
	}
	if len(m.t.Unlisted) == 0 {
		m.t.Unlisted = nil
	}
	return m, nil
}

// settings copies all but the final states and the transitions. A side that is blank becomes nil.
func (t Table) settings() Table {
	t.Final, t.Transitions = nil, nil
	t.States, t.Symbols, t.Unlisted = slices.Clone(t.States), slices.Clone(t.Symbols), maps.Clone(t.Unlisted)
	t.Input, t.Left, t.Right = append([]int(nil), t.Input...), unlessBlank(t.Left), unlessBlank(t.Right)
	return t
}

func unlessBlank(tape []int) []int {
	if len(tape) == 0 || slices.Max(tape) == 0 {
		return nil
	}
	return slices.Clone(tape)
}

// Table is the inverse of [New], with transitions ordered by state, then symbol. It shares no memory with the machine.
func (m *Machine) Table() Table {
	t := m.t.settings()
	for q := range t.States {
		if m.final[q] {
			t.Final = append(t.Final, q)
		}
		for a := range t.Symbols {
			if rule, ok := m.Rule(q, a); ok {
				t.Transitions = append(t.Transitions, Transition{q, a, rule})
			}
		}
	}
	return t
}

func (t Table) check() error {
	if err := checkSize(len(t.States), len(t.Symbols)); err != nil {
		return err
	}
	if err := cmp.Or(checkNames("state", t.States), checkNames("symbol", t.Symbols)); err != nil {
		return err
	}
	if !slices.Contains([]Format{Plain, BBChallenge, Morphett, TuringMachineIO, JFLAP}, t.Format) {
		return refuse.Errorf("unknown machine format %s", text.Quote(string(t.Format)))
	}
	if !t.hasState(t.Start) {
		return refuse.Errorf("the start, %d, is not a state", t.Start)
	}
	for _, q := range t.Final {
		if !t.hasState(q) {
			return refuse.Errorf("the final state %d is not a state", q)
		}
	}
	return cmp.Or(t.checkRules(), t.checkInput())
}

func (t Table) checkRules() error {
	for i, tr := range t.Transitions {
		if !t.hasState(tr.State) || !t.hasSymbol(tr.Symbol) || !t.hasSymbol(tr.Write) || !t.canFollow(tr.Rule) {
			return refuse.Errorf("transition %d, %+v, has a state, symbol or move out of range", i, tr)
		}
	}
	for _, q := range slices.Sorted(maps.Keys(t.Unlisted)) {
		rule := t.Unlisted[q]
		if !t.hasState(q) || rule.Write != Keep && !t.hasSymbol(rule.Write) || !t.canFollow(rule) {
			return refuse.Errorf("the rule of state %d for unlisted symbols, %+v, has a state, symbol or move out of range",
				q, rule)
		}
	}
	return nil
}

func (t Table) checkInput() error {
	for i, tape := range [][]int{t.Input, t.Left, t.Right} {
		part := []string{"input", "left tape", "right tape"}[i]
		if err := checkLength(part, len(tape)); err != nil {
			return err
		}
		for cell, a := range tape {
			if !t.hasSymbol(a) {
				return refuse.Errorf("cell %d of the %s, %d, is not a symbol", cell, part, a)
			}
		}
	}
	if t.Head < 0 || t.Head > len(t.Input) {
		return refuse.Errorf("the head starts at cell %d, not in 0 to %d: on the input or just after it",
			t.Head, len(t.Input))
	}
	return nil
}

func (t Table) hasState(q int) bool   { return 0 <= q && q < len(t.States) }
func (t Table) hasSymbol(a int) bool  { return 0 <= a && a < len(t.Symbols) }
func (t Table) canFollow(r Rule) bool { return t.hasState(r.Next) && -1 <= r.Move && r.Move <= 1 }

func checkNames(kind string, names []string) error {
	if len(names) == 0 {
		return refuse.Errorf("a machine needs at least one %s", kind)
	}
	seen := make(map[string]bool, len(names))
	for _, name := range names {
		if err := checkName(kind, name); err != nil {
			return err
		}
		if seen[name] {
			return refuse.Errorf("two %ss are named %s", kind, text.Quote(name))
		}
		seen[name] = true
	}
	return nil
}

func checkName(kind, name string) error {
	switch {
	case name == "":
		return refuse.Errorf("a %s has an empty name", kind)
	case len(name) > MaxName:
		return refuse.Errorf("the %s name %s is longer than the limit of %d bytes", kind, text.Quote(name), MaxName)
	case !utf8.ValidString(name):
		return refuse.Errorf("the %s name %s is not UTF-8", kind, text.Quote(name))
	}
	return nil
}
