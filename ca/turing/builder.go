package turing

import (
	"cmp"
	"strings"

	"github.com/heapc/heapc/internal/text"
)

// every, in place of a state or symbol, is a wildcard.
const every = -1

// A builder collects the table of a file. It numbers states and symbols as they
// first appear, and notes a fault at the place where it shows. From then on it does not grow.
type builder struct {
	Table
	*faults
	states, symbols map[string]int
	rules           map[situation]placedRule
	added           int
}

type situation struct{ state, symbol int }

type placedRule struct {
	Rule
	line int
}

func newBuilder(format Format, blank string, f *faults) *builder {
	return &builder{
		Table:   Table{Format: format, Symbols: []string{blank}, Unlisted: map[int]Rule{}},
		faults:  f,
		states:  map[string]int{},
		symbols: map[string]int{blank: 0},
		rules:   map[situation]placedRule{},
	}
}

func (b *builder) state(name span) int { return b.number("state", name, b.states, &b.States) }

func (b *builder) symbol(name span) int {
	b.note(checkSymbol(name, b.Format))
	return b.number("symbol", name, b.symbols, &b.Symbols)
}

func (b *builder) number(kind string, name span, index map[string]int, names *[]string) int {
	if _, known := index[name.text]; !known && b.err == nil {
		index[name.text] = len(*names)
		*names = append(*names, name.text)
		b.note(name.wrap(cmp.Or(checkName(kind, name.text), checkSize(len(b.States), len(b.Symbols)))))
	}
	return index[name.text]
}

// checkSymbol takes a symbol of several characters if the format allows one, and if it can be typed on a tape.
func checkSymbol(symbol span, format Format) error {
	parts := func(r rune) bool { return isSpace(r) || r == ',' || r == '*' && format == Morphett }
	switch {
	case symbol.text == "" || format == JFLAP && isLong(symbol.text):
		return symbol.errorf("the symbol %s is not one character", text.Quote(symbol.text))
	case isLong(symbol.text) && strings.ContainsFunc(symbol.text, parts):
		return symbol.errorf("the symbol %s has several characters, so none may be a space, a comma or a wildcard",
			text.Quote(symbol.text))
	}
	return nil
}

// add records a rule. To repeat a rule is harmless; to contradict one is not.
func (b *builder) add(at place, s situation, rule Rule) {
	if s.symbol != every {
		rule = rule.reading(s.symbol)
	}
	b.added++
	switch first, repeated := b.rules[s]; {
	case b.err != nil:
	case b.added > 2*MaxTable: // A wildcard or a YAML alias makes many rules from little text.
		b.note(at.errorf("more than the limit of %d rules, repeats included", 2*MaxTable))
	case !repeated:
		b.rules[s] = placedRule{rule, at.line}
	case first.Rule != rule:
		b.note(at.errorf("nondeterministic machine: state %s has another rule for %s on line %d",
			text.Quote(b.stateName(s.state)), b.describeSymbol(s.symbol), first.line))
	}
}

func (b *builder) stateName(q int) string {
	if q == every {
		return "*"
	}
	return b.States[q]
}

func (b *builder) describeSymbol(a int) string {
	if a == every {
		return "any other symbol"
	}
	return "symbol " + text.Quote(b.Symbols[a])
}

// build fills the table from lookup, which it also asks about the symbol every
// for the rule on unlisted symbols, and lays the input.
func (b *builder) build(lookup func(situation) (Rule, bool), input span) (*Machine, error) {
	if b.err != nil {
		return nil, b.err
	}
	for q := range b.States {
		for a := range b.Symbols {
			if rule, ok := lookup(situation{q, a}); ok {
				b.Transitions = append(b.Transitions, Transition{q, a, rule.reading(a)})
			}
		}
		if rule, ok := lookup(situation{q, every}); ok {
			b.Unlisted[q] = rule
		}
	}
	if err := b.setInput(input.text); err != nil {
		return nil, input.wrap(err)
	}
	return New(b.Table)
}

// exactly is the lookup that gives wildcards no part.
func (b *builder) exactly(s situation) (Rule, bool) {
	rule, ok := b.rules[s]
	return rule.Rule, ok
}
