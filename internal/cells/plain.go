package cells

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

const drawn = ".#*Oo," // what a drawing is made of, besides white space

var (
	// hashes are where a comment may begin.
	hashes = regexp.MustCompile(`(?:^|\s)(#+)`)
	// words are what follows them in a comment: text that does not begin as cells do.
	words = regexp.MustCompile(`^(\s|[Oo*]*\pL|\d.*\pL|[^.#*Oo,_\d])`)
	// numbers are a list in which some item has two decimal digits.
	numbers = regexp.MustCompile(`[\s,_]\d\d(\b|_)|\b\d\d([,_]|\s+\S)`)
	// wordless is a line that could be a comment with nothing to say.
	wordless = regexp.MustCompile(`^#+(\s|$)`)
)

func isDrawn(r rune) bool { return strings.ContainsRune(drawn, r) || unicode.IsSpace(r) }

// spell adds the cells of a line, in which the other characters are separators.
func (w *reader) spell(offset int, line []byte, color func(rune) int, separators string) (err error) {
	for i, r := range string(line) {
		switch {
		case color(r) >= 0:
			err = w.add(Digits[color(r)], 1, offset+i)
		case !unicode.IsSpace(r) && !strings.ContainsRune(separators, r):
			err = w.Errorf(offset+i, "%q is not a cell; write all cells %s", r, w.forms())
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (w *reader) digit(r rune) int { return strings.IndexRune(Digits[:w.colors], r) }

func mark(r rune) int { return min(strings.IndexRune(".#*Oo", r), 1) }

func (w *reader) digits() error {
	var before []byte // the last line that could be one number, since a list may have an item to a line
	for offset, line := range w.lines {
		if bytes.Contains(line, []byte(".")) && line[0] == '#' && len(bytes.Trim(line, ".#")) == 0 {
			return w.ambiguous(offset)
		}
		if at := hashes.FindIndex(line); at != nil {
			line = line[:at[0]]
		}
		if bytes.HasPrefix(line, []byte("!")) {
			continue
		}
		if w.colors > 10 && numbers.Match(slices.Concat(before, line)) {
			return w.Errorf(offset, "ambiguous: these could be numbers of colours, or a digit for each cell; "+
				"write the cells as %s, with nothing between them", Range(w.colors))
		}
		if err := w.spell(offset, line, w.digit, ",_"); err != nil {
			return err
		}
		if 0 < len(line) && len(line) <= 2 {
			before = slices.Concat(line, []byte(" "))
		}
	}
	return nil
}

// drawing reads . and #. Since # also begins a comment, it refuses a # that could be either.
func (w *reader) drawing() error {
	var rows, previous int
	var hasComments, hasOtherOnes bool
	bare, opening := -1, -1 // the first line that is wordless; the first # that could open a comment
	for offset, line := range w.lines {
		if line[0] == '!' {
			continue
		}
		end, err := w.commentStart(offset, line)
		if err != nil {
			return err
		}
		hasComments = hasComments || end < len(line)
		line = bytes.TrimSpace(line[:end])
		if len(line) == 0 {
			continue
		}
		if at := hashes.FindSubmatchIndex(line); at != nil && opening < 0 {
			opening = offset + at[2]
		}
		if bare >= 0 && len(line) > previous { // a wrapped row has no short line before a long one
			hasComments = true
		}
		if wordless.Match(line) && bare < 0 {
			bare = offset
		}
		hasOtherOnes = hasOtherOnes || bytes.ContainsAny(line, "*Oo")
		if rows > 0 && w.plane {
			return w.Errorf(offset, "ambiguous: this could go on with the row above, or be a second row, as it is in Life's "+
				"formats; a start is one row, so write it on one line")
		}
		rows, previous = rows+1, len(line)
		if err := w.spell(offset, line, mark, ","); err != nil {
			return err
		}
		if !bytes.ContainsRune(line, '.') && bytes.ContainsRune(line, ' ') && !bytes.ContainsRune(w.cells, '0') {
			return w.Errorf(offset, "the spaces could be cells that are 0, or only gaps; "+
				"write each 0 as a dot, and leave gaps out")
		}
	}
	switch {
	case hasOtherOnes && opening >= 0:
		return w.ambiguous(opening)
	case hasComments && bare >= 0 && rows > 1:
		return w.ambiguous(bare)
	}
	return nil
}

// commentStart is where the comment of a drawing's line begins, or else the line's length.
func (w *reader) commentStart(offset int, line []byte) (int, error) {
	word := bytes.IndexFunc(line, func(r rune) bool { return !isDrawn(r) })
	if word < 0 {
		return len(line), nil
	}
	starts := hashes.FindAllSubmatchIndex(line[:word], -1)
	if len(starts) == 0 || !words.Match(line[starts[len(starts)-1][3]:]) {
		return len(line), nil // and the word will be refused as no cell
	}
	for _, earlier := range starts[:len(starts)-1] {
		if wordless.Match(line[earlier[2]:]) {
			return 0, w.ambiguous(offset + earlier[2])
		}
	}
	last := starts[len(starts)-1]
	if last[2] > 0 && bytes.Contains(line[last[3]:word], []byte(".")) {
		return 0, w.ambiguous(offset + last[2])
	}
	return last[2], nil
}

func (w *reader) ambiguous(offset int) error {
	return w.Errorf(offset, "ambiguous: this # could be a cell that is 1, or begin a comment; "+
		"begin comments with //, or write the cells as 0 and 1")
}
