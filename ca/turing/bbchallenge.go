package turing

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/heapc/heapc/internal/text"
)

// A bbchallenge state is a letter and a symbol is a digit.
const (
	bbStates  = 26
	bbSymbols = 10
)

// Parse reads a machine in the bbchallenge text format, such as 1RB1LB_1LA1RZ.
func Parse(machine string) (*Machine, error) {
	f := text.File{Name: "machine", Data: []byte(machine)}
	words := span{text: machine}.fields(2)
	switch len(words) {
	case 0:
		return nil, f.Errorf(0, "empty; expected a table such as 1RB1LB_1LA1RZ")
	case 1:
		return parseBB(f, words[0])
	}
	return nil, f.Errorf(words[1].at, "unexpected %s after the table; join its states with _", text.Quote(words[1].text))
}

func parseBB(f text.File, word span) (*Machine, error) {
	groups := strings.Count(word.text, "_") + 1
	if groups > bbStates {
		return nil, f.Errorf(word.at, "%d states, but the bbchallenge format has letters for only %d", groups, bbStates)
	}
	var rows [][]span
	at := word.at
	for group := range strings.SplitSeq(word.text, "_") {
		row, err := bbRow(f, span{group, at})
		if err != nil {
			return nil, err
		}
		if len(rows) > 0 && len(row) != len(rows[0]) {
			return nil, f.Errorf(at, "state %c has rules for %d symbols, but state A for %d", 'A'+len(rows), len(row), len(rows[0]))
		}
		rows = append(rows, row)
		at += len(group) + 1
	}

	t := Table{MissingRuleIsStep: true, Format: BBChallenge}
	for q := range rows {
		t.States = append(t.States, string(rune('A'+q)))
	}
	for a := range rows[0] {
		t.Symbols = append(t.Symbols, strconv.Itoa(a))
	}
	for q, row := range rows {
		for a, s := range row {
			if s.text == "---" {
				continue
			}
			rule, err := bbRule(f, s, &t)
			if err != nil {
				return nil, err
			}
			t.Transitions = append(t.Transitions, Transition{q, a, rule})
		}
	}
	return New(t)
}

// bbRow cuts the group of one state into its rules of three characters, in
// upper case and with plain hyphens.
func bbRow(f text.File, group span) ([]span, error) {
	var row []span
	filled := 3
	for i, r := range group.text {
		switch {
		case text.IsMinus(r):
			r = '-'
		case r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r):
			return nil, f.Errorf(group.at+i, "unexpected %q in a bbchallenge table", r)
		}
		if filled == 3 {
			if len(row) == bbSymbols {
				return nil, f.Errorf(group.at+i, "a state has more than %d rules, one for each digit; join states with _", bbSymbols)
			}
			row, filled = append(row, span{at: group.at + i}), 0
		}
		row[len(row)-1].text += string(unicode.ToUpper(r))
		filled++
	}
	if len(row) == 0 || filled != 3 {
		return nil, f.Errorf(group.at, "%s is not a state's rules: each has three characters, such as 1RB or ---", text.Quote(group.text))
	}
	return row, nil
}

// bbRule reads a rule. A letter with no group of its own becomes a final state.
func bbRule(f text.File, s span, t *Table) (Rule, error) {
	write, move, next := slices.Index(t.Symbols, s.text[:1]), s.text[1], s.text[2:]
	switch {
	case write < 0:
		return Rule{}, f.Errorf(s.at, "rule %s writes %s, but the symbols are 0 to %d", s.text, s.text[:1], len(t.Symbols)-1)
	case move != 'L' && move != 'R':
		return Rule{}, f.Errorf(s.at+1, "rule %s moves %c; expected L or R", s.text, move)
	case next < "A" || next > "Z":
		return Rule{}, f.Errorf(s.at+2, "rule %s enters %s; a state is a letter", s.text, next)
	}
	if !slices.Contains(t.States, next) {
		t.Final = append(t.Final, len(t.States))
		t.States = append(t.States, next)
	}
	return Rule{write, slices.Index(moveNames, string(move)) - 1, slices.Index(t.States, next)}, nil
}
