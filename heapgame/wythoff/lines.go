package wythoff

import (
	"math/bits"

	"github.com/heapc/heapc/internal/bitrow"
)

// lineSet is a growing set of lines, numbered from 0.
type lineSet struct {
	words bitrow.Row
	// full holds the words that have no line free, so that a search can leap over them.
	full *lineSet
}

func (s *lineSet) has(line int) bool { return s.words.Bit(line) }

// window has a bit for each of the 64 lines from this one on.
func (s *lineSet) window(line int) uint64 { return s.words.At(line) }

func (s *lineSet) add(line int) {
	i := line >> 6
	if i >= len(s.words) {
		s.words = append(s.words, make([]uint64, i+1-len(s.words))...)
	}
	s.words[i] |= 1 << (line & 63)
	if s.words[i] == ^uint64(0) {
		if s.full == nil {
			s.full = &lineSet{}
		}
		s.full.add(i)
	}
}

// free is the least line, from this one on, that is not in the set.
func (s *lineSet) free(line int) int {
	if open := ^s.window(line); open != 0 {
		return line + bits.TrailingZeros64(open)
	}
	i := line>>6 + 1
	if s.full != nil {
		i = s.full.free(i)
	}
	return i<<6 + bits.TrailingZeros64(^s.window(i<<6))
}
