package reduce

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/ca/turing"
	"github.com/heapc/heapc/internal/formula"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

// A block is 111 0 h 00 and then b 00 for each other track. So 111 occurs only
// where a block starts, and 101 only where h, the halt track, is 1.
const (
	blockMark   = "111"
	haltOffset  = 4
	firstOffset = 7
	trackWidth  = 3
)

// blocks lays out a machine's symbols, but for the blank, and then its states.
type blocks struct{ symbols, states int }

func (b blocks) symbol(a int) int { return firstOffset + trackWidth*(a-1) }
func (b blocks) state(q int) int  { return b.symbol(b.symbols + q) }
func (b blocks) width() int       { return b.state(b.states) }

// Binary returns an automaton of one track in which 101 occurs iff m halts: from the
// step on at which the halt track is 1. Where the tape is blank, its background is 0.
//
// Let m have n tracks besides halt, as instance.Source lists them, and let
// w = 7 + 3n. Its cell i is the w cells from cell w·i on. These are zeros if
// every track is 0 there. Otherwise they are 111 0 h 00, where h is the halt
// track, and then b 00 for each other track b.
func Binary(m *turing.Machine) (*ca.Automaton, error) {
	if m == nil {
		return nil, errNoMachine
	}
	b := blocks{len(m.Symbols()), len(m.States())}
	if 2*b.width() > formula.MaxReach {
		return nil, refuse.Errorf("the binary automaton of %s and %s would look %d cells away, past the limit of %d",
			text.Count(b.states, "state"), text.Count(b.symbols, "symbol"), 2*b.width(), formula.MaxReach)
	}
	start, err := b.start(m)
	if err != nil {
		return nil, err
	}
	rule, err := ca.ReadFormula("the binary automaton's rule", strings.NewReader(b.rule(m)))
	if err != nil {
		return nil, err
	}
	return ca.New(rule, start)
}

var errNoMachine = refuse.Errorf("source: needs a machine")

func (b blocks) start(m *turing.Machine) (ca.Start, error) {
	left, right := m.Background()
	end := max(len(m.Input()), m.Head()+1)
	if length := b.width() * max(end, len(left), len(right)); length > maxBlocks {
		return ca.Start{}, refuse.Errorf("the binary automaton would start from a word of %d cells, past the limit of %d",
			length, maxBlocks)
	}
	spell := func(first, cells int) ca.Word {
		word := bytes.Repeat([]byte{'0'}, max(cells*b.width(), 1))
		for i := range cells {
			set := func(offset int) {
				block := word[i*b.width():]
				copy(block, blockMark)
				block[offset] = '1'
			}
			if a := m.At(first + i); a != 0 {
				set(b.symbol(a))
			}
			if first+i == m.Head() {
				set(b.state(m.Start()))
			}
			if first+i == m.Head() && m.Final(m.Start()) {
				set(haltOffset)
			}
		}
		return ca.Word(word)
	}
	return ca.Start{Left: spell(-len(left), len(left)), Word: spell(0, end), Right: spell(end, len(right))}, nil
}

// rule is the step of machineCompiler.wire as a formula. Every let can be 1 only on a
// block's first cell: it reads the tracks from there, steps, and writes them back.
func (b blocks) rule(m *turing.Machine) string {
	var text strings.Builder
	lets := 0
	let := func(expr string) string {
		lets++
		fmt.Fprintf(&text, "let v%d = %s;\n", lets, expr)
		return fmt.Sprint("v", lets)
	}
	or := func(terms []string) string { return "(" + cmp.Or(strings.Join(terms, " | "), "0") + ")" }

	mark := let("x[0] & x[1] & x[2]")
	track := func(offset int) string { return fmt.Sprintf("%s & x[%d]", mark, offset) }
	var marks []string
	for a := 1; a < b.symbols; a++ {
		marks = append(marks, fmt.Sprintf("x[%d]", b.symbol(a)))
	}
	// On a block's first cell, holds[a] says that the block holds symbol a.
	holds := append([]string{"!" + let(or(marks))}, marks...)

	causes := make([][]string, b.width()) // by offset: what makes that track 1
	cause := func(offset int, expr string) { causes[offset] = append(causes[offset], expr) }
	fired, erased := make([][]string, b.states), make([][]string, b.symbols)
	rules, partial := firings(m)
	for _, r := range rules {
		fire := let(track(b.state(r.State)) + " & " + holds[r.Symbol])
		fired[r.State] = append(fired[r.State], fire)
		arrives := fmt.Sprintf("%s[%d]", fire, -r.Move*b.width())
		cause(b.state(r.Next), arrives)
		if m.Final(r.Next) {
			cause(haltOffset, arrives)
		}
		if r.Write != r.Symbol {
			erased[r.Symbol] = append(erased[r.Symbol], fire)
			if r.Write != 0 {
				cause(b.symbol(r.Write), fire)
			}
		}
	}
	for a := 1; a < b.symbols; a++ {
		cause(b.symbol(a), track(b.symbol(a))+" & !"+or(erased[a]))
	}
	for _, q := range partial {
		cause(haltOffset, track(b.state(q))+" & !"+or(fired[q]))
	}
	cause(haltOffset, track(haltOffset))

	var next, cells []string
	for offset, terms := range causes {
		if terms != nil {
			name := let(or(terms))
			next, cells = append(next, name), append(cells, fmt.Sprintf("%s[%d]", name, -offset))
		}
	}
	used := let(or(next))
	for offset := range len(blockMark) {
		cells = append(cells, fmt.Sprintf("%s[%d]", used, -offset))
	}
	return text.String() + or(cells)
}
