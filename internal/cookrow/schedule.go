package cookrow

import "strings"

// Period is the number of steps after which the unread program has moved Drift cells to the left.
// At a step that it divides, cell + Drift·step/Period is a *place*: there the program stands still.
const (
	Period = 30
	Drift  = 8
)

// Schedule says where and when a row shows its first reads.
type Schedule struct {
	// Spacing is the row's, and Safe the least that is known to serve.
	Spacing, Safe int
	// Step is the one to decode. Past a halt, a later one is a wreck.
	Step int
	// First and Last are the places between which the record of the reads lies then.
	First, Last int
}

// Cell is the one that is at a place at the schedule's step.
func (s Schedule) Cell(place int) int { return place - s.Step/Period*Drift }

// width is about that of an appendant in the row.
func width(appendant string) int {
	ys := strings.Count(appendant, "Y")
	return 334 + 424*ys + 446*(len(appendant)-ys)
}

// NewSchedule follows the system for one read more than is wanted, since the last that shows
// may be unfinished. A spacing of 0 stands for the safe one.
//
// An N appends nothing, so its appendant is only wiped out. No ossifier may catch up with the
// symbol before it while that goes on, so the spacing grows with the longest run of Ns.
func NewSchedule(tape string, appendants []string, reads, spacing int) Schedule {
	widths, widest := make([]int, len(appendants)), 0
	for i, a := range appendants {
		widths[i] = width(a)
		widest = max(widest, widths[i])
	}
	type waiting struct {
		symbols      string
		place, apart int
	}
	queue := []waiting{{tape, 0, 370}}
	read, waited, wiped, longest := -1, 0, 0, 0
	place, next := 0, 370*len(tape)+400 // of this read, and of the one after it
	for read < reads && len(queue) > 0 {
		read++
		i, first := read%len(appendants), &queue[0]
		place, next, waited, wiped = next, next+widths[i], first.place, wiped+widths[i]
		symbol := first.symbols[0]
		first.symbols, first.place = first.symbols[1:], first.place+first.apart
		if first.symbols == "" {
			queue = queue[1:]
		}
		if symbol == 'Y' {
			queue, wiped = append(queue, waiting{appendants[i], place, 435}), 0
		}
		longest = max(longest, wiped)
	}

	s := Schedule{Spacing: spacing, Safe: longest/11 + 600, First: -1000 - 100*reads, Last: place + 100*read + 2*widest}
	if spacing == 0 {
		s.Spacing = s.Safe
	}
	s.Step = read*(30*s.Spacing+1350) + 15*waited/14 + 15*(place-waited)/4 + 8000
	s.Step -= s.Step % Period
	return s
}
