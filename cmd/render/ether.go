package render

import (
	"github.com/heapc/heapc/ca/glider"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/verify/instance"
)

const etherPeriod = len(glider.Ether)

// etherFilter tells which runs of one period are ether. Every step of the ether
// is the same word, shifted, so a row can be judged alone.
type etherFilter [1 << etherPeriod]bool

// newEtherFilter takes a formula of one track on trust, as rule 110.
func newEtherFilter(src instance.Source) (*etherFilter, error) {
	if src.Machine != nil || len(src.Tracks()) > 1 {
		return nil, refuse.Errorf("the ether is that of rule 110, and this source has several tracks")
	}
	rule := src.Automaton.Rule()
	mirrored := rule.String() == "rule 124"
	if number, _ := rule.Number(); number != nil && !mirrored && rule.String() != "rule 110" {
		return nil, refuse.Errorf("the ether is that of rule 110 and of its mirror image, rule 124, not of %v", rule)
	}
	f := new(etherFilter)
	for turn := range etherPeriod {
		run := 0
		for i := range etherPeriod {
			cell := turn + i
			if mirrored {
				cell = turn + etherPeriod - i
			}
			run |= int(glider.Ether[cell%etherPeriod]-'0') << i
		}
		f[run] = true
	}
	return f, nil
}

// fade repaints each cell that is the middle of a period of ether. Near an end
// of the row, the period at that end decides.
func (f *etherFilter) fade(row []uint8, t track) {
	if t.hi-t.lo < etherPeriod {
		return
	}
	for x := t.lo; x < t.hi; x++ {
		from := min(max(x-etherPeriod/2, t.lo), t.hi-etherPeriod)
		if f[t.bits.At(from)%uint64(len(f))] {
			row[x] = etherZero + min(row[x], 1)
		}
	}
}
