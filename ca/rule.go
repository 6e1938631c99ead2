// Package ca holds one-dimensional cellular automata, on binary tracks or on
// colours: their rules, their starts and their reference evolution.
package ca

import (
	"fmt"
	"io"
	"math/big"
	"slices"
	"strings"
	"sync"

	"github.com/heapc/heapc/internal/formula"
	"github.com/heapc/heapc/internal/must"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

// Rule is a local rule. It is immutable.
type Rule struct{ *definition } // a pointer, so that a Rule stays comparable

type definition struct {
	code    Code   // its Number is nil for a formula
	table   []byte // of the code
	colored bool   // it was given as a Code, and not as a Wolfram number
	tracks  []string
	circuit *formula.Circuit
	checked func() (*formula.Circuit, error)
}

func newRule(c *formula.Circuit) *Rule {
	r := &Rule{&definition{tracks: c.Tracks, circuit: c}}
	r.checked = sync.OnceValues(r.checkCircuit)
	return r
}

func numbered(code Code) *Rule {
	table := code.table()
	r := newRule(must.Get(formula.Parse(text.File{Name: "table", Data: []byte(decided(code, table))})))
	r.code, r.table = code, table
	return r
}

// Elementary returns the rule of radius 1 whose next value is bit
// 4·left + 2·centre + right of number.
func Elementary(number uint8) *Rule { return elementary[number]() }

// elementary makes each of those rules once, since a sweep asks for them again and again.
var elementary = func() (rules [256]func() *Rule) {
	for number := range rules {
		rules[number] = sync.OnceValue(func() *Rule { return numbered(Code{big.NewInt(int64(number)), 2, 1, false}) })
	}
	return rules
}()

// Wolfram returns the rule with that number and radius. The next value is the
// bit of number that the window spells in binary, leftmost cell highest.
func Wolfram(number *big.Int, radius int) (*Rule, error) {
	code := Code{Number: number, Colors: 2, Radius: radius}
	if err := code.check(); err != nil {
		return nil, err
	}
	if radius == 1 {
		return Elementary(uint8(number.Uint64())), nil
	}
	code.Number = new(big.Int).Set(number)
	return numbered(code), nil
}

// ParseRule is Wolfram for a number as ParseNumber reads it.
func ParseRule(s string, radius int) (*Rule, error) {
	number, err := ParseNumber(s)
	if err != nil {
		return nil, err
	}
	return Wolfram(number, radius)
}

// ParseFormula reads a rule written as a Boolean formula, such as
// "(c | r) & !(l & c & r)", "x[-2] ^ x[2]" or, for two tracks,
// "a' = a[-1] ^ a[1] ^ b; b' = a".
func ParseFormula(s string) (*Rule, error) {
	return ReadFormula("formula", strings.NewReader(s))
}

// ReadFormula is ParseFormula for a file, which errors call by name.
func ReadFormula(name string, r io.Reader) (*Rule, error) {
	f, err := text.Read(name, r, formula.MaxLength)
	if err != nil {
		return nil, err
	}
	c, err := formula.Parse(f)
	if err != nil {
		return nil, err
	}
	if len(c.String()) > formula.MaxLength {
		return nil, refuse.Errorf("%s: written out in full, the formula passes the limit of %d bytes",
			name, formula.MaxLength)
	}
	return newRule(c), nil
}

// Tracks names the tracks. A rule that names none has the one track "cell".
func (r *Rule) Tracks() []string { return slices.Clone(r.tracks) }

// Neighbourhood counts the cells on each side of the centre: the radius of a
// rule given by number, or the farthest that a formula mentions.
func (r *Rule) Neighbourhood() (left, right int) {
	if r.table != nil {
		return r.code.Radius, r.code.Radius
	}
	return r.circuit.Left, r.circuit.Right
}

// Number returns the Wolfram number and radius, or nil for a formula or the rule of a Code.
func (r *Rule) Number() (number *big.Int, radius int) {
	if r.table == nil || r.colored {
		return nil, 0
	}
	return new(big.Int).Set(r.code.Number), r.code.Radius
}

// Code returns the code of a rule on colours, and reports whether this is one.
func (r *Rule) Code() (code Code, ok bool) {
	if r.colored {
		code = r.code
		code.Number = new(big.Int).Set(code.Number)
	}
	return code, r.colored
}

// Formula is the rule as ParseFormula reads it. For a rule given by number it mentions just the
// cells on which the rule depends. With three colours or more, it calls the tracks color1 and so on.
func (r *Rule) Formula() string { return r.circuit.String() }

// Circuit is Formula as gates, which have been checked against the rule. It is for
// heapc's own packages: its type is internal, and may change.
func (r *Rule) Circuit() (*formula.Circuit, error) { return r.checked() }

// String is "rule 110", "rule 7 of radius 2", the code's, or the formula.
func (r *Rule) String() string {
	switch {
	case r.table == nil:
		return r.Formula()
	case r.colored:
		return r.code.String()
	case r.code.Radius == 1:
		return fmt.Sprint("rule ", r.code.Number)
	}
	return fmt.Sprint("rule ", r.code.Number, " of radius ", r.code.Radius)
}
