package ca

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/heapc/heapc/internal/cells"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

// Automaton is a rule with a start for each of its tracks. It is immutable.
type Automaton struct {
	rule   *Rule
	starts []Start // by track
	colors Start   // for a rule on colours
}

// New checks the starts, which are in the order of rule.Tracks. A rule on colours
// takes one start for all its tracks, in the digits 0 to 9 and then a to v.
func New(rule *Rule, starts ...Start) (*Automaton, error) {
	if rule.colored {
		return newColored(rule, starts)
	}
	tracks := rule.tracks
	if len(starts) != len(tracks) {
		return nil, refuse.Errorf("the rule has %s, but there are %d starts", text.Count(len(tracks), "track"), len(starts))
	}
	for i, s := range starts {
		if err := s.check(2); err != nil && len(tracks) > 1 {
			return nil, fmt.Errorf("track %s: %w", tracks[i], err)
		} else if err != nil {
			return nil, err
		}
	}
	return &Automaton{rule: rule, starts: slices.Clone(starts)}, nil
}

func newColored(rule *Rule, starts []Start) (*Automaton, error) {
	if len(starts) != 1 {
		return nil, refuse.Errorf("a rule on colours takes one start, but there are %d", len(starts))
	}
	a := &Automaton{rule: rule, colors: starts[0]}
	if err := a.colors.check(rule.code.Colors); err != nil {
		return nil, err
	}
	for color := 1; color < rule.code.Colors; color++ {
		a.starts = append(a.starts, a.colors.track(color))
	}
	return a, nil
}

// Rule returns the rule.
func (a *Automaton) Rule() *Rule { return a.rule }

// Starts returns each track's start.
func (a *Automaton) Starts() []Start { return slices.Clone(a.starts) }

// ColorStart returns the start that New took for a rule on colours.
func (a *Automaton) ColorStart() Start { return a.colors }

// String is the rule and the starts, as in "rule 110 from (0)1(0)".
func (a *Automaton) String() string {
	if a.rule.colored {
		return fmt.Sprintf("%v from %v", a.rule, a.colors)
	}
	starts := make([]string, len(a.starts))
	for i, s := range a.starts {
		starts[i] = s.String()
		if len(starts) > 1 {
			starts[i] = a.rule.tracks[i] + " = " + starts[i]
		}
	}
	return fmt.Sprintf("%v from %s", a.rule, strings.Join(starts, ", "))
}

// Evolve yields, for steps 0 to steps, cells first to last of every track. It
// is the definition, cell by cell, and meant for small diagrams.
func (a *Automaton) Evolve(first, last, steps int) iter.Seq2[int, []Word] {
	return func(yield func(int, []Word) bool) {
		left, right := a.rule.Neighbourhood()
		cell := func(track, i int) bool { return a.starts[track].Cell(i) }
		for t := 0; t <= steps; t++ {
			if t > 0 {
				lo := first - (steps-t)*left
				rows := a.rule.next(cell, lo, last+(steps-t)*right)
				cell = func(track, i int) bool { return rows[track][i-lo] }
			}
			if !yield(t, cells.Spell[Word](len(a.starts), first, last, cell)) {
				return
			}
		}
	}
}

func (r *Rule) next(cell func(track, i int) bool, first, last int) [][]bool {
	if r.table == nil {
		return r.circuit.Next(cell, first, last)
	}
	rows := make([][]bool, len(r.tracks))
	for i := first; i <= last; i++ {
		place := 0
		for j := i - r.code.Radius; j <= i+r.code.Radius; j++ {
			color := len(rows)
			for color > 0 && !cell(color-1, j) {
				color--
			}
			place = r.code.place(place, color)
		}
		for track := range rows {
			rows[track] = append(rows[track], int(r.table[place]) == track+1)
		}
	}
	return rows
}
