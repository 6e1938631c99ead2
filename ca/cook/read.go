package cook

import (
	"bytes"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/heapc/heapc/internal/text"
)

const maxFile = 4 * maxNormal

// An item is a part of a list, and its offset in the file.
type item struct {
	text string
	at   int
}

var (
	comment   = regexp.MustCompile(`(?m)(^#|[ \t]#|//).*`)
	separator = regexp.MustCompile(`\s*[,;]\s*|\s*\n\s*`)
	arrow     = regexp.MustCompile(`^(.+?)\s*(:|->|→)`)

	// Other formats begin a comment with a semicolon, and end each appendant with a mark, the last too.
	opensLine = regexp.MustCompile(`(?m)^[ \t]*;`)
	endsLine  = regexp.MustCompile(`,[ \t]*\n`)

	symbolName = regexp.MustCompile(`^[^\pC\pZ,;:#/]$`)
)

const symbolRule = "one visible character other than , ; : # /"

// readList cuts a text at commas, semicolons and the ends of lines, and leaves out its comments.
// The file that it returns has them blanked, and is trimmed at its end.
func readList(name string, r io.Reader) (f text.File, items []item, err error) {
	if f, err = text.Read(name, r, maxFile); err != nil {
		return f, nil, err
	}
	data := comment.ReplaceAllFunc(f.Data, func(c []byte) []byte { return bytes.Repeat([]byte(" "), len(c)) })
	data = bytes.TrimRightFunc(data, unicode.IsSpace)
	if at := opensLine.FindIndex(data); at != nil {
		return f, nil, f.Errorf(at[1]-1, "ambiguous: this ; could part two items, or begin a comment; write a comma or a #")
	}
	f.Data = data
	at := len(data) - len(bytes.TrimLeftFunc(data, unicode.IsSpace))
	data, start := data[at:], at
	for _, gap := range append(separator.FindAllIndex(data, -1), []int{len(data), len(data)}) {
		items, at = append(items, item{string(data[at-start : gap[0]]), at}), start+gap[1]
	}
	return f, items, nil
}

// ReadAppendants reads a list such as "YNYYNY,,NY", in which 1 and 0 may stand for Y and N.
// A line ends an appendant too, but an empty one needs its comma. Errors call the text by name.
func ReadAppendants(name string, r io.Reader) (appendants []string, err error) {
	f, items, err := readList(name, r)
	if err != nil {
		return nil, err
	}
	if bytes.HasSuffix(f.Data, []byte(";")) || bytes.HasSuffix(f.Data, []byte(",")) && endsLine.Match(f.Data) {
		return nil, f.Errorf(len(f.Data)-1, "ambiguous: this could end the last appendant, or come before an empty one; "+
			"leave it out, or write the list on one line, with commas")
	}
	letters := strings.NewReplacer("y", "Y", "1", "Y", "n", "N", "0", "N")
	for _, it := range items {
		appendant := letters.Replace(it.text)
		if rest := strings.TrimLeft(appendant, "YN"); rest != "" {
			return nil, f.Errorf(it.at+len(appendant)-len(rest), "%s is not Y or N", text.Quote(string([]rune(rest)[0])))
		}
		appendants = append(appendants, appendant)
	}
	return appendants, nil
}

// ReadTag reads productions such as "a:bc,b:a,c:aaa", or one to a line as "a -> bc". A symbol is one
// character, and they are numbered in alphabetical order. The system has the deletion number 2 and no word.
func ReadTag(name string, r io.Reader) (Tag, error) {
	f, items, err := readList(name, r)
	if err != nil {
		return Tag{}, err
	}
	productions := map[string]item{}
	for _, it := range slices.DeleteFunc(items, func(it item) bool { return it.text == "" }) {
		parts := arrow.FindStringSubmatch(it.text)
		if parts == nil {
			return Tag{}, f.Errorf(it.at, "%s is no production: expected a symbol, a colon and a word, as in a:bc",
				text.Quote(it.text))
		}
		if !symbolName.MatchString(parts[1]) {
			return Tag{}, f.Errorf(it.at, "the symbol %s is not %s", text.Quote(parts[1]), symbolRule)
		}
		if _, twice := productions[parts[1]]; twice {
			return Tag{}, f.Errorf(it.at, "the symbol %s has two productions", text.Quote(parts[1]))
		}
		productions[parts[1]] = item{it.text[len(parts[0]):], it.at + len(parts[0])}
	}
	if len(productions) == 0 {
		return Tag{}, f.Errorf(0, "no productions; write them as a:bc,b:a,c:aaa")
	}
	t := Tag{Deletion: 2, Symbols: slices.Sorted(maps.Keys(productions))}
	for _, symbol := range t.Symbols {
		word, err := t.number(f, productions[symbol])
		if err != nil {
			return Tag{}, err
		}
		t.Productions = append(t.Productions, word)
	}
	return t, nil
}

// ReadWord reads a word in the symbols of a system that ReadTag gave.
func (t Tag) ReadWord(name string, r io.Reader) (word []int, err error) {
	f, items, err := readList(name, r)
	for i := 0; i < len(items) && err == nil; i++ {
		var more []int
		more, err = t.number(f, items[i])
		word = append(word, more...)
	}
	return word, err
}

func (t Tag) number(f text.File, it item) (word []int, err error) {
	for i, letter := range it.text {
		symbol, known := slices.BinarySearch(t.Symbols, string(letter))
		switch {
		case known:
			word = append(word, symbol)
		case !unicode.IsSpace(letter):
			return nil, f.Errorf(it.at+i, "the symbol %s has no production; write %[1]s and a colon for an empty one",
				text.Quote(string(letter)))
		}
	}
	return word, nil
}
