package turing

import (
	"iter"
	"strings"
	"unicode"

	"github.com/heapc/heapc/internal/text"
)

// A span is a piece of a file and the byte offset at which it starts.
type span struct {
	text string
	at   int
}

// lines yields each line of a file with its number, counted from 1.
func lines(f text.File) iter.Seq2[int, span] {
	return func(yield func(int, span) bool) {
		number, at := 1, 0
		for line := range strings.SplitSeq(string(f.Data), "\n") {
			if !yield(number, span{line, at}) {
				return
			}
			number, at = number+1, at+len(line)+1
		}
	}
}

// fields returns the first words of s, at most limit of them.
func (s span) fields(limit int) []span {
	var words []span
	for len(words) < limit {
		start := strings.IndexFunc(s.text, func(r rune) bool { return !unicode.IsSpace(r) })
		if start < 0 {
			break
		}
		s = s.from(start)
		end := strings.IndexFunc(s.text, unicode.IsSpace)
		if end < 0 {
			end = len(s.text)
		}
		words, s = append(words, span{s.text[:end], s.at}), s.from(end)
	}
	return words
}

func (s span) from(i int) span { return span{s.text[i:], s.at + i} }

// before cuts s at the first of the given characters, if there is one.
func (s span) before(chars string) span {
	if i := strings.IndexAny(s.text, chars); i >= 0 {
		s.text = s.text[:i]
	}
	return s
}
