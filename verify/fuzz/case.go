package fuzz

import (
	"fmt"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/source"
	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/verify/instance"
)

// Limits on a case, which is checked many times over.
const (
	maxSteps   = 100_000
	maxWidth   = 1 << 20
	maxPattern = 64
)

// Case is a source, and how far to check what a compiler makes of it.
type Case struct {
	Source instance.Source `json:"source"`
	// Pattern is what a pair is to look for, as an instance.Alarm has it.
	Pattern ca.Word `json:"pattern,omitempty"`
	Steps   int     `json:"steps"`
	// Width, if it is more than the light cone needs, is the number of columns.
	Width int `json:"width,omitempty"`
	// Mutation, unless it is 0, is the seed of mutants that the verifier is tried on.
	Mutation uint32 `json:"mutation,omitempty"`
	// Prove asks for a proof for all time, in place of Steps, Width and Mutation.
	Prove bool `json:"prove,omitempty"`
}

// String is one line.
func (c Case) String() string {
	line := c.Source.String()
	if c.Pattern != "" {
		line += ", pattern " + string(c.Pattern)
	}
	if c.Prove {
		return line + ", for all time"
	}
	line += fmt.Sprint(", to step ", c.Steps)
	if c.Width > 0 {
		line += fmt.Sprint(", width ", c.Width)
	}
	return line
}

func (c Case) check() error {
	switch err := source.Check(c.Source); {
	case err != nil:
		return err
	case c.Steps < 0 || c.Steps > maxSteps:
		return refuse.Errorf("steps: %d is not from 0 to the limit of %d", c.Steps, maxSteps)
	case c.Width < 0 || c.Width > maxWidth:
		return refuse.Errorf("width: %d is not from 0 to the limit of %d", c.Width, maxWidth)
	case c.Prove && (c.Steps > 0 || c.Width > 0 || c.Mutation != 0):
		return refuse.Errorf("a proof is for all steps and cells, so it takes no bounds and no mutants")
	case c.Mutation != 0 && (c.Steps > maxMutantSteps || c.Width > 0):
		return refuse.Errorf("mutants are solved slowly, so they take no width, and up to the limit of %d steps",
			maxMutantSteps)
	case len(c.Pattern) > maxPattern:
		return refuse.Errorf("pattern %s: expected up to %d cells", text.Quote(string(c.Pattern)), maxPattern)
	}
	if _, err := source.Watch(source.Of(c.Source), c.Pattern); c.Pattern != "" && err != nil {
		return refuse.Errorf("pattern: %w", err)
	}
	return nil
}
