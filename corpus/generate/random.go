package generate

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/ca/glider"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

// Limits on what is drawn at once, which is held in memory.
const (
	maxCount = 1 << 20
	maxDrawn = 1 << 28 // cells in all words together
	maxBits  = 1 << 22 // in one word, which leaves room for a padding
	maxGap   = 8       // periods of ether between two gliders
)

func newRandom(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 110)) }

func checkCount(count int) error {
	if count < 1 || count > maxCount {
		return refuse.Errorf("the count %d is not from 1 to the limit of %d", count, maxCount)
	}
	return nil
}

// Words draws so many different words of so many bits, each between two copies
// of a background. A greater count continues the same list.
func Words(seed uint64, count, bits int, background ca.Word) ([]Pattern, error) {
	if err := checkCount(count); err != nil {
		return nil, err
	}
	if bits < 1 || bits > min(maxBits, maxDrawn/count) {
		return nil, refuse.Errorf("%s of %s: the limits are 1 to %d bits in a word, and %d in all",
			text.Count(count, "word"), text.Count(bits, "bit"), maxBits, maxDrawn)
	}
	if bits < 32 && count > 1<<bits {
		return nil, refuse.Errorf("there are only %s of %s, not %d",
			text.Count(1<<bits, "word"), text.Count(bits, "bit"), count)
	}
	var patterns []Pattern
	random, cells, seen := newRandom(seed), make([]byte, bits), map[ca.Word]bool{}
	for len(patterns) < count {
		for i := range cells {
			cells[i] = "01"[random.IntN(2)]
		}
		if word := ca.Word(cells); !seen[word] {
			seen[word] = true
			patterns = append(patterns, Pattern{Start: ca.Start{Left: background, Word: word, Right: background}})
		}
	}
	return patterns, nil
}

// encounter is the ways in which one glider can run into another.
type encounter struct {
	left, right glider.Glider
	ways        []way
}

// way is a phase of each glider, and the periods of ether between them.
type way struct{ left, right, gap int }

// encounters lists the pairs of gliders, the gun aside, in which the left one
// would have passed all of the right one by a step, if nothing had stopped it.
func encounters(steps int) (all []encounter) {
	gliders := slices.DeleteFunc(glider.All(), func(g glider.Glider) bool { return g.Name == "Gun" })
	for _, l := range gliders {
		for _, r := range gliders {
			e := encounter{left: l, right: r}
			gained := min(max(steps, 0), maxPadded) * (l.Shift*r.Period - r.Shift*l.Period) / (l.Period * r.Period)
			for i, lp := range l.Phases {
				for j, rp := range r.Phases {
					for gap := range min((gained-len(lp.Cells)-len(rp.Cells))/len(glider.Ether), maxGap) {
						e.ways = append(e.ways, way{i, j, gap + 1})
					}
				}
			}
			if e.ways != nil {
				all = append(all, e)
			}
		}
	}
	return all
}

// Collisions draws so many different starts in which two gliders meet within so
// many steps: first the pair, and then their phases and 1 to 8 periods of ether
// between them. A greater count continues the same list.
func Collisions(seed uint64, count, steps int) ([]Pattern, error) {
	if err := checkCount(count); err != nil {
		return nil, err
	}
	var patterns []Pattern
	random, pairs, seen := newRandom(seed), encounters(steps), map[ca.Word]bool{}
	for len(patterns) < count {
		if len(pairs) == 0 {
			return nil, refuse.Errorf("there are only %s to draw within %s, not %d",
				text.Count(len(patterns), "collision"), text.Count(steps, "step"), count)
		}
		i := random.IntN(len(pairs))
		e := &pairs[i]
		j, last := random.IntN(len(e.ways)), len(e.ways)-1
		w := e.ways[j]
		d, err := glider.Parse(fmt.Sprintf("%s(%s)-%de-%s(%s)",
			e.left.Name, e.left.Phases[w.left].Name, w.gap, e.right.Name, e.right.Phases[w.right].Name))
		if err != nil {
			return nil, err
		}
		e.ways[j], e.ways = e.ways[last], e.ways[:last]
		if last == 0 {
			pairs = slices.Delete(pairs, i, i+1)
		}
		if start := d.Start(); !seen[start.Word] {
			seen[start.Word], patterns = true, append(patterns, Pattern{Description: d.String(), Start: start})
		}
	}
	return patterns, nil
}
