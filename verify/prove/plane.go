package prove

import (
	"encoding/binary"
	"slices"
)

// row names an ultimately periodic row of bits. Equal rows have one name.
type row int32

// The constant rows.
const (
	zeros row = iota
	ones
)

// plane is a bit for every column and period, ultimately periodic in both.
type plane struct{ lasso[row] }

var (
	nowhere    = &plane{lasso[row]{items: []row{zeros}}}
	everywhere = &plane{lasso[row]{items: []row{ones}}}
)

// newPlane keeps the two constant planes unique.
func newPlane(l lasso[row]) *plane {
	for _, p := range []*plane{nowhere, everywhere} {
		if slices.Equal(l.items, p.items) {
			return p
		}
	}
	return &plane{l}
}

// rows holds the bits of every row, a byte to each.
type rows struct {
	*meter
	bits   []lasso[byte]
	names  map[string]row
	unions map[[2]row]row
	stored int
}

func newRows(m *meter) *rows {
	r := &rows{meter: m, names: map[string]row{}, unions: map[[2]row]row{}}
	r.name(lasso[byte]{items: []byte{0}})
	r.name(lasso[byte]{items: []byte{1}})
	return r
}

func (r *rows) name(bits lasso[byte]) row {
	r.spend(16 + len(bits.items))
	bits = bits.reduced()
	key := append(binary.AppendUvarint(make([]byte, 0, 32), uint64(bits.head)), bits.items...)
	name, ok := r.names[string(key)]
	if !ok {
		if r.stored += 128 + 2*len(bits.items); r.stored > maxStored {
			giveUp("the rows that must be known exactly take more than the limit of %d bytes", maxStored)
		}
		name = row(len(r.bits))
		r.names[string(key)], r.bits = name, append(r.bits, lasso[byte]{slices.Clone(bits.items), bits.head})
	}
	return name
}

func (r *rows) or(a, b row) row {
	if a, b = min(a, b), max(a, b); a == zeros || a == b {
		return b
	}
	if a == ones {
		return ones
	}
	union, ok := r.unions[[2]row{a, b}]
	if !ok {
		u, v := r.bits[a], r.bits[b]
		both := u.shape().with(v.shape(), 0)
		r.spend(both.length())
		union = r.name(tabulate(both, func(x int) byte { return u.at(x) | v.at(x) }))
		r.unions[[2]row{a, b}] = union
	}
	return union
}

// spread is the union of a row's copies, one for each read. The reads are in
// order of left. The work is by the row's ones, since pulses and combs have few.
func (r *rows) spread(name row, reads []read) row {
	if name == zeros || len(reads) == 1 && reads[0].left == 0 {
		return name
	}
	bits := r.bits[name]
	s := constant.with(bits.shape(), reads[len(reads)-1].left)
	union := make([]byte, s.length())
	end := len(union) - reads[0].left
	r.spend(max(end, 0))
	for x := range end {
		if bits.at(x) == 0 {
			continue
		}
		r.spend(len(reads))
		for _, read := range reads {
			if to := x + read.left; 0 <= to && to < len(union) {
				union[to] = 1
			}
		}
	}
	return r.name(lasso[byte]{union, s.head})
}

// smear is spread for a plane. The reads are in order of ago, and then of left.
func (r *rows) smear(p *plane, reads []read) *plane {
	s := constant.with(p.shape(), reads[len(reads)-1].ago)
	union := make([]row, s.length())
	groups := runs(reads, func(a, b read) bool { return a.ago == b.ago })
	spread := map[row][]row{} // by group
	end := len(union) - reads[0].ago
	r.spend(max(end, 0))
	for t := range end {
		from := p.at(t)
		if from == zeros {
			continue
		}
		r.spend(8 * len(groups))
		if spread[from] == nil {
			for _, group := range groups {
				spread[from] = append(spread[from], r.spread(from, group))
			}
		}
		for i, copies := range spread[from] {
			if to := t + groups[i][0].ago; 0 <= to && to < len(union) {
				union[to] = r.or(union[to], copies)
			}
		}
	}
	return newPlane(lasso[row]{union, s.head}.reduced())
}

func (r *rows) union(p, q *plane) *plane {
	if p == nowhere {
		return q
	}
	both := p.shape().with(q.shape(), 0)
	r.spend(both.length())
	return newPlane(tabulate(both, func(t int) row { return r.or(p.at(t), q.at(t)) }))
}

// runs cuts a list between the neighbours that do not belong together.
func runs[T any](list []T, together func(a, b T) bool) (all [][]T) {
	for len(list) > 0 {
		n := 1
		for n < len(list) && together(list[n-1], list[n]) {
			n++
		}
		all, list = append(all, list[:n]), list[n:]
	}
	return all
}

// tuples numbers the lists that it is shown, in order of first appearance.
type tuples[T row | byte] struct {
	lists   [][]T
	numbers map[string]int32
	key     []byte
}

func (t *tuples[T]) number(list []T) (number int32, isNew bool) {
	t.key = t.key[:0]
	for _, item := range list {
		t.key = binary.AppendUvarint(t.key, uint64(item))
	}
	number, ok := t.numbers[string(t.key)]
	if !ok {
		if t.numbers == nil {
			t.numbers = map[string]int32{}
		}
		number = int32(len(t.lists))
		t.numbers[string(t.key)], t.lists = number, append(t.lists, slices.Clone(list))
	}
	return number, !ok
}

// member is one place of a sequence of tuples.
func (t *tuples[T]) member(l lasso[int32], i int) lasso[T] {
	return tabulate(l.shape(), func(n int) T { return t.lists[l.items[n]][i] })
}
