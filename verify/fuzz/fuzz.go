// Package fuzz tests compilers on sources drawn from a seed. It verifies each
// answer with every kernel and several worker counts, and shrinks what fails.
// It knows no compiler of its own: a Target is a Go function or a command.
//
// docs/fuzzing.md describes the cases, the protocol and the failure's file.
package fuzz

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/heapc/heapc/internal/ordered"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/verify"
)

// DefaultTimeout is what a compiler has for one source, unless Options.Timeout says otherwise.
const DefaultTimeout = 10 * time.Second

const (
	// leastJudgeTime is what the verifier has for one answer, unless the compiler had more.
	leastJudgeTime = 2 * time.Minute
	maxJobs        = 1 << 10
)

// Options say what to draw, and for how long.
type Options struct {
	Seed uint64
	// The run draws Cases cases, or draws for Duration, whichever of those that
	// are set ends first. With neither, it only replays the known failures.
	Cases    int
	Duration time.Duration
	// Kinds are some of "elementary", "wolfram", "formula", "machine", "colors", "periodic-machine" and "cook";
	// none stands for the first four. Starts are some of "step", "finite" and "periodic"; none stands for all.
	Kinds, Starts []string
	// Steps is the last step of every case. If it is 0, each case draws its own.
	Steps int
	// Timeout is what a compiler has for one source; 0 means ten seconds.
	Timeout time.Duration
	// Mutate also tries the verifier on mutants of each answer, in smaller cases.
	Mutate bool
	// Prove proves each answer for all time, in place of checking it to a bound.
	Prove bool
	// MaxFailures ends the drawing after the case that brings so many; 0 means 1.
	MaxFailures int
	// Jobs is the number of cases under way at once; 0 means one for each core.
	// It does not change the report.
	Jobs int
	// Known are replayed first, each on the target of its name, if there is one.
	Known []*Failure
	// Found, if set, is handed each distinct failure once it is shrunk. Its error
	// ends the run. Found and Progress are called in order, from one goroutine.
	Found func(*Failure) error
	// Progress, if set, is told the number of cases done after each one.
	Progress func(cases int)

	verify verifier
}

func (o Options) check(targets []Target) error {
	switch {
	case len(targets) == 0:
		return refuse.Errorf("no target to fuzz")
	case min(o.Cases, o.MaxFailures) < 0 || min(o.Duration, o.Timeout) < 0:
		return refuse.Errorf("the cases, the failures, the duration and the time limit cannot be negative")
	case o.Jobs < 0 || o.Jobs > maxJobs:
		return refuse.Errorf("jobs: %d is not from 1 to the limit of %d", o.Jobs, maxJobs)
	case o.Steps < 0:
		return refuse.Errorf("steps: %d is negative", o.Steps)
	case o.Mutate && slices.Contains(o.Kinds, programKind):
		return refuse.Errorf("kind %s: its games are too large for mutants, which are solved slowly", programKind)
	}
	for i, t := range targets {
		if err := t.check(); err != nil {
			return err
		}
		if slices.ContainsFunc(targets[:i], func(u Target) bool { return u.Name == t.Name }) {
			return refuse.Errorf("target %s: given twice", t.Name)
		}
	}
	if err := cmp.Or(checkNames("kind", o.Kinds, kindOdds), checkNames("start", o.Starts, startOdds)); err != nil {
		return err
	}
	for _, f := range o.Known {
		if err := f.Case.check(); err != nil {
			return err
		}
	}
	return o.draw(0).check()
}

// draws reports whether the run does more than replay.
func (o Options) draws() bool { return o.Cases > 0 || o.Duration > 0 }

func checkNames(what string, names, odds []string) error {
	for _, name := range names {
		if !slices.Contains(odds, name) {
			known := strings.Join(slices.Compact(slices.Clone(odds)), ", ")
			return refuse.Errorf("%s %s: expected one of %s", what, text.Quote(name), known)
		}
	}
	return nil
}

// trial is what came of one case on one target.
type trial struct {
	target  int
	cells   int64
	score   Score
	spent   time.Duration
	failure *Failure
	err     error // the source was declined, or the answer could not be judged
}

