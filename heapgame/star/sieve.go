package star

import (
	"cmp"
	"context"
	"fmt"
	"math/bits"
	"runtime"

	"github.com/sourcegraph/conc/iter"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/bitrow"
	"github.com/heapc/heapc/internal/kernel"
)

const (
	// maxWork bounds one operator, in operations of a bit or a vector: some tens
	// of minutes. The cost depends on the answer, so it cannot be told beforehand.
	maxWork = 1 << 40
	// blockWords is the marks that one core works on. They stay in the cache while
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
	workers    int
	_          [64]byte // keeps the workers' budgets on different cache lines
}

func newSieve(ctx context.Context) (*sieve, error) {
	k, err := kernel.Select("")
	workers := runtime.GOMAXPROCS(0)
	return &sieve{ctx: ctx, kernel: k, budget: maxWork, pause: maxWork, blockWords: blockWords, workers: workers}, err
}

func (s *sieve) spend(work int) error {
	s.budget -= work
	if s.budget > s.pause {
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
	open         []bitrow.Row // the marks of each row, up to the last word that has an unmarked position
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
	height := min(max(s.blockWords/w.words, 1)*s.workers, len(m.rows))
	w.marks = make(bitrow.Row, height*w.words)

	var solved []occupied
	for ; w.lo < len(m.rows); w.lo = w.hi {
		w.hi = min(w.lo+height, len(m.rows))
		w.begin()
		for len(solved) > 0 && solved[0].index+reach < w.lo {
			solved = solved[1:]
		}
		if err := w.catchUp(solved); err != nil {
			return nil, err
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

// begin marks nothing but what lies past the bound.
func (w *pass) begin() {
	clear(w.marks)
	w.open = w.open[:0]
	for i := w.lo; i < w.hi; i++ {
		w.marksOf(i).SetFrom(w.m.bound + 1)
		w.open = append(w.open, w.marksOf(i))
	}
}

// catchUp spreads the rows of earlier blocks. Each worker marks its own part of this one.
func (w *pass) catchUp(solved []occupied) error {
	parts, budget := make([]pass, min(w.workers, w.hi-w.lo)), w.budget
	for i := range parts {
		part, own := *w, *w.sieve
		from, to := len(w.open)*i/len(parts), len(w.open)*(i+1)/len(parts)
		part.sieve, part.lo, part.hi, part.open = &own, w.lo+from, w.lo+to, w.open[from:to]
		parts[i] = part
	}
	errs := iter.Map(parts, func(part *pass) error {
		for i, from := range solved {
			if err := part.spread(from, part.lo); err != nil {
				return err
			}
			if i&(i+1) == 0 {
				part.trim()
			}
		}
		return nil
	})
	for i, part := range parts {
		if err := cmp.Or(errs[i], w.spend(budget-part.budget)); err != nil {
			return err
		}
	}
	return nil
}

func (w *pass) trim() {
	for i, marks := range w.open {
		for len(marks) > 0 && marks[len(marks)-1] == ^uint64(0) {
			marks = marks[:len(marks)-1]
		}
		w.open[i] = marks
	}
}

// spread marks what moves to a solved row, in the block's rows from lo on.
func (w *pass) spread(from occupied, lo int) error {
	p, open, work := &w.p.rows[from.index], w.open, 1
	key, offset := from.key+w.slack, from.index-w.lo
	for _, move := range w.moves[w.before[lo-from.index]:w.before[w.hi-from.index]] {
		work++
		if (key+move.key)&w.spare != 0 {
			continue
		}
		few, many, marks := p, &w.m.rows[move.index], open[offset+move.index]
		if few.count > many.count {
			few, many = many, few
		}
		if len(few.stretches)+len(many.stretches) == 0 {
			for _, x := range few.list {
				work += markListed(marks, many.list, int(x))
			}
		} else if err := w.spend(markSums(w.kernel, marks, few, many)); err != nil {
			return err
		}
	}
	return w.spend(work)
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
	w.p.rows[index] = rowOfBits(marks, 0)
	return w.spend(w.words)
}
