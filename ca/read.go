package ca

import (
	"bytes"
	"io"
	"regexp"
	"strconv"
	"unicode"
	"unicode/utf8"

	"github.com/heapc/heapc/internal/text"
)

// maxWordFile leaves a word of the greatest length room for separators and UTF-16.
const maxWordFile = 8 * maxWord

// ReadWord reads a row of cells: 0 and 1, or . and #, or one row of Golly RLE.
// White space and commas between cells are ignored, and so are comments. A line
// that begins with # is a comment unless it could be cells, as "#..#" could in
// a file without digits. Errors call the file by name.
func ReadWord(name string, r io.Reader) (Word, error) {
	f, err := text.Read(name, r, maxWordFile)
	if err != nil {
		return "", err
	}
	w := wordReader{file: f}
	w.split()
	switch {
	case len(w.lines) > 0 && rleStart.Match(w.lines[0].text):
		err = w.rle()
	case w.hasDigits():
		err = w.plain("0", "1")
	default:
		err = w.plain(".", "#*Oo")
	}
	if err == nil && len(w.cells) == 0 {
		err = f.Errorf(0, "no cells; write them as 0 and 1, as . and #, or in RLE")
	}
	if err != nil {
		return "", err
	}
	return Word(w.cells), nil
}

var (
	rleHeader = regexp.MustCompile(`(?i)^\s*x\s*=\s*(\d+)\s*,\s*y\s*=\s*\d+`)
	rleStart  = regexp.MustCompile(`(?i)^\s*(x\s*=|[\d\s]*b|[\d\s]*o[o\s]*[b\d$!])`)
)

type line struct {
	offset int
	text   []byte
}

type wordReader struct {
	file  text.File
	lines []line
	cells []byte
}

func isSeparator(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == '_' }

// split keeps the lines that are not blank or comments. Lines of nothing but #
// are cells only if every other line is drawn in the same way.
func (w *wordReader) split() {
	var drawn []line
	offset := 0
	for whole := range bytes.Lines(w.file.Data) {
		l := line{offset, whole}
		offset += len(whole)
		if i := bytes.Index(l.text, []byte("//")); i >= 0 {
			l.text = l.text[:i]
		}
		trimmed := bytes.TrimSpace(l.text)
		switch {
		case len(trimmed) == 0 || bytes.ContainsAny(trimmed[:1], ";%!"):
		case trimmed[0] != '#':
			w.lines, drawn = append(w.lines, l), append(drawn, l)
		case bytes.HasPrefix(bytes.TrimLeft(trimmed, "#"), []byte(".")),
			len(bytes.TrimFunc(trimmed, func(r rune) bool { return r == '#' || r == '.' || isSeparator(r) })) == 0:
			drawn = append(drawn, l)
		}
	}
	if !w.hasDigits() && (len(w.lines) == 0 || !rleStart.Match(w.lines[0].text)) {
		w.lines = drawn
	}
}

func (w *wordReader) hasDigits() bool {
	return len(w.lines) > 0 && bytes.ContainsAny(bytes.TrimSpace(w.lines[0].text)[:1], "0123456789")
}

func (w *wordReader) add(cell byte, n, offset int) error {
	if n > maxWord-len(w.cells) {
		return w.file.Errorf(offset, "more than the limit of %d cells", maxWord)
	}
	for range n {
		w.cells = append(w.cells, cell)
	}
	return nil
}

// beginsComment reports whether rest is a # and then words, after white space.
func beginsComment(before, rest []byte) bool {
	last, _ := utf8.DecodeLastRune(before)
	if rest[0] != '#' || !unicode.IsSpace(last) {
		return false
	}
	first, _ := utf8.DecodeRune(bytes.TrimLeft(rest, "# \t"))
	return unicode.IsLetter(first) || unicode.IsDigit(first) && bytes.ContainsFunc(rest, unicode.IsLetter)
}

func (w *wordReader) plain(zeros, ones string) error {
	for _, l := range w.lines {
		for i, r := range string(l.text) {
			var err error
			if beginsComment(l.text[:i], l.text[i:]) {
				break
			}
			switch {
			case bytes.ContainsRune([]byte(zeros), r):
				err = w.add('0', 1, l.offset+i)
			case bytes.ContainsRune([]byte(ones), r):
				err = w.add('1', 1, l.offset+i)
			case !isSeparator(r):
				err = w.file.Errorf(l.offset+i, "%q is not a cell; write all cells as 0 and 1, or as . and #, or in RLE", r)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// rle reads Golly's run-length encoding, which leaves out a row's last zeros:
// the header's x says how many there are.
func (w *wordReader) rle() error {
	width, lines := 0, w.lines
	if bytes.ContainsRune(lines[0].text, '=') {
		header := rleHeader.FindSubmatch(lines[0].text)
		if header == nil {
			return w.file.Errorf(lines[0].offset, "expected an RLE header such as \"x = 14, y = 1\"")
		}
		var err error
		if width, err = strconv.Atoi(string(header[1])); err != nil || width > maxWord {
			return w.file.Errorf(lines[0].offset, "x is past the limit of %d cells", maxWord)
		}
		lines = lines[1:]
	}
	count, rowEnded := 0, false
	for _, l := range lines {
		for i, r := range string(l.text) {
			var err error
			at, c := l.offset+i, unicode.ToLower(r)
			if beginsComment(l.text[:i], l.text[i:]) {
				break
			}
			switch {
			case unicode.IsSpace(r):
			case '0' <= r && r <= '9':
				count = min(10*count+int(r-'0'), maxWord+1)
			case r == '!' && count > 0:
				err = w.file.Errorf(at, "a count stands before !, with no cell")
			case r == '!' && width > 0 && len(w.cells) > width:
				err = w.file.Errorf(at, "the row has %s, but the header says x = %d", text.Count(len(w.cells), "cell"), width)
			case r == '!':
				return w.add('0', max(width-len(w.cells), 0), at)
			case r == '$':
				count, rowEnded = 0, true
			case c != 'b' && c != '.' && c != 'o' && c != 'a':
				err = w.file.Errorf(at, "%q is not two-state RLE, which has counts, b, o, $ and !", r)
			case rowEnded:
				err = w.file.Errorf(at, "the pattern has a second row; a start is one row")
			case c == 'b' || c == '.':
				err, count = w.add('0', max(count, 1), at), 0
			default:
				err, count = w.add('1', max(count, 1), at), 0
			}
			if err != nil {
				return err
			}
		}
	}
	return w.file.Errorf(len(w.file.Data), "the RLE does not end with !; is the file cut short?")
}
