package fuzz

import (
	"context"
	"math/big"
	"regexp"
	"slices"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/ca/turing"
	"github.com/heapc/heapc/verify/instance"
)

// Shrinking has a budget of trials and not of time, so that one seed gives one
// result. Trials that are slow by their nature count as many.
const (
	shrinkBudget = 600
	hangCost     = 150
	floodCost    = 30
)

// shrink returns a failure with the same problem whose case has no simpler
// neighbour that fails, or the best so far when the budget or ctx ends.
func (o Options) shrink(ctx context.Context, t Target, f *Failure) *Failure {
	tried, budget := map[string]bool{spell(f.Case): true}, shrinkBudget
	for improved := true; improved; {
		improved = false
		for _, c := range simpler(f.Case) {
			if budget <= 0 || ctx.Err() != nil {
				return f
			}
			if tried[spell(c)] || !o.admits(c.Source) || !t.takes(c) {
				continue
			}
			tried[spell(c)] = true
			// Without an answer, the bounds played no part.
			if f.answer == nil && spell(c.Source) == spell(f.Source) && c.Pattern == f.Pattern {
				f.Case, improved = c, true
				break
			}
			next := o.try(ctx, t, c).failure
			if budget--; next == nil {
				continue
			}
			budget -= map[Problem]int{Hang: hangCost, Flood: floodCost}[next.Problem]
			if improved = next.Problem == f.Problem; improved {
				f = next
				break
			}
		}
	}
	return f
}

// simpler lists a case's simpler neighbours, the boldest first.
func simpler(c Case) (cases []Case) {
	with := func(change func(*Case)) {
		changed := c
		if change(&changed); changed.check() == nil {
			cases = append(cases, changed)
		}
	}
	for _, width := range smaller(c.Width) {
		with(func(c *Case) { c.Width = width })
	}
	var sources []instance.Source
	if c.Source.Machine != nil {
		sources = simplerMachines(c.Source.Machine)
	} else {
		sources = simplerAutomata(c.Source.Automaton)
	}
	// A simpler source may go wrong later, so the steps are cut last.
	for _, source := range sources {
		with(func(c *Case) { c.Source = source })
	}
	for _, pattern := range simplerWords(c.Pattern, 1) {
		with(func(c *Case) { c.Pattern = pattern })
	}
	for _, steps := range smaller(c.Steps) {
		with(func(c *Case) { c.Steps = steps })
	}
	return cases
}

// smaller lists 0, n/2, 3n/4 and so on, up to n − 1.
func smaller(n int) (less []int) {
	for cut := n; cut > 0; cut /= 2 {
		less = append(less, n-cut)
	}
	return less
}

// simplerWords cuts out runs of cells, down to a least length, and then clears single cells.
func simplerWords(w ca.Word, least int) (words []ca.Word) {
	for cut := len(w) - least; cut > 0; cut /= 2 {
		for i := 0; i+cut <= len(w); i += cut {
			words = append(words, w[:i]+w[i+cut:])
		}
	}
	for i := range len(w) {
		if w[i] == '1' {
			words = append(words, w[:i]+"0"+w[i+1:])
		}
	}
	return words
}

func simplerAutomata(a *ca.Automaton) (sources []instance.Source) {
	add := func(rule *ca.Rule, starts []ca.Start) {
		if a, err := ca.New(rule, starts...); err == nil {
			sources = append(sources, instance.Source{Automaton: a})
		}
	}
	rule, starts := a.Rule(), a.Starts()
	add(ca.Elementary(0), []ca.Start{ca.Finite("")})
	for i, s := range starts {
		with := func(s ca.Start) { add(rule, slices.Concat(starts[:i], []ca.Start{s}, starts[i+1:])) }
		with(ca.Finite(""))
		with(ca.Finite(s.Word))
		for _, w := range simplerWords(s.Word, 0) {
			with(ca.Start{Left: s.Left, Word: w, Right: s.Right})
		}
		for _, w := range simplerWords(s.Left, 1) {
			with(ca.Start{Left: w, Word: s.Word, Right: s.Right})
		}
		for _, w := range simplerWords(s.Right, 1) {
			with(ca.Start{Left: s.Left, Word: s.Word, Right: w})
		}
	}
	for _, rule := range simplerRules(rule) {
		add(rule, starts[:min(len(rule.Tracks()), len(starts))])
	}
	return sources
}

