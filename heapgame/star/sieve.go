package star

import (
	"context"
	"fmt"
	"math/bits"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/bitrow"
	"github.com/heapc/heapc/internal/kernel"
)

const (
	// maxWork bounds one operator, in operations of a bit or a vector: some tens
	// of minutes. The cost depends on the answer, so it cannot be told beforehand.
	maxWork = 1 << 40
	// blockWords is the marks that are held at once. They stay in the cache while
	// every earlier row goes by.
	blockWords = 1 << 15
)

// sieve finds P-positions in lexicographic order: a position that nothing has
// marked is P, and marks as N its sum with every move.
type sieve struct {
	ctx        context.Context
	kernel     kernel.Kernel
	budget     int // operations left
	pause      int // the budget at which the context is next looked at
	blockWords int
}

func newSieve(ctx context.Context) (*sieve, error) {
	k, err := kernel.Select("")
	return &sieve{ctx, k, maxWork, maxWork, blockWords}, err
}

func (s *sieve) spend(work int) error {
	if s.budget -= work; s.budget > s.pause {
		return nil
	}
	if s.budget <= 0 {
		return fmt.Errorf("%w: the star operator is limited to 2^40 operations; try a lower bound", heapgame.ErrBudget)
	}
	s.pause = max(s.budget-1<<20, 0)
	return s.ctx.Err()
}

// occupied is a row that has members. Its key packs the heaps before the last,
// each in a field with a bit to spare, so that one addition adds them all.
type occupied struct {
	index int
	key   uint64
}

func (m *Set) key(index int) (key uint64) {
	for heap := range m.heaps - 1 {
		key |= uint64(index%(m.bound+1)) << (heap * (bits.Len(uint(m.bound)) + 1))
		index /= m.bound + 1
	}
	return key
}

// overflow returns the spare bits, and what to add to a sum of two keys so that
// a heap past the bound sets its spare bit.
func (m *Set) overflow() (spare, slack uint64) {
	width := bits.Len(uint(m.bound))
	for range m.heaps - 1 {
		spare = spare<<(width+1) | 1<<width
		slack = slack<<(width+1) | uint64(1<<width-1-m.bound)
	}
	return spare, slack
}

// pass is one application of the operator.
type pass struct {
	*sieve
	m, p         *Set
	spare, slack uint64
	moves        []occupied
	before       []int32 // how many of moves have an index below each
	words        int     // of a row
	lo, hi       int     // the rows of the block
	marks        bitrow.Row
}

func (s *sieve) star(m *Set) (*Set, error) {
	w := pass{sieve: s, m: m, p: &Set{m.heaps, m.bound, make([]row, len(m.rows))}, words: bitrow.Words(m.bound + 1)}
	w.spare, w.slack = m.overflow()
	w.before = make([]int32, len(m.rows)+1)
	reach := 0
	for i := range m.rows {
		if m.rows[i].count > 0 {
			w.moves, reach = append(w.moves, occupied{i, m.key(i)}), i
		}
		w.before[i+1] = int32(len(w.moves))
	}
	height := min(max(s.blockWords/w.words, 1), len(m.rows))
	w.marks = make(bitrow.Row, height*w.words)

	var solved []occupied
	for ; w.lo < len(m.rows); w.lo = w.hi {
		w.hi = min(w.lo+height, len(m.rows))
		clear(w.marks)
		for len(solved) > 0 && solved[0].index+reach < w.lo {
			solved = solved[1:]
		}
		for _, from := range solved {
			if err := w.spread(from, w.lo); err != nil {
				return nil, err
			}
		}
		for i := w.lo; i < w.hi; i++ {
			err := w.settle(i)
			if err == nil && w.p.rows[i].count > 0 {
				solved = append(solved, occupied{i, m.key(i)})
				err = w.spread(solved[len(solved)-1], i+1)
			}
			if err != nil {
				return nil, err
			}
		}
	}

	// The origin is P, but no move.
	axis := bitrow.New(m.bound + 1)
	w.p.rows[0].mark(s.kernel, axis, 0)
	axis[0] &^= 1
	w.p.rows[0] = rowOfBits(axis, 0)
	return w.p, nil
}

func (w *pass) marksOf(index int) bitrow.Row { return w.marks[(index-w.lo)*w.words:][:w.words] }

// spread marks what moves to a solved row, in the block's rows from lo on.
func (w *pass) spread(from occupied, lo int) error {
	for _, move := range w.moves[w.before[lo-from.index]:w.before[w.hi-from.index]] {
		work := 1
		if (from.key+move.key+w.slack)&w.spare == 0 {
			work += markSums(w.kernel, w.marksOf(from.index+move.index), &w.p.rows[from.index], &w.m.rows[move.index])
		}
		if err := w.spend(work); err != nil {
			return err
		}
	}
	return w.spend(1)
}

// settle solves a row that all earlier ones have marked.
func (w *pass) settle(index int) error {
	marks := w.marksOf(index)
	if within := &w.m.rows[0]; within.count > 0 {
		for x := marks.Next(0, false); x <= w.m.bound; x = marks.Next(x+1, false) {
			if err := w.spend(within.mark(w.kernel, marks, x)); err != nil {
				return err
			}
		}
	}
	for i := range marks {
		marks[i] = ^marks[i]
	}
	marks.ClearFrom(w.m.bound + 1)
	w.p.rows[index] = rowOfBits(marks, 0)
	return w.spend(w.words)
}
