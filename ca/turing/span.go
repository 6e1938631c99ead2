package turing

import (
	"cmp"
	"fmt"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

// A place in a file. Lines and columns count from 1, columns in characters.
type place struct {
	file         string
	line, column int
}

func startOf(f text.File) place { return place{f.Name, 1, 1} }

func (p place) errorf(format string, args ...any) error {
	return refuse.Errorf("%s:%d:%d: %w", p.file, p.line, p.column, fmt.Errorf(format, args...))
}

// wrap gives an error, if there is one, this place.
func (p place) wrap(err error) error {
	if err == nil {
		return nil
	}
	return p.errorf("%w", err)
}

// faults keeps the first error in a file, so that its reader may go on and look once at the end.
// What a reader returns after a fault means nothing.
type faults struct{ err error }

func (f *faults) note(err error) { f.err = cmp.Or(f.err, err) }

// after returns the place at the end of a text that starts at p.
func (p place) after(s string) place {
	if i := strings.LastIndexByte(s, '\n'); i >= 0 {
		p.line, p.column, s = p.line+strings.Count(s, "\n"), 1, s[i+1:]
	}
	p.column += utf8.RuneCountInString(s)
	return p
}

// A span is a piece of a file and the place where it starts.
type span struct {
	text string
	place
}

func lines(f text.File) iter.Seq[span] {
	return func(yield func(span) bool) {
		at := startOf(f)
		for line := range strings.SplitSeq(string(f.Data), "\n") {
			if !yield(span{line, at}) {
				return
			}
			at.line++
		}
	}
}

// fields returns the first words of s, at most limit of them.
func (s span) fields(limit int) []span {
	var words []span
	for len(words) < limit {
		start := strings.IndexFunc(s.text, func(r rune) bool { return !isSpace(r) })
		if start < 0 {
			break
		}
		s = s.from(start)
		end := strings.IndexFunc(s.text, isSpace)
		if end < 0 {
			end = len(s.text)
		}
		words, s = append(words, span{s.text[:end], s.place}), s.from(end)
	}
	return words
}

// noBreakSpace takes the place of a space in text copied from a web page.
const noBreakSpace = "\u00a0"

// isSpace includes the byte order marks left inside files that were joined.
func isSpace(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' }

func (s span) from(i int) span { return span{s.text[i:], s.after(s.text[:i])} }

// before cuts s at the first of the given characters, if there is one.
func (s span) before(chars string) span {
	if i := strings.IndexAny(s.text, chars); i >= 0 {
		s.text = s.text[:i]
	}
	return s
}

func isComment(line string) bool {
	line = strings.TrimLeftFunc(line, isSpace)
	return strings.HasPrefix(line, ";") || strings.HasPrefix(line, "#") || strings.HasPrefix(line, "//")
}
