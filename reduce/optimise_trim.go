package reduce

import (
	"context"
	"slices"
)

const (
	trialColumns = 256     // of a run from the start
	trialPeriods = 48      // likewise
	trialBits    = 12      // a window of more bits than this is sampled
	trialSites   = 1 << 12 // the samples
	maxTrialSize = 1 << 22 // words in one period of a trial
	checkWork    = 1 << 18 // what a call of the check counts as
	maxRejected  = 8       // a rejection can take the check far longer than a proof
)

// trim drops one move at a time, and the signals that are then unread. A move
// goes only if the tracks stay the same in two trials, and the check agrees.
func (o *optimiser) trim(ctx context.Context, best *network) (*network, error) {
	n := best.pruned()
	trials := []*trial{o.source.windowTrial(n), {columns: trialColumns, periods: trialPeriods}}
	if trials[0] == nil {
		return best, nil
	}
	wanted := make([][]uint64, len(trials))
	for i, t := range trials {
		if !o.meter.spend(t.work(n)) {
			return best, nil
		}
		wanted[i] = t.run(n)
	}
	unchanged := func() bool {
		for i, t := range trials {
			if !o.meter.spend(t.work(n)) || !slices.Equal(t.run(n), wanted[i]) {
				return false
			}
		}
		return true
	}

	for j := len(n.signals) - 1; j >= 0; j-- {
		s := &n.signals[j]
		for i := len(s.reads) - 1; i >= 0 && !o.meter.exhausted && o.Rejected < maxRejected; i-- {
			all := s.reads
			if all[i].left >= trialColumns/2 || all[i].ago >= trialPeriods/2 {
				continue // it writes a part of the start that the trials would miss
			}
			s.reads = slices.Delete(slices.Clone(all), i, i+1)
			if !unchanged() {
				s.reads = all
				continue
			}
			smaller := n.pruned()
			if smaller.measure() == best.measure() || !o.meter.spend(checkWork) {
				break // the signal is unread already, or the search is over
			}
			switch ok, err := o.passes(ctx, smaller); {
			case err != nil:
				return nil, err
			case ok:
				best = smaller
			default:
				s.reads = all
			}
		}
	}
	return best, nil
}

// A trial runs a network in a box, 64 columns to a word.
type trial struct {
	columns, periods int
	// forced holds, by signal, what replaces it in period 1, from column first on.
	forced map[int][]uint64
	first  int
}

func (t *trial) words() int { return (t.columns + 63) / 64 }

func (t *trial) work(n *network) int {
	size := n.measure()
	return (size.Modulus + size.Moves) * t.periods * t.words()
}

// run returns the tracks, period by period.
func (t *trial) run(n *network) (tracks []uint64) {
	words := t.words()
	values := make([]uint64, t.periods*len(n.signals)*words)
	row := func(period, signal int) []uint64 { return values[(period*len(n.signals)+signal)*words:][:words] }
	for period := range t.periods {
		for j, s := range n.signals {
			to := row(period, j)
			for w := range to {
				to[w] = ^uint64(0)
			}
			var own []int // how far left the signal reads its own row
			for _, r := range s.reads {
				if r.signal == j && r.ago == 0 {
					own = append(own, r.left)
				} else if r.ago <= period {
					clearShifted(to, row(period-r.ago, r.signal), r.left)
				}
			}
			for x := 0; own != nil && x < t.columns; x++ {
				for i := 0; i < len(own) && to[x/64]>>(x%64)&1 == 1; i++ {
					if y := x + own[i]; y < t.columns {
						to[y/64] &^= 1 << (y % 64)
					}
				}
			}
			if forced := t.forced[j]; period == 1 && forced != nil {
				w, kept := t.first/64, uint64(1)<<(t.first%64)-1
				to[w] = to[w]&kept | forced[w]&^kept
				copy(to[w+1:], forced[w+1:])
			}
		}
		for _, j := range n.tracks {
			tracks = append(tracks, row(period, j)...)
		}
	}
	return tracks
}

// clearShifted clears each bit of to that has a 1 of from so many columns to its left.
func clearShifted(to, from []uint64, left int) {
	var carry uint64
	for w := left / 64; w < len(to); w++ {
		word := from[w-left/64]
		to[w] &^= word<<(left%64) | carry
		carry = word >> (64 - left%64)
	}
}

// windowTrial lays the source's windows side by side in period 1, for period 2 to
// work on. It returns nil if that would take too much memory.
func (s *source) windowTrial(n *network) *trial {
	sites, cells, bit := s.windows()
	t := &trial{columns: n.origin + (sites+1)*cells, periods: 3, forced: map[int][]uint64{}, first: n.origin}
	if t.words()*len(n.signals) > maxTrialSize {
		return nil
	}
	for track, j := range n.tracks {
		row, negation := make([]uint64, t.words()), make([]uint64, t.words())
		for i := range sites * cells {
			if x := n.origin + i; bit(i/cells, i%cells, track) {
				row[x/64] |= 1 << (x % 64)
			}
		}
		for w := range row {
			negation[w] = ^row[w]
		}
		// A track that only negates another signal is forced through that.
		if own := n.signals[j]; slices.Equal(own.reads, []read{now(j - 1)}) && n.signals[j-1].name == "n"+own.name {
			t.forced[j-1] = negation
		} else {
			t.forced[j] = row
		}
	}
	return t
}
