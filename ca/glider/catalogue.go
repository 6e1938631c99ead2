// Package glider holds the gliders of rule 110, and reads starts that are
// written in the notation of Martínez and others, such as
//
//	3e-A(f1_1)-2e-B(f1_1)-3e
//
// Terms are joined by "-". Each is an optional count, a name, and an optional
// phase in brackets. The name e is a period of the ether.
package glider

import (
	_ "embed" // for the phases
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/heapc/heapc/ca"
)

// Ether is one period of the background on which the gliders travel.
const Ether ca.Word = "11111000100110"

// Glider is a pattern that, between two runs of Ether, is the same after Period
// steps but for a move of Shift cells to the right. The one named Gun also
// leaves an A and a B glider behind in that time.
type Glider struct {
	Name   string  `json:"name"`
	Period int     `json:"period"`
	Shift  int     `json:"shift"`
	Phases []Phase `json:"phases"`
}

// Phase is a glider at one of its steps. Some steps have two names.
type Phase struct {
	Name  string  `json:"name"` // "f1_1" or "A,f1_1"
	Cells ca.Word `json:"cells"`
}

//go:embed phases.txt
var phases string

var catalogue = sync.OnceValue(func() (all []Glider) {
	for line := range strings.Lines(phases) {
		switch fields := strings.Fields(line); {
		case len(fields) == 0 || fields[0] == "#":
		case line[0] == '\t':
			g := &all[len(all)-1]
			g.Phases = append(g.Phases, Phase{fields[0], ca.Word(fields[1])})
		default:
			var g Glider
			if _, err := fmt.Sscan(line, &g.Name, &g.Period, &g.Shift); err != nil {
				panic(err) // the file is part of the program
			}
			all = append(all, g)
		}
	}
	for _, g := range all {
		for i, p := range g.Phases {
			if j := slices.IndexFunc(g.Phases, func(other Phase) bool { return other.Name == string(p.Cells) }); j >= 0 {
				g.Phases[i].Cells = g.Phases[j].Cells
			}
		}
	}
	return all
})

// All returns A, B, B- (B-bar), B^ (B-hat), C1 to C3, D1, D2, E, E- (E-bar), F, G, H and Gun.
func All() []Glider {
	all := slices.Clone(catalogue())
	for i := range all {
		all[i].Phases = slices.Clone(all[i].Phases)
	}
	return all
}
