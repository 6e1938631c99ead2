// Package examine does whole jobs, as the commands verify, prove, equiv and fuzz do them:
// it compiles a source, checks the game, records the result and words it.
//
// Every function takes a corpus, which may be nil. If only the recording fails,
// it gives the result as well as the error, so that no work is lost.
package examine

import (
	"cmp"
	"context"
	"runtime/debug"

	"github.com/heapc/heapc/corpus"
	"github.com/heapc/heapc/internal/kernel"
	"github.com/heapc/heapc/internal/source"
	"github.com/heapc/heapc/verify"
)

// DefaultSteps is the verify.Options.Steps that has Verify check each source as far as is usual for its kind.
const DefaultSteps = -1

// Verify checks and records the tasks, and shows the results in order, up to the first
// error. Show may be nil. An automaton's run takes all the cores. A machine's takes one,
// so those of a list run side by side, and report no progress. For a program, opts are those of program.Check.
func Verify(
	ctx context.Context, c *corpus.Corpus, tasks []Task, opts verify.Options, show func(*Verification),
) (*Verifications, error) {
	workers := 1
	if len(tasks) > 1 && tasks[0].sparse() {
		workers, opts.Progress = opts.Jobs, nil
	}
	all := &Verifications{}
	work := func(ctx context.Context, i int) (*Verification, error) { return tasks[i].verify(ctx, c, opts) }
	return all, eachTask(ctx, tasks, workers, work, func(v *Verification) {
		all.add(v)
		if show != nil {
			show(v)
		}
		if len(tasks) > 1 {
			v.Instance = nil
		}
	})
}

func (t Task) verify(ctx context.Context, c *corpus.Corpus, opts verify.Options) (*Verification, error) {
	k, err := kernel.Select(opts.Kernel)
	if err != nil {
		return nil, err
	}
	v := &Verification{Source: t.Name, Engine: string(verify.Cells), Kernel: k.String()}
	traced, err := t.checker()(ctx, v, opts)
	if err != nil {
		return nil, err
	}
	if v.Instance != nil && v.Fit != verify.Nearest { // a guess is not recorded
		v.Receipt, err = c.Keep(ctx, v.form().record)
	}
	if t.Explain && traced != nil && err == nil {
		v.Trail, err = verify.Trace(ctx, v.Instance, traced)
	}
	return v, err
}

// A checker fills in a verification. If there is a wrong cell to follow back, it returns a report for verify.Trace.
type checker func(ctx context.Context, v *Verification, opts verify.Options) (traced *verify.Report, err error)

// checkCells is the checker of a source that is only a diagram.
func (t Task) checkCells(ctx context.Context, v *Verification, opts verify.Options) (*verify.Report, error) {
	if err := cmp.Or(ctx.Err(), source.Check(t.Source)); err != nil {
		return nil, err
	}
	if opts.Steps == DefaultSteps {
		opts.Steps = source.Of(t.Source).DefaultSteps()
	}
	f, err := t.Build(ctx, opts)
	if err == nil && f.Report == nil {
		f.Report, err = verify.Check(ctx, f.Instance, opts)
	}
	if err != nil {
		return nil, err
	}
	v.Report = f.Report
	v.setGame(f)
	if opts.Reference {
		v.Engine, v.Kernel = reference, reference
	}
	if v.Memoised {
		v.Engine = string(verify.Memo)
	}
	if v.Game.Moves > 1<<16 {
		debug.FreeOSMemory() // SQLite copies the instance outside Go's heap
	}
	if v.Fit == verify.Nearest {
		v.Tried = f.Tried
	} else if v.Mismatch != nil {
		return v.Report, nil
	}
	return nil, nil
}
