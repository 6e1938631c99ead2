package ca

import (
	"bytes"
	"cmp"
	"io"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/heapc/heapc/internal/cells"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

// Limits on a rule table.
const (
	maxTableFile    = 1 << 22 // bytes
	maxTableMatches = 1 << 26 // windows that its transitions match, repeats included
)

var (
	tableSection  = regexp.MustCompile(`(?m)^[ \t]*@(\w+)[ \t]*([^\s#]*).*`)
	tableSetting  = regexp.MustCompile(`^(\w+)\s*:\s*(.*)$`)
	tableVariable = regexp.MustCompile(`(?i)^var\s+([^\s=,{}]+)\s*=\s*(?:\{([^{}]*)\}|([^{}]*))$`)
	tableEntry    = regexp.MustCompile(`[^\s,]+`)
)

// ReadTable reads a one-dimensional rule table of Golly's: a .rule file with a section @TABLE, or
// that section alone. It returns the table's general code, as a rule, and the name after @RULE.
// Errors call the file by name.
func ReadTable(name string, r io.Reader) (rule *Rule, title string, err error) {
	f, err := text.Read(name, r, maxTableFile)
	if err != nil {
		return nil, "", err
	}
	offset, end, title, err := findTable(f)
	if err != nil {
		return nil, "", err
	}
	t := gollyTable{settings: map[string]string{}, variables: map[string][]int{}}
	for line := range bytes.Lines(f.Data[offset:end]) {
		written, _, _ := strings.Cut(string(line), "#")
		if err := t.read(strings.TrimSpace(written)); err != nil {
			return nil, "", f.Errorf(offset+len(line)-len(bytes.TrimLeft(line, " \t")), "%w", err)
		}
		offset += len(line)
	}
	if err := t.needSettings(); err != nil {
		return nil, "", f.Errorf(end, "%w", err)
	}
	rule, err = t.code().Rule()
	return rule, title, err
}

// findTable returns where the table begins and ends, and the rule's name.
func findTable(f text.File) (begin, end int, title string, err error) {
	sections, tables := tableSection.FindAllSubmatchIndex(f.Data, -1), 0
	end = len(f.Data)
	for i, at := range sections {
		switch strings.ToUpper(string(f.Data[at[2]:at[3]])) {
		case "RULE":
			title = string(f.Data[at[4]:at[5]])
		case "TREE":
			if tables == 0 {
				return 0, 0, "", f.Errorf(at[0], "a @TREE is a rule on two dimensions; heapc reads a @TABLE with the "+
					"neighborhood oneDimensional")
			}
		case "TABLE":
			tables++
			if tables > 1 {
				return 0, 0, "", f.Errorf(at[0], "a second @TABLE; a file holds one rule")
			}
			begin = at[3]
			if i+1 < len(sections) {
				end = sections[i+1][0]
			}
		}
	}
	if tables == 0 && sections != nil {
		err = f.Errorf(sections[0][0], "the rule has no section @TABLE")
	}
	return begin, end, title, err
}

// gollyTable is a table as far as it has been read.
type gollyTable struct {
	settings  map[string]string
	colors    int
	variables map[string][]int
	next      []byte // by the window's place in the code: the digit of its next colour, or 0 if nothing has matched it
	matches   int
}

func (t *gollyTable) read(line string) error {
	if line == "" {
		return nil
	}
	if parts := tableSetting.FindStringSubmatch(line); parts != nil {
		return t.set(strings.ToLower(parts[1]), parts[2])
	}
	if err := t.needSettings(); err != nil {
		return err
	}
	if parts := tableVariable.FindStringSubmatch(line); parts != nil {
		return t.declare(parts[1], tableEntry.FindAllString(parts[2]+parts[3], -1))
	}
	if strings.ContainsAny(line, "={}") {
		return refuse.Errorf("expected a variable such as var a={0,1}, or a transition such as 0,a,1,2")
	}
	entries := tableEntry.FindAllString(line, -1)
	if len(entries) == 1 && t.colors <= 10 && strings.Trim(line, cells.Digits[:10]) == "" {
		entries = strings.Split(line, "")
	}
	if len(entries) != 4 {
		return refuse.Errorf("a transition has 4 entries (centre, west, east and the new centre), and this has %d",
			len(entries))
	}
	return t.apply([4]string(entries))
}

func (t *gollyTable) set(name, value string) error {
	if _, twice := t.settings[name]; twice {
		return refuse.Errorf("%s is given twice", name)
	}
	t.settings[name] = strings.ToLower(value)
	switch name {
	case "n_states":
		t.colors, _ = strconv.Atoi(value)
		if t.colors < 2 || t.colors > maxColors {
			return refuse.Errorf("n_states: %s is not from 2 to the limit of %d", text.Quote(value), maxColors)
		}
		t.next = make([]byte, t.colors*t.colors*t.colors)
	case "neighborhood":
		if t.settings[name] != "onedimensional" {
			return refuse.Errorf("the neighborhood is %s; heapc reads only oneDimensional", text.Quote(value))
		}
	case "symmetries":
		if !slices.Contains([]string{"none", "reflect", "permute"}, t.settings[name]) {
			return refuse.Errorf("symmetries: %s is not none, reflect or permute", text.Quote(value))
		}
	default:
		return refuse.Errorf("the setting %s is not n_states, neighborhood or symmetries", text.Quote(name))
	}
	return nil
}

func (t *gollyTable) needSettings() error {
	for _, name := range []string{"n_states", "neighborhood", "symmetries"} {
		if t.settings[name] == "" {
			return refuse.Errorf("%s is missing; a Golly rule table begins with n_states, neighborhood and symmetries", name)
		}
	}
	return nil
}

// values are the colours for which an entry stands.
func (t *gollyTable) values(entry string) ([]int, error) {
	if values, ok := t.variables[entry]; ok {
		return values, nil
	}
	color, err := strconv.Atoi(entry)
	if err != nil || color < 0 || color >= t.colors {
		return nil, refuse.Errorf("%s is no state from 0 to %d, and no variable so far", text.Quote(entry), t.colors-1)
	}
	return []int{color}, nil
}

func (t *gollyTable) declare(name string, entries []string) error {
	var all []int
	for _, entry := range entries {
		values, err := t.values(entry)
		if err != nil {
			return err
		}
		for _, color := range values {
			if !slices.Contains(all, color) {
				all = append(all, color)
			}
		}
	}
	if all == nil {
		return refuse.Errorf("the variable %s has no states", text.Quote(name))
	}
	t.variables[name] = all
	return nil
}

// apply gives a transition's result to the windows that it matches and no earlier one has. A variable
// that it names twice has one value. Where a window and its mirror image would get different results,
// both get the one that comes first in the result's variable.
func (t *gollyTable) apply(entries [4]string) (err error) {
	const centre, west, east, result = 0, 1, 2, 3
	var values [4][]int
	for i, entry := range entries {
		if values[i], err = t.values(entry); err != nil {
			return err
		}
	}
	if len(values[result]) > 1 && slices.Index(entries[:], entries[result]) == result {
		return refuse.Errorf("the new state %s is a variable that no cell of the transition binds",
			text.Quote(entries[result]))
	}
	var colors [4]int
	mirrored := t.settings["symmetries"] != "none" // with two neighbours, to permute is to reflect
	match := func(left, right int) {
		next := &t.next[(colors[left]*t.colors+colors[centre])*t.colors+colors[right]]
		*next, t.matches = cmp.Or(*next, cells.Digits[colors[result]]), t.matches+1
	}
	var bind func(i int)
	bind = func(i int) {
		if i < 0 {
			match(west, east)
			if mirrored {
				match(east, west)
			}
			return
		}
		choices := values[i]
		if later := slices.Index(entries[i+1:], entries[i]); later >= 0 {
			choices = colors[i+1+later:][:1]
		}
		for _, colors[i] = range choices {
			bind(i - 1)
		}
	}
	bind(result)
	if t.matches > maxTableMatches {
		return refuse.Errorf("the transitions match more than the limit of %d windows, repeats included", maxTableMatches)
	}
	return nil
}

// code leaves a cell as it is where no transition matches.
func (t *gollyTable) code() Code {
	for place, digit := range t.next {
		t.next[place] = cmp.Or(digit, cells.Digits[place/t.colors%t.colors])
	}
	slices.Reverse(t.next)
	number, _ := new(big.Int).SetString(string(t.next), t.colors)
	return Code{Number: number, Colors: t.colors, Radius: 1}
}
