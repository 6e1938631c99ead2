package fuzz

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/heapc/heapc/ca/cook"
	"github.com/heapc/heapc/internal/cookrun"
	"github.com/heapc/heapc/verify"
	"github.com/heapc/heapc/verify/instance"
)

// programKind is not among the usual ones, since its least game has tens of thousands of moves.
const programKind = "cook"

// Bounds on a program that is drawn.
const (
	maxProgramReads   = 40
	maxProgramSpacing = 4000
)

type program struct{ *cook.Program }

func (p program) name() string                   { return programKind }
func (p program) startsAs(allowed []string) bool { return allows(allowed, "periodic") }
func (p program) far() instance.Source           { return instance.Source{Program: p.Program} }
func (p program) reading(int) *verify.Reading    { return nil }
func (p program) cover(*Coverage)                {}
func (p program) details() []string              { return strings.Split(p.Definition(), "\n")[1:] }
func (p program) variants(dice) []variant        { return nil }

// smallProgram is nil for a system that is refused, or whose game would be slow to check.
func smallProgram(system cook.System, steps int) *cook.Program {
	p, err := cook.New(system, steps, 0)
	if err != nil {
		return nil
	}
	if spacing, _ := p.Spacing(); p.Reads() > maxProgramReads || spacing > maxProgramSpacing {
		return nil
	}
	return p
}

// program draws a cyclic tag system, or now and then a tag system. A machine's row is too large for a game.
func (d dice) program() *cook.Program {
	symbols := func(n int) string { return strings.NewReplacer("0", "N", "1", "Y").Replace(string(d.word(n))) }
	word := func(least int) []int { return d.symbols(d.between(least, 3), 2) }
	for {
		c := cook.Cyclic{Tape: symbols(d.between(1, 4))}
		for range d.between(1, 3) {
			c.Appendants = append(c.Appendants, symbols(pick(d, 0, 1, 2, 3, 6, 6, 6)))
		}
		var system cook.System = c
		if d.oneIn(2) {
			deletion, productions := d.between(1, 2), [][]int{word(0), word(0)}
			system = cook.Tag{Deletion: deletion, Symbols: []string{"a", "b"}, Productions: productions, Word: word(1)}
		}
		if p := smallProgram(system, d.between(1, 12)); p != nil {
			return p
		}
	}
}

// simpler goes to the cyclic tag system that the row holds, and then drops its parts and its steps.
func (p program) simpler() (sources []instance.Source) {
	add := func(system cook.System, steps int) {
		if simple := smallProgram(system, steps); simple != nil {
			sources = append(sources, instance.Source{Program: simple})
		}
	}
	c, cyclic := p.System().(cook.Cyclic)
	if !cyclic {
		add(p.Normal(), p.Reads())
	}
	for _, steps := range smaller(p.Steps()) {
		add(p.System(), steps)
	}
	for i, appendant := range c.Appendants {
		add(cook.Cyclic{Appendants: slices.Delete(slices.Clone(c.Appendants), i, i+1), Tape: c.Tape}, p.Steps())
		if appendant != "" {
			add(cook.Cyclic{Appendants: slices.Replace(slices.Clone(c.Appendants), i, i+1, ""), Tape: c.Tape}, p.Steps())
		}
	}
	for _, length := range smaller(len(c.Tape)) {
		add(cook.Cyclic{Appendants: c.Appendants, Tape: c.Tape[:length]}, p.Steps())
	}
	return sources
}

// checkProgram runs a case's program, if it has one, in rule 110. A wreck is no fault of the compiler's.
func (j *judge) checkProgram(ctx context.Context) error {
	p := j.Source.Program
	if p == nil {
		return nil
	}
	_, err := cookrun.Answer(ctx, p, nil)
	if errors.Is(err, cook.ErrWrecked) {
		return faultf(Verifier, "%v", err)
	}
	return err
}
