package turing

import (
	"regexp"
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

// bbTable matches whatever is made of rules and underscores.
var bbTable = regexp.MustCompile(`(?i)^([0-9][LR][A-Z]|[-\p{Pd}\x{2212}]{3}|_)+$`)

// A line that begins with a bbHeading and holds no bbAnyRule names the columns of a list.
var (
	bbHeading = regexp.MustCompile(`(?i)^(machine|table|tm)s?(_[a-z]+)?$`)
	bbAnyRule = regexp.MustCompile(`(?i)[0-9][LR][A-Z]|[-\p{Pd}\x{2212}]{3}`)
)

// Parse reads a machine in the bbchallenge text format, such as 1RB1LB_1LA1RZ.
func Parse(table string) (*Machine, error) {
	all := span{table, place{"machine", 1, 1}}
	words := all.fields(2)
	switch len(words) {
	case 0:
		return nil, all.errorf("empty; expected a table such as 1RB1LB_1LA1RZ")
	case 1:
		return parseBB(words[0])
	}
	return nil, words[1].errorf("unexpected %s after the table; join its states with _", text.Quote(words[1].text))
}

// readBB reads a table from each line.
func readBB(f text.File) ([]Entry, error) {
	var entries []Entry
	for line := range lines(f) {
		entry, err := ParseLine(f.Name, line.line, line.text)
		switch {
		case err != nil:
			return nil, err
		case entry.Machine == nil:
			continue
		case len(entries) == MaxBatch:
			return nil, line.errorf("more than the limit of %d machines in a file", MaxBatch)
		}
		entries = append(entries, entry)
	}
	return entries, nil
}

// ParseLine reads a line of a list of bbchallenge tables, so that a long list need not be held
// whole. What follows a table is an annotation. A blank line, a comment or a heading has no Machine.
func ParseLine(file string, number int, line string) (Entry, error) {
	whole := span{line, place{file, number, 1}}
	if err := refuseSetting(whole, BBChallenge); err != nil {
		return Entry{}, err
	}
	words := bbWords(whole)
	if len(words) == 0 || bbHeading.MatchString(words[0].text) && !bbAnyRule.MatchString(line) {
		return Entry{}, nil
	}
	// The first part of a table that was written with spaces may be a table too.
	if len(words) > 1 && bbTable.MatchString(words[1].text) &&
		(strings.ContainsAny(words[1].text, "LRlr") || !strings.Contains(words[0].text, "_")) {
		return Entry{}, words[1].errorf("more rules after a space; write one machine a line, with _ between its states")
	}
	m, err := parseBB(words[0])
	if err == nil && !strings.Contains(words[0].text, "_") && slices.Contains(m.t.States, "B") {
		return Entry{}, words[0].errorf("ambiguous: %s could be a machine of one state that halts in B, or only state A "+
			"of a larger one; join states with _, and halt in Z", text.Quote(words[0].text))
	}
	return Entry{Machine: m, Name: words[0].text, Line: number}, err
}

// refuseJoined refuses a table of one state that is also one of several in the older spelling, without underscores.
func refuseJoined(table span, row []span) error {
	for symbols := 2; 2*symbols <= len(row); symbols++ {
		states, fits, entersOthers := len(row)/symbols, len(row)%symbols == 0, false
		var groups []string
		for group := range slices.Chunk(row, symbols) {
			groups = append(groups, "")
			for _, rule := range group {
				fits = fits && (rule.text == "---" || int(rule.text[0]-'0') < symbols)
				entersOthers = entersOthers || 'A' < rule.text[2] && int(rule.text[2]-'A') < states
				groups[len(groups)-1] += rule.text
			}
		}
		if fits && entersOthers {
			return table.errorf("ambiguous: this could be one state with %d symbols, or %d states in the older spelling; "+
				"for the latter write %s, and for the former halt in Z", len(row), states, strings.Join(groups, "_"))
		}
	}
	return nil
}

var csvMarks = strings.NewReplacer(",", " ", `"`, " ")

// bbWords returns the table on a line and the word after it, if there are any.
func bbWords(line span) []span {
	if isComment(line.text) {
		return nil
	}
	line = line.before("#;")
	line.text = csvMarks.Replace(line.text)
	return line.fields(2)
}

func parseBB(word span) (*Machine, error) {
	groups := strings.Count(word.text, "_") + 1
	if groups > bbStates {
		return nil, word.errorf("%d states, but the bbchallenge format has letters for only %d", groups, bbStates)
	}
	var rows [][]span
	rest := word
	for group := range strings.SplitSeq(word.text, "_") {
		row, err := bbRow(span{group, rest.place})
		if err != nil {
			return nil, err
		}
		if len(rows) > 0 && len(row) != len(rows[0]) {
			return nil, rest.errorf("state %c has rules for %s, but state A for %d",
				'A'+len(rows), text.Count(len(row), "symbol"), len(rows[0]))
		}
		rows = append(rows, row)
		rest = rest.from(min(len(group)+1, len(rest.text)))
	}

	if len(rows) == 1 {
		if err := refuseJoined(word, rows[0]); err != nil {
			return nil, err
		}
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
			rule, err := bbRule(s, &t)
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
func bbRow(group span) ([]span, error) {
	var row []span
	filled := 3
	for i, r := range group.text {
		switch {
		case text.IsMinus(r):
			r = '-'
		case r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r):
			return nil, group.from(i).errorf("unexpected %q in a bbchallenge table", r)
		}
		if filled == 3 {
			if len(row) == bbSymbols {
				return nil, group.from(i).errorf("a state has more than %d rules, one for each digit; join states with _",
					bbSymbols)
			}
			row, filled = append(row, span{place: group.from(i).place}), 0
		}
		row[len(row)-1].text += string(unicode.ToUpper(r))
		filled++
	}
	if len(row) == 0 || filled != 3 {
		return nil, group.errorf("%s is not a state's rules: each has three characters, such as 1RB or ---",
			text.Quote(group.text))
	}
	return row, nil
}

// bbRule reads a rule. A letter with no group of its own becomes a final state.
func bbRule(s span, t *Table) (Rule, error) {
	write, move, next := slices.Index(t.Symbols, s.text[:1]), s.text[1], s.text[2:]
	switch {
	case write < 0:
		return Rule{}, s.errorf("rule %s writes %s, but the symbols are 0 to %d", s.text, s.text[:1], len(t.Symbols)-1)
	case move != 'L' && move != 'R':
		return Rule{}, s.from(1).errorf("rule %s moves %c; expected L or R", s.text, move)
	case next < "A" || next > "Z":
		return Rule{}, s.from(2).errorf("rule %s enters %s; a state is a letter", s.text, next)
	}
	if !slices.Contains(t.States, next) {
		t.Final = append(t.Final, len(t.States))
		t.States = append(t.States, next)
	}
	return Rule{write, slices.Index(moveNames, string(move)) - 1, slices.Index(t.States, next)}, nil
}
