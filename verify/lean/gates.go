package lean

import (
	"fmt"
	"slices"

	"github.com/heapc/heapc/internal/checker"
)

// gates ties the certificate's circuit to the source's rule, as Lean's Gates.
type gates struct {
	*theory
	circuit *checker.Circuit
	lemmas  []string
	numbers map[int]int // of the lemmas, by row
}

func wire(w checker.Wire) *expr {
	if w.Not {
		return not(atom(cell{w.Node, w.Offset, 0}))
	}
	return atom(cell{w.Node, w.Offset, 0})
}

func (g *gates) gate(node int) *expr { return and(each(g.circuit.Nodes[node], wire)...) }

// write proves a lemma for each row that is some node of the circuit, and last for each track.
func (g *gates) write() string {
	for k := g.tracks; k < len(g.rules); k++ {
		if w, ok := g.wires[k]; ok {
			g.lemma(k, wire(w))
		}
	}
	for track, output := range g.circuit.Outputs {
		g.lemma(track, wire(output))
	}
	var formulas []string
	for node := g.tracks; node < len(g.circuit.Nodes); node++ {
		formulas = append(formulas, g.gate(node).String())
	}
	tree := g.tree("gateList", "(Formula Cell)", formulas)
	return g.define("theGates", "Gates", tuple(len(formulas), tree, list(g.lemmas)))
}

func (g *gates) lemma(k int, value *expr) {
	goal := iff(g.defined(k), value)
	name := g.define(fmt.Sprint("lemma", k), "Formula Cell × Hints Cell (Fact × Int)", tuple(goal, g.prove(k, value)))
	g.numbers[k], g.lemmas = len(g.lemmas), append(g.lemmas, name)
}

// prove returns the hints by which a row's rule gives a formula. They unfold the
// rows and the gates down to the tracks, or to rows that have a lemma.
func (g *gates) prove(k int, value *expr) string {
	premises, seen := append([]premise{g.law(k, 0)}, g.always...), map[cell]bool{}
	var splits []cell
	var unfold func(*expr)
	unfold = func(e *expr) {
		fresh := slices.DeleteFunc(e.cells(), func(c cell) bool { return seen[c] })
		for _, c := range fresh {
			seen[c] = true
		}
		splits = append(splits, fresh...)
		for _, c := range fresh {
			row := g.rowOf(c)
			number, hasLemma := g.numbers[row]
			switch {
			case c.node < g.tracks:
			case c.node < g.tracks+g.gates:
				inputs := g.gate(c.node).moved(c.right)
				premises = append(premises, premise{use(apply(".gate", c.node), c.right), iff(atom(c), inputs)})
				unfold(inputs)
			case hasLemma:
				same := wire(g.wires[row]).moved(c.right)
				premises = append(premises, premise{use(apply(".lemma", number), c.right), iff(atom(c), same)})
				seen[same.cells()[0]] = seen[same.cells()[0]] || g.wires[row].Node > g.tracks
			default:
				premises = append(premises, g.law(row, c.right))
				unfold(g.rules[row].moved(c.right))
			}
		}
	}
	unfold(g.rules[k])
	unfold(value)
	if g.halts { // a guess that a rule fires is refuted at once, where guesses at the symbols would multiply
		slices.SortStableFunc(splits, func(a, b cell) int { return min(b.node, g.tracks) - min(a.node, g.tracks) })
	}
	return g.hints(iff(g.defined(k), value), premises, splits)
}
