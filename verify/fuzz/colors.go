package fuzz

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/internal/must"
	"github.com/heapc/heapc/verify/instance"
)

// colored is the kind of the automata whose cells have colours.
type colored struct {
	automaton
	code ca.Code
}

// withDigits is the code with another number, written in the digits of its colours.
func (c colored) withDigits(digits ca.Word) ca.Code {
	c.code.Number, _ = new(big.Int).SetString(string(digits), c.code.Colors)
	return c.code
}

// variants changes one digit of the code.
func (c colored) variants(d dice) (all []variant) {
	digits := ca.Word(c.code.Number.Text(c.code.Colors))
	places := d.Perm(len(digits))
	for _, i := range places[:min(len(places), ruleMutants)] {
		other := ca.Word("0")
		if digits[i] == '0' {
			other = "1"
		}
		rule := must.Get(c.withDigits(digits[:i] + other + digits[i+1:]).Rule())
		how := fmt.Sprint("change digit ", len(digits)-1-i, " of the code")
		all = append(all, variant{how, sourceOf(rule, c.ColorStart())})
	}
	return all
}

func (c colored) simpler() (sources []instance.Source) {
	add := func(rule *ca.Rule, start ca.Start) {
		if a, err := ca.New(rule, start); err == nil { // the start may have a colour that the rule lacks
			sources = append(sources, instance.Source{Automaton: a})
		}
	}
	for _, start := range simplerStarts(c.ColorStart()) {
		add(c.Rule(), start)
	}
	fewer, narrower := c.code, c.code
	fewer.Colors, narrower.Radius = c.code.Colors-1, c.code.Radius-1
	codes := []ca.Code{c.withDigits("0"), fewer, narrower}
	for _, digits := range simplerWords(ca.Word(c.code.Number.Text(c.code.Colors)), 1) {
		codes = append(codes, c.withDigits(digits))
	}
	for _, code := range codes {
		if rule, err := code.Rule(); err == nil && code.String() != c.code.String() {
			add(rule, c.ColorStart())
		}
	}
	return sources
}

// colored draws a code of up to 64 digits, and paints the ones of a start.
func (d dice) colored(startKind string) instance.Source {
	code := ca.Code{Colors: pick(d, 2, 3, 3, 3, 4), Radius: pick(d, 0, 1, 1, 1, 1, 1), Totalistic: d.oneIn(2)}
	if code.Totalistic && code.Colors < 4 && d.oneIn(4) {
		code.Radius = 2
	}
	cells := 2*code.Radius + 1
	places := cells*(code.Colors-1) + 1
	if !code.Totalistic {
		places = 1
		for range cells {
			places *= code.Colors
		}
	}
	code.Number, _ = new(big.Int).SetString(string(d.paint(d.word(places), code.Colors)), code.Colors)
	start := d.start(startKind, 1, d.between(1, 7-code.Colors))
	if startKind != "step" {
		for _, part := range []*ca.Word{&start.Left, &start.Word, &start.Right} {
			*part = d.paint(*part, code.Colors)
		}
	}
	return sourceOf(must.Get(code.Rule()), start)
}

// paint gives each 1 of a word some colour other than 0.
func (d dice) paint(w ca.Word, colors int) ca.Word {
	return ca.Word(strings.Map(func(cell rune) rune { return cell + (cell-'0')*rune(d.IntN(colors-1)) }, string(w)))
}
