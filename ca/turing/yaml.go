package turing

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/heapc/heapc/internal/text"
)

// yamlReader reads the format of Andy Li's turingmachine.io. It has no final
// states: a machine stops where it has no rule.
type yamlReader struct {
	*builder
	synonyms map[string]Rule // Write may be Keep, and Next every for "the same state"
}

var yamlMoves = map[string]int{"L": -1, "R": 1}

// The top-level keys that make the machine, and those that only present it.
var (
	yamlSettings = []string{"input", "blank", "start state", "synonyms", "table", "source code"}
	yamlLabels   = []string{"name", "positions", "editor contents", "tapes"}
)

// readYAML also returns a warning of the keys that it does not use.
func readYAML(f text.File) (_ *Machine, warning string, err error) {
	if len(f.Data) > MaxYAMLSize {
		return nil, "", startOf(f).errorf("longer than the limit of %d bytes for YAML", MaxYAMLSize)
	}
	root := parseYAML(string(f.Data), new(faults), func(line, column int) place { return place{f.Name, line, column} })
	keys := yamlKeys(root)
	var unused []string
	if source, exported := keys["source code"]; exported {
		unused = otherKeys(keys, "source code")
		root = source.embedded(f)
		keys = yamlKeys(root)
	}
	if err := cmp.Or(root.err, checkYAMLKeys(root, keys)); err != nil {
		return nil, "", err
	}
	unused = append(unused, otherKeys(keys, yamlSettings...)...)
	if n := len(unused); n > 0 {
		warning = fmt.Sprintf("%s: not honoured: the %s %s", f.Name, text.Noun(n, "key"), strings.Join(unused, ", "))
	}
	m, err := yamlMachine(keys, root.faults)
	return m, warning, err
}

func otherKeys(keys map[string]yamlNode, used ...string) (others []string) {
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		if !slices.Contains(used, key) && !slices.Contains(yamlLabels, key) {
			others = append(others, text.Quote(key))
		}
	}
	return others
}

// yamlKeys returns the top-level entries. The site ignores keys it does not know;
// one that is nearly a known key is a slip that would change the machine.
func yamlKeys(root yamlNode) map[string]yamlNode {
	squeeze := strings.NewReplacer(" ", "", "_", "", "-", "").Replace
	keys := map[string]yamlNode{}
	for _, f := range root.fields("the machine") {
		for _, known := range yamlSettings {
			if f.name.text != known && strings.EqualFold(squeeze(f.name.text), squeeze(known)) {
				root.note(f.name.errorf("unknown key %s; write %q", text.Quote(f.name.text), known))
			}
		}
		keys[f.name.text] = f.value
	}
	return keys
}

func checkYAMLKeys(root yamlNode, keys map[string]yamlNode) error {
	if tapes := keys["tapes"]; !tapes.null() && tapes.node.Value != "1" {
		return tapes.errorf("multi-tape machine: only one tape is supported")
	}
	if input := keys["input"]; input.is(yaml.SequenceNode) && len(input.node.Content) > 1 {
		return input.errorf("multi-tape machine: the input is a list; for one tape, write it as text in quotes")
	}
	for _, key := range []string{"blank", "start state", "table"} {
		if value, ok := keys[key]; !ok {
			return root.errorf("the machine has no %q", key)
		} else if value.null() {
			return value.errorf("%q has no value", key)
		}
	}
	return nil
}

func yamlMachine(keys map[string]yamlNode, f *faults) (*Machine, error) {
	blank := keys["blank"].scalar("the blank")
	f.note(checkSymbol(blank, TuringMachineIO))
	r := yamlReader{builder: newBuilder(TuringMachineIO, blank.text, f)}
	rows := keys["table"].fields("the table")
	for _, row := range rows {
		r.state(row.name)
	}
	r.Start = r.declaredState(keys["start state"])
	r.readSynonyms(keys["synonyms"])
	for q, row := range rows {
		r.readState(q, row.value)
	}
	var input span
	if n := keys["input"]; !n.null() {
		input = n.scalar("the input")
	}
	return r.build(r.exactly, input)
}

