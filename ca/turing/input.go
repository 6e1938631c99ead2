package turing

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

// A Format names where a machine came from, and so how its input is written.
type Format string

// In every format an input has one character a cell, and the name of the blank stands for
// the blank. If some symbol has several characters, spaces or commas may part the cells.
const (
	Plain           Format = "plain"            // nothing more
	BBChallenge     Format = "bbchallenge"      // _ is blank too; only the table's symbols are allowed
	Morphett        Format = "morphett"         // a space is blank too; * goes before the head's cell
	TuringMachineIO Format = "turingmachine.io" // nothing more
	JFLAP           Format = "jflap"            // nothing more; the blank is named □
)

// WithInput returns the machine with another input, read as its [Format] reads
// one. The empty text is the blank tape, whatever input the machine had.
// Characters new to the machine become symbols, and its wildcards cover them.
func (m *Machine) WithInput(input string) (*Machine, error) {
	t := m.Table()
	if err := t.setInput(input); err != nil {
		return nil, err
	}
	return New(t)
}

// WithLeft returns the machine with a tape that repeats to the left of its input, and
// ends at cell −1. One period of it is written as an input is.
func (m *Machine) WithLeft(period string) (*Machine, error) {
	t := m.Table()
	return t.withSide(&t.Left, "left tape", period)
}

// WithRight is WithLeft for the tape that follows the input.
func (m *Machine) WithRight(period string) (*Machine, error) {
	t := m.Table()
	return t.withSide(&t.Right, "right tape", period)
}

func (t *Table) withSide(side *[]int, part, period string) (_ *Machine, err error) {
	if t.Format == Morphett && strings.Contains(period, "*") {
		return nil, refuse.Errorf("the %s has a *, but the head starts on the input", part)
	}
	if *side, err = t.readTape(part, period); err != nil {
		return nil, err
	}
	if len(*side) == 0 {
		return nil, refuse.Errorf("the %s is empty; write %s for a blank one", part, show(t.Symbols[0]))
	}
	return New(*t)
}

func (t *Table) setInput(input string) (err error) {
	t.Input, t.Head = nil, 0
	if before, after, marked := strings.Cut(input, "*"); marked && t.Format == Morphett {
		if t.Input, err = t.readTape("input", before); err != nil {
			return err
		}
		t.Head, input = len(t.Input), strings.ReplaceAll(after, "*", "")
	}
	rest, err := t.readTape("input", input)
	t.Input = append(t.Input, rest...)
	return err
}

// readTape reads some cells, and lists the symbols that are new.
func (t *Table) readTape(part, written string) (tape []int, err error) {
	if !utf8.ValidString(written) {
		return nil, refuse.Errorf("the %s %s is not UTF-8", part, text.Quote(written))
	}
	index, long := indexOf(t.Symbols), slices.ContainsFunc(t.Symbols, isLong)
	if _, taken := index["_"]; !taken && (long || t.Format == BBChallenge) {
		index["_"] = 0
	}
	if t.Format == Morphett {
		index[" "], index[noBreakSpace] = 0, 0
	}
	var names iter.Seq[string]
	if long {
		words, err := splitLong(written, index)
		if err != nil {
			return nil, refuse.Errorf("the %s: %w", part, err)
		}
		names = slices.Values(words)
	} else {
		names = strings.SplitSeq(compose(written, index), "")
	}
	for name := range names {
		if err := checkLength(part, len(tape)+1); err != nil {
			return nil, err
		}
		if _, known := index[name]; !known && t.Format == BBChallenge {
			return nil, refuse.Errorf("cell %d of the %s is %s, but the machine's symbols are %s to %s",
				len(tape), part, text.Quote(name), show(t.Symbols[0]), show(t.Symbols[len(t.Symbols)-1]))
		} else if !known {
			index[name] = len(t.Symbols)
			if err := t.addSymbol(name); err != nil {
				return nil, err
			}
		}
		tape = append(tape, index[name])
	}
	return tape, nil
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
