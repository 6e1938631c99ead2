package solve

import (
	"math/bits"
	"sort"

	"github.com/heapc/heapc/internal/bitrow"
)

// Row is the outcomes along the tape heap, 1 for P: Head, and then Tail for ever.
type Row struct {
	Head bitrow.Row
	Tail bool
}

// Bit reports whether column x is P. Off the board it is not.
func (r Row) Bit(x int) bool {
	if x >= 64*len(r.Head) {
		return r.Tail
	}
	return r.Head.Bit(x)
}

// At returns the 64 columns from x on.
func (r Row) At(x int) uint64 {
	return r.Head.At(x) | bitrow.Spread(r.Tail)<<max(64*len(r.Head)-x, 0)
}

// Unroll fills dst with the row.
func (r Row) Unroll(dst bitrow.Row) {
	tail := bitrow.Spread(r.Tail)
	for i := copy(dst, r.Head); i < len(dst); i++ {
		dst[i] = tail
	}
}

// trimmed drops the words of the head that the tail implies.
func (r Row) trimmed() Row {
	n, tail := len(r.Head), bitrow.Spread(r.Tail)
	for n > 0 && r.Head[n-1] == tail {
		n--
	}
	return Row{r.Head[:n], r.Tail}
}

// extent is the column from which a trimmed row equals its tail.
func (r Row) extent() int {
	if len(r.Head) == 0 {
		return 0
	}
	return 64*(len(r.Head)-1) + bits.Len64(r.Head[len(r.Head)-1]^bitrow.Spread(r.Tail))
}

type dated struct {
	period int
	Row
}

// history is a signal's recent rows, oldest first. Rows of zeros are left out,
// so that the moves into them cost nothing.
type history struct {
	all   []dated
	start int
	cut   bool // its one row has been shed
}

func (h *history) rows() []dated { return h.all[h.start:] }

func (h *history) at(period int) Row {
	rows := h.rows()
	i := max(len(rows)-1, 0) // most reads are of the newest row
	if i > 0 && rows[i].period > period {
		i = sort.Search(i, func(i int) bool { return rows[i].period >= period })
	}
	if i < len(rows) && rows[i].period == period {
		return rows[i].Row
	}
	return Row{}
}

// forget gives the rows before a period back to the pool.
func (h *history) forget(before int, p *pool) {
	h.cut = false
	for ; h.start < len(h.all) && h.all[h.start].period < before; h.start++ {
		p.put(h.all[h.start].Head)
	}
	if 2*h.start >= len(h.all) {
		h.all, h.start = h.all[:copy(h.all, h.all[h.start:])], 0
	}
}

// add takes over a row from the pool.
func (h *history) add(period int, r Row, p *pool) {
	r = r.trimmed()
	if len(r.Head) <= cap(r.Head)/4 {
		long := r.Head
		r.Head = p.get(len(long))
		copy(r.Head, long)
		p.put(long)
	}
	if r.Tail || len(r.Head) > 0 {
		h.all = append(h.all, dated{period, r})
	}
}

// pool recycles heads, in sizes that are powers of two.
type pool struct {
	free      [64][]bitrow.Row
	allocated int // words
}

// get returns so many words of zeros.
func (p *pool) get(words int) bitrow.Row {
	if words == 0 {
		return nil
	}
	size := bits.Len(uint(words - 1))
	n := len(p.free[size])
	if n == 0 {
		p.allocated += 1<<size + 5 // and its entry in a history
		return make(bitrow.Row, words, 1<<size)
	}
	row := p.free[size][n-1][:words]
	p.free[size] = p.free[size][:n-1]
	clear(row)
	return row
}

func (p *pool) put(row bitrow.Row) {
	if cap(row) > 0 {
		size := bits.Len(uint(cap(row) - 1))
		p.free[size] = append(p.free[size], row)
	}
}
