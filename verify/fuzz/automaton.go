package fuzz

import (
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strings"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/internal/must"
	"github.com/heapc/heapc/verify"
	"github.com/heapc/heapc/verify/instance"
)

// automaton is the kind of the elementary, Wolfram and formula sources.
type automaton struct{ *ca.Automaton }

func (automaton) reading(int) *verify.Reading { return nil }
func (a automaton) name() string              { return instance.Source{Automaton: a.Automaton}.Kind() }
func (automaton) details() []string           { return nil }

// startName is the narrowest name that a start has.
func startName(s ca.Start) string {
	switch s {
	case ca.StepStart():
		return "step"
	case ca.Finite(s.Word):
		return "finite"
	}
	return "periodic"
}

// starts are as ca.New took them.
func (a automaton) starts() []ca.Start {
	if _, colored := a.Rule().Code(); colored {
		return []ca.Start{a.ColorStart()}
	}
	return a.Starts()
}

func (a automaton) startsAs(allowed []string) bool {
	stray := func(s ca.Start) bool { return !allows(allowed, startName(s)) }
	return allows(allowed, "periodic") || !slices.ContainsFunc(a.starts(), stray)
}

func (a automaton) cover(c *Coverage) {
	if number, radius := a.Rule().Number(); number != nil && radius == 1 {
		include(&c.Rules, int(number.Int64()))
	}
	starts := a.starts()
	c.Starts[startName(starts[0])]++
	for _, s := range starts {
		include(&c.WordLengths, len(s.Word))
		include(&c.LeftPeriods, len(s.Left))
		include(&c.RightPeriods, len(s.Right))
	}
}

// farStart is zeros and then a single 1, from which some windows take several steps to appear.
var farStart = ca.Finite(ca.Word(strings.Repeat("0", farCells) + "1"))

func (a automaton) far() instance.Source {
	return sourceOf(a.Rule(), slices.Repeat([]ca.Start{farStart}, len(a.starts()))...)
}

// sourceOf is for starts that are known to fit the rule.
func sourceOf(rule *ca.Rule, starts ...ca.Start) instance.Source {
	return instance.Source{Automaton: must.Get(ca.New(rule, starts...))}
}

// variants changes what a numbered rule makes of one window. A window that is
// rare gives a game whose first wrong cell comes late.
func (a automaton) variants(d dice) (all []variant) {
	number, radius := a.Rule().Number()
	if number == nil {
		return nil
	}
	windows := d.Perm(2 << (2 * radius))
	for _, window := range windows[:min(len(windows), ruleMutants)] {
		rule := must.Get(ca.Wolfram(new(big.Int).SetBit(number, window, number.Bit(window)^1), radius))
		how := fmt.Sprintf("change the rule on the window %0*b", 2*radius+1, window)
		all = append(all, variant{how, sourceOf(rule, a.Starts()...)})
	}
	return all
}

func (d dice) automaton(rule *ca.Rule, kind string) instance.Source {
	starts := make([]ca.Start, len(rule.Tracks()))
	// The left backgrounds' orbit may be exponential in their common period, so they share a short one.
	period := d.between(1, 7/len(starts))
	for i := range starts {
		starts[i] = d.start(kind, len(starts), period)
	}
	return sourceOf(rule, starts...)
}

// start draws that of one among so many tracks, whose left backgrounds have a period.
func (d dice) start(kind string, tracks, period int) ca.Start {
	word := d.word(d.between(0, 12))
	right := d.word(d.between(1, 9))
	switch {
	case d.oneIn(2):
		word = d.word(d.edgeLength())
	case d.oneIn(6):
		word = d.word(d.between(13, 130))
	case tracks == 1 && d.oneIn(4):
		right = d.word(d.edgeLength())
	}
	switch {
	case kind == "step":
		return ca.StepStart()
	case kind == "finite":
		return ca.Finite(word)
	case d.oneIn(5):
		return ca.Ring(d.word(period))
	}
	return ca.Start{Left: pick(d, "0", d.word(period), d.word(period)), Word: word, Right: right}
}

func (d dice) rule(kind string) *ca.Rule {
	switch {
	case kind == "elementary" && d.oneIn(3): // the rules that many constructions are made for
		return ca.Elementary(pick[uint8](d, 30, 60, 60, 90, 102, 110, 110, 124))
	case kind == "elementary":
		return ca.Elementary(uint8(d.IntN(256)))
	case kind == "wolfram":
		radius, number := pick(d, 0, 2, 2, 2, 2, 2, 2, 3), new(big.Int)
		for window := range 2 << (2 * radius) {
			number.SetBit(number, window, d.UintN(2))
		}
		return must.Get(ca.Wolfram(number, radius))
	case d.oneIn(6):
		return must.Get(ca.ParseFormula(must.Get(ca.Dynamic(d.between(0, 2), d.between(0, 2))).Formula()))
	}
	left, right := d.between(0, 3), d.between(0, 3)
	if !d.oneIn(3) {
		return must.Get(ca.ParseFormula(d.formula([]string{"x"}, left, right, 3)))
	}
	tracks := []string{"a", "b", "d"}[:d.between(2, 3)]
	var lines []string
	for _, track := range tracks {
		lines = append(lines, track+"' = "+d.formula(tracks, left, right, 2))
	}
	return must.Get(ca.ParseFormula(strings.Join(lines, "; ")))
}

func (d dice) formula(tracks []string, left, right, depth int) string {
	not := pick(d, "", "", "", "!")
	if depth == 0 || d.oneIn(6) {
		return fmt.Sprintf("%s%s[%d]", not, pick(d, tracks...), d.between(-left, right))
	}
	operand := func() string { return d.formula(tracks, left, right, depth-1) }
	return not + "(" + operand() + pick(d, " & ", " | ", " ^ ") + operand() + ")"
}

func (a automaton) simpler() (sources []instance.Source) {
	add := func(rule *ca.Rule, starts []ca.Start) {
		if a, err := ca.New(rule, starts...); err == nil {
			sources = append(sources, instance.Source{Automaton: a})
		}
	}
	rule, starts := a.Rule(), a.Starts()
	add(ca.Elementary(0), []ca.Start{ca.Finite("")})
	for i, s := range starts {
		for _, less := range simplerStarts(s) {
			add(rule, slices.Concat(starts[:i], []ca.Start{less}, starts[i+1:]))
		}
	}
	for _, rule := range simplerRules(rule) {
		add(rule, starts[:min(len(rule.Tracks()), len(starts))])
	}
	return sources
}

func simplerStarts(s ca.Start) []ca.Start {
	starts := []ca.Start{ca.Finite(""), ca.Finite(s.Word)}
	for _, w := range simplerWords(s.Word, 0) {
		starts = append(starts, ca.Start{Left: s.Left, Word: w, Right: s.Right})
	}
	for _, w := range simplerWords(s.Left, 1) {
		starts = append(starts, ca.Start{Left: w, Word: s.Word, Right: s.Right})
	}
	for _, w := range simplerWords(s.Right, 1) {
		starts = append(starts, ca.Start{Left: s.Left, Word: s.Word, Right: w})
	}
	return starts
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
