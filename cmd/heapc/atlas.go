package main

import (
	"fmt"

	"github.com/spf13/pflag"

	"github.com/heapc/heapc/corpus/atlas"
)

var atlasCommand = command{
	name: "atlas", summary: "find and prove a small game for each of the 256 elementary rules",
	usage: "[--budget N] [--corpus FILE | --no-record]",
	about: `
Does "compile --optimize" for every rule from the step start, records each game with its
proof in the corpus, and prints their sizes. With --json it prints the games too.`,
	examples: `
heapc atlas --corpus atlas.db
heapc atlas --budget 1e6 --no-record --json`,
	setup: func(flags *pflag.FlagSet) func(*env, []string) error {
		var opts atlas.Options
		searchBudgetFlag(flags, &opts.Budget, "the most work for each rule, in steps of the search")
		jobsFlag(flags, &opts.Jobs)
		recorder, asJSON := addRecorder(flags), jsonFlag(flags)
		return func(e *env, args []string) error {
			if err := arguments(args); err != nil {
				return err
			}
			if err := recorder.open(e); err != nil {
				return err
			}
			defer recorder.close()
			bar := newProgress("rule")
			opts.Corpus, opts.Progress = recorder.corpus, bar.update
			a, err := atlas.Build(e.ctx, opts)
			if bar.clear(); err != nil {
				return err
			}
			result := atlasResult{Atlas: a}
			if opts.Corpus != nil {
				result.Corpus = opts.Corpus.Path()
			}
			return e.print(*asJSON, result)
		}
	},
}

type atlasResult struct {
	*atlas.Atlas
	Corpus string `json:"corpus,omitempty"`
}

func (r atlasResult) String() string {
	if r.Corpus == "" {
		return r.Atlas.String()
	}
	return fmt.Sprintf("%v\nRecorded in %s.", r.Atlas, plain(r.Corpus))
}