const operand = `!?(?:\w+\[-?\d+\]|\([^()]*\))`

// cuts take something out of a formula, and keep their first group.
var cuts = []*regexp.Regexp{
	regexp.MustCompile(`; [^;]*$()`),
	regexp.MustCompile(` [&|^] ` + operand + `()`),
	regexp.MustCompile(operand + ` [&|^] ()`),
	regexp.MustCompile(`!()`),
	regexp.MustCompile(`-?[1-9]\d*(\])`),
}

func simplerRules(r *ca.Rule) (rules []*ca.Rule) {
	add := func(rule *ca.Rule, err error) {
		if err == nil {
			rules = append(rules, rule)
		}
	}
	number, radius := r.Number()
	if number == nil {
		formula := r.Formula()
		for _, cut := range cuts {
			for _, at := range cut.FindAllStringSubmatchIndex(formula, -1) {
				kept := formula[at[2]:at[3]]
				if kept == "]" {
					kept = "0]"
				}
				add(ca.ParseFormula(formula[:at[0]] + kept + formula[at[1]:]))
			}
		}
		return rules
	}
	if radius > 1 { // the rule on the windows whose outer cells are 0
		inner := new(big.Int)
		for window := range 1 << (2*radius - 1) {
			inner.SetBit(inner, window, number.Bit(2*window))
		}
		add(ca.Wolfram(inner, radius-1))
	}
	for _, digits := range simplerWords(ca.Word(number.Text(2)), 1) {
		less, _ := new(big.Int).SetString(string(digits), 2)
		add(ca.Wolfram(less, radius))
	}
	return rules
}

// tableOf copies a machine's table and input.
func tableOf(m *turing.Machine) turing.Table {
	t := turing.Table{States: m.States(), Symbols: m.Symbols(), Start: m.Start(), Input: m.Input(), Head: m.Head(), MissingRuleIsStep: m.MissingRuleIsStep()}
	for state := range t.States {
		if m.Final(state) {
			t.Final = append(t.Final, state)
		}
		for symbol := range t.Symbols {
			if rule, ok := m.Rule(state, symbol); ok {
				t.Transitions = append(t.Transitions, turing.Transition{State: state, Symbol: symbol, Rule: rule})
			}
		}
	}
	return t
}

func simplerMachines(m *turing.Machine) (sources []instance.Source) {
	with := func(change func(*turing.Table)) {
		t := tableOf(m)
		change(&t)
		t.Head = min(t.Head, len(t.Input))
		if m, err := turing.New(t); err == nil {
			sources = append(sources, instance.Source{Machine: m})
		}
	}
	with(func(t *turing.Table) {
		*t = turing.Table{States: t.States[:1], Symbols: t.Symbols[:min(len(t.Symbols), 2)], MissingRuleIsStep: t.MissingRuleIsStep}
	})
	with(func(t *turing.Table) { t.Input = nil })
	with(func(t *turing.Table) { t.Head = 0 })
	whole := tableOf(m)
	for i := range whole.Input {
		with(func(t *turing.Table) { t.Input = slices.Delete(t.Input, i, i+1) })
	}
	for state := range whole.States {
		with(func(t *turing.Table) { dropState(t, state) })
	}
	if last := len(whole.Symbols) - 1; last > 1 {
		with(func(t *turing.Table) {
			t.Symbols = t.Symbols[:last]
			t.Transitions = slices.DeleteFunc(t.Transitions, func(tr turing.Transition) bool { return tr.Symbol == last || tr.Write == last })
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
