package turing

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/heapc/heapc/internal/jsonfile"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

const sourceKind = "machine"

// jsonMachine is a Table with names in place of indices.
type jsonMachine struct {
	Kind              string     `json:"kind"`
	Format            Format     `json:"format"`
	States            []string   `json:"states"`
	Symbols           []string   `json:"symbols"`
	Start             string     `json:"start"`
	Final             []string   `json:"final"`
	MissingRuleIsStep bool       `json:"missing_rule_is_step"`
	Rules             []jsonRule `json:"rules"`
	Unlisted          []jsonRule `json:"unlisted,omitempty"`
	Input             []string   `json:"input"`
	Head              int        `json:"head"`
	Left              []string   `json:"left_tape,omitempty"`
	Right             []string   `json:"right_tape,omitempty"`
}

// A rule for unlisted symbols has no Read, and no Write if it keeps the symbol.
type jsonRule struct {
	State string `json:"state"`
	Read  string `json:"read,omitempty"`
	Write string `json:"write,omitempty"`
	Move  string `json:"move"`
	Next  string `json:"next"`
}

// MarshalJSON writes the machine as the source object of an instance file.
// Equal machines give equal bytes.
func (m *Machine) MarshalJSON() ([]byte, error) {
	if len(m.t.States) == 0 {
		return nil, refuse.Errorf("the zero Machine has no table")
	}
	t := m.Table()
	j := jsonMachine{
		Kind: sourceKind, Format: t.Format, States: t.States, Symbols: t.Symbols,
		Start: t.States[t.Start], Final: pick(t.States, t.Final),
		MissingRuleIsStep: t.MissingRuleIsStep, Rules: []jsonRule{},
		Input: pick(t.Symbols, t.Input), Head: t.Head, Left: pick(t.Symbols, t.Left), Right: pick(t.Symbols, t.Right),
	}
	named := func(q int, read string, r Rule) jsonRule {
		rule := jsonRule{State: t.States[q], Read: read, Move: moveNames[r.Move+1], Next: t.States[r.Next]}
		if r.Write != Keep {
			rule.Write = t.Symbols[r.Write]
		}
		return rule
	}
	for _, tr := range t.Transitions {
		j.Rules = append(j.Rules, named(tr.State, t.Symbols[tr.Symbol], tr.Rule))
	}
	for q := range t.States {
		if rule, ok := t.Unlisted[q]; ok {
			j.Unlisted = append(j.Unlisted, named(q, "", rule))
		}
	}
	return json.Marshal(j)
}

func pick(names []string, indices []int) []string {
	picked := make([]string, len(indices))
	for i, index := range indices {
		picked[i] = names[index]
	}
	return picked
}

// UnmarshalJSON reads what MarshalJSON writes, and checks it as [New] does.
// Unknown fields are refused. It is meant for a zero Machine, not one in use.
func (m *Machine) UnmarshalJSON(data []byte) error {
	read, err := decodeMachine(data)
	if err != nil {
		return refuse.Errorf("machine source: %w", err)
	}
	*m = *read
	return nil
}

func decodeMachine(data []byte) (*Machine, error) {
	var j jsonMachine
	v := jsonfile.Open(text.File{Data: data})
	v.Decode(&j)
	if err := v.Err(); err != nil {
		return nil, err
	}
	if !strings.EqualFold(strings.TrimSpace(j.Kind), sourceKind) {
		return nil, refuse.Errorf("the kind is %s, not %q", text.Quote(j.Kind), sourceKind)
	}
	if j.Rules == nil {
		return nil, refuse.Errorf(`no "rules"`)
	}
	if err := checkSize(len(j.States), len(j.Symbols)); err != nil {
		return nil, err
	}
	r := resolver{states: indexOf(j.States), symbols: indexOf(j.Symbols)}
	t := r.table(j)
	if r.err != nil {
		return nil, r.err
	}
	return New(t)
}

func indexOf(names []string) map[string]int {
	index := make(map[string]int, len(names))
	for i, name := range names {
		index[name] = i
	}
	return index
}

// A resolver turns names into indices, and keeps the first error.
type resolver struct {
	states, symbols map[string]int
	list            string // "rules" or "unlisted", once one of those is being read
	index           int    // in that list
	err             error
}

func (r *resolver) table(j jsonMachine) Table {
	t := Table{
		States: j.States, Symbols: j.Symbols, Start: r.state("start", j.Start),
		Unlisted: map[int]Rule{}, MissingRuleIsStep: j.MissingRuleIsStep, Head: j.Head, Format: j.Format,
	}
	for _, name := range j.Final {
		t.Final = append(t.Final, r.state("final", name))
	}
	t.Input, t.Left, t.Right = r.tape("input", j.Input), r.tape("left_tape", j.Left), r.tape("right_tape", j.Right)
	for i, rule := range j.Rules {
		r.list, r.index = "rules", i
		q, a := r.state("state", rule.State), r.symbol("read", rule.Read)
		t.Transitions = append(t.Transitions, Transition{q, a, r.rule(rule, false)})
	}
	for i, rule := range j.Unlisted {
		r.list, r.index = "unlisted", i
		q := r.state("state", rule.State)
		if _, twice := t.Unlisted[q]; twice {
			r.fail("nondeterministic machine: a second rule for state %s", text.Quote(rule.State))
		}
		if rule.Read != "" {
			r.fail(`a rule for unlisted symbols has no "read"`)
		}
		t.Unlisted[q] = r.rule(rule, true)
	}
	return t
}

func (r *resolver) rule(j jsonRule, mayKeep bool) Rule {
	rule := Rule{Write: Keep, Move: slices.Index(moveNames, j.Move) - 1, Next: r.state("next", j.Next)}
	if !mayKeep || j.Write != "" {
		rule.Write = r.symbol("write", j.Write)
	}
	if rule.Move < -1 {
		r.fail("move %s is not L, S or R", text.Quote(j.Move))
	}
	return rule
}

func (r *resolver) state(field, name string) int  { return r.find(r.states, "states", field, name) }
func (r *resolver) symbol(field, name string) int { return r.find(r.symbols, "symbols", field, name) }

func (r *resolver) find(index map[string]int, among, field, name string) int {
	i, ok := index[name]
	if !ok {
		r.fail("%s %s is not one of the %s", field, text.Quote(name), among)
	}
	return i
}

func (r *resolver) tape(field string, names []string) (tape []int) {
	for _, name := range names {
		tape = append(tape, r.symbol(field, name))
	}
	return tape
}

func (r *resolver) fail(format string, args ...any) {
	if r.err != nil {
		return
	}
	r.err = refuse.Errorf(format, args...)
	if r.list != "" {
		r.err = refuse.Errorf("%s[%d]: %w", r.list, r.index, r.err)
	}
}
