package solve

import (
	"fmt"
	"iter"
	"maps"
	"math/bits"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/arith"
	"github.com/heapc/heapc/internal/bitrow"
)

// A piece holds a word of every row. Its middle, the core, is its own, and the
// two halos repeat the cores of its neighbours.
const (
	coreBits = 32
	haloBits = (64 - coreBits) / 2
	coreMask = (1<<coreBits - 1) << haloBits
)

// Delta solves rows that are a constant but for a few dense pieces, and
// recomputes only the pieces near which the last period changed something.
//
// Change is measured in a frame that moves Drift columns a period: place c of
// period t is column c + Drift·t. The drift is a hint. With a bad one every
// piece changes in every period, and the answers are the same.
type Delta struct {
	stream  *Stream // stopped; it still knows the columns below border, which never change
	settled *settled
	drift   int
	period  int
	border  int

	gates   []gate
	values  []uint64 // the kept rows, a word of zeros, then the result of each gate
	slots   []int    // for each live signal, its place in values
	kept    []int    // for each live signal, the place of its newest kept row
	becomes []uint32 // for each kept row, the value that it takes when a period ends
	origins [][]int  // for each kept row, the origins whose row it is
	near    [2]uint64

	background []uint64
	pieces     map[int]*piece
	dirty      []*piece
	solved     []*piece
	flips      []Flip
}

// gate is the OR of two values, XOR flip. The first may be turned.
type gate struct {
	a, b uint32
	turn int8
	flip int8
}

type piece struct {
	index      int // its core is the places from index·coreBits on
	rows, next []uint64
	changed    uint64 // where next differs from rows, within the core
	neighbours [2]*piece
	dirty      bool
}

// Flip is a place at which the row through an origin changes its outcome.
type Flip struct{ Origin, Place int }

// Delta takes over from the stream, which must not step again. It returns nil,
// and leaves the stream as it is, unless it can show from the moves and the
// present rows that the edge will never change and the rest follows a local rule.
func (s *Stream) Delta(drift int) *Delta {
	st := s.settle()
	if st == nil || st.isDeep(s.plan) || !s.Leftward() {
		return nil
	}
	left, right := st.reach(s.plan, drift)
	if max(left, right) > haloBits || slices.ContainsFunc(s.outputs, func(o output) bool { return o.lag > 0 }) {
		return nil
	}
	d := &Delta{stream: s, settled: st, drift: drift, period: s.period, pieces: map[int]*piece{}}
	// A change within reach of the end of a core is seen from the next one.
	d.near = [2]uint64{(1<<right - 1) << haloBits, (1<<left - 1) << (haloBits + coreBits - left)}
	rows := d.compile()
	d.values = make([]uint64, len(rows)+1+len(d.gates))
	if !d.findBackground(rows) || !d.findBorder(rows) {
		return nil
	}
	d.load(rows)
	return d
}

// Step solves the next period and returns what changes. The list is valid, and
// the rows stay those of the period before, until Commit.
func (d *Delta) Step() []Flip {
	d.flips, d.solved, d.dirty = d.flips[:0], d.dirty, d.solved[:0]
	for _, p := range d.solved {
		d.evaluate(p.rows)
		var changed uint64
		rows, next := p.rows[:len(d.becomes)], p.next[:len(d.becomes)]
		for i, v := range d.becomes {
			next[i] = (d.values[v] ^ rows[i]) & coreMask
			changed |= next[i]
		}
		p.changed, p.dirty = changed, false
		for i, origins := range d.origins {
			for diff := next[i]; diff != 0; diff &= diff - 1 {
				for _, origin := range origins {
					d.flips = append(d.flips, Flip{origin, p.index*coreBits - haloBits + bits.TrailingZeros64(diff)})
				}
			}
		}
	}
	return d.flips
}

