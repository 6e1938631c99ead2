package generate

import (
	"context"
	"fmt"
	"strings"

	"github.com/heapc/heapc/ca/cook"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/reduce"
	"github.com/heapc/heapc/verify"
	"github.com/heapc/heapc/verify/instance"
	"github.com/heapc/heapc/verify/program"
)

// maxPrograms bounds those that are drawn at once. Each takes seconds to run.
const maxPrograms = 1 << 12

// Programs draws so many different cyclic tag systems, each with a row for so many reads, or for
// cook.UsualSteps. They have 1 to 3 appendants of 0, 6 or 12 symbols, and a tape of 1 to 6
// that begins with Y. A greater count continues the same list.
func Programs(seed uint64, count, reads int) ([]Pattern, error) {
	if count < 1 || count > maxPrograms {
		return nil, refuse.Errorf("the count %d is not from 1 to the limit of %d programs", count, maxPrograms)
	}
	random := newRandom(seed)
	symbols := func(n int) string {
		var b strings.Builder
		for range n {
			b.WriteByte("YN"[random.IntN(2)])
		}
		return b.String()
	}
	var patterns []Pattern
	for seen := map[string]bool{}; len(patterns) < count; {
		c := cook.Cyclic{Tape: "Y" + symbols(random.IntN(6))}
		for range 1 + random.IntN(3) {
			c.Appendants = append(c.Appendants, symbols(6*random.IntN(3)))
		}
		if seen[c.String()] {
			continue
		}
		p, err := cook.New(c, reads, 0)
		if err != nil {
			return nil, fmt.Errorf("%v: %w", c, err)
		}
		seen[c.String()], patterns = true, append(patterns, Pattern{Program: p})
	}
	return patterns, nil
}

// maker is the part of Make that depends on whether the pattern is a program.
func (p Pattern) maker() func(context.Context, reduce.Target, verify.Options) (*Item, error) {
	if p.Program != nil {
		return p.makeProgram
	}
	return p.makeStart
}

// makeProgram runs the program as far as its row is built for.
func (p Pattern) makeProgram(ctx context.Context, target reduce.Target, opts verify.Options) (*Item, error) {
	opts.Steps = cook.UsualSteps
	if err := program.Admit(p.Program, opts); err != nil {
		return nil, err
	}
	in, err := reduce.Compile(ctx, instance.Source{Program: p.Program}, reduce.Options{Target: target})
	if err != nil {
		return nil, err
	}
	run, err := program.Check(ctx, in, opts)
	if err != nil {
		return nil, err
	}
	return &Item{Instance: in, Run: run, Report: run.Summary()}, nil
}
