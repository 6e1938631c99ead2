package solve

import (
	"slices"

	"github.com/heapc/heapc/internal/arith"
	"github.com/heapc/heapc/internal/bitrow"
)

// This file sets a Delta up from a stream, and shows that it may take over.

// keptRow is a row that a Delta carries: a live signal, so many periods before the last.
type keptRow struct {
	Row
	signal, back int
}

// slot is where d.values holds a live signal, so many periods back.
func (d *Delta) slot(j, back int) int {
	if back == 0 {
		return d.slots[j]
	}
	return d.kept[j] + back - 1
}

// compile writes a period as gates, and returns the rows to carry. The asked ones come first.
func (d *Delta) compile() (rows []keptRow) {
	s, st := d.stream, d.settled
	d.slots, d.kept = make([]int, len(s.signals)), make([]int, len(s.signals))
	asked := map[int][]int{}
	for origin, out := range s.outputs {
		asked[out.signal] = append(asked[out.signal], origin)
	}
	keep := func(j, depth int) {
		d.kept[j] = len(rows)
		for back := range depth {
			rows = append(rows, keptRow{s.history[j].at(s.period - back), j, back})
		}
	}
	for _, j := range st.live {
		if asked[j] != nil {
			keep(j, max(s.signals[j].depth, 1))
			d.origins = append(append(d.origins, asked[j]), make([][]int, len(rows)-len(d.origins)-1)...)
		}
	}
	for _, j := range st.live {
		if asked[j] == nil {
			keep(j, s.signals[j].depth)
		}
	}

	for _, j := range st.live {
		d.slots[j] = d.addGates(s.signals[j], len(rows))
	}
	for _, row := range rows {
		d.becomes = append(d.becomes, uint32(d.slot(row.signal, row.back)))
	}
	return rows
}

// addGates adds the NOR of a live signal's reads, and returns the place of the
// result. The word of zeros is at zeros.
func (d *Delta) addGates(s signal, zeros int) int {
	var reads []gate
	for _, in := range s.inputs {
		if !d.settled.constant[in.from].holds && !d.settled.blocked(s) {
			for _, r := range in.reads {
				reads = append(reads, gate{a: uint32(d.slot(in.from, r.back)), turn: int8(r.shift - d.drift*r.back)})
			}
		}
	}
	sum := uint32(zeros)
	if i := slices.IndexFunc(reads, func(g gate) bool { return g.turn == 0 }); i >= 0 { // it needs no gate of its own
		sum = reads[i].a
		reads = slices.Delete(reads, i, i+1)
	}
	if len(reads) == 0 {
		reads = append(reads, gate{a: uint32(zeros)})
	}
	if !d.settled.blocked(s) {
		reads[len(reads)-1].flip = -1
	}
	for _, g := range reads {
		g.b = sum
		d.gates = append(d.gates, g)
		sum = uint32(zeros + len(d.gates))
	}
	return zeros + len(d.gates)
}

// findBackground reports whether the rows' tails reproduce themselves.
func (d *Delta) findBackground(rows []keptRow) bool {
	for _, row := range rows {
		d.background = append(d.background, bitrow.Spread(row.Tail))
	}
	d.evaluate(d.background)
	for i, v := range d.becomes {
		if d.values[v] != d.background[i] {
			return false
		}
	}
	return true
}

// findBorder looks for a stretch of background beyond the edge, as wide as a
// period reaches, below the end of which no row has changed lately. No move goes
// right, so those columns never change, and the rest of the board cannot tell
// them from a background that goes on for ever.
func (d *Delta) findBorder(rows []keptRow) bool {
	s := d.stream
	left, _ := d.settled.reach(s.plan, 0)
	calm := 0
	for d.border = d.settled.edge; calm < left; d.border++ {
		calm++
		if slices.ContainsFunc(rows, func(r keptRow) bool { return r.Bit(d.border) != r.Tail }) {
			calm = 0
		}
		if d.border > d.settled.edge+2*haloBits+left {
			return false
		}
	}
	if d.border > 64*s.words {
		return false
	}
	same := func(a, b Row) bool {
		for x := range d.border {
			if a.Bit(x) != b.Bit(x) {
				return false
			}
		}
		return true
	}
	for j := range s.signals {
		// What is left out of a history is zeros, so it must hold all the rows or only zeros here.
		h, newest := &s.history[j], s.history[j].at(s.period)
		if h.cut && d.border > 64*keptWords {
			return false
		}
		if len(h.rows()) <= s.signals[j].depth && !same(newest, Row{}) ||
			slices.ContainsFunc(h.rows(), func(r dated) bool { return !same(r.Row, newest) }) {
			return false
		}
	}
	for origin := range s.outputs {
		row, c := s.Row(origin), d.settled.constant[s.outputs[origin].signal]
		if !same(row, Row{Tail: row.Tail}) || c.holds && len(row.Head) > 0 {
			return false
		}
	}
	return true
}

// load cuts the pieces that differ from the background, and their neighbours.
func (d *Delta) load(rows []keptRow) {
	for i, row := range rows {
		for x := d.border; ; x++ {
			x = row.Head.Next(x, !row.Tail)
			if x >= 64*len(row.Head) {
				break
			}
			place := x - d.drift*(d.period-row.back)
			offset := arith.Mod(place, coreBits)
			p, bit := d.piece((place-offset)/coreBits), uint64(1)<<(haloBits+offset)
			d.touch(p)
			p.rows[i] ^= bit
			d.neighbour(p, 0).rows[i] ^= bit & d.near[0] << coreBits
			d.neighbour(p, 1).rows[i] ^= bit & d.near[1] >> coreBits
		}
	}
}