func (r *yamlReader) declaredState(n yamlNode) int {
	name := n.scalar("a state")
	q, ok := r.states[name.text]
	if !ok {
		r.note(name.errorf("the state %s is not declared in the table", text.Quote(name.text)))
	}
	return q
}

// readSynonyms sets r.synonyms last, since one synonym may not use another.
func (r *yamlReader) readSynonyms(n yamlNode) {
	synonyms := map[string]Rule{}
	for _, f := range n.fields("the synonyms") {
		synonyms[f.name.text] = r.instruction(f.value)
	}
	r.synonyms = synonyms
}

func (r *yamlReader) readState(q int, n yamlNode) {
	for _, p := range n.pairs("a state's rules") {
		if r.err != nil {
			return
		}
		symbols, rule := r.symbolsOf(p.key), r.instruction(p.value)
		if rule.Next == every {
			rule.Next = q
		}
		for _, a := range symbols {
			r.add(p.key.place, situation{q, a}, rule)
		}
	}
}

// symbolsOf reads a key: a symbol, a list of them, or several joined by commas.
func (r *yamlReader) symbolsOf(key yamlNode) (symbols []int) {
	items := []yamlNode{key}
	if key.is(yaml.SequenceNode) && len(key.node.Content) > 0 {
		items = nil
		for _, item := range key.node.Content {
			items = append(items, key.child(item))
		}
	}
	for _, item := range items {
		s := item.scalar("a symbol")
		for _, name := range splitSymbols(s.text) {
			symbols = append(symbols, r.symbol(span{name, s.place}))
			if len(symbols) > MaxSymbols {
				r.note(key.errorf("a key lists more than the limit of %d symbols", MaxSymbols))
			}
			if r.err != nil {
				return nil
			}
		}
	}
	return symbols
}

var joinedCharacters = regexp.MustCompile(`(?s)^.(,.)*$`)

// splitSymbols splits symbols joined by commas. If all are single characters, they may
// themselves be commas. It leaves any other text whole.
func splitSymbols(s string) (names []string) {
	if parts := strings.Split(s, ","); !slices.Contains(parts, "") {
		return parts
	}
	if !joinedCharacters.MatchString(s) {
		return []string{s}
	}
	for pair := range slices.Chunk([]rune(s), 2) {
		names = append(names, string(pair[0]))
	}
	return names
}

func (r *yamlReader) instruction(n yamlNode) Rule {
	move, isMove := yamlMoves[n.node.Value]
	rule, isSynonym := r.synonyms[n.node.Value]
	switch {
	case r.err != nil:
	case n.null():
		r.note(n.errorf("no instruction; expected L, R, a synonym, or a mapping such as {write: 1, R: next}"))
	case n.is(yaml.SequenceNode):
		r.note(n.errorf("nondeterministic machine: a list of instructions where one is expected"))
	case n.is(yaml.MappingNode):
		return r.instructionMapping(n)
	case isMove:
		return Rule{Keep, move, every}
	case !isSynonym:
		r.note(n.errorf("the instruction %s is not L, R or a synonym", text.Quote(n.node.Value)))
	}
	return rule
}

func (r *yamlReader) instructionMapping(n yamlNode) Rule {
	rule := Rule{Keep, 0, every}
	for _, f := range n.fields("the instruction") {
		if f.value.null() { // the library takes the colon of "{R:}" for a part of the key
			f.name.text = strings.TrimSuffix(f.name.text, ":")
		}
		move, isMove := yamlMoves[f.name.text]
		switch {
		case f.name.text == "write" && f.value.is(yaml.SequenceNode) && len(f.value.node.Content) > 1:
			r.note(f.value.errorf("multi-tape machine: the instruction writes a list of symbols"))
		case f.name.text == "write":
			rule.Write = r.symbol(f.value.scalar("the symbol to write"))
		case !isMove:
			r.note(f.name.errorf("unknown key %s in an instruction; expected write, L or R, with a space after any colon",
				text.Quote(f.name.text)))
		case rule.Move != 0:
			r.note(f.name.errorf("the instruction moves both L and R"))
		case f.value.null():
			rule.Move = move
		default:
			rule.Move, rule.Next = move, r.declaredState(f.value)
		}
	}
	if rule.Move == 0 {
		r.note(n.errorf("the instruction has no move; add L or R"))
	}
	return rule
}
