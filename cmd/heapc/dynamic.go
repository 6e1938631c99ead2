package main

import (
	"github.com/heapc/heapc/cmd/internal/cli"
	"github.com/heapc/heapc/corpus/examine"
	"github.com/heapc/heapc/corpus/generate"
	"github.com/heapc/heapc/internal/source"
	"github.com/heapc/heapc/reduce"
	"github.com/heapc/heapc/verify/instance"
)

// builder gives a picture its game. The dynamic game of gliders is padded, as "heapc generate" pads it.
func (r *renderFlags) builder(e *cli.Env, t examine.Task) func(steps int) (*instance.Instance, error) {
	return func(steps int) (*instance.Instance, error) {
		if r.Gliders != "" && t.Target == reduce.Dynamic {
			return generate.Padded(e.Ctx, source.Of(t.Source).Starts()[0], steps)
		}
		return buildGame(e, t, steps)
	}
}
