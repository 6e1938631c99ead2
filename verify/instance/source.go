package instance

import (
	"fmt"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/ca/turing"
	"github.com/heapc/heapc/internal/refuse"
)

// Source is what a game computes. Exactly one field is set.
//
// A machine that applies n rules and then stops is a diagram of these tracks:
//
//   - "symbol:NAME", for each symbol but the blank, is 1 where the tape holds it.
//   - "state:NAME", for each state, is 1 under the head at those of the steps 0
//     to n at which the machine is in that state. After step n all are 0.
//   - "halt" is 1 at the head's last cell from step n on if the last state is
//     final, and from step n + 1 on if the machine stopped for want of a rule.
type Source struct {
	Automaton *ca.Automaton
	Machine   *turing.Machine
}

func (s Source) check() error {
	if (s.Automaton == nil) == (s.Machine == nil) {
		return refuse.Errorf("source: needs either an automaton or a machine")
	}
	return nil
}

// Kind is "elementary", "wolfram", "formula" or "machine".
func (s Source) Kind() string {
	if s.Machine != nil {
		return "machine"
	}
	switch number, radius := s.Automaton.Rule().Number(); {
	case number == nil:
		return "formula"
	case radius == 1:
		return "elementary"
	}
	return "wolfram"
}

// Tracks names the tracks. A machine's are its symbols from 1 on, its states, and "halt".
func (s Source) Tracks() []string {
	if s.Machine == nil {
		return s.Automaton.Rule().Tracks()
	}
	var tracks []string
	for _, symbol := range s.Machine.Symbols()[1:] {
		tracks = append(tracks, "symbol:"+symbol)
	}
	for _, state := range s.Machine.States() {
		tracks = append(tracks, "state:"+state)
	}
	return append(tracks, "halt")
}

// String describes the source in one short line.
func (s Source) String() string {
	if m := s.Machine; m != nil {
		return fmt.Sprintf("a machine of %d states and %d symbols on %d cells of input", len(m.States()), len(m.Symbols()), len(m.Input()))
	}
	if line := s.Automaton.String(); len(line) <= 160 {
		return line
	}
	left, right := s.Automaton.Rule().Neighbourhood()
	return fmt.Sprintf("a %d-track rule on cells %d to +%d", len(s.Tracks()), -left, right)
}