func (o Options) try(ctx context.Context, t Target, c Case) trial {
	if t.Pair == nil {
		c.Pattern = ""
	}
	j := judge{Case: c, verify: o.verify}
	a, err := t.ask(ctx, c, o.Timeout)
	if err == nil {
		limited, cancel := context.WithTimeout(ctx, max(o.Timeout, leastJudgeTime))
		defer cancel()
		err = j.weigh(limited, a)
	}
	if f, ok := errors.AsType[*fault](err); ok {
		command, detail := strings.ToValidUTF8(t.command, "\ufffd"), strings.ToValidUTF8(f.detail, "\ufffd")
		return trial{score: j.score, failure: &Failure{t.Name, command, f.problem, detail, f.stderr, c, a}}
	}
	return trial{cells: j.cells, score: j.score, err: err}
}

// Run replays the known failures, and then tries every target on every case
// drawn. A failure is no error, but the verdict Failed. Only bad options leave
// no report: after any other error, which includes the end of ctx, the report
// has what was done, and its verdict is not Passed.
func Run(ctx context.Context, targets []Target, opts Options) (*Report, error) {
	if err := opts.check(targets); err != nil {
		return nil, err
	}
	opts.Timeout, opts.MaxFailures = cmp.Or(opts.Timeout, DefaultTimeout), cmp.Or(opts.MaxFailures, 1)
	if opts.verify == nil {
		opts.verify = verify.Check
	}
	r := &run{Options: opts, targets: targets, report: newReport(opts, targets), began: time.Now()}
	err := r.replay(ctx)
	if err == nil && r.draws() && r.report.Failures < r.MaxFailures {
		err = r.explore(ctx)
	}
	err = cmp.Or(err, ctx.Err())
	r.report.elapsed = time.Since(r.began)
	r.report.conclude(opts, err)
	return r.report, err
}

// run is the state that the results of the cases change, one at a time.
type run struct {
	Options
	targets []Target
	report  *Report
	began   time.Time
}

func (r *run) replay(ctx context.Context) error {
	seen := map[string]bool{}
	known := slices.DeleteFunc(slices.Clone(r.Known), func(f *Failure) bool {
		repeated := seen[f.Name()]
		seen[f.Name()] = true
		return repeated
	})
	return ordered.Each(ctx, len(known), r.Jobs, func(ctx context.Context, i int) func() error {
		trials := r.tryAll(ctx, known[i].Case, known[i].Target)
		return func() error {
			if trials == nil || trials[0].failure == nil && ctx.Err() != nil {
				return nil //nolint:nilerr // a later case may have failed already, and Run reports the end of ctx
			}
			r.report.Known++
			r.report.cover(known[i].Case, trials)
			return r.note(trials[0], known[i].Case)
		}
	})
}

// errEnough ends the drawing.
var errEnough = errors.New("no more cases are wanted")

// explore takes the cases in order, so that those begun after the last one
// wanted leave no trace, however many there are.
func (r *run) explore(ctx context.Context) error {
	began := time.Now()
	err := ordered.Each(ctx, cmp.Or(r.Cases, math.MaxInt), r.Jobs, func(ctx context.Context, index int) func() error {
		if index > 0 && r.Duration > 0 && time.Since(began) >= r.Duration {
			return func() error { return errEnough }
		}
		c := r.draw(index)
		trials := r.tryAll(ctx, c, "")
		return func() error { return r.take(ctx, c, trials) }
	})
	if errors.Is(err, errEnough) {
		return nil
	}
	return err
}

// tryAll tries the targets that take a case: all of them, or the only one of a name.
func (r *run) tryAll(ctx context.Context, c Case, only string) (trials []trial) {
	for i, target := range r.targets {
		if target.takes(c) && (only == "" || only == target.Name) && ctx.Err() == nil {
			began := time.Now()
			t := r.try(ctx, target, c)
			t.target, t.spent = i, time.Since(began)
			trials = append(trials, t)
		}
	}
	return trials
}

// take counts a drawn case and shrinks its failures.
func (r *run) take(ctx context.Context, c Case, trials []trial) (err error) {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	r.report.Cases++
	r.report.cover(c, trials)
	for _, t := range trials {
		if t.failure != nil {
			began := time.Now()
			t.failure = r.shrink(ctx, r.targets[t.target], t.failure)
			t.spent += time.Since(began)
		}
		err = cmp.Or(err, r.note(t, c))
	}
	if slices.ContainsFunc(trials, func(t trial) bool { return t.failure == nil && t.err == nil }) {
		r.report.Checked++
	}
	if r.Progress != nil {
		r.Progress(r.report.Cases)
	}
	if err == nil && r.report.Failures >= r.MaxFailures {
		return errEnough
	}
	return err
}

func (r *run) note(t trial, c Case) error {
	if isNew := r.report.add(t, c); isNew && r.Found != nil {
		return r.Found(t.failure)
	}
	return nil
}
