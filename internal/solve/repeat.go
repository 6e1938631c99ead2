package solve

import (
	"context"
	"slices"

	"github.com/heapc/heapc/internal/bitrow"
)

// This file shows what the first columns of a stream say about all the others.

// Longest is the most that a move takes from the tape heap.
func (s *Stream) Longest() (longest int) {
	for _, signal := range s.signals {
		for _, in := range signal.inputs {
			for _, r := range in.reads {
				longest = max(longest, r.shift)
			}
		}
	}
	return longest
}

// Repeat returns the first of some lengths with which every row up to a period repeats for
// ever, from that length and 64 columns before the end of the stream's width. It is 0 if none does.
//
// It solves those rows again. If no move goes right, and each row repeats over its last
// columns as far as the longest move reaches, then the next column has options with the
// same outcomes as the column one length before it, and so on by induction on the total.
func (s *Stream) Repeat(ctx context.Context, lengths []int, period int) (int, error) {
	again := s.newStream(s.full, s.kernel)
	from := 64 * (s.full - bitrow.Words(max(s.Longest(), 1)))
	lengths = slices.DeleteFunc(slices.Clone(lengths), func(length int) bool { return length > from || !s.Leftward() })
	for len(lengths) > 0 && again.period < period {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		if err := again.Step(); err != nil {
			return 0, err
		}
		for j := range again.history {
			row := again.history[j].at(again.period)
			lengths = slices.DeleteFunc(lengths, func(length int) bool { return !row.repeats(length, from, 64*s.full) })
		}
	}
	if len(lengths) == 0 {
		return 0, nil
	}
	return lengths[0], nil
}

func (r Row) repeats(length, from, end int) bool {
	for x := from; x < end && x-length < 64*len(r.Head); x += 64 {
		if r.At(x) != r.At(x-length) {
			return false
		}
	}
	return true
}

// Fingerprint appends all that decides the future of the first n columns of a Leftward
// stream: those columns of every row that a move can still reach.
func (s *Stream) Fingerprint(state []uint64, n int) []uint64 {
	for j := range s.history {
		for _, row := range s.history[j].rows() {
			age := s.period - row.period
			for x := 0; x < n && age < s.signals[j].depth; x += 64 {
				if word := row.At(x) & (1<<(n-x) - 1); word != 0 {
					state = append(state, uint64(j), uint64(age), uint64(x), word)
				}
			}
		}
	}
	return state
}
