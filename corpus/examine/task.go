package examine

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/heapc/heapc/internal/ordered"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/source"
	"github.com/heapc/heapc/reduce"
	"github.com/heapc/heapc/verify"
	"github.com/heapc/heapc/verify/instance"
)

// Task is a source, and the way to a game for it.
type Task struct {
	// Name is what results call the source.
	Name   string
	Source instance.Source

	// Instance, if set, is taken as it is. Otherwise Game, if set, is checked under an
	// embedding that completes Hint. Otherwise the source is compiled to Target.
	Instance *instance.Instance
	Game     *instance.GameFile
	Hint     instance.Embedding
	Target   reduce.Target
	// Second, for Prove, makes Instance the first of a pair.
	Second *instance.Instance

	// Explain has a wrong cell followed back to its gate.
	Explain bool
}

// ReadTask reads an instance file. Errors call it by name.
func ReadTask(name string, r io.Reader) (Task, error) {
	in, err := instance.Read(name, r)
	if err != nil {
		return Task{}, err
	}
	return Task{Name: in.Source.String(), Source: in.Source, Instance: in}, nil
}

// ParseTargets reads a list such as "modular,invariant". It takes the compiler's targets, and those also given.
func ParseTargets(list string, also ...reduce.Target) (targets []reduce.Target, err error) {
	known := append([]reduce.Target{reduce.Modular, reduce.Invariant, reduce.Dynamic}, also...)
	for name := range strings.SplitSeq(strings.ToLower(list), ",") {
		target := reduce.Target(strings.TrimSpace(name))
		if !slices.Contains(known, target) {
			return nil, refuse.Errorf("%q is not one of %v", name, known)
		}
		targets = append(targets, target)
	}
	return targets, nil
}

// ForTargets repeats each task for each target.
func ForTargets(tasks []Task, targets []reduce.Target) (all []Task) {
	for _, t := range tasks {
		for _, t.Target = range targets {
			all = append(all, t)
		}
	}
	return all
}

// Build gives the task its instance. Only for a Game does it also check, within
// the bounds of opts, and only then has the finding a Fit and a Report.
func (t Task) Build(ctx context.Context, opts verify.Options) (*verify.Finding, error) {
	switch {
	case t.Instance != nil:
		return &verify.Finding{Instance: t.Instance}, nil
	case t.Game != nil:
		return verify.CheckGameFile(ctx, t.Source, *t.Game, t.Hint, opts)
	}
	in, err := reduce.Compile(ctx, t.Source, reduce.Options{Target: t.Target})
	return &verify.Finding{Instance: in}, err
}

// sparse reports whether the source has a head, so that a step changes few cells and takes one core.
func (t Task) sparse() bool {
	model := source.Of(t.Source)
	return model != nil && model.HeadTracks() > 0
}

// eachTask works on so many tasks at a time, and takes the results in order, up to the first error.
// Work may give a result beside its error.
func eachTask[R any](
	ctx context.Context, tasks []Task, workers int, work func(context.Context, int) (*R, error), take func(*R),
) error {
	return ordered.Each(ctx, len(tasks), workers, func(ctx context.Context, i int) func() error {
		result, err := work(ctx, i)
		return func() error {
			if result != nil {
				take(result)
			}
			if err != nil && len(tasks) > 1 {
				return fmt.Errorf("%s: %w", tasks[i].Name, err)
			}
			return err
		}
	})
}
