package turing

import (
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
	r := jflapReader{newBuilder(JFLAP, jflapBlank), map[string]int{}}
	if err := r.readStates(automaton); err != nil {
		return nil, err
	}
	var rules []jflapRule
	for _, e := range automaton.children {
		if e.name == "transition" {
			rule, err := r.transition(e)
			if err != nil {
				return nil, err
			}
			rules = append(rules, rule)
		}
	}
	// Only now are all the symbols known that a wildcard covers.
	for _, rule := range rules {
		if err := r.expand(rule); err != nil {
			return nil, err
		}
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
		return nil, tapes.errorf("multi-tape machine: the number of tapes is %s, and only one is supported", text.Quote(tapes.trimmed()))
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

func (r *jflapReader) readStates(automaton *element) error {
	var initial *element
	for _, e := range automaton.children {
		if !isJFLAPState(e) {
			continue
		}
		q, err := r.readState(e)
		if err != nil {
			return err
		}
		if e.child("final") != nil {
			r.Final = append(r.Final, q)
		}
		if e.child("initial") != nil {
			if initial != nil {
				return e.errorf("nondeterministic machine: there is another initial state on line %d", initial.line)
			}
			initial, r.Start = e, q
		}
	}
	if initial == nil {
		return automaton.errorf("no state is marked <initial/>")
	}
	return nil
}

// readState tells apart states of one name, which JFLAP allows, by their ids.
func (r *jflapReader) readState(e *element) (int, error) {
	id, name := strings.TrimSpace(e.attr("id")), e.attr("name")
	if id == "" {
		return 0, e.errorf("a state has no id")
	}
	if _, ok := r.ids[id]; ok {
		return 0, e.errorf("two states have the id %s", text.Quote(id))
	}
	if name == "" {
		name = "q" + id
	}
	for _, taken := r.states[name]; taken; _, taken = r.states[name] {
		name += "#" + id
	}
	q, err := r.state(span{name, e.place})
	r.ids[id] = q
	return q, err
}

func (r *jflapReader) transition(e *element) (rule jflapRule, err error) {
	if err := checkOneTape(e); err != nil {
		return rule, err
	}
	rule.place = e.place
	if rule.state, err = r.endpoint(e, "from"); err != nil {
		return rule, err
	}
	if rule.Next, err = r.endpoint(e, "to"); err != nil {
		return rule, err
	}
	if rule.symbol, rule.except, err = r.pattern(label(e, "read")); err != nil {
		return rule, err
	}
	rule.Write = Keep
	if e.attr("block") == "true" {
		return rule, nil // It only reads.
	}
	if write := label(e, "write"); write.text != "~" {
		if rule.Write, err = r.symbol(write); err != nil {
			return rule, err
		}
	}
	move := span{"R", e.place} // JFLAP's default
	if c := e.child("move"); c != nil {
		move = span{c.trimmed(), c.place}
	}
	if rule.Move = slices.Index(moveNames, strings.ToUpper(move.text)) - 1; rule.Move < -1 {
		return rule, move.errorf("the move %s is not L, R or S", text.Quote(move.text))
	}
	return rule, nil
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

func (r *jflapReader) endpoint(transition *element, name string) (int, error) {
	e := transition.child(name)
	if e == nil {
		return 0, transition.errorf("a transition has no <%s>", name)
	}
	q, ok := r.ids[e.trimmed()]
	if !ok {
		return 0, e.errorf("no state has the id %s", text.Quote(e.trimmed()))
	}
	return q, nil
}

// label returns the text of a child. A space is a symbol, so only text that was
// laid out over several lines is trimmed.
func label(transition *element, name string) span {
	s := span{place: transition.place}
	if e := transition.child(name); e != nil {
		if s = (span{string(e.content), e.place}); strings.Contains(s.text, "\n") {
			s.text = e.trimmed()
		}
	}
	if s.text == "" {
		s.text = jflapBlank
	}
	return s
}

// pattern reads what a transition reads: a symbol, ~ for any, or !x for any but x.
func (r *jflapReader) pattern(read span) (symbol, except int, err error) {
	switch {
	case strings.Contains(read.text, "}"):
		return 0, 0, read.errorf("JFLAP variables are not supported: %s assigns one", text.Quote(read.text))
	case read.text == "~":
		return every, every, nil
	case read.text == "!":
		return every, 0, nil
	case read.text[0] == '!':
		except, err = r.symbol(span{read.text[1:], read.place})
		return every, except, err
	}
	symbol, err = r.symbol(read)
	return symbol, every, err
}

// expand adds a rule for each symbol it reads. JFLAP takes whichever match it
// meets first, so a wildcard has no rank and an overlap is nondeterminism.
func (r *jflapReader) expand(rule jflapRule) error {
	if rule.symbol == every {
		for a := range r.Symbols {
			if a == rule.except {
				continue
			}
			if err := r.add(rule.place, situation{rule.state, a}, rule.Rule); err != nil {
				return err
			}
		}
	}
	return r.add(rule.place, rule.situation, rule.Rule)
}
