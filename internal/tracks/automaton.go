// Package tracks runs a source by its own rules, as rows of bits: one for each
// of the tracks that instance.Source names.
package tracks

import (
	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/internal/evolve"
	"github.com/heapc/heapc/internal/formula"
	"github.com/heapc/heapc/internal/text"
)

// Circuit is an automaton's rule, as gates. It is nil for no automaton.
func Circuit(a *ca.Automaton) (*formula.Circuit, error) {
	if a == nil {
		return nil, nil
	}
	return formula.Parse(text.File{Name: "rule", Data: []byte(a.Rule().Formula())})
}

// Starts is an automaton's starts, as evolve.New takes them.
func Starts(a *ca.Automaton) (starts []evolve.Start) {
	for _, s := range a.Starts() {
		starts = append(starts, evolve.Start{Left: string(s.Left), Word: string(s.Word), Right: string(s.Right)})
	}
	return starts
}
