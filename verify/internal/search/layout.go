package search

import (
	"iter"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/arith"
	"github.com/heapc/heapc/internal/further"
)

const (
	maxMultiple  = 4       // periods in a step
	maxFraction  = 8       // steps in a period
	plainStrides = 16      // tried where the moves suggest none
	maxListed    = 256     // phases of a gadget
	maxSignals   = 1 << 17 // in a layout
)

// signal is a class of rows: in period t, the one with these further heaps and the time heap y + t·period.
type signal struct {
	state further.Heaps
	y     int
}

type signalKey struct {
	state string
	y     int
}

// layout is a guess at the shape of a game: its axes, the rows among which the
// tracks lie, and how many matches of the time heap make a step. Row r is that
// of signal r mod n in period r div n, so rows are numbered from the bottom up.
type layout struct {
	*board
	period, stride int
	signals        []signal
	index          map[signalKey]int
	jumps          []int // by signal: from its row to the same track's next step; 0 if that is not in the layout
	leaky          bool  // some move leaves the layout for rows of another phase
	pooled         bool  // it has every phase of the gadget
}

// stridesOf lists what a step may take, given a period: all of it, a fraction, or several.
func stridesOf(period int) []int {
	strides := []int{period}
	for n := 2; n <= maxFraction; n++ {
		if period%n == 0 {
			strides = append(strides, period/n)
		}
		if n <= maxMultiple {
			strides = append(strides, n*period)
		}
	}
	return strides
}

// layouts yields those that the moves suggest, likeliest first. If stride is not 0, all have that one.
func (b *board) layouts(stride int) iter.Seq[*layout] {
	strides := func(period int) []int {
		if stride != 0 {
			return []int{stride}
		}
		return stridesOf(period)
	}
	return func(yield func(*layout) bool) {
		offer := func(l *layout) bool { return l == nil || yield(l) }
		if len(b.phasings) == 0 {
			for _, stride := range strides(b.modulus) {
				if !offer(b.pool(b.modulus, stride)) {
					return
				}
			}
		}
		for _, p := range b.phasings {
			floors := b.gadget.floors(p)
			for i, stride := range strides(p.period) {
				tried := floors
				if i > 0 || len(floors) >= maxListed {
					tried = floors[:min(len(floors), 2)]
				}
				for _, floor := range tried {
					if !offer(b.inPhase(p, floor, stride)) {
						return
					}
				}
			}
			for _, stride := range strides(p.period) {
				if !offer(b.pool(arith.GCD(p.period, stride), stride)) {
					return
				}
			}
		}
	}
}

// otherLayouts yields those that nothing suggests: every small stride, with every phase.
func (b *board) otherLayouts(stride int) iter.Seq[*layout] {
	return func(yield func(*layout) bool) {
		for n := 1; n <= max(2*len(b.gadget.heaps), plainStrides); n++ {
			period := b.modulus
			if len(b.gadget.heaps) > 0 {
				period = n
			}
			if stride != 0 && n != stride {
				continue
			}
			if l := b.pool(period, n); l == nil || !yield(l) {
				return
			}
		}
	}
}

// inPhase has one row for each heap of the gadget, with the residue floor on row 0.
func (b *board) inPhase(p phasing, floor, stride int) *layout {
	period := arith.GCD(p.period, stride)
	var signals []signal
	for i, heap := range b.gadget.heaps {
		signals = append(signals, signal{further.Heaps{{Heap: heap, By: 1}}, arith.Mod(p.residues[i]-floor, period)})
	}
	l := b.layout(period, stride, signals)
	l.leaky = p.strays > 0 || b.gadget.open
	return l
}

// pool has every row of a period with no match in the gadget, or one, or as
// many as a move needs. It is nil if they are too many.
func (b *board) pool(period, stride int) *layout {
	var states []further.Heaps
	for _, heap := range b.gadget.heaps {
		states = append(states, further.Heaps{{Heap: heap, By: 1}})
	}
	states = append(append(states, nil), b.gadget.crowds[:min(len(b.gadget.crowds), len(states))]...)
	if len(states) > maxSignals/period {
		return nil
	}
	var signals []signal
	for y := range period {
		for _, state := range states {
			signals = append(signals, signal{state, y})
		}
	}
	l := b.layout(period, stride, signals)
	l.pooled = len(states) > 1
	return l
}

func (b *board) layout(period, stride int, signals []signal) *layout {
	l := &layout{board: b, period: period, stride: stride, index: map[signalKey]int{}}
	signals = append(signals, b.given...)
	slices.SortStableFunc(signals, func(a, b signal) int { return a.y%period - b.y%period })
	for _, s := range signals {
		if _, known := l.row(s); !known {
			l.index[signalKey{s.state.Key(), s.y % period}] = len(l.signals)
			l.signals = append(l.signals, signal{s.state, s.y % period})
		}
	}
	l.jumps = make([]int, len(l.signals))
	for j, s := range l.signals {
		if next, ok := l.row(signal{s.state, s.y + stride}); ok {
			l.jumps[j] = next - j
		}
	}
	return l
}

// row numbers the row at any time heap. Below the board the number is negative.
func (l *layout) row(s signal) (r int, ok bool) {
	j, ok := l.index[signalKey{s.state.Key(), arith.Mod(s.y, l.period)}]
	return arith.FloorDiv(s.y, l.period)*len(l.signals) + j, ok
}

// climb returns the row so many steps above r, or −1 if the layout has none.
func (l *layout) climb(r, steps int) int {
	if l.stride%l.period == 0 {
		return r + steps*l.jumps[0]
	}
	for range steps {
		jump := l.jumps[r%len(l.jumps)]
		if jump == 0 {
			return -1
		}
		r += jump
	}
	return r
}

// height is the time heap of a row.
func (l *layout) height(r int) int {
	return l.signals[r%len(l.signals)].y + r/len(l.signals)*l.period
}

// periods is how many hold so many steps.
func (l *layout) periods(steps int) int { return arith.CeilDiv(steps*l.stride, l.period) }

// position is column x of row r, with the heaps in the game's own order.
func (l *layout) position(x, r int) heapgame.Vector {
	return l.Undo(l.signals[r%len(l.signals)].state.Position(x, l.height(r), l.game.Heaps()))
}
