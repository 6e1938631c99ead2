// Package sweep verifies or proves whole spaces of instances, and records them
// in a corpus. Its memory does not grow with the space.
//
// The space is cut into batches. A batch is stored in one transaction with a key,
// the hash of its sources, its bounds and the version of heapc, so a sweep that
// is run again does only the batches that are missing. Package queue spreads the
// batches over machines.
package sweep

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/heapc/heapc/corpus"
	"github.com/heapc/heapc/corpus/sweep/internal/job"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

// Options say how to run a sweep. They do not change its verdicts.
type Options struct {
	// Corpus takes the results. If it is nil, nothing is recorded or resumed.
	Corpus *corpus.Corpus
	// Again does the batches that the corpus has already, too.
	Again bool
	// Crew does the work. If it is nil, Jobs cores of this process do; 0 means all.
	Crew Crew
	Jobs int
	// Progress, if set, is called at the start and as batches are done, one call at a time.
	Progress func(Progress)
}

// Crew runs the batches of a sweep. The one to use is a queue.Coordinator; the
// method is not for other packages to call or to implement.
type Crew interface {
	Work(ctx context.Context, ledger job.Ledger) error
}

// Progress counts instances.
type Progress struct {
	Done, Total int64
	// Resumed is those of Done that the corpus had already.
	Resumed int64
	// Left estimates the time to go from the rate of new work. It is 0 until there is some.
	Left time.Duration
}

// String is one line.
func (p Progress) String() string {
	percent := 100 * p.Done / max(p.Total, 1)
	line := fmt.Sprintf("%s of %s (%d%%)", text.Grouped(p.Done), text.Counted(p.Total, "instance"), percent)
	if p.Left > 0 {
		line += fmt.Sprintf(", about %v left", p.Left.Round(time.Second))
	}
	return line
}

// Run sweeps the plan. A plan that is wrong is refused before any work, with no
// summary. After any other error, such as the end of ctx, the summary counts
// what was done and is safely recorded.
func Run(ctx context.Context, plan Plan, opts Options) (*Summary, error) {
	if err := plan.settle(opts.Jobs); err != nil {
		return nil, err
	}
	space, err := newSpace(ctx, &plan)
	if err != nil {
		return nil, err
	}
	defer space.close()
	l := &ledger{ctx: ctx, plan: &plan, opts: opts, space: space, began: time.Now()}
	l.summary = Summary{
		Instances: space.size * int64(len(plan.Targets)), Verdicts: map[string]int64{},
		Findings: []Finding{}, Corpus: opts.Corpus.Path(),
	}
	if opts.Crew == nil {
		opts.Crew = local{opts.Jobs}
	}
	l.count(nil, false)
	err = opts.Crew.Work(ctx, l)
	s := &l.summary
	s.conclude(plan.Prove)
	switch {
	case err != nil:
	case s.Done != s.Instances:
		err = errors.New("internal error: the instances examined are not those of the plan")
	case s.Verdicts[job.Refused] == s.Instances:
		return nil, refuse.Errorf("every instance was refused, as was %s: %s", s.Findings[0].Instance, s.Findings[0].Detail)
	}
	return s, err
}

// ledger hands out the jobs that are missing, and counts those that are done.
type ledger struct {
	ctx   context.Context
	plan  *Plan
	opts  Options
	space *space
	jobs  int
	began time.Time

	mu      sync.Mutex
	summary Summary
}

func (l *ledger) Records() bool { return l.opts.Corpus != nil }

func (l *ledger) Next() (*job.Job, error) {
	for l.ctx.Err() == nil {
		j, err := l.cut()
		if j == nil || !l.Records() || l.opts.Again {
			return j, err
		}
		note, found, err := l.opts.Corpus.BatchNote(l.ctx, j.Key)
		if err != nil {
			return nil, err
		}
		if !found {
			return j, nil
		}
		o, err := j.Recall(note)
		if err != nil {
			return nil, err
		}
		l.count([]*job.Outcome{o}, true)
	}
	return nil, l.ctx.Err()
}

// cut makes a job of the next sources, if there are any.
func (l *ledger) cut() (*job.Job, error) {
	j := l.plan.newJob(l.jobs)
	for bytes := 0; len(j.Sources) < l.plan.Batch && bytes < maxBatchBytes; {
		source, err := l.space.take()
		if err != nil {
			return nil, err
		}
		if source == "" {
			break
		}
		j.Sources, bytes = append(j.Sources, source), bytes+len(source)
	}
	if j.Sources == nil {
		return nil, nil
	}
	if err := j.Seal(); err != nil {
		return nil, err
	}
	l.jobs++
	return j, nil
}

func (l *ledger) Commit(outcomes []*job.Outcome) (err error) {
	if l.Records() && len(outcomes) > 0 {
		batches := make([]corpus.Batch, len(outcomes))
		for i, o := range outcomes {
			if batches[i], err = o.Batch(); err != nil {
				return err
			}
			if !o.Settled() {
				batches[i].Key = ""
			}
		}
		// An interrupt leaves a moment to save the work that is finished.
		ctx, cancel := context.WithCancel(context.WithoutCancel(l.ctx))
		defer cancel()
		defer context.AfterFunc(l.ctx, func() { time.AfterFunc(time.Second, cancel) })()
		if _, err := l.opts.Corpus.AddBatches(ctx, batches...); err != nil {
			if l.ctx.Err() != nil {
				return l.ctx.Err()
			}
			// Not wrapped: work has been done, so this is no refusal, whatever its cause.
			return errors.New("results were not recorded: " + err.Error())
		}
	}
	l.count(outcomes, false)
	return nil
}

func (l *ledger) count(outcomes []*job.Outcome, resumed bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	s := &l.summary
	for _, o := range outcomes {
		s.add(o, resumed)
	}
	if s.Done == s.Resumed {
		l.began = time.Now()
	}
	if l.opts.Progress != nil {
		p := Progress{Done: s.Done, Total: s.Instances, Resumed: s.Resumed}
		if fresh := s.Done - s.Resumed; fresh > 0 {
			p.Left = time.Duration(min(float64(time.Since(l.began))*float64(s.Instances-s.Done)/float64(fresh), 1<<62))
		}
		l.opts.Progress(p)
	}
}
