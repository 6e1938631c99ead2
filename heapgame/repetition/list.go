package repetition

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

// bareName matches the names that are written without quotes.
var bareName = regexp.MustCompile(`^[\pL\pN_][\pL\pN_.']*$`)

func listName(name string) string {
	if bareName.MatchString(name) {
		return name
	}
	return `"` + strings.ReplaceAll(name, `"`, `""`) + `"`
}

// field is a word of a line, and whether an arrow leads to it.
type field struct {
	text  string
	arrow bool
}

var arrowPattern = regexp.MustCompile(`^(?:[-−–—=]{1,2}>|[→⟶])`)

func parts(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;:=", r) }

// arrow is the length of the arrow with which s begins, or 0.
func arrow(s string) int { return len(arrowPattern.FindString(s[:min(len(s), 8)])) }

// fields splits a line at spaces, commas, semicolons, colons, equals signs and
// arrows, up to a comment. Quotes are as in CSV, and brackets keep (1,a) whole.
func fields(line string) (all []field, err error) {
	var next field
	for line != "" && line[0] != '#' && line[0] != '%' && !strings.HasPrefix(line, "//") {
		if n := arrow(line); n > 0 {
			line, next.arrow = line[n:], true
			continue
		}
		if next.text, line, err = cutField(line); err != nil {
			return nil, err
		}
		if next.text != "" {
			all, next = append(all, next), field{}
		}
	}
	if next.arrow {
		return nil, refuse.Errorf("an arrow leads nowhere")
	}
	return all, nil
}

// cutField takes one name from s, or else one separator.
func cutField(s string) (name, rest string, err error) {
	if s[0] == '"' {
		for i := 1; i < len(s); i++ {
			if strings.HasPrefix(s[i:], `""`) {
				i++
			} else if s[i] == '"' {
				return strings.ReplaceAll(s[1:i], `""`, `"`), s[i+1:], nil
			}
		}
		return "", "", refuse.Errorf("a quote is not closed")
	}
	depth := 0
	for i, r := range s {
		switch {
		case r == '(':
			depth++
		case r == ')':
			depth--
		case i == 0 && parts(r):
			return "", s[len(string(r)):], nil
		case depth <= 0 && (parts(r) || r == '#' || arrow(s[i:]) > 0):
			return s[:i], s[i:], nil
		}
	}
	if depth > 0 {
		return "", "", refuse.Errorf("a bracket is not closed")
	}
	return s, "", nil
}

var columnNames = map[string]int{"player": 0, "owner": 0, "from": 1, "source": 1, "to": 2, "target": 2}

// listReader reads an edge list line by line.
type listReader struct {
	draft
	columns [3]int // of the player and the two ends
	width   int    // of a row, with the columns that are ignored
}

func readList(f text.File) (*Game, error) {
	r, offset := listReader{columns: [3]int{0, 1, 2}, width: 3}, 0
	for line := range bytes.Lines(f.Data) {
		words, err := fields(string(line))
		if err == nil && len(words) > 0 {
			err = r.line(words)
		}
		if err != nil {
			return nil, f.Errorf(offset, "%w", err)
		}
		offset += len(line)
	}
	return r.game(f.Name, `add a line "start NAME"`)
}

func (r *listReader) line(words []field) error {
	arrows := slices.ContainsFunc(words, func(f field) bool { return f.arrow })
	// The row of the start has one end of an edge, and may fill the ignored columns that follow.
	startRow := len(words) == 2 || len(words) == r.width-1 && slices.Max(r.columns[:]) == 2
	switch {
	case arrows:
		return r.arrows(words)
	case startRow && strings.EqualFold(words[0].text, "start"):
		return r.setStart(words[1].text)
	case startRow && strings.EqualFold(words[1].text, "start") && r.columns[0] > r.columns[1]:
		return r.setStart(words[0].text) // the word stands in the player's column
	case r.header(words):
		return nil
	case len(words) != r.width:
		return refuse.Errorf(`expected "start NAME", an edge as in "I: a -> b", or a row of %d fields, but found %d, from %s`,
			r.width, len(words), text.Quote(words[0].text))
	}
	owners, err := owners(words[r.columns[0]].text)
	if err != nil {
		return err
	}
	return r.add(owners, words[r.columns[1]].text, words[r.columns[2]].text)
}

func owners(word string) ([]Player, error) {
	if p := players(word); p != nil {
		return p, nil
	}
	return nil, refuse.Errorf(`%s is not a player: I, II, 1, 2 or both. `+
		`The player comes first, unless a line such as "from to player" names the columns`, text.Quote(word))
}

// header takes the order of the columns from a line that names them.
func (r *listReader) header(words []field) bool {
	columns := [3]int{-1, -1, -1}
	for i, w := range words {
		if c, ok := columnNames[strings.ToLower(w.text)]; ok {
			columns[c] = i
		}
	}
	if slices.Contains(columns[:], -1) {
		return false
	}
	r.columns, r.width = columns, len(words)
	return true
}

// arrows reads a player and then paths, as in "I: a -> b -> c, d -> e".
func (r *listReader) arrows(words []field) error {
	if len(words) > 3 && strings.EqualFold(words[0].text, "player") {
		words = words[1:]
	}
	if words[0].arrow || words[1].arrow {
		return refuse.Errorf(`expected a player before the edge, as in "I: a -> b"`)
	}
	owners, err := owners(words[0].text)
	for i := 1; i < len(words) && err == nil; i++ {
		if words[i].arrow {
			err = r.add(owners, words[i-1].text, words[i].text)
		} else if i+1 == len(words) || !words[i+1].arrow {
			err = refuse.Errorf("%s is on no edge", text.Quote(words[i].text))
		}
	}
	return err
}
