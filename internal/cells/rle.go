package cells

import (
	"bytes"
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/heapc/heapc/internal/text"
)

var (
	rleStart = regexp.MustCompile(`(?i)^(x\s*=|[\d\s]*b|[\d\s]*o[o\s]*[b\d$!]|\d+o+$)`)
	// statesStart is how RLE of more states begins, and digits do not.
	statesStart = regexp.MustCompile(`^(x\s*=|[^#]*[.A-X$!])`)
	rleHeader   = regexp.MustCompile(`(?i)^x\s*=\s*(\d+)\s*,\s*y\s*=\s*\d+\s*` +
		`(?:,\s*rule\s*=\s*([^:#]*?)\s*(?::([^\s#]*))?)?\s*(?:#.*)?$`)
	torus = regexp.MustCompile(`(?i)^T([1-9]\d*)(?:,\d+)?$`)
)

// rle reads Golly's run-length encoding, which leaves out a row's last zeros:
// the header's x says how many there are.
func (w *reader) rle() (err error) {
	var s rleState
	for offset, line := range w.lines {
		switch {
		case line[0] == '#' || line[0] == '!' && !s.begun:
		case s.ended && rleHeader.Match(line):
			err = w.Errorf(offset, "a second pattern; a start is one row")
		case s.ended: // any text may follow the !
		case !s.begun && bytes.ContainsRune(line, '='):
			s.begun, err = true, w.header(&s, offset, line)
		default:
			s.begun, err = true, w.runs(&s, offset, line)
		}
		if err != nil {
			return err
		}
	}
	if !s.ended {
		return w.Errorf(len(w.Data), "the RLE does not end with !; is the file cut short?")
	}
	return w.add('0', max(s.width, s.ring, len(w.cells))-len(w.cells), len(w.Data))
}

type rleState struct {
	width, ring            int // as the header says, or 0
	count                  int
	prefix                 int // what a p before the next letter adds to its state
	begun, rowEnded, ended bool
}

func (w *reader) header(s *rleState, offset int, line []byte) (err error) {
	header := rleHeader.FindSubmatch(line)
	if header == nil {
		return w.Errorf(offset, `expected an RLE header such as "x = 14, y = 1, rule = W110"`)
	}
	s.width, err = strconv.Atoi(string(header[1]))
	if err != nil || s.width > MaxWord {
		return w.Errorf(offset, "x is past the limit of %d cells", MaxWord)
	}
	w.row.Rule = cmp.Or(string(header[2]), w.row.Rule)
	grid := header[3]
	if len(grid) == 0 {
		return nil
	}
	length := torus.FindSubmatch(grid)
	if length == nil || !w.ring {
		return w.Errorf(offset, "the header bounds the grid as %s; the only bound that is honoured is a torus, "+
			"such as T10,0, for a ring", text.Quote(string(grid)))
	}
	s.ring, _ = strconv.Atoi(string(length[1])) // the greatest int if it overflows
	if s.ring < s.width {
		return w.Errorf(offset, "the header gives a ring of %s, but says x = %d", text.Count(s.ring, "cell"), s.width)
	}
	s.width = cmp.Or(s.width, s.ring)
	return nil
}

func (w *reader) runs(s *rleState, offset int, line []byte) (err error) {
	for i, r := range string(line) {
		switch at := offset + i; {
		case s.prefix > 0 && (r < 'A' || r > 'X'):
			err = w.Errorf(at, "%q follows a prefix such as p, where a state from A to X must", r)
		case unicode.IsSpace(r):
		case r == '#':
			return nil
		case '0' <= r && r <= '9' && (s.count > 0 || r != '0'):
			s.count = min(10*s.count+int(r-'0'), MaxWord+1)
		case r == '!' && s.count > 0:
			err = w.Errorf(at, "a count stands before !, with no cell")
		case r == '!' && s.width > 0 && len(w.cells) > s.width:
			err = w.Errorf(at, "the row has %s, but the header says x = %d", text.Count(len(w.cells), "cell"), s.width)
		case r == '!':
			s.ended = true
			return nil
		case r == '$':
			s.count, s.rowEnded = 0, true
		case w.colors > 2 && 'p' <= r && r <= 'y':
			s.prefix = 24 * int(r-'p'+1)
		default:
			err = w.run(s, at, r)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// run adds the cells that a letter and its count stand for.
// Golly has b or . for the state 0, o for 1, and A to X for 1 to 24.
func (w *reader) run(s *rleState, at int, letter rune) error {
	state := strings.IndexRune(".ABCDEFGHIJKLMNOPQRSTUVWX", letter)
	if state < 0 {
		state = strings.IndexRune("bo", letter)
	}
	state += s.prefix
	switch {
	case w.colors == 2 && (letter == 'B' || letter == 'O'):
		return w.Errorf(at, "ambiguous: %q is state %d in Golly, and could stand for %q; write two states as b and o",
			letter, state, unicode.ToLower(letter))
	case w.colors == 2 && (state < 0 || state > 1):
		return w.Errorf(at, "%q is not two-state RLE, which has counts from 1, b, o, $ and !", letter)
	case state < 0:
		return w.Errorf(at, "%q is not RLE, which has counts from 1, a dot for 0, letters from A on, $ and !", letter)
	case state >= w.colors:
		return w.Errorf(at, "%q is state %d, but the rule has the colours 0 to %d", letter, state, w.colors-1)
	case s.rowEnded:
		return w.Errorf(at, "the pattern has a second row; a start is one row")
	}
	count := max(s.count, 1)
	s.count, s.prefix = 0, 0
	return w.add(Digits[state], count, at)
}
