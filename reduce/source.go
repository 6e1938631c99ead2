package reduce

import (
	"context"
	"errors"

	"github.com/heapc/heapc/internal/formula"
	model "github.com/heapc/heapc/internal/source"
	"github.com/heapc/heapc/verify/instance"
)

// source is the first form: what is to be computed.
type source struct {
	instance.Source
	pattern model.Pattern // what a pair looks for; it has no cells otherwise, or for a halt
	compiler
	circuit *formula.Circuit // an automaton's rule
}

// A compiler is the part of the passes that knows one kind of source.
type compiler interface {
	// wire builds a network that computes the source.
	wire(ctx context.Context, c *compilation) (*network, error)
	// windows gives the optimiser some neighbourhoods to try a network on: so many sites, each so many cells wide.
	windows() (sites, cells int, bit func(site, cell, track int) bool)
}

// runPasses takes a source through passes that begin with "source".
func runPasses(ctx context.Context, s source, passes []pass, opts Options) (*compilation, error) {
	c := &compilation{source: s}
	if s.Program != nil {
		return c, c.runProgram(ctx, passes, opts)
	}
	return c, c.run(ctx, passes, opts)
}

// admit is the source pass. It picks the compiler.
func (c *compilation) admit(context.Context) (_ form, err error) {
	s := &c.source
	if err := model.Check(s.Source); err != nil {
		return nil, err
	}
	if s.Machine != nil {
		s.compiler = machineCompiler{s.Machine}
		return s, nil
	}
	s.compiler = automatonCompiler{s.Automaton}
	s.circuit, err = model.Of(s.Source).Circuit()
	return s, err
}

func (s *source) String() string { return model.Of(s.Source).Definition() }

func (s *source) check() error {
	cone := model.Of(s.Source).Cone(false)
	if s.circuit != nil && (s.circuit.Left > cone.Left || s.circuit.Right > cone.Right) {
		return errors.New("the rule's formula looks outside its neighbourhood")
	}
	return nil
}
