package main

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/cmd/internal/cli"
	"github.com/heapc/heapc/corpus/examine"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/source"
	"github.com/heapc/heapc/verify/instance"
)

var proveCommand = cli.Command{
	Name:  "prove",
	Files: true, Choices: choices{"to": "modular invariant pair", "format": "text latex"},
	Setup: func(flags cli.Flags) cli.Action {
		addSourceFlags(flags)
		p := &proveFlags{}
		addProgramSteps(flags)
		flags.StringVar(&p.to, "to", "modular", "the `TARGETS` to compile to, with commas: modular, invariant, pair")
		flags.StringVar(&p.pattern, "pattern", "101", patternUsage)
		p.game = addGameFlags(flags)
		flags.StringVar(&p.opts.Certificate, "certificate", "", "write the proof into this `FILE`, for heapc-check")
		flags.StringVar(&p.opts.Lean, "lean", "", "write the theorem and its proof into this `FILE`, for Lean 4")
		flags.BoolVar(&p.explain, "explain", false, "print the argument for a person")
		flags.StringVar(&p.format, "format", "text", "the `FORMAT` of --explain: text or latex")
		flags.StringVar(&p.opts.DIMACS, "dimacs", "", "write the obligations into this `DIR`; each must be unsatisfiable")
		flags.DurationVar(&p.opts.Timeout, "timeout", 0,
			"give up on each proof and its search after this `DURATION`, such as 30s")
		flags.Jobs(&p.opts.Jobs)
		flags.Results()
		return p.run
	},
}

type proveFlags struct {
	game                *gameFlags
	opts                examine.ProofOptions
	to, pattern, format string
	explain             bool
}

// tasks lists the pair in a folder, or else what verify would examine.
func (p *proveFlags) tasks(e *cli.Env, args []string) ([]examine.Task, error) {
	if len(args) == 1 && args[0] != "-" && !e.Any(sourceFlags) && cli.IsFolder(args[0]) {
		if err := e.GoesWith("to game pattern "+embeddingFlags, "a source, not with a pair's folder", false); err != nil {
			return nil, err
		}
		a, b, err := instance.ReadPair(args[0])
		if err != nil {
			return nil, err
		}
		return []examine.Task{{Name: a.Source.String(), Source: a.Source, Instance: a, Second: b}}, nil
	}
	tasks, err := readTasks(e, args, p.game, p.to, examine.Pair)
	if err == nil && e.Changed("pattern") {
		if !slices.ContainsFunc(tasks, func(t examine.Task) bool { return t.Target == examine.Pair }) {
			return nil, refuse.Errorf("--pattern goes with --to pair")
		}
		p.opts.Pattern = new(ca.Word)
		*p.opts.Pattern, err = source.ReadPattern(source.Of(tasks[0].Source), e.File, "--pattern", p.pattern)
	}
	return tasks, err
}

func (p *proveFlags) run(e *cli.Env, args []string) error {
	if err := e.NeedPaths("certificate lean dimacs"); err != nil {
		return err
	}
	if p.explain {
		p.opts.Explain = p.format
	}
	tasks, err := p.tasks(e, args)
	if err = cmp.Or(e.Need("format", "explain"), checkSteps(e), err); err != nil {
		return err
	}
	for i := range tasks {
		tasks[i].Explain = p.explain || !e.Changed("explain")
	}
	if err := e.Record(); err != nil {
		return err
	}
	p.opts.Progress = func(done, total int) {
		line := fmt.Sprintf("the proof failed; %d%% of the search for a counterexample is done", 100*done/total)
		e.Stdout.Meter.Show(float64(done)/float64(total), 2*time.Second, func(time.Duration) string { return line })
	}
	all, err := examine.Prove(e.Ctx, e.Corpus, tasks, p.opts, func(r *examine.Proof) { fmt.Fprintln(e.Text(), r) })
	if len(all.Results) < len(tasks) {
		return err
	}
	return concludeTasks(e, all, all.Results, all.Verdict, err)
}
