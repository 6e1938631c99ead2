package main

import (
	"cmp"
	"io"

	"github.com/heapc/heapc/cmd/internal/cli"
	"github.com/heapc/heapc/corpus/examine"
	ban "github.com/heapc/heapc/heapgame/repetition"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/verify/repetition"
)

// repetitionFlags are those of compile and verify for games under a repetition ban.
type repetitionFlags struct {
	set, graph string
	opts       repetition.Options
}

func addRepetitionFlags(flags cli.Flags, verifying bool) *repetitionFlags {
	r := &repetitionFlags{}
	flags.StringVar(&r.set, "ban-set", "", "the `SET` of k for which player I wins under the repetition ban: "+
		"1,3..4 or 2.. or 'not 2' or 'word 121'; or TRAP or F(n)")
	if verifying {
		flags.StringVar(&r.graph, "ban-graph", "", "check your own game in `FILE`: DOT, an edge list, or a claim in JSON")
		flags.Count(&r.opts.UpTo, "ban-upto", 1, "the greatest k to check (default 3 past the set's last change)")
		flags.Count(&r.opts.States, "ban-states", 1,
			"give up on a k after so many states (default "+text.Grouped(ban.DefaultStates)+")")
	}
	return r
}

const banFlags = "ban-set ban-graph ban-upto ban-states "

// claim refuses the flags that would have no effect, and returns what the others claim.
func (r *repetitionFlags) claim(e *cli.Env, args []string, allowed string) (repetition.Claim, error) {
	var file repetition.File
	err := cmp.Or(e.Only("a game under the repetition ban", banFlags+allowed), cli.Arguments(args))
	if err == nil && e.Changed("ban-graph") {
		file, err = text.FromFile(e.File, r.graph, repetition.ReadFile)
	}
	switch {
	case err == nil && e.Changed("ban-set"):
		return examine.BanClaim(r.set, file.Game)
	case err == nil && !file.HasSet:
		err = refuse.Errorf("say with --ban-set for which k player I is to win")
	}
	return file.Claim, err
}

// compile writes the game in the format that --format, --json or the file's ending names, or else as DOT.
func (r *repetitionFlags) compile(e *cli.Env, args []string, format, out string) error {
	byEnding := map[string]string{".txt": "text", ".edges": "text", ".json": "json"}
	format, clash := cli.ChooseFormat(format, e.JSON, out, byEnding)
	c, err := r.claim(e, args, "output format json")
	if err := cmp.Or(clash, err); err != nil {
		return err
	}
	return e.WriteFile(out, func(w io.Writer) error { return c.Write(w, cmp.Or(format, "dot")) })
}

func (r *repetitionFlags) verify(e *cli.Env, args []string) error {
	c, err := r.claim(e, args, "json corpus no-record jobs")
	if err == nil {
		err = e.Record()
	}
	if err != nil {
		return err
	}
	r.opts.Progress = e.Progress("k")
	result, err := examine.Ban(e.Ctx, e.Corpus, c, r.opts)
	if result == nil {
		return err
	}
	return cli.Conclude(e, result, result.Verdict, err)
}
