package solve

import (
	"math/bits"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/arith"
	"github.com/heapc/heapc/internal/further"
	"github.com/heapc/heapc/internal/refuse"
)

// This file holds the solvers to the definition: a position is P iff none of
// the options that the game itself lists for it is.

func notNOR(p heapgame.Vector) error {
	return refuse.Fault("the outcome found for %v does not follow from those of its options", p)
}

// Sample says which rows an audit looks at: those from a random one on, until about so much work is done.
type Sample struct{ Random, Work int }

// Audit checks the columns from x to end − 1, at most 64, of rows of the present period.
func (s *Stream) Audit(x, end int, sample Sample) error {
	word := func(j, back, x int) uint64 { return s.row(j, back).At(x) }
	return s.audit(s.period, x, end, sample, s.holds, word)
}

// Audit checks a piece that Step has solved. It comes before Commit.
func (d *Delta) Audit(sample Sample) error {
	if len(d.solved) == 0 {
		return nil
	}
	p, period := d.solved[sample.Random%len(d.solved)], d.period+1
	first, isP := p.index*coreBits+d.drift*period, d.outcomes(p)
	all := func(int, int) bool { return true }
	return d.stream.audit(period, max(first, 0), first+coreBits, sample, all, func(j, back, x int) (word uint64) {
		for i := range coreBits {
			if isP(j, back, x+i) {
				word |= 1 << i
			}
		}
		return word
	})
}

// audit reads the outcomes of 64 columns at a time from word, for the signals that it holds.
func (p *plan) audit(
	period, first, end int, sample Sample, holds func(signal, end int) bool, word func(signal, back, x int) uint64,
) error {
	for n := 0; n < len(p.signals) && first < end; n++ {
		j := (sample.Random + n) % len(p.signals)
		s := p.signals[j]
		work := (s.moves + 1) * (p.heaps + 16)
		if work > sample.Work || !p.onBoard(j, period) || !holds(j, end) {
			continue
		}
		sample.Work -= work
		last := p.Position(end-1, s.offset+period*p.stride, s.state) // it has all the moves of the others
		var someP uint64
		for option := range p.game.Options(last) {
			state, met := p.index[further.Of(option).Key()]
			from, planned := p.known[[2]int{state, arith.TimeHeap(option) % p.stride}]
			back := period - (arith.TimeHeap(option)-p.signals[from].offset)/p.stride
			if !met || !planned || back > p.signals[from].depth {
				return refuse.Fault("the solver does not hold %v, an option of %v", option, last)
			}
			someP |= word(from, back, first+option[0]-last[0])
		}
		if wrong := bits.TrailingZeros64(word(j, 0, first) ^ ^someP); wrong < end-first {
			last[0] = first + wrong
			return notNOR(last)
		}
	}
	return nil
}

// audit checks a position of the region that has the last total, and counts its options.
func (d *Diagonals) audit(p heapgame.Vector) (options int, err error) {
	isP := func(p heapgame.Vector) bool { return d.diagonal(d.State(p), arith.Total(p)).Bit(p[0]) }
	someP := false
	for option := range d.game.Options(p) {
		options, someP = options+1, someP || isP(option)
	}
	if someP == isP(p) {
		return 0, notNOR(p)
	}
	return options, nil
}
