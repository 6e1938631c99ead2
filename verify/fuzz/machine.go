package fuzz

import (
	"fmt"
	"slices"
	"strings"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/ca/turing"
	"github.com/heapc/heapc/internal/must"
	"github.com/heapc/heapc/internal/source"
	"github.com/heapc/heapc/verify"
	"github.com/heapc/heapc/verify/instance"
)

// machine is the kind of the Turing machines, on a blank tape or a periodic one.
type machine struct{ *turing.Machine }

const periodicMachine = "periodic-machine"

func (m machine) name() string {
	if m.Periodic() {
		return periodicMachine
	}
	return "machine"
}

func (machine) startsAs([]string) bool  { return true }
func (m machine) far() instance.Source  { return instance.Source{Machine: m.Machine} }
func (machine) variants(dice) []variant { return nil }

func (m machine) cover(c *Coverage) {
	c.Machines[fmt.Sprintf("%dx%d", len(m.States())-len(m.Table().Final), len(m.Symbols()))]++
	include(&c.InputLengths, len(m.Input()))
	if left, right := m.Background(); m.Periodic() {
		include(&c.TapePeriods, max(len(left), 1))
		include(&c.TapePeriods, max(len(right), 1))
	}
}

func (m machine) details() (lines []string) {
	for line := range strings.Lines(m.String()) {
		lines = append(lines, "  machine: "+strings.TrimRight(line, "\n"))
	}
	return lines
}

// machine may end in a final state, at a missing rule of either sort, or never.
func (d dice) machine(periodic bool) *turing.Machine {
	t := turing.Table{
		States:            strings.Split("ABCD"[:d.between(1, 4)], ""),
		Symbols:           strings.Split("012"[:pick(d, 2, 2, 3)], ""),
		MissingRuleIsStep: d.oneIn(2),
	}
	for state := range t.States {
		for symbol := range t.Symbols {
			write, move := d.IntN(len(t.Symbols)), pick(d, -1, -1, -1, 0, 1, 1, 1)
			rule := turing.Rule{Write: write, Move: move, Next: d.IntN(len(t.States))}
			if d.oneIn(8) {
				rule.Next, t.Final = len(t.States), []int{len(t.States)}
			}
			if !d.oneIn(10) {
				t.Transitions = append(t.Transitions, turing.Transition{State: state, Symbol: symbol, Rule: rule})
			}
		}
	}
	if t.Final != nil {
		t.States = append(t.States, "Z")
	}
	if d.oneIn(8) {
		t.Start = d.IntN(len(t.States))
	}
	t.Input = d.symbols(pick(d, 0, d.between(1, 8), d.edgeLength()), len(t.Symbols))
	t.Head = pick(d, 0, d.between(0, len(t.Input)))
	period := func() int { return pick(d, 0, d.between(1, 6), d.between(1, 6), d.edgeLength()) }
	for periodic && !slices.Contains(slices.Concat(t.Left, t.Right), 1) {
		t.Left, t.Right = d.symbols(period(), len(t.Symbols)), d.symbols(period(), len(t.Symbols))
	}
	return must.Get(turing.New(t))
}

func (m machine) simpler() (sources []instance.Source) {
	with := func(change func(*turing.Table)) {
		t := m.Table()
		change(&t)
		t.Head = min(t.Head, len(t.Input))
		if m, err := turing.New(t); err == nil {
			sources = append(sources, instance.Source{Machine: m})
		}
	}
	with(func(t *turing.Table) {
		bits := t.Symbols[:min(len(t.Symbols), 2)]
		*t = turing.Table{States: t.States[:1], Symbols: bits, MissingRuleIsStep: t.MissingRuleIsStep}
	})
	with(func(t *turing.Table) { t.Head = 0 })
	whole := m.Table()
	for part, tape := range [][]int{whole.Input, whole.Left, whole.Right} {
		for cut := len(tape); cut > 0; cut /= 2 {
			for i := 0; i+cut <= len(tape); i += cut {
				shorter := slices.Concat(tape[:i], tape[i+cut:])
				with(func(t *turing.Table) { *[]*[]int{&t.Input, &t.Left, &t.Right}[part] = shorter })
			}
		}
	}
	for state := range whole.States {
		with(func(t *turing.Table) { dropState(t, state) })
	}
	if last := len(whole.Symbols) - 1; last > 1 {
		usesLast := func(tr turing.Transition) bool { return tr.Symbol == last || tr.Write == last }
		with(func(t *turing.Table) {
			t.Symbols, t.Transitions = t.Symbols[:last], slices.DeleteFunc(t.Transitions, usesLast)
		})
	}
	for i := range whole.Transitions {
		with(func(t *turing.Table) { t.Transitions = slices.Delete(t.Transitions, i, i+1) })
		with(func(t *turing.Table) { t.Transitions[i].Write = 0 })
	}
	return sources
}

// dropState takes out a state with its rules. What led to it leads to the first state.
func dropState(t *turing.Table, state int) {
	renumber := func(q *int) {
		if *q == state {
			*q = 0
		} else if *q > state {
			*q--
		}
	}
	t.States = slices.Delete(t.States, state, state+1)
	t.Final = slices.DeleteFunc(t.Final, func(q int) bool { return q == state })
	t.Transitions = slices.DeleteFunc(t.Transitions, func(tr turing.Transition) bool { return tr.State == state })
	renumber(&t.Start)
	for i := range t.Final {
		renumber(&t.Final[i])
	}
	for i := range t.Transitions {
		renumber(&t.Transitions[i].State)
		renumber(&t.Transitions[i].Next)
	}
}

func (m machine) reading(steps int) *verify.Reading {
	run := turing.NewRun(m.Machine)
	for run.Steps() < steps && !run.Halted() {
		run.Step()
	}
	r := &verify.Reading{State: m.States()[run.State()], Ones: run.NonBlank(), Tape: m.Spell(run.Tape())}
	if run.Halted() {
		r.HaltedAt = new(run.Steps())
	}
	return r
}

// encodable reports whether a source is one for Target.Encode.
func encodable(s instance.Source) bool { return s.Machine != nil }

// encode applies Target.Encode.
func (t Target) encode(s instance.Source) (*instance.Source, error) {
	a, err := t.Encode(s.Machine)
	return &instance.Source{Automaton: a}, err
}

// checkEncoding tests the claim of Target.Encode.
func checkEncoding(m instance.Source, a *ca.Automaton, steps int) error {
	start := a.Starts()[0]
	if len(a.Starts()) > 1 || start != ca.Finite(start.Word) && !m.Machine.Periodic() {
		return faultf(Encoding, "the automaton is not one track on a background of zeros")
	}
	first, last := source.Of(m).Cone(false).At(steps)
	var halts []bool
	for _, tracks := range source.Of(m).Evolve(first, last, steps) {
		halts = append(halts, strings.Contains(string(tracks[len(tracks)-1]), "1"))
	}
	left, right := a.Rule().Neighbourhood()
	for step, rows := range a.Evolve(-right*steps-len(start.Left)-1, len(start.Word)+left*steps+len(start.Right), steps) {
		shown, halted := strings.Contains(string(rows[0]), "101"), halts[step]
		if shown != halted {
			return faultf(Encoding, "step %d: the automaton shows 101: %t, but the machine has halted: %t", step, shown, halted)
		}
	}
	return nil
}
