package fuzz

import (
	"github.com/heapc/heapc/verify"
	"github.com/heapc/heapc/verify/instance"
)

// A kind is a source, with what the fuzzer has to know of it beyond source.Model.
type kind interface {
	// name is the kind's among Options.Kinds.
	name() string
	// simpler lists the sources to shrink to, the boldest first.
	simpler() []instance.Source
	// startsAs reports whether the source starts in one of the ways that are allowed.
	startsAs(allowed []string) bool
	// far is a source like this one whose activity lies far from the board's edge.
	far() instance.Source
	// variants are sources that differ from this one by a little.
	variants(dice) []variant
	// reading is what a game must be read as, after so many steps.
	reading(steps int) *verify.Reading
	// cover notes the source, but for its kind.
	cover(*Coverage)
	// details are lines that say what the source's String leaves out.
	details() []string
}

// variant is a changed source, and the name of the change.
type variant struct {
	how    string
	source instance.Source
}

func kindOf(s instance.Source) kind {
	if s.Program != nil {
		return program{s.Program}
	}
	if s.Machine != nil {
		return machine{s.Machine}
	}
	if code, ok := s.Automaton.Rule().Code(); ok {
		return colored{automaton{s.Automaton}, code}
	}
	return automaton{s.Automaton}
}

// source draws one of a kind.
func (d dice) source(name string, starts []string) instance.Source {
	switch name {
	case "machine", periodicMachine:
		return instance.Source{Machine: d.machine(name == periodicMachine)}
	case programKind:
		return instance.Source{Program: d.program()}
	case "colors":
		return d.colored(d.among(startOdds, starts))
	}
	return d.automaton(d.rule(name), d.among(startOdds, starts))
}
