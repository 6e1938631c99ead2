package examine

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/corpus"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/save"
	"github.com/heapc/heapc/internal/source"
	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/reduce"
	"github.com/heapc/heapc/verify"
	"github.com/heapc/heapc/verify/instance"
	"github.com/heapc/heapc/verify/prove"
)

// Pair is the Target of a Task that has Prove compile the source to a pair.
const Pair reduce.Target = "pair"

// tracedSteps is how far past a wrong cell a repair is verified.
const tracedSteps = 1000

// ProofOptions say how Prove runs, and what it writes.
type ProofOptions struct {
	// Pattern is what a compiled pair looks for, if not what is usual for its source.
	Pattern *ca.Word
	// Certificate is a file for the proof of an only task, and DIMACS a folder for the obligations.
	Certificate, DIMACS string
	// Lean is a file for the theorem of an only task. A dynamic game gets one although it is not proved.
	Lean string
	// Explain is "text" or "latex", to have the argument set out for a person.
	Explain string
	// Timeout, unless it is 0, bounds each task. One that it ends is unknown, and is not recorded.
	Timeout time.Duration
	// Jobs and Progress are those of prove.Options.
	Jobs     int
	Progress func(done, total int)
}

var explainers = map[string]func(*prove.Certificate, io.Writer) error{
	"text": (*prove.Certificate).WriteText, "latex": (*prove.Certificate).WriteLaTeX,
}

func (o ProofOptions) check(tasks int) error {
	switch {
	case o.Timeout < 0:
		return refuse.Errorf("timeout: %v is negative", o.Timeout)
	case o.Explain != "" && explainers[o.Explain] == nil:
		return refuse.Errorf("the format of an explanation is text or latex, not %s", text.Quote(o.Explain))
	case o.Certificate != "" && tasks > 1:
		return refuse.Errorf("a certificate holds one proof, but there are %d to make", tasks)
	case o.Lean != "" && tasks > 1:
		return refuse.Errorf("a Lean file holds one theorem, but there are %d to prove", tasks)
	case o.DIMACS == "":
		return nil
	}
	// The obligations of one run must not be mixed with another's.
	entries, err := os.ReadDir(o.DIMACS)
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return refuse.Errorf("dimacs: %w", err)
	}
	if slices.ContainsFunc(entries, func(e os.DirEntry) bool { return strings.HasSuffix(e.Name(), ".cnf") }) {
		return refuse.Errorf("dimacs: %s already holds .cnf files; remove them, or name another folder", text.Plain(o.DIMACS))
	}
	return nil
}

// Prove proves and records the tasks, and shows the results in order, up to the first error. Show may be nil.
func Prove(ctx context.Context, c *corpus.Corpus, tasks []Task, opts ProofOptions, show func(*Proof)) (*Proofs, error) {
	all := &Proofs{}
	if err := opts.check(len(tasks)); err != nil {
		return all, err
	}
	work := func(ctx context.Context, i int) (*Proof, error) {
		prefix := ""
		if len(tasks) > 1 {
			prefix = fmt.Sprintf("%04d-", i+1)
		}
		return tasks[i].prove(ctx, c, opts, prefix)
	}
	return all, eachTask(ctx, tasks, 1, work, func(p *Proof) {
		all.add(p)
		if show != nil {
			show(p)
		}
	})
}

