package reduce

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/internal/arith"
	"github.com/heapc/heapc/internal/formula"
	"github.com/heapc/heapc/internal/refuse"
	model "github.com/heapc/heapc/internal/source"
)

// The drivers: signals that depend on the start alone. Combs follow them.
const (
	one      = iota // 1 everywhere
	margin          // 1 in the driven columns and in period 0
	pulse           // 1 in column 0 of period 0
	notClock        // 0 where the clock is 1
	clock           // 1 in column 0, once in each cycle of the left background
)

// frame is all of an automaton's network but the rule.
//
// In the sheared rule a column depends on no column to its right. So the first
// few, whose windows stick out over the edge, see the left background alone.
// They and period 0 are driven: each of their ones is a shifted driver.
type frame struct {
	origin, shear int
	names         []string // of the tracks
	// stepStart says that the start is …000111… and that zeros stay zero. The
	// board itself is then the start, and nothing is driven.
	stepStart bool

	drivers    []signal
	drives     [][]read // by track
	marginOnes bool     // a driven column holds a 1

	pattern     model.Pattern
	patternOnes []read // where the pattern ended in a driven column, one period late
}

func newFrame(ctx context.Context, s source) (*frame, error) {
	left, right := s.Automaton.Rule().Neighbourhood()
	starts := s.Automaton.Starts()
	f := &frame{shear: right, names: []string{"out"}, pattern: s.pattern}
	if len(starts) > 1 {
		f.names = nil
		for _, name := range s.circuit.Tracks {
			f.names = append(f.names, "track:"+name)
		}
	} else if s.pattern.Length == 0 && isStep(starts[0]) && keepsZeros(s.circuit) {
		f.stepStart = true
		return f, nil
	}

	columns := max(left+right, s.pattern.Length-1)
	f.drivers = []signal{
		one:      {"one", nil},
		margin:   {"margin", []read{{one, columns, 1}}},
		pulse:    {"pulse", pulseReads(one)},
		notClock: {"nclock", nil},
		clock:    {"clock", []read{now(notClock)}},
	}
	f.origin = columns
	if s.pattern.Length > 0 {
		if err := f.showBackground(starts); err != nil {
			return nil, err
		}
	}
	reads := 0
	for _, start := range starts {
		reads += ones(start.Word) + ones(start.Right)
	}
	if reads > maxReads {
		return nil, errReads
	}
	combs := map[int]int{}
	for _, start := range starts {
		drives := appendOnes(nil, start.Word, read{pulse, columns, 0})
		if cycle := primitive(start.Right); cycle != "0" {
			if combs[len(cycle)] == 0 {
				reads += len(cycle)
				if reads > maxReads {
					return nil, errReads
				}
				combs[len(cycle)] = f.addComb(len(cycle))
			}
			drives = appendOnes(drives, cycle, read{combs[len(cycle)], columns + len(start.Word), 0})
		}
		f.drives = append(f.drives, drives)
	}
	return f, f.driveMargin(ctx, s.Automaton, columns, maxReads-reads)
}

func isStep(s ca.Start) bool {
	return ones(s.Left) == 0 && !strings.Contains(string(s.Word+s.Right), "0")
}

func keepsZeros(rule *formula.Circuit) bool {
	return !rule.Next(func(_, _ int) bool { return false }, 0, 0)[0][0]
}

// showBackground sees that every window of the left backgrounds shows on the board. If
// the driven columns are too few for that, it moves one common period of them into the words.
func (f *frame) showBackground(starts []ca.Start) error {
	period := 1
	for _, start := range starts {
		period = arith.LCM(period, len(primitive(start.Left)))
		if period > maxDriven/len(starts) {
			return errReads
		}
	}
	if period <= f.origin {
		return nil
	}
	for i, start := range starts {
		cycle := primitive(start.Left)
		starts[i].Word = ca.Word(strings.Repeat(string(cycle), period/len(cycle))) + start.Word
	}
	f.origin += period
	return nil
}

// addComb adds a driver that is 1 in period 0, in the columns that p divides.
func (f *frame) addComb(p int) int {
	comb := len(f.drivers)
	f.drivers = append(f.drivers, signal{fmt.Sprint("comb", p), combReads(one, comb, p)})
	return comb
}

// driveMargin writes the left background's orbit into the first columns: its
// transient with the pulse, and its cycle with the clock.
func (f *frame) driveMargin(ctx context.Context, a *ca.Automaton, columns, budget int) error {
	orbit, err := a.LeftOrbit(ctx)
	if err != nil {
		return err
	}
	f.drivers[notClock].reads = []read{now(pulse), {clock, 0, orbit.Period}}
	overhang := max(f.pattern.Length-1, 0)
	if steps, width := orbit.Transient+orbit.Period, (overhang+columns)*len(f.drives); steps*width > maxDriven {
		return refuse.Errorf("the left background must be followed over %d cells for %d steps, "+
			"past the limit of %d cells in all", width, steps, maxDriven)
	}
	for t, rows := range orbit.Edge(overhang + columns) {
		driver := clock
		if t < orbit.Transient {
			driver = pulse
		}
		for track, row := range rows {
			count := ones(row[overhang:])
			budget, f.marginOnes = budget-count, f.marginOnes || count > 0
			f.drives[track] = appendOnes(f.drives[track], row[overhang:], read{driver, 0, t})
		}
		isOne := func(track, x int) bool { return rows[track][x] == '1' }
		for x := 0; f.pattern.Length > 0 && x < columns; x++ {
			if f.pattern.StartsAt(isOne, x) {
				budget, f.patternOnes = budget-1, append(f.patternOnes, read{driver, x, t + 1})
			}
		}
		if budget < 0 {
			return errReads
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

func ones(w ca.Word) int { return strings.Count(string(w), "1") }

// appendOnes appends first, shifted by the place of each 1 in w.
func appendOnes(reads []read, w ca.Word, first read) []read {
	reads = slices.Grow(reads, ones(w))
	for i := range len(w) {
		if w[i] == '1' {
			reads = append(reads, read{first.signal, first.left + i, first.ago})
		}
	}
	return reads
}

// primitive is the shortest word of which w is a power.
func primitive(w ca.Word) ca.Word { return w[:1+strings.Index(string(w[1:]+w), string(w))] }
