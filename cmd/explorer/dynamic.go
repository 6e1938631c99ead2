package explorer

import (
	"context"

	"github.com/heapc/heapc/corpus/generate"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/source"
	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/reduce"
	"github.com/heapc/heapc/verify"
	"github.com/heapc/heapc/verify/instance"
)

func (f form) needsPadding() bool {
	return f["kind"] == "gliders" && reduce.Target(f["to"]) == reduce.Dynamic
}

// pad makes the dynamic game of gliders as "heapc generate" does, with an end to the ether on the right.
func (s *subject) pad(ctx context.Context, src instance.Source, opts verify.Options) error {
	item, err := generate.Make(ctx, generate.Pattern{Start: source.Of(src).Starts()[0]}, reduce.Dynamic, opts)
	if err != nil {
		return refuse.Blame("steps", err)
	}
	s.Instance, s.report, s.wordLength = item.Instance, item.Report, source.Of(src).Cone(false).Length
	s.warn("the heap of tokens has a bottom, so the ether on the right has an end; " +
		"up to step " + text.Grouped(item.HoldsFor) + " the gliders do not feel it")
	return nil
}
