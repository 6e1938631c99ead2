package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"github.com/heapc/heapc/cmd/internal/cli"
	"github.com/heapc/heapc/corpus/examine"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/source"
	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/reduce"
	"github.com/heapc/heapc/verify"
)

// automatonSteps is the default of --steps where every source is an automaton.
const automatonSteps = 1000

var verifyCommand = cli.Command{
	Name:  "verify",
	Files: true, Choices: choices{"to": targetChoices, "engine": "auto cells memo"},
	Setup: func(flags cli.Flags) cli.Action {
		addSourceFlags(flags)
		v := &verifyFlags{}
		flags.StringVar(&v.to, "to", "modular", "the `TARGETS` to compile to, with commas: modular, invariant, dynamic")
		v.game = addGameFlags(flags)
		flags.Count(&v.opts.Steps, "steps", 0,
			"the last step to check (default 1000; for a machine a cap, of 100000)"+programSteps)
		flags.Count(&v.opts.Width, "width", 1,
			"check the tape heaps below N (default: the word's light cone and a period of the right background)")
		flags.BoolVar(&v.explain, "explain", true,
			"follow a wrong cell back to its gate, and look for a change that mends the game; --explain=false does not")
		flags.StringVar((*string)(&v.opts.Engine), "engine", "auto",
			"the engine's `NAME`: cells takes every step, memo skips what repeats, auto chooses")
		flags.BoolVar(&v.opts.Reference, "reference", false,
			"use the reference verifier, which is short enough to read, and slow")
		flags.Jobs(&v.opts.Jobs)
		flags.StringVarP(&v.out, "output", "o", "", "save the instance, as JSON, in this `FILE`")
		v.claim, v.ban = addClaimFlags(flags), addRepetitionFlags(flags, true)
		flags.Results()
		return v.run
	},
}

type verifyFlags struct {
	game    *gameFlags
	claim   *claimFlags
	ban     *repetitionFlags
	opts    verify.Options
	to, out string
	explain bool
}

// readTasks lists what a command is to examine: the file in args, or each source with each target.
func readTasks(e *cli.Env, args []string, game *gameFlags, to string, also ...reduce.Target) ([]examine.Task, error) {
	if err := game.check(e); err != nil {
		return nil, err
	}
	if !e.Any(sourceFlags) && len(args) > 0 {
		err := cmp.Or(e.GoesWith("to game", "a source, not with an instance file", false), cli.Arguments(args, "FILE"))
		if err != nil {
			return nil, err
		}
		t, err := text.FromFile(e.File, args[0], examine.ReadTask)
		return []examine.Task{t}, err
	}
	if err := cli.Arguments(args); err != nil {
		return nil, err
	}
	if e.Changed("game") {
		t, err := readSource(e)
		if err == nil {
			t.Game, err = game.read(e, t.Source)
			t.Hint = game.hint
		}
		return []examine.Task{t}, err
	}
	targets, err := examine.ParseTargets(to, also...)
	if err != nil {
		return nil, fmt.Errorf("--to: %w", err)
	}
	sources, err := readSources(e)
	return examine.ForTargets(sources, targets), err
}

func (v *verifyFlags) run(e *cli.Env, args []string) error {
	if e.Any("claim upto") {
		return v.claim.run(e, args)
	}
	if e.Any(banFlags) {
		return v.ban.verify(e, args)
	}
	tasks, err := readTasks(e, args, v.game, v.to)
	if err != nil {
		return err
	}
	if v.out == "-" || v.out != "" && len(tasks) > 1 {
		return refuse.Errorf("-o saves one instance, in a file")
	}
	if source.Of(tasks[0].Source).HeadTracks() == 0 && os.Getenv("GOGC") == "" {
		// The heap is a few long arrays without pointers, so collecting often costs little.
		debug.SetGCPercent(20)
	}
	for i := range tasks {
		tasks[i].Explain = v.explain
	}
	if err := e.Record(); err != nil {
		return err
	}
	if !e.Changed("steps") {
		v.opts.Steps = examine.DefaultSteps
	}
	v.opts.Progress = e.Progress("step")
	all, err := examine.Verify(e.Ctx, e.Corpus, tasks, v.opts, func(r *examine.Verification) { fmt.Fprintln(e.Text(), r) })
	switch {
	case len(all.Results) < len(tasks):
		return err
	case v.out != "" && all.Results[0].Instance == nil:
		fmt.Fprintln(os.Stderr, "heapc: warning: there is no game, so -o has nothing to save")
	case v.out != "":
		err = errors.Join(err, e.WriteFile(v.out, all.Results[0].Instance.WriteJSON))
	}
	return concludeTasks(e, all, all.Results, all.Verdict, err)
}

// concludeTasks follows the text of each result with the sum of several. As JSON, an only result stands for itself.
func concludeTasks[R any, V ~string](e *cli.Env, sum any, results []R, verdict V, err error) error {
	switch {
	case len(results) > 1:
		return cli.Conclude(e, sum, verdict, err)
	case e.JSON:
		return cli.Conclude(e, results[0], verdict, err)
	}
	return cmp.Or(err, cli.Verdicts[string(verdict)])
}
