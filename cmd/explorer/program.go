package explorer

import (
	"context"

	"github.com/heapc/heapc/corpus/examine"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/verify"
	"github.com/heapc/heapc/verify/instance"
)

func isProgram(s instance.Source) bool { return s.Program != nil }

// run is what "heapc verify" prints of a program, which begins with the verdict and holds the
// decoded answer. A row that is too large for a game is run without one.
func (s *server) run(ctx context.Context, r topical[struct{}]) (string, error) {
	var task examine.Task
	sub, err := s.open(ctx, r.Subject)
	if err == nil {
		task.Source, task.Instance = sub.Source, sub.Instance
	} else if refuse.Field(err) == "row" {
		task.Source, err = r.Subject.typedSource(nil)
	}
	if err != nil {
		return "", err
	}
	if !isProgram(task.Source) {
		return "", refuse.Errorf("only a program has an answer to decode")
	}
	task.Name = task.Source.String()
	all, err := examine.Verify(ctx, nil, []examine.Task{task}, verify.Options{Steps: examine.DefaultSteps, Jobs: 1}, nil)
	if err != nil {
		return "", refuse.Blame("program-steps", err)
	}
	return all.Results[0].String(), nil
}
