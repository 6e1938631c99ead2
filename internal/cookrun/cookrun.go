// Package cookrun runs a program's row under the memoised engine, in the frame in which the
// unread program and the ether stand still. Then only collisions cost anything.
package cookrun

import (
	"context"
	"fmt"
	"math/bits"

	"github.com/heapc/heapc/ca/cook"
	"github.com/heapc/heapc/internal/arith"
	"github.com/heapc/heapc/internal/bitrow"
	"github.com/heapc/heapc/internal/cookrow"
	"github.com/heapc/heapc/internal/memo"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

// A column of the engine holds two cells, so a leaf is four periods of the ether. A tick is half of the
// program's period, and carries each place half a leaf to the right, which is what keeps nodes aligned.
const (
	span      = 28 // columns
	tickSteps = cookrow.Period / 2
	carried   = span / 2 // columns
	reach     = 24       // columns

	maxBytes = 4 << 30
)

// The rows of the engine.
const (
	even   = iota
	odd    // cells
	beyond // 1 past the cut
)

// Schedule says at which step and places to decode a program's row.
func Schedule(p *cook.Program) cookrow.Schedule {
	normal := p.Normal()
	spacing, _ := p.Spacing()
	return cookrow.NewSchedule(normal.Tape, normal.Appendants, p.Reads(), spacing)
}

// Row is a program's, which may be too long for a ca.Start.
func Row(p *cook.Program) *cookrow.Row {
	normal := p.Normal()
	spacing, _ := p.Spacing()
	return cookrow.NewRow(normal.Tape, normal.Appendants, spacing)
}

// Run is a row under way. It shows the places of its Schedule, up to that step.
//
// Past those places the right background is cut, in a stretch of ether, and the ether goes on. The run
// stops if a cell past the cut changes. Until then that stretch keeps the two sides apart, so the cut changes nothing.
type Run struct {
	cookrow.Schedule
	row    *cookrow.Row
	middle string // the cells from 0 to the cut, and then a period of that ether
	cut    int
	engine *memo.Run
}

// New returns the run at step 0. It refuses a program that is past the budget.
func New(ctx context.Context, p *cook.Program) (r *Run, err error) {
	if err := p.Affordable(); err != nil {
		return nil, err
	}
	r = &Run{Schedule: Schedule(p), row: Row(p)}
	if err := r.cutRight(); err != nil {
		return nil, err
	}
	ticks := r.Step / tickSteps
	start := memo.Start{Pattern: r, Span: span, Width: r.Places()/2 + 64 + carried*ticks, Steps: ticks}
	start.LeastLeap = 1 << bits.Len(uint(ticks/64))
	r.engine, err = memo.New(ctx, rule(), start, memo.Budget{Bytes: maxBytes})
	return r, err
}

// Places is the number that a row of the run has.
func (r *Run) Places() int { return r.Last - r.First + 1 }

// cutRight looks for as many cells as a tick reads across, which are ether at both of the program's ticks.
func (r *Run) cutRight() error {
	const searched = 1 << 13
	from := r.Last + 1<<10
	cells := r.row.Word + r.row.Right(from+searched)
	now := cookrow.Pack(cells[from:][:searched])
	next := cookrow.Evolved(now, tickSteps)
	for x, quiet := 64, 0; x < searched-64; x++ {
		quiet++
		if cookrow.Flawed(now, x) || cookrow.Flawed(next, x-cookrow.Drift/2) {
			quiet = 0
		}
		if quiet+cookrow.Window > 2*tickSteps {
			r.cut = from + x + 1 - quiet
			r.middle = cells[:r.cut+cookrow.Window]
			return nil
		}
	}
	return refuse.Fault("the right background has no stretch of ether to be cut in")
}

func (r *Run) cell(i int) uint64 {
	switch {
	case i < 0:
		cell, _ := r.row.LeftCell(i)
		return uint64(cell & 1)
	case i >= r.cut:
		i = r.cut + (i-r.cut)%cookrow.Window
	}
	return uint64(r.middle[i] & 1)
}

// Leaf implements memo.Pattern.
func (r *Run) Leaf(row, x int) (columns uint64) {
	for j := range span {
		if i := r.First + 2*(x+j); row != beyond {
			columns |= r.cell(i+row) << j
		} else if i >= r.cut {
			columns |= 1 << j
		}
	}
	return columns
}

// Class implements memo.Pattern. Stretches of ether are alike if their first periods are.
func (r *Run) Class(from, to int) (class int, ok bool) {
	first, end := r.First+2*from, r.First+2*to
	if first >= r.cut {
		return ^arith.Mod(first, cookrow.Window), true
	}
	if _, quiet := r.row.LeftCell(first); end > 0 || first+quiet < end {
		return 0, false
	}
	for i := range cookrow.Window {
		class = 2*class + int(r.cell(first+i))
	}
	return class, true
}

// rule is one tick. Each of its steps looks only left, and so carries a cell one to the right.
// A place is 4 cells further left by then, so 17 more carry it half a leaf.
func rule() memo.Rule {
	var rows [3]uint64
	tick := func() uint64 {
		e, o := rows[even], rows[odd]
		for range tickSteps {
			e, o = cookrow.Rule110(e<<1, o<<1, e), cookrow.Rule110(o<<1, e, o)
		}
		e, o = o<<9, e<<8
		changed := (e ^ rows[even]<<carried) | (o ^ rows[odd]<<carried)
		rows = [3]uint64{e, o, rows[beyond] << carried}
		return changed & rows[beyond]
	}
	state := []*uint64{&rows[even], &rows[odd], &rows[beyond]}
	return memo.Rule{Rows: state, Step: tick, Reach: reach, Work: 4 * tickSteps}
}

// At runs on to a step that cookrow.Period divides, and returns the places from First to Last. Progress
// may be nil. An error matches cook.ErrWrecked if something has run past them all. A run takes 900 calls.
func (r *Run) At(ctx context.Context, step int, progress func(done, total int)) (bitrow.Row, error) {
	ticks := step / tickSteps
	stop, err := r.engine.Advance(ctx, ticks, func(done int) {
		if progress != nil {
			progress(done*tickSteps, r.Step)
		}
	})
	if err != nil {
		return nil, err
	}
	if stop != nil {
		return nil, fmt.Errorf("%w: by step %s something has run past the last appendant that is to be read",
			cook.ErrWrecked, text.Grouped(stop.Step*tickSteps))
	}
	halves := r.engine.Read(carried*ticks, bitrow.Words(r.Places()/2+1))
	row := make(bitrow.Row, 0, 2*len(halves[even]))
	for i, e := range halves[even] {
		o := halves[odd][i]
		row = append(row, spaced(e)|spaced(o)<<1, spaced(e>>32)|spaced(o>>32)<<1)
	}
	return row, nil
}

// spaced moves the low 32 bits to the even places.
func spaced(x uint64) uint64 {
	x &= 1<<32 - 1
	x = (x | x<<16) & 0x0000ffff0000ffff
	x = (x | x<<8) & 0x00ff00ff00ff00ff
	x = (x | x<<4) & 0x0f0f0f0f0f0f0f0f
	x = (x | x<<2) & 0x3333333333333333
	return (x | x<<1) & 0x5555555555555555
}

// Decode returns the symbols that the places of a schedule show, at its step.
func Decode(s cookrow.Schedule, places bitrow.Row) string {
	var letters []byte
	for _, symbol := range cookrow.Decode(places, s.Last-s.First+1) {
		letters = append(letters, symbol.Letter)
	}
	return string(letters)
}

// Answer runs a program's row to its last step, decodes it, and reads the program's answer back.
func Answer(ctx context.Context, p *cook.Program, progress func(done, total int)) (cook.Answer, error) {
	r, err := New(ctx, p)
	if err != nil {
		return cook.Answer{}, err
	}
	places, err := r.At(ctx, r.Step, progress)
	if err != nil {
		return cook.Answer{}, err
	}
	return p.Answer(Decode(r.Schedule, places))
}
