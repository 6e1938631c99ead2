package source

import (
	"context"
	"iter"
	"slices"
	"strings"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/ca/turing"
	"github.com/heapc/heapc/internal/cells"
	"github.com/heapc/heapc/internal/evolve"
	"github.com/heapc/heapc/internal/formula"
	"github.com/heapc/heapc/internal/kernel"
)

const maxVisited = 1 << 26 // cells

// machine is a Turing machine, as the diagram that instance.Source describes.
// Symbol a has the track a − 1, and then come the states and halt.
type machine struct{ *turing.Machine }

func (m machine) Kind() string            { return "machine" }
func (m machine) Number() string          { return "" }
func (m machine) Definition() string      { return m.Machine.String() }
func (m machine) HeadTracks() int         { return len(m.States()) + 1 }
func (m machine) Colors() int             { return 0 }
func (m machine) Sparse() bool            { return !m.Periodic() }
func (m machine) DefaultSteps() int       { return 100_000 }
func (m machine) Ether() (ca.Word, error) { return "", errNoEther }
func (m machine) CheckPair() error        { return nil }
func (m machine) DefaultPattern() ca.Word { return "" }

func (m machine) Tracks() (tracks []string) {
	for _, symbol := range m.Symbols()[1:] {
		tracks = append(tracks, "symbol:"+symbol)
	}
	for _, state := range m.States() {
		tracks = append(tracks, "state:"+state)
	}
	return append(tracks, "halt")
}

// layout returns the tracks of state 0 and of the halt.
func (m machine) layout() (states, halt int) {
	states = len(m.Symbols()) - 1
	return states, states + len(m.States())
}

func (m machine) Cone(bool) Cone {
	left, right := m.Background()
	return Cone{1, 1, max(len(m.Input()), m.Head()+1), max(len(left), 1), max(len(right), 1)}
}

func (m machine) Starts() []ca.Start {
	states, halt := m.layout()
	left, right := m.Background()
	input := m.Input()
	lefts, words, rights := symbolTracks(left, states), symbolTracks(input, states), symbolTracks(right, states)
	starts := slices.Repeat([]ca.Start{ca.Finite("")}, halt+1)
	for track := range states {
		s := ca.Start{Left: "0", Word: words[track], Right: "0"}
		if lefts[track] != "" {
			s.Left = padded(lefts[track], len(left))
		}
		if rights[track] != "" {
			s.Word, s.Right = padded(s.Word, len(input)), padded(rights[track], len(right))
		}
		starts[track] = s
	}
	for _, mark := range m.tape(evolve.Window{}).headMarks(nil) {
		starts[mark.Track].Word = padded("", mark.Cell) + "1"
	}
	return starts
}

// symbolTracks spells some cells on the track of each symbol, as far as its last 1.
func symbolTracks(tape []int, tracks int) []ca.Word {
	digits := make([][]byte, tracks)
	for cell, a := range tape {
		if a != 0 {
			digits[a-1] = append(digits[a-1], padded("", cell-len(digits[a-1]))+"1"...)
		}
	}
	words := make([]ca.Word, tracks)
	for track := range words {
		words[track] = ca.Word(digits[track])
	}
	return words
}

func padded(w ca.Word, cells int) ca.Word { return w + ca.Word(strings.Repeat("0", cells-len(w))) }

func (m machine) View(first, last, steps int) evolve.Window {
	if m.Periodic() {
		return m.Cone(false).Holding(first, last, steps)
	}
	return evolve.Window{Origin: -first, Width: last - first + 1, Steps: steps}
}

// Run takes a periodic tape as an automaton, since its rows are as dense as one's.
func (m machine) Run(w evolve.Window, k kernel.Kernel) (Rows, error) {
	if m.Periodic() {
		return Frame(m, w, k)
	}
	return m.tape(w), nil
}

func (m machine) Evolve(first, last, steps int) iter.Seq2[int, []ca.Word] {
	return func(yield func(int, []ca.Word) bool) {
		states, halt := m.layout()
		run, stopped := turing.NewRun(m.Machine), false
		isOne := func(track, cell int) bool {
			switch {
			case track < states:
				return run.Symbol(cell) == track+1
			case track < halt:
				return cell == run.Head() && track == states+run.State() && !stopped
			}
			return cell == run.Head() && (stopped || m.Final(run.State()))
		}
		for step := 0; step <= steps && yield(step, cells.Spell[ca.Word](halt+1, first, last, isOne)); step++ {
			_, applies := m.Rule(run.State(), run.Symbol(run.Head()))
			stopped = !applies || !run.Step()
		}
	}
}

func (m machine) Circuit() (*formula.Circuit, error) { return m.circuit(false), nil }

// circuit is Circuit, or that of the trailed machine.
func (m machine) circuit(trail bool) *formula.Circuit {
	states, halt := m.layout()
	c := &formula.Circuit{Tracks: m.Tracks(), Left: 1, Right: 1}
	if trail {
		c.Tracks = append(c.Tracks, "visited")
	}
	gate := func(op formula.Op, args ...formula.Ref) formula.Ref {
		c.Gates = append(c.Gates, formula.Gate{Op: op, Args: args, Named: op != formula.Cell})
		return formula.Ref{Gate: len(c.Gates) - 1}
	}
	none := func(args ...formula.Ref) formula.Ref { return gate(formula.Not, gate(formula.Or, args...)) }
	cells := make([]formula.Ref, len(c.Tracks))
	for track := range cells {
		cells[track] = gate(formula.Cell)
	}
	holds := append([]formula.Ref{none(cells[:states]...)}, cells[:states]...) // by symbol

	causes := make([][]formula.Ref, len(cells)) // of a 1 at the next step
	cause := func(track int, by formula.Ref) { causes[track] = append(causes[track], by) }
	erasers := make([][]formula.Ref, len(holds))
	cause(halt, cells[halt])
	for state, head := range cells[states:halt] {
		for symbol := 0; symbol < len(holds) && !m.Final(state); symbol++ {
			due := gate(formula.And, head, holds[symbol])
			rule, ok := m.Rule(state, symbol)
			if !ok {
				cause(halt, due)
				continue
			}
			arrives := formula.Ref{Gate: due.Gate, Offset: -rule.Move}
			cause(states+rule.Next, arrives)
			if m.Final(rule.Next) {
				cause(halt, arrives)
			}
			if rule.Write != symbol {
				erasers[symbol] = append(erasers[symbol], due)
			}
			if rule.Write != symbol && rule.Write != 0 {
				cause(rule.Write-1, due)
			}
		}
	}
	for track := range cells {
		if track < states {
			cause(track, gate(formula.And, cells[track], none(erasers[track+1]...)))
		} else if track > halt {
			causes[track] = append(slices.Clone(c.Outputs[states:halt]), cells[track])
		}
		c.Outputs = append(c.Outputs, gate(formula.Or, causes[track]...))
	}
	return c
}

func (m machine) Course(ctx context.Context, steps int) (Course, error) {
	run := turing.NewRun(m.Machine)
	for run.Steps() < steps && run.Step() {
		if run.Steps()%(1<<16) != 0 {
			continue
		}
		if err := ctx.Err(); err != nil {
			return Course{}, err
		}
		if lo, hi := run.Extent(); hi-lo > maxVisited {
			return Course{}, errVisited(run.Steps())
		}
	}
	c := Course{Steps: run.Steps(), Shown: run.Steps()}
	c.First, c.Last = run.Extent()
	// Where a missing rule is no step, only the next row shows that the machine has stopped.
	if run.Halted() && !m.MissingRuleIsStep() && !m.Final(run.State()) {
		c.Shown++
	}
	return c, nil
}
