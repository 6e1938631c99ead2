package source

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/heapc/heapc/internal/text"
)

// The most of a machine that its line of description spells out.
const (
	describedRules = 36
	describedTable = 110 // bytes
	describedInput = 24  // cells
)

// String gives a small machine's table, since nothing shorter tells it from the others of its size.
func (m machine) String() string {
	working := m.workingStates()
	line := "a machine of " + text.Count(len(working), "state") + " and " + text.Count(len(m.Symbols()), "symbol")
	if len(working) > 0 && len(working)*len(m.Symbols()) <= describedRules {
		table, ok := m.compactTable(working)
		if ok {
			return "the machine " + table + m.describeTape()
		}
		line += " (" + m.listedTable() + ")"
	}
	return text.Printable(line + m.describeTape())
}

// workingStates leaves out those that only halt, as the busy beavers' sizes do.
func (m machine) workingStates() (working []int) {
	symbols := len(m.Symbols())
	for state := range m.States() {
		works := m.MissingRuleIsStep() && !m.Final(state)
		for symbol := 0; symbol < symbols && !works; symbol++ {
			_, works = m.Rule(state, symbol)
		}
		if works {
			working = append(working, state)
		}
	}
	return working
}

// visibleSymbols has _ for a blank that is a space.
func (m machine) visibleSymbols() []string {
	symbols := m.Symbols()
	if strings.TrimSpace(symbols[0]) == "" {
		symbols[0] = "_"
	}
	return symbols
}

// compactTable is 1RB1LB_1LA1RZ, if the machine has the names and the moves of that notation.
func (m machine) compactTable(working []int) (table string, ok bool) {
	states, symbols := m.States(), m.Symbols()
	rows := make([]string, len(working))
	ok = m.Start() == working[0]
	for i, state := range working {
		ok = ok && states[state] == string(rune('A'+i))
		for symbol, name := range symbols {
			ok = ok && name == strconv.Itoa(symbol) && symbol < 10
			rule, defined := m.Rule(state, symbol)
			if !defined {
				rows[i] += "---"
				continue
			}
			next := states[rule.Next]
			ok = ok && rule.Move != 0 && len(next) == 1 && "A" <= next && next <= "Z"
			rows[i] += symbols[rule.Write] + moveLetter(rule.Move) + next
		}
	}
	return strings.Join(rows, "_"), ok
}

// listedTable has the first rules, each as state, symbol read, symbol written, move and next state.
func (m machine) listedTable() string {
	states, symbols := m.States(), m.visibleSymbols()
	var rules []string
	length := 0
	for _, r := range m.Table().Transitions {
		rule := fmt.Sprintf("%s %s: %s %s %s",
			states[r.State], symbols[r.Symbol], symbols[r.Write], moveLetter(r.Move), states[r.Next])
		length += len(rule) + len(", ")
		if length > describedTable {
			return strings.Join(append(rules, "..."), ", ")
		}
		rules = append(rules, rule)
	}
	return strings.Join(rules, ", ")
}

func moveLetter(move int) string { return []string{"L", "S", "R"}[move+1] }

// describeTape is empty for a blank tape.
func (m machine) describeTape() (s string) {
	left, right := m.Background()
	if input := m.Input(); len(input) > 0 {
		s = " on " + m.describeCells(input, "the input %s", "%s of input")
	}
	var sides []string
	if left != nil {
		sides = append(sides, m.describeCells(left, "%s", "%s")+" repeated to the left")
	}
	if right != nil {
		sides = append(sides, m.describeCells(right, "%s", "%s")+" repeated to the right")
	}
	if sides != nil {
		s += ", with " + strings.Join(sides, " and ")
	}
	return s
}

// describeCells puts a few cells into one form, or the count of many into another.
func (m machine) describeCells(cells []int, few, many string) string {
	symbols, separator := m.visibleSymbols(), ""
	if slices.ContainsFunc(symbols, func(name string) bool { return utf8.RuneCountInString(name) > 1 }) {
		separator = " "
	}
	var names []string
	for _, symbol := range cells[:min(len(cells), describedInput+1)] {
		names = append(names, symbols[symbol])
	}
	spelled := strings.Join(names, separator)
	if len(spelled) > describedInput {
		return fmt.Sprintf(many, text.Counted(len(cells), "cell"))
	}
	return fmt.Sprintf(few, text.Printable(spelled))
}
