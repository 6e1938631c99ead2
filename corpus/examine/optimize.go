package examine

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/reduce"
	"github.com/heapc/heapc/verify/instance"
	"github.com/heapc/heapc/verify/prove"
)

// Optimum is the smallest game that a search found and could prove.
type Optimum struct {
	Instance *instance.Instance
	Search   *reduce.Search
	Proof    *prove.Report
	budget   int
}

// Optimize is reduce.Optimize with the prover as its check, so it returns only a proved game.
func Optimize(
	ctx context.Context, source instance.Source, opts reduce.OptimizeOptions, proof prove.Options,
) (*Optimum, error) {
	o := &Optimum{budget: cmp.Or(opts.Budget, reduce.DefaultBudget)}
	opts.Check = func(ctx context.Context, in *instance.Instance) (_ bool, err error) {
		o.Proof, err = prove.Instance(ctx, in, proof)
		return err == nil && o.Proof.Verdict == prove.Proved, err
	}
	var err error
	o.Instance, o.Search, err = reduce.Optimize(ctx, source, opts)
	switch {
	case errors.Is(err, reduce.ErrUnproved) && o.Proof.Verdict == prove.Refuted:
		return nil, fmt.Errorf("%w: internal error: the compiler's game is refuted", err)
	case errors.Is(err, reduce.ErrUnproved):
		return nil, fmt.Errorf("%w: %s", err, o.Proof.Reason)
	case err != nil:
		return nil, err
	}
	return o, nil
}

// String says what the search and the proof have shown.
func (o *Optimum) String() string {
	work, budget := text.Grouped(o.Search.Work), text.Grouped(o.budget)
	s := fmt.Sprintf("optimised: %v\n  work: %s of a budget of %s\n", o.Search, work, budget)
	if o.Search.Rejected > 0 {
		s += fmt.Sprintf("  smaller games passed over for want of a proof: %d\n", o.Search.Rejected)
	}
	source := text.Plain(diagramName(o.Instance.Source, o.Instance.Source.String()))
	return s + fmt.Sprintf("proved: %v computes %s at every cell and step", instance.Summarise(o.Instance.Game), source)
}
