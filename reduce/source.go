package reduce

import (
	"context"
	"errors"
	"fmt"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/internal/formula"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/tracks"
	"github.com/heapc/heapc/verify/instance"
)

// source is the first form: what is to be computed.
type source struct {
	instance.Source
	pattern ca.Word          // what a pair looks for in an automaton
	circuit *formula.Circuit // an automaton's rule
}

// admit is the source pass. It reads an automaton's rule as a circuit.
func (c *compilation) admit(context.Context) (form, error) {
	s := &c.source
	if (s.Automaton == nil) == (s.Machine == nil) {
		return nil, refuse.Errorf("source: needs either an automaton or a machine")
	}
	var err error
	if s.Automaton != nil {
		s.circuit, err = tracks.Circuit(s.Automaton)
	}
	return s, err
}

func (s *source) String() string {
	if s.Machine != nil {
		return s.Machine.String()
	}
	left, right := s.Automaton.Rule().Neighbourhood()
	return fmt.Sprintf("%v\non cells %d to +%d: %v", s.Source, -left, right, s.circuit)
}

func (s *source) check() error {
	if s.Machine != nil {
		return nil
	}
	if left, right := s.Automaton.Rule().Neighbourhood(); s.circuit.Left > left || s.circuit.Right > right {
		return errors.New("the rule's formula looks outside its neighbourhood")
	}
	return nil
}
