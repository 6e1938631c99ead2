package solve

import (
	"math"

	"github.com/heapc/heapc/internal/bitrow"
	"github.com/heapc/heapc/internal/lut"
)

// Bulk is the game away from the edge, as a local rule that tiles can run: the
// constant rows are gone, and the others are fused into a few passes.
//
// While tiles run it, the stream is narrowed to a strip along the edge. Their
// state is one row for each of Program.StateRows.
type Bulk struct {
	Program *lut.Program
	// Edge is the column from which Program is right, in all later periods.
	Edge int
	// Left and Right bound how far a period looks, in Program and in the stream.
	Left, Right int
	// Leftward says that no move on which the question depends goes right.
	Leftward bool
	// Outputs say where Program keeps the row through each origin.
	Outputs []lut.Value

	stream *Stream
	kept   []int    // the live signals that later periods read
	held   []output // what each register holds
}

// Bulk derives the local rule from the moves and the present rows, or returns
// nil if there is none yet.
func (s *Stream) Bulk() *Bulk {
	st := s.settle()
	if st == nil || st.isDeep(s.plan) {
		return nil
	}
	bulk := &Bulk{Edge: st.edge, Leftward: s.Leftward(), stream: s}
	var b lut.Builder
	registers := map[int]lut.Register{}
	for _, j := range st.live {
		if depth := s.signals[j].depth; depth > 0 {
			registers[j], bulk.kept = b.Register(depth), append(bulk.kept, j)
			bulk.held = append(bulk.held, output{signal: j})
		}
	}

	values := make([]lut.Expr, len(s.signals))
	for j, c := range st.constant {
		values[j] = lut.Const(c.value)
	}
	for _, j := range st.live {
		someP := lut.Const(st.blocked(s.signals[j]))
		for _, in := range s.signals[j].inputs {
			if st.constant[in.from].holds {
				continue
			}
			for _, r := range in.reads {
				option := values[in.from]
				if r.back > 0 {
					option = b.Past(registers[in.from], r.back)
				}
				someP = b.Or(someP, option.Shift(r.shift))
			}
		}
		values[j] = someP.Not()
		if s.signals[j].depth > 0 {
			b.Assign(registers[j], values[j])
		}
	}
	for _, out := range s.outputs {
		r, ok := registers[out.signal]
		if !ok { // constant, or with no lag
			bulk.held = append(bulk.held, out)
			r, out.lag = b.Register(0), 0
			b.Assign(r, values[out.signal])
		}
		bulk.Outputs = append(bulk.Outputs, lut.Value{Register: r, Back: out.lag})
	}

	bulk.Program = b.Program()
	left, right := st.reach(s.plan, 0)
	bulk.Left, bulk.Right = max(left, bulk.Program.Left), max(right, bulk.Program.Right)
	return bulk
}

// Export copies the first words of the stream's live rows into state.
func (b *Bulk) Export(state []bitrow.Row, words int) {
	s := b.stream
	for _, j := range b.kept {
		for back := range s.signals[j].depth {
			s.history[j].at(s.period - back).Unroll(state[0][:words])
			state = state[1:]
		}
	}
}

// Import replaces the stream's live rows from state, and cuts the stream to so
// many words, or to the width of the question if that is less. The stream must
// step before it names a winning move.
func (b *Bulk) Import(state []bitrow.Row, words int) {
	s := b.stream
	s.words = min(words, s.full)
	for _, j := range b.kept {
		h, depth := &s.history[j], s.signals[j].depth
		h.forget(math.MaxInt, &s.pool)
		for back := depth - 1; back >= 0; back-- {
			head := s.pool.get(s.words)
			copy(head, state[back])
			h.add(s.period-back, Row{Head: head}, &s.pool)
		}
		state = state[depth:]
	}
}

// Firsts returns the first word of each register's newest value, as the stream has it.
func (b *Bulk) Firsts() []uint64 {
	s, words := b.stream, make([]uint64, len(b.held))
	for r, out := range b.held {
		words[r] = s.row(out.signal, out.lag).At(0)
	}
	return words
}

// Fingerprint is the stream's.
func (b *Bulk) Fingerprint(state []uint64, n int) []uint64 { return b.stream.Fingerprint(state, n) }

// Skip passes over periods that make whole cycles of the fingerprint of at least
// Edge columns. That leaves the constant rows right; Import must bring the live ones.
func (b *Bulk) Skip(periods int) {
	s := b.stream
	s.period += periods
	for j := range s.history {
		for i := range s.history[j].rows() {
			s.history[j].rows()[i].period += periods
		}
	}
}
