package examine

import (
	"context"
	"strings"

	"github.com/heapc/heapc/corpus"
	"github.com/heapc/heapc/verify"
	"github.com/heapc/heapc/verify/instance"
	"github.com/heapc/heapc/verify/program"
)

// checker is that of the source's kind.
func (t Task) checker() checker {
	if t.Source.Program != nil {
		return t.runProgram
	}
	return t.checkCells
}

// runProgram is the checker of a source that has a program. A row that is too large for a game is run without one.
func (t Task) runProgram(ctx context.Context, v *Verification, opts verify.Options) (_ *verify.Report, err error) {
	p := t.Source.Program
	opts.Kernel = v.Kernel
	if err := program.Admit(p, opts); err != nil {
		return nil, err
	}
	if _, tooLarge := p.Automaton(); tooLarge != nil && t.Game == nil {
		v.Program, err = program.Run(ctx, p, tooLarge.Error(), opts)
	} else {
		err = t.runInGame(ctx, v, opts)
	}
	if err != nil {
		return nil, err
	}
	r := v.Program
	v.Report = r.Summary()
	if r.DecodedFrom == program.FromAutomaton {
		v.Engine = string(verify.Memo)
	}
	if r.Mismatch == nil {
		return nil, nil
	}
	return &verify.Report{Verdict: r.Verdict, Steps: r.Mismatch.Step, Width: r.Compared.Width, Mismatch: r.Mismatch}, nil
}

func (t Task) runInGame(ctx context.Context, v *Verification, opts verify.Options) error {
	f, err := t.Build(ctx, verify.Options{Steps: fittedSteps, Jobs: opts.Jobs, Kernel: opts.Kernel})
	if err != nil {
		return err
	}
	v.setGame(f)
	v.Tried = f.Tried
	v.Program, err = program.Check(ctx, f.Instance, opts)
	return err
}

// diagramName is what a proof is about, given the source's name. Of a program that is only its row.
func diagramName(s instance.Source, name string) string {
	if s.Program == nil {
		return name
	}
	return "rule 110 from the row of " + strings.TrimSuffix(name, " through rule 110")
}

func (v *Verification) form() form {
	if v.Program != nil {
		return (*programForm)(v)
	}
	return (*cellForm)(v)
}

// programForm has the program's report in place of that on the cells.
type programForm Verification

func (v *programForm) verdict() string { return v.Program.Describe(v.Game, v.Source) }

func (v *programForm) record() (corpus.Record, error) {
	return corpus.ProgramRun(v.Instance, v.Program)
}

func (v *programForm) fields() any {
	return struct {
		*program.Report
		Source    string               `json:"source"`
		Game      instance.GameSummary `json:"game,omitzero"`
		Embedding *instance.Embedding  `json:"embedding,omitempty"`
		Fit       verify.Fit           `json:"fit,omitempty"`
		Engine    string               `json:"engine"`
		Kernel    string               `json:"kernel"`
		Trail     *verify.Trail        `json:"trail,omitempty"`
		corpus.Receipt
	}{v.Program, v.Source, v.Game, v.Embedding, v.Fit, v.Engine, v.Kernel, v.Trail, v.Receipt}
}