// prove begins the names of its DIMACS files with prefix.
func (t Task) prove(ctx context.Context, c *corpus.Corpus, opts ProofOptions, prefix string) (*Proof, error) {
	timed := ctx
	if opts.Timeout > 0 {
		var cancel func()
		timed, cancel = context.WithTimeout(ctx, opts.Timeout)
		defer cancel()
	}
	p := &Proof{Source: diagramName(t.Source, t.Name)}
	timeUp := fmt.Sprintf("the timeout of %v has passed", opts.Timeout)
	a, b, err := t.instances(timed, p, opts)
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		return nil, fmt.Errorf("%s, before there was a game to prove: %w", timeUp, err)
	}
	if err != nil {
		return nil, err
	}

	var certificate *prove.Certificate
	run := prove.Options{Jobs: opts.Jobs, Progress: opts.Progress}
	if opts.Certificate != "" || opts.Explain != "" || opts.Lean != "" {
		run.Certificate = func(c *prove.Certificate) error {
			certificate = c
			return nil
		}
	}
	if opts.DIMACS != "" {
		run.DIMACS = func(name string, write func(io.Writer) error) error {
			path := filepath.Join(opts.DIMACS, prefix+name)
			p.DIMACS = append(p.DIMACS, path)
			if err := os.MkdirAll(opts.DIMACS, 0o777); err != nil {
				return err
			}
			return save.File(path, write)
		}
	}
	p.Game = instance.Summarise(a.Game)
	record := func() (corpus.Record, error) { return corpus.Proof(a, p.Report) }
	if b == nil {
		p.Report, err = prove.Instance(timed, a, run)
	} else {
		p.Second, p.Alarm = new(instance.Summarise(b.Game)), a.Alarm
		p.Report, err = prove.Pair(timed, a, b, run)
		record = func() (corpus.Record, error) { return corpus.PairProof(a, b, p.Report) }
	}
	if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
		reason := strings.TrimSuffix(err.Error(), timed.Err().Error()) + timeUp
		p.Report = &prove.Report{Verdict: prove.Unknown, Reason: reason}
		return p, nil
	}
	if err != nil {
		return nil, err
	}
	if p.found != nil && p.found.Guessed(p.Mismatch) {
		p.Fit, p.Tried = verify.Nearest, p.found.Tried
		return p, nil // a guess is not recorded
	}
	p.Receipt, err = c.Keep(ctx, record)
	if t.Explain && p.Mismatch != nil && b == nil && err == nil {
		p.Trail, err = verify.Trace(ctx, a, &verify.Report{Mismatch: p.Mismatch, Steps: p.Mismatch.Step + tracedSteps})
	}
	if certificate != nil {
		err = errors.Join(err, p.write(certificate, opts))
	}
	if opts.Lean != "" {
		err = errors.Join(err, p.writeLean(ctx, a, certificate, opts.Lean))
	}
	return p, err
}

// instances returns what a task is about: an instance, or the two of a pair.
func (t Task) instances(ctx context.Context, p *Proof, opts ProofOptions) (a, b *instance.Instance, err error) {
	switch {
	case t.Instance != nil:
		return t.Instance, t.Second, nil
	case t.Game != nil || t.Target != Pair:
		f, err := t.Build(ctx, verify.Options{Steps: fittedSteps, Jobs: opts.Jobs})
		if err != nil {
			return nil, nil, err
		}
		if f.Fit != "" {
			p.found, p.Embedding, p.Fit = f, &f.Instance.Embedding, f.Fit
		}
		return f.Instance, nil, nil
	case opts.Pattern != nil:
		return reduce.Pair(ctx, t.Source, *opts.Pattern, reduce.Options{})
	}
	if err := source.Check(t.Source); err != nil {
		return nil, nil, err
	}
	return reduce.Pair(ctx, t.Source, source.Of(t.Source).DefaultPattern(), reduce.Options{})
}

// fittedSteps is how far a game must follow its source for an embedding to be found.
const fittedSteps = 1000

// write hands out the certificate in the forms that were asked for.
func (p *Proof) write(c *prove.Certificate, opts ProofOptions) error {
	if opts.Explain != "" {
		var b strings.Builder
		if err := explainers[opts.Explain](c, &b); err != nil {
			return err
		}
		p.Explanation, p.latex = b.String(), opts.Explain == "latex"
	}
	if opts.Certificate != "" {
		if err := save.File(opts.Certificate, c.WriteJSON); err != nil {
			return err
		}
		p.Certificate = opts.Certificate
	}
	return nil
}
