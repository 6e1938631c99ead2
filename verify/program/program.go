// Package program runs a program inside rule 110's game, and decodes its answer from that run.
//
// Where the cells can be afforded, the answer is read from the game's own outcomes. Beyond that it rests
// on a proof that the game computes rule 110, and on a memoised run of the automaton. The program's direct
// run says how to build the row and where to look, and is compared with the answer. It never supplies it.
package program

import (
	"cmp"
	"context"
	"errors"
	"sync"

	"github.com/sourcegraph/conc"

	"github.com/heapc/heapc/ca/cook"
	"github.com/heapc/heapc/internal/bitrow"
	"github.com/heapc/heapc/internal/cookrow"
	"github.com/heapc/heapc/internal/cookrun"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/verify"
	"github.com/heapc/heapc/verify/instance"
	"github.com/heapc/heapc/verify/prove"
)

const (
	maxCells   = 1 << 41 // that the engine Auto solves the game for: some seconds
	firstSteps = 1 << 14 // that are compared beside a proof
)

// Check runs the program of an instance. opts.Steps caps the program's own steps, and must not be more
// than its row is built for; cook.UsualSteps stands for all of those. The engine verify.Cells insists on the
// game's outcomes, and verify.Memo on the proof. A run past the budget is refused at once.
func Check(ctx context.Context, in *instance.Instance, opts verify.Options) (*Report, error) {
	if err := in.Check(); err != nil {
		return nil, err
	}
	c, err := newCheck(in.Source.Program, opts)
	if err != nil {
		return nil, err
	}
	width := 0
	for _, place := range []int{c.First, c.Last} {
		width = max(width, in.Embedding.Position("cell", c.Cell(place), c.Step)[0]+1)
	}
	if opts.Engine == verify.Cells || opts.Engine != verify.Memo && width <= maxCells/c.Step {
		err := c.fromGame(ctx, in, width)
		if opts.Engine == verify.Cells || !refuse.IsLimit(err) {
			return c.result(err)
		}
	}
	return c.result(c.fromProof(ctx, in))
}

// Run is Check for a program that has no game, for a reason. Its verdict is at best Unchecked.
func Run(ctx context.Context, p *cook.Program, reason string, opts verify.Options) (*Report, error) {
	c, err := newCheck(p, opts)
	if err != nil {
		return nil, err
	}
	if opts.Engine == verify.Cells {
		return nil, refuse.Errorf("engine: there are no cells to solve, since %s", reason)
	}
	c.report.Verdict, c.report.Reason, c.report.DecodedFrom = Unchecked, reason, FromAutomaton
	return c.result(c.note(cookrun.Answer(ctx, c.program, c.opts.Progress)))
}

// Admit refuses what Check and Run would refuse of a program, so that no game need be built for that.
func Admit(p *cook.Program, opts verify.Options) error {
	_, err := newCheck(p, opts)
	return err
}

// check is a program, cut to the steps that are asked for, and what has been shown of it so far.
type check struct {
	cookrow.Schedule
	program *cook.Program
	opts    verify.Options
	report  Report
}

func newCheck(built *cook.Program, opts verify.Options) (c *check, err error) {
	switch engine := cmp.Or(opts.Engine, verify.Auto); {
	case built == nil:
		return nil, refuse.Errorf("source: it has no program")
	case engine != verify.Auto && engine != verify.Cells && engine != verify.Memo:
		return nil, refuse.Errorf("engine: %s is not auto, cells or memo", text.Quote(string(engine)))
	case opts.Width != 0:
		return nil, refuse.Errorf("width: a program's run decides which tape heaps are solved")
	case opts.Reference:
		return nil, refuse.Errorf("reference: a program's run is too long for the reference verifier; " +
			"prove the game, with a certificate")
	}
	c = &check{program: built, opts: opts}
	if spacing, _ := built.Spacing(); opts.Steps != cook.UsualSteps && opts.Steps != built.Steps() {
		if c.program, err = cook.New(built.System(), opts.Steps, spacing); err != nil {
			return nil, err
		}
	}
	if c.program.Reads() > built.Reads() {
		return nil, refuse.Errorf("steps: the row is built for %s of its program; compile one for %s",
			text.Counted(built.Steps(), "step"), text.Grouped(opts.Steps))
	}
	c.Schedule = cookrun.Schedule(c.program)
	c.report = Report{
		Verdict: verify.Verified, Answer: cook.Answer{Steps: c.program.Steps()},
		Row: Row{Reads: c.program.Reads(), Spacing: c.Spacing, SafeSpacing: c.Safe, Step: c.Step},
	}
	return c, c.program.Affordable()
}

func (c *check) result(err error) (*Report, error) {
	if errors.Is(err, cook.ErrWrecked) {
		c.report.Verdict, c.report.Reason = Wrecked, err.Error()
	} else if err != nil {
		return nil, err
	}
	return &c.report, nil
}

// compare checks the game cell by cell, and reports whether it agrees.
func (c *check) compare(ctx context.Context, in *instance.Instance, opts verify.Options) (agrees bool, err error) {
	opts.Engine = verify.Cells
	r, err := verify.Check(ctx, in, opts)
	if err != nil {
		return false, err
	}
	c.report.Cells, c.report.Compared = r.Cells, &Box{r.Steps, r.Width}
	c.report.Verdict, c.report.Mismatch = r.Verdict, r.Mismatch
	return r.Mismatch == nil, nil
}

func (c *check) fromGame(ctx context.Context, in *instance.Instance, width int) error {
	places, opts := bitrow.New(c.Last-c.First+1), c.opts
	opts.Steps, opts.Width, c.report.DecodedFrom = c.Step, width, FromGame
	opts.Observe = func(_ string, ones []int) {
		for _, cell := range ones {
			places.Set(cell - c.Cell(c.First))
		}
	}
	agrees, err := c.compare(ctx, in, opts)
	if !agrees {
		return err
	}
	return c.note(c.program.Answer(cookrun.Decode(c.Schedule, places)))
}

// fromProof runs the automaton on a second core, while the game is compared and proved.
func (c *check) fromProof(ctx context.Context, in *instance.Instance) error {
	var beside conc.WaitGroup
	defer beside.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	run := sync.OnceValues(func() (cook.Answer, error) { return cookrun.Answer(ctx, c.program, c.opts.Progress) })
	if c.opts.Jobs != 1 {
		beside.Go(func() { _, _ = run() })
	}

	opts := c.opts
	opts.Steps, opts.Progress, c.report.DecodedFrom = min(firstSteps, c.Step), nil, FromAutomaton
	agrees, err := c.compare(ctx, in, opts)
	if !agrees {
		return err
	}
	proof, err := prove.Instance(ctx, in, prove.Options{Jobs: opts.Jobs})
	switch {
	case err != nil:
		return err
	case proof.Verdict == prove.Refuted:
		c.report.Verdict, c.report.Mismatch = verify.Refuted, proof.Mismatch
		return nil
	case proof.Verdict == prove.Unknown:
		c.report.Verdict, c.report.Reason = Unchecked, "the game could not be proved: "+proof.Reason
	}
	c.report.Proved = proof.Verdict == prove.Proved
	return c.note(run())
}

// note keeps an answer, if there is one.
func (c *check) note(a cook.Answer, err error) error {
	if err == nil {
		c.report.Answer = a
	}
	return err
}
