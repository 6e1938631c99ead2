package ca

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

// Automaton is a rule with a start for each of its tracks. It is immutable.
type Automaton struct {
	rule   *Rule
	starts []Start
}

// New checks the starts, which are in the order of rule.Tracks.
func New(rule *Rule, starts ...Start) (*Automaton, error) {
	tracks := rule.circuit.Tracks
	if len(starts) != len(tracks) {
		return nil, refuse.Errorf("the rule has %s, but there are %d starts", text.Count(len(tracks), "track"), len(starts))
	}
	for i, s := range starts {
		if err := s.check(); err != nil && len(tracks) > 1 {
			return nil, fmt.Errorf("track %s: %w", tracks[i], err)
		} else if err != nil {
			return nil, err
		}
	}
	return &Automaton{rule, slices.Clone(starts)}, nil
}

// Rule returns the rule.
func (a *Automaton) Rule() *Rule { return a.rule }

// Starts returns each track's start.
func (a *Automaton) Starts() []Start { return slices.Clone(a.starts) }

// String is the rule and the starts, as in "rule 110 from (0)1(0)".
func (a *Automaton) String() string {
	starts := make([]string, len(a.starts))
	for i, s := range a.starts {
		if starts[i] = s.String(); len(starts) > 1 {
			starts[i] = a.rule.circuit.Tracks[i] + " = " + starts[i]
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
			if !yield(t, a.spell(cell, first, last)) {
				return
			}
		}
	}
}

func (a *Automaton) spell(cell func(track, i int) bool, first, last int) []Word {
	words := make([]Word, len(a.starts))
	for track := range words {
		digits := make([]byte, max(last-first+1, 0))
		for i := range digits {
			if digits[i] = '0'; cell(track, first+i) {
				digits[i] = '1'
			}
		}
		words[track] = Word(digits)
	}
	return words
}

func (r *Rule) next(cell func(track, i int) bool, first, last int) [][]bool {
	if r.number == nil {
		return r.circuit.Next(cell, first, last)
	}
	var row []bool
	for i := first; i <= last; i++ {
		window := 0
		for j := i - r.radius; j <= i+r.radius; j++ {
			if window *= 2; cell(0, j) {
				window++
			}
		}
		row = append(row, r.number.Bit(window) == 1)
	}
	return [][]bool{row}
}