// Commit ends the period that Step solved.
func (d *Delta) Commit() error {
	d.period++
	for _, p := range d.solved {
		if p.changed == 0 {
			continue
		}
		d.touch(p)
		for i, diff := range p.next {
			p.rows[i] ^= diff
		}
		if p.changed&d.near[0] != 0 {
			q := d.neighbour(p, 0)
			for i, diff := range p.next {
				q.rows[i] ^= diff & d.near[0] << coreBits
			}
		}
		if p.changed&d.near[1] != 0 {
			q := d.neighbour(p, 1)
			for i, diff := range p.next {
				q.rows[i] ^= diff & d.near[1] >> coreBits
			}
		}
	}
	if len(d.pieces)*(2*len(d.becomes)+16) > bitrow.MaxWords-d.stream.Held() {
		return fmt.Errorf("%w: the dense pieces of the rows take more than %s", heapgame.ErrBudget, bitrow.MaxMemory)
	}
	return nil
}

// evaluate solves one period of a piece into d.values. Turning a word spoils
// only its halos.
func (d *Delta) evaluate(rows []uint64) {
	v := d.values
	results := v[copy(v, rows)+1:][:len(d.gates)]
	for i, g := range d.gates {
		results[i] = (bits.RotateLeft64(v[g.a], int(g.turn)) | v[g.b]) ^ uint64(g.flip)
	}
}

func (d *Delta) touch(p *piece) {
	if !p.dirty {
		p.dirty, d.dirty = true, append(d.dirty, p)
	}
}

// piece returns the piece with that index, cutting it from the background if it is new.
func (d *Delta) piece(index int) *piece {
	p := d.pieces[index]
	if p == nil {
		n := len(d.background)
		words := slices.Concat(d.background, d.background)
		p = &piece{index: index, rows: words[:n], next: words[n:]}
		d.pieces[index] = p
	}
	return p
}

// neighbour touches and returns the piece to the left (0) or to the right (1).
func (d *Delta) neighbour(p *piece, side int) *piece {
	if p.neighbours[side] == nil {
		p.neighbours[side] = d.piece(p.index + 2*side - 1)
	}
	d.touch(p.neighbours[side])
	return p.neighbours[side]
}

// Background is the outcome that the row through an origin has wherever Marks does not list.
func (d *Delta) Background(origin int) bool { return d.stream.Row(origin).Tail }

// Marks yields, in order, the places at which the row through an origin differs
// from its background.
func (d *Delta) Marks(origin int) iter.Seq[int] {
	return func(yield func(int) bool) {
		j := d.stream.outputs[origin].signal
		if d.settled.constant[j].holds {
			return
		}
		for _, index := range slices.Sorted(maps.Keys(d.pieces)) {
			for w := (d.pieces[index].rows[d.kept[j]] ^ d.background[d.kept[j]]) & coreMask; w != 0; w &= w - 1 {
				if !yield(index*coreBits - haloBits + bits.TrailingZeros64(w)) {
					return
				}
			}
		}
	}
}

// WinningMove is Stream.WinningMove for a place of the period that Step has
// solved and Commit has not yet ended.
func (d *Delta) WinningMove(origin, place int) heapgame.Vector {
	isP := d.outcomes(d.piece(arith.FloorDiv(place, coreBits)))
	return firstMove(d.stream.winningMoves(d.stream.outputs[origin].signal, place+d.drift*(d.period+1), isP))
}

// outcomes gives those of a piece's core in the period after the last, and of their options.
func (d *Delta) outcomes(p *piece) func(signal, back, x int) bool {
	s, period := d.stream, d.period+1
	d.evaluate(p.rows)
	return func(j, back, x int) bool {
		if x < d.border {
			return s.history[j].at(s.period).Bit(x)
		}
		if c := d.settled.constant[j]; c.holds {
			return c.value
		}
		return d.values[d.slot(j, back)]>>arith.Mod(x-d.drift*(period-back)-p.index*coreBits+haloBits, 64)&1 != 0
	}
}
