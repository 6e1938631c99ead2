package turing

import (
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

// A Format names where a machine came from, and so how its input is written.
type Format string

// In every format an input has one character a cell, and the name of the blank
// stands for the blank.
const (
	Plain           Format = "plain"            // nothing more
	BBChallenge     Format = "bbchallenge"      // _ is blank too; only the table's symbols are allowed
	Morphett        Format = "morphett"         // a space is blank too; * goes before the head's cell
	TuringMachineIO Format = "turingmachine.io" // nothing more
	JFLAP           Format = "jflap"            // nothing more; the blank is named □
)

func (f Format) known() bool {
	return slices.Contains([]Format{Plain, BBChallenge, Morphett, TuringMachineIO, JFLAP}, f)
}

// WithInput returns the machine with another input, read as its [Format] reads
// one. The empty text is the blank tape, whatever input the machine had.
// Characters new to the machine become symbols, and its wildcards cover them.
func (m *Machine) WithInput(input string) (*Machine, error) {
	t := m.table()
	if err := t.setInput(input); err != nil {
		return nil, err
	}
	return New(t)
}

func (t *Table) setInput(input string) error {
	if !utf8.ValidString(input) {
		return refuse.Errorf("the input %s is not UTF-8", text.Quote(input))
	}
	t.Head = 0
	index := indexOf(t.Symbols)
	input = compose(input, index)
	switch t.Format {
	case BBChallenge:
		if _, ok := index["_"]; !ok {
			index["_"] = 0
		}
	case Morphett:
		index[" "], index[noBreakSpace] = 0, 0
		if before, _, ok := strings.Cut(input, "*"); ok {
			t.Head = utf8.RuneCountInString(before)
			input = strings.ReplaceAll(input, "*", "")
		}
	}
	cells := utf8.RuneCountInString(input)
	if err := checkInputLength(cells); err != nil {
		return err
	}
	t.Input = make([]int, 0, cells)
	for name := range strings.SplitSeq(input, "") {
		a, ok := index[name]
		if !ok {
			if t.Format == BBChallenge {
				return refuse.Errorf("cell %d of the input is %s, but the machine's symbols are %s to %s",
					len(t.Input), text.Quote(name), show(t.Symbols[0]), show(t.Symbols[len(t.Symbols)-1]))
			}
			a = len(t.Symbols)
			if err := t.addSymbol(name); err != nil {
				return err
			}
			index[name] = a
		}
		t.Input = append(t.Input, a)
	}
	return nil
}

// compose joins a letter and an accent typed after it into one character, unless
// the machine has the accent as a symbol.
func compose(input string, symbols map[string]int) string {
	var b strings.Builder
	for input != "" {
		cell := input[:norm.NFC.NextBoundaryInString(input, true)]
		input = input[len(cell):]
		_, last := utf8.DecodeLastRuneInString(cell)
		if _, known := symbols[cell[len(cell)-last:]]; !known && last < len(cell) {
			cell = norm.NFC.String(cell)
		}
		b.WriteString(cell)
	}
	return b.String()
}

// addSymbol lists one more symbol, and gives it the rules for unlisted ones.
func (t *Table) addSymbol(name string) error {
	a := len(t.Symbols)
	if err := checkSize(len(t.States), a+1); err != nil {
		return err
	}
	t.Symbols = append(t.Symbols, name)
	for q, rule := range t.Unlisted {
		t.Transitions = append(t.Transitions, Transition{q, a, rule.reading(a)})
	}
	return nil
}

// reading resolves Keep, given the symbol under the head.
func (r Rule) reading(symbol int) Rule {
	if r.Write == Keep {
		r.Write = symbol
	}
	return r
}
