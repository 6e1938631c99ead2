// Package evolve runs an automaton on packed rows. It is the fast twin of
// ca.Automaton.Evolve.
package evolve

import (
	"sync/atomic"

	"github.com/heapc/heapc/internal/arith"
	"github.com/heapc/heapc/internal/bitrow"
	"github.com/heapc/heapc/internal/formula"
	"github.com/heapc/heapc/internal/kernel"
	"github.com/heapc/heapc/internal/lut"
	"github.com/heapc/heapc/internal/refuse"
)

// MaxPeriod bounds the cells in the common period of the left backgrounds.
const MaxPeriod = 1 << 22

// Start is one track at step 0, in the digits 0 and 1.
type Start struct{ Left, Word, Right string }

// Window says which cells a frame shows: at step t, cell i is in column
// Origin + i + Drift·t, and columns 0 to Width − 1 are exact up to step Steps.
// The word's light cone must never reach a negative column.
type Window struct{ Origin, Drift, Width, Steps int }

// Column is where the window shows a cell.
func (w Window) Column(cell, step int) int { return w.Origin + cell + w.Drift*step }

// Frame is a window on a running automaton.
//
// Left of column 0 there is only the left background, so the frame keeps one
// period of it there, and before that a few copies, which it renews as fast as
// the cut at the far left spoils them.
type Frame struct {
	program *lut.Program
	rows    *lut.Flat
	tracks  int
	period  int
	zero    int // the words before column 0
	words   int // the words from column 0 on
	spoiled int // the bits at the far left that are no longer exact
}

// New returns the frame at step 0.
func New(c *formula.Circuit, starts []Start, w Window, k kernel.Kernel) (*Frame, error) {
	f := &Frame{program: programOf(c, w.Drift), tracks: len(starts), period: 1}
	for _, s := range starts {
		f.period = arith.LCM(f.period, len(s.Left))
		if f.period > MaxPeriod {
			return nil, refuse.Errorf("the left backgrounds have no common period within the limit of %d cells", MaxPeriod)
		}
	}
	f.zero = bitrow.Words(f.period + max(f.program.Left, 64))
	f.words = bitrow.Words(w.Width + w.Steps*f.program.Right)
	if f.zero+f.words > bitrow.MaxWords/(f.program.Rows()+3) {
		return nil, refuse.Limit("running the automaton %d cells wide would pass the memory limit of %s",
			64*f.words, bitrow.MaxMemory)
	}
	f.rows = lut.NewFlat(f.program, k, f.zero+f.words)
	for track, s := range starts {
		lay(f.rows.Row(lut.Register(track)), 64*f.zero+w.Origin, s)
	}
	return f, nil
}

// recent holds the programs of the last few small circuits. A sweep runs each from many starts.
var recent struct {
	programs [64]atomic.Pointer[compiled]
	added    atomic.Uint32
}

type compiled struct {
	*lut.Program
	circuit *formula.Circuit
	drift   int
}

func programOf(c *formula.Circuit, drift int) *lut.Program {
	for i := range recent.programs {
		if p := recent.programs[i].Load(); p != nil && p.circuit == c && p.drift == drift {
			return p.Program
		}
	}
	p := compile(c, drift)
	if len(c.Gates) <= 64 {
		recent.programs[recent.added.Add(1)%64].Store(&compiled{p, c, drift})
	}
	return p
}

// compile gives track i the register i.
func compile(c *formula.Circuit, drift int) *lut.Program {
	var b lut.Builder
	values := make([]lut.Expr, len(c.Gates))
	value := func(r formula.Ref) lut.Expr { return values[r.Gate].Shift(-r.Offset) }
	join := [...]func(x, y lut.Expr) lut.Expr{formula.Or: b.Or, formula.Xor: b.Xor, formula.And: b.And}
	for i, g := range c.Gates {
		switch g.Op {
		case formula.Cell:
			values[i] = b.Past(b.Register(1), 1)
		case formula.Not:
			values[i] = value(g.Args[0]).Not()
		default:
			values[i] = lut.Const(g.Op == formula.And)
			for _, arg := range g.Args {
				values[i] = join[g.Op](values[i], value(arg))
			}
		}
	}
	for track, out := range c.Outputs {
		b.Assign(lut.Register(track), value(out).Shift(drift))
	}
	return b.Program()
}

// lay writes a start into a row of zeros, with cell 0 at bit origin.
func lay(row bitrow.Row, origin int, s Start) {
	put := func(at int, digits string) {
		for i := range len(digits) {
			if digits[i] == '1' {
				row.Set(at + i)
			}
		}
	}
	n, size := len(s.Left), 64*len(row)
	turn := n - origin%n
	put(0, s.Left[turn:]+s.Left[:turn])
	row.Repeat(0, n, 0, min(origin, size))
	put(origin, s.Word)
	end := origin + len(s.Word)
	put(end, s.Right)
	row.Repeat(end, len(s.Right), end, size)
}

// Step advances every track by one step.
func (f *Frame) Step() {
	first := 64*f.zero - f.period
	if f.spoiled+f.program.Left > first {
		for track := range f.tracks {
			f.rows.Row(lut.Register(track)).Repeat(first, f.period, 0, 0)
		}
		f.spoiled = 0
	}
	f.spoiled += f.program.Left
	f.rows.Step(f.zero + f.words)
}

// Row is a track from column 0 on. It is valid until the next step.
func (f *Frame) Row(track int) bitrow.Row {
	return f.rows.Row(lut.Register(track))[f.zero:][:f.words]
}

// Background returns the cell of the left background in column x < 0.
func (f *Frame) Background(track, x int) bool {
	return f.rows.Row(lut.Register(track)).Bit(64*f.zero + (x+1)%f.period - 1)
}

// Period is the common period of the left backgrounds, in cells.
func (f *Frame) Period() int { return f.period }

// Program is one step, with track i in register i.
func (f *Frame) Program() *lut.Program { return f.program }

// Held is the words of all its rows.
func (f *Frame) Held() int { return len(f.rows.Row(0)) * (f.program.Rows() + 3) }

// Words is the length of a Row.
func (f *Frame) Words() int { return f.words }

// Firsts returns the first word of each register's newest value.
func (f *Frame) Firsts() []uint64 {
	words := make([]uint64, f.tracks)
	for track := range words {
		words[track] = f.Row(track)[0]
	}
	return words
}

// Fingerprint appends all that decides the future of the first n ≤ 64 columns,
// if the program does not look right.
func (f *Frame) Fingerprint(state []uint64, n int) []uint64 {
	for track := range f.tracks {
		ring, mask := f.ring(track)
		state = append(append(state, f.Row(track)[0]&(1<<n-1), ring[0]&mask), ring[1:]...)
	}
	return state
}

// Skip passes over whole cycles of the fingerprint, which leave nothing to do.
func (f *Frame) Skip(int) {}

// Export copies the first words of every track into state.
func (f *Frame) Export(state []bitrow.Row, words int) {
	for track, row := range state {
		copy(row[:words], f.Row(track))
	}
}

// Import replaces every track from state, and cuts the frame to so many
// words, or to its original width if that is less.
func (f *Frame) Import(state []bitrow.Row, words int) {
	f.words = min(words, len(f.rows.Row(0))-f.zero)
	for track, row := range state {
		copy(f.Row(track), row)
	}
}
