package ca

import (
	"fmt"
	"slices"
	"strings"

	"github.com/heapc/heapc/internal/arith"
	"github.com/heapc/heapc/internal/formula"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

// decided writes a code as a formula: for each track a reduced decision diagram, leftmost cell first.
func decided(c Code, table []byte) string {
	var written strings.Builder
	names := map[string]string{}
	let := func(gate string) string {
		if names[gate] == "" {
			names[gate] = fmt.Sprint("g", len(names))
			fmt.Fprintf(&written, "let %s = %s;", names[gate], gate)
		}
		return names[gate]
	}
	var tracks, outputs []string
	for color := 1; color < c.Colors; color++ {
		tracks = append(tracks, fmt.Sprint("color", color))
	}
	var decide func(color, offset, place int) string
	decide = func(color, offset, place int) string {
		if offset > c.Radius && int(table[place]) == color {
			return "1"
		} else if offset > c.Radius {
			return "0"
		}
		results := make([]string, c.Colors)
		for cell := range results {
			results[cell] = decide(color, offset+1, c.place(place, cell))
		}
		switch {
		case slices.Min(results) == slices.Max(results):
			return results[0]
		case c.Colors == 2:
			return byBit(fmt.Sprintf("x[%d]", offset), results[0], results[1], let)
		}
		blank := let("!(" + strings.Join(tracks, " | ") + ")")
		return let(byColor(append([]string{blank}, tracks...), offset, results))
	}
	for i, track := range tracks {
		outputs = append(outputs, decide(i+1, -c.Radius, 0))
		if c.Colors > 2 {
			outputs[i] = track + "' = " + outputs[i]
		}
	}
	return written.String() + strings.Join(outputs, ";")
}

// byBit is zero where the cell x is 0, and else one.
func byBit(x, zero, one string, let func(gate string) string) string {
	switch {
	case zero == "0" && one == "1":
		return x
	case zero == "1" && one == "0":
		return "!" + x
	case zero == "0":
		return let(x + " & " + one)
	case zero == "1":
		return let("!" + x + " | " + one)
	case one == "0":
		return let("!" + x + " & " + zero)
	case one == "1":
		return let(x + " | " + zero)
	}
	return let(x + " & " + one + " | !" + x + " & " + zero)
}

// byColor is results[c] where the cell at an offset has the colour c, which has[c] shows.
func byColor(has []string, offset int, results []string) string {
	var terms []string
	for first, result := range results {
		if result == "0" || slices.Index(results, result) < first {
			continue
		}
		var colors []string
		for color, name := range has {
			if results[color] == result {
				colors = append(colors, fmt.Sprintf("%s[%d]", name, offset))
			}
		}
		term := "(" + strings.Join(colors, " | ") + ")"
		if result != "1" {
			term += " & " + result
		}
		terms = append(terms, term)
	}
	return strings.Join(terms, " | ")
}

// checkCircuit holds the gates to the rule's text, and to its number on every window. They serve the
// compilers, the verifier and the prover alike, so an error in them would go unseen by all three.
func (r *Rule) checkCircuit() (*formula.Circuit, error) {
	written := r.Formula()
	c, err := formula.Parse(text.File{Name: "rule", Data: []byte(written)})
	if err != nil {
		return nil, err
	}
	if c.String() != written {
		return nil, refuse.Fault("the formula %s changes when it is read again", text.Quote(written))
	}
	if r.table == nil {
		return c, nil
	}
	for window := range arith.Box(slices.Repeat([]int{r.code.Colors - 1}, 2*r.code.Radius+1), 0) {
		cell := func(track, i int) bool { return window[r.code.Radius+i] == track+1 }
		if !slices.EqualFunc(c.Next(cell, 0, 0), r.next(cell, 0, 0), slices.Equal) {
			return c, refuse.Fault("the gates of %v are wrong on the cells %v", r, window)
		}
	}
	return c, nil
}
