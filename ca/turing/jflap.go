package turing

import (
	"cmp"
	"slices"
	"strings"

	"github.com/heapc/heapc/internal/text"
)

// jflapBlank is JFLAP's blank, which it saves as an empty element.
const jflapBlank = "□"

// jflapReader reads the .jff files of JFLAP, by Susan Rodger and others.
type jflapReader struct {
	*builder
	ids map[string]int // the file's id of each state
}

// A jflapRule reads one symbol, or else every symbol but one, or else every symbol.
type jflapRule struct {
	place
	situation
	except int // the symbol after a "!", or every if there is none
	Rule
}

func readJFLAP(f text.File) (*Machine, error) {
	root, err := parseXML(f)
	if err != nil {
		return nil, err
	}
	automaton, err := jflapAutomaton(root)
	if err != nil {
		return nil, err
	}
	r := jflapReader{newBuilder(JFLAP, jflapBlank, new(faults)), map[string]int{}}
	r.readStates(automaton)
	var rules []jflapRule
	for _, e := range automaton.children {
		if e.name == "transition" && r.err == nil {
			rules = append(rules, r.transition(e))
		}
	}
	// Only now are all the symbols known that a wildcard covers.
	for _, rule := range rules {
		r.expand(rule)
	}
	return r.build(r.exactly, span{})
}

// jflapAutomaton returns the element that holds the states and transitions of a
// plain one-tape Turing machine.
func jflapAutomaton(root *element) (*element, error) {
	kind := root.child("type")
	if root.name != "structure" || kind == nil {
		return nil, root.errorf("not a JFLAP file: expected a <structure> with a <type>")
	}
	if t := kind.trimmed(); t != "turing" && t != "turingbb" {
		return nil, kind.errorf("a JFLAP file of type %s, not a Turing machine", text.Quote(t))
	}
	if tapes := root.find(func(e *element) bool { return e.name == "tapes" && e.trimmed() != "1" }); tapes != nil {
		return nil, tapes.errorf("multi-tape machine: the number of tapes is %s, and only one is supported",
			text.Quote(tapes.trimmed()))
	}
	automaton := root.child("automaton")
	if automaton == nil {
		automaton = root // as in the oldest files
	}
	// A block that is a mere state has an empty machine; a real one has states.
	for _, e := range slices.Concat(automaton.children, root.children) {
		if e != automaton && e.find(isJFLAPState) != nil {
			return nil, e.errorf("JFLAP building blocks are not supported: %s holds a machine of its own", text.Quote(e.name))
		}
	}
	return automaton, nil
}

func isJFLAPState(e *element) bool { return e.name == "state" || e.name == "block" }

func (r *jflapReader) readStates(automaton *element) {
	var initial *element
	for _, e := range automaton.children {
		if !isJFLAPState(e) || r.err != nil {
			continue
		}
		q := r.readState(e)
		if e.child("final") != nil {
			r.Final = append(r.Final, q)
		}
		if e.child("initial") != nil {
			if initial != nil {
				r.note(e.errorf("nondeterministic machine: there is another initial state on line %d", initial.line))
			}
			initial, r.Start = e, q
		}
	}
	if initial == nil {
		r.note(automaton.errorf("no state is marked <initial/>"))
	}
}

// readState tells apart states of one name, which JFLAP allows, by their ids.
func (r *jflapReader) readState(e *element) int {
	id := strings.TrimSpace(e.attr("id"))
	if id == "" {
		r.note(e.errorf("a state has no id"))
	}
	if _, ok := r.ids[id]; ok {
		r.note(e.errorf("two states have the id %s", text.Quote(id)))
	}
	name := cmp.Or(e.attr("name"), "q"+id)
	for _, taken := r.states[name]; taken; _, taken = r.states[name] {
		name += "#" + id
	}
	r.ids[id] = r.state(span{name, e.place})
	return r.ids[id]
}

func (r *jflapReader) transition(e *element) jflapRule {
	r.note(checkOneTape(e))
	rule := jflapRule{place: e.place, Rule: Rule{Write: Keep}}
	rule.state, rule.Next = r.endpoint(e, "from"), r.endpoint(e, "to")
	rule.symbol, rule.except = r.pattern(label(e, "read"))
	if e.attr("block") == "true" {
		return rule // It only reads.
	}
	if write := label(e, "write"); write.text != "~" {
		rule.Write = r.symbol(write)
	}
	move := span{"R", e.place} // JFLAP's default
	if c := e.child("move"); c != nil {
		move = span{c.trimmed(), c.place}
	}
	rule.Move = slices.Index(moveNames, strings.ToUpper(move.text)) - 1
	if rule.Move < -1 {
		r.note(move.errorf("the move %s is not L, R or S", text.Quote(move.text)))
	}
	return rule
}

func checkOneTape(transition *element) error {
	seen := map[string]bool{}
	for _, c := range transition.children {
		if c.name != "read" && c.name != "write" && c.name != "move" {
			continue
		}
		if tape := c.attr("tape"); seen[c.name] || tape != "" && tape != "1" {
			return c.errorf("multi-tape machine: a <%s> for another tape, and only one is supported", c.name)
		}
		seen[c.name] = true
	}
	return nil
}

func (r *jflapReader) endpoint(transition *element, name string) int {
	e := transition.child(name)
	if e == nil {
		r.note(transition.errorf("a transition has no <%s>", name))
		return 0
	}
	q, ok := r.ids[e.trimmed()]
	if !ok {
		r.note(e.errorf("no state has the id %s", text.Quote(e.trimmed())))
	}
	return q
}

// label returns the text of a child. A space is a symbol, so only text that was
// laid out over several lines is trimmed.
func label(transition *element, name string) span {
	e := transition.child(name)
	if e == nil {
		return span{jflapBlank, transition.place}
	}
	content := string(e.content)
	if strings.Contains(content, "\n") {
		content = e.trimmed()
	}
	return span{cmp.Or(content, jflapBlank), e.place}
}

// pattern reads what a transition reads: a symbol, ~ for any, or !x for any but x.
func (r *jflapReader) pattern(read span) (symbol, except int) {
	switch {
	case strings.Contains(read.text, "}"):
		r.note(read.errorf("JFLAP variables are not supported: %s assigns one", text.Quote(read.text)))
	case read.text == "~":
		return every, every
	case read.text == "!":
		return every, 0
	case read.text[0] == '!':
		return every, r.symbol(span{read.text[1:], read.place})
	}
	return r.symbol(read), every
}

// expand adds a rule for each symbol it reads. JFLAP takes whichever match it
// meets first, so a wildcard has no rank and an overlap is nondeterminism.
func (r *jflapReader) expand(rule jflapRule) {
	if rule.symbol == every && r.err == nil {
		for a := range r.Symbols {
			if a != rule.except {
				r.add(rule.place, situation{rule.state, a}, rule.Rule)
			}
		}
	}
	r.add(rule.place, rule.situation, rule.Rule)
}
