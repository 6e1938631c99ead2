package glider

import (
	"fmt"
	"strings"

	"github.com/heapc/heapc/ca"
)

// Description is a row of gliders and ether. It is immutable.
type Description struct{ terms []term }

// term is so many copies of a phase. That of the ether has no name.
type term struct {
	count  int
	glider string
	phase  Phase
}

// Start is the described cells, from cell 0 on, with ether on both sides.
func (d Description) Start() ca.Start {
	var word strings.Builder
	for _, t := range d.terms {
		word.WriteString(strings.Repeat(string(t.phase.Cells), t.count))
	}
	return ca.Start{Left: Ether, Word: ca.Word(word.String()), Right: Ether}
}

// String is the description in one spelling, with every phase named. Parse reads it back.
func (d Description) String() string {
	spelled := make([]string, len(d.terms))
	for i, t := range d.terms {
		spelled[i] = t.glider
		if t.count != 1 {
			spelled[i] = fmt.Sprint(t.count) + t.glider
		}
		if t.glider != ether.Name {
			spelled[i] += "(" + t.phase.Name + ")"
		}
	}
	return strings.Join(spelled, "-")
}
