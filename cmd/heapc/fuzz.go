package main

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/heapc/heapc/cmd/internal/cli"
	"github.com/heapc/heapc/corpus/examine"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/save"
	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/verify/fuzz"
)

var fuzzCommand = cli.Command{
	Name: "fuzz", OnlyFlags: true,
	Choices: choices{
		"to":    targetChoices + " binary pair",
		"kinds": kindChoices + " periodic-machine", "starts": "step finite periodic",
	},
	Setup: func(flags cli.Flags) cli.Action {
		z := &fuzzFlags{}
		z.opts.MaxFailures = 1
		flags.Count(&z.seed, "seed", 0, "draw the cases from this seed (default: a new one, which is printed)")
		flags.Count(&z.opts.Cases, "cases", 1, fmt.Sprintf("draw N cases (default %d)", examine.DefaultCases))
		flags.DurationVar(&z.opts.Duration, "duration", 0, "draw cases for the time `D`, such as 90s or 10m")
		flags.StringVar(&z.opts.Command, "exec", "", "test this `COMMAND` in place of heapc's compilers")
		flags.StringVar(&z.to, "to", "", "only these `TARGETS`, with commas: modular, invariant, dynamic, binary, pair")
		flags.StringVar(&z.kinds, "kinds", "",
			"only these `KINDS` of source: elementary, wolfram, colors, formula, machine, periodic-machine; cook only if named")
		flags.StringVar(&z.starts, "starts", "", "only these `STARTS` of an automaton: step, finite, periodic")
		flags.Count(&z.opts.Steps, "steps", 1, "check every case to step N (default: each draws its own)")
		flags.DurationVar(&z.opts.Timeout, "timeout", fuzz.DefaultTimeout, "the time `D` that a compiler has for one source")
		flags.BoolVar(&z.opts.Prove, "prove", false, "prove each answer for all time, in place of checking it to a bound")
		flags.BoolVar(&z.opts.Mutate, "mutate", false, "measure the verifier on mutants of the games")
		flags.Count(&z.opts.MaxFailures, "max-failures", 1, "stop after N failures")
		flags.StringVar(&z.opts.Dir, "failures", "fuzz-failures", "keep the failures' files in this `DIR`")
		flags.StringVar(&z.opts.ReplayFile, "replay", "", "run only the case of this failure `FILE`")
		flags.StringVar(&z.junit, "junit", "", "also write the result as JUnit XML to this `FILE`")
		flags.Jobs(&z.opts.Jobs)
		flags.Results()
		return z.run
	},
}

type fuzzFlags struct {
	opts                     examine.FuzzOptions
	seed                     int
	to, kinds, starts, junit string
}

// fuzzList splits a flag's value at commas and spaces.
func fuzzList(value string) []string {
	return strings.Fields(strings.ReplaceAll(strings.ToLower(value), ",", " "))
}

func (z *fuzzFlags) check(e *cli.Env) error {
	for name := range strings.FieldsSeq("exec to kinds starts failures replay junit") {
		if e.Changed(name) && len(fuzzList(e.Value(name))) == 0 {
			return refuse.Errorf("--%s is empty", name)
		}
	}
	switch {
	case e.Changed("cases") && e.Changed("duration"):
		return refuse.Errorf("give --cases or --duration, not both")
	case e.Changed("duration") && z.opts.Duration <= 0, z.opts.Timeout <= 0:
		return refuse.Errorf("--duration and --timeout must be more than 0")
	case z.junit == "-":
		return refuse.Errorf("--junit needs a file")
	}
	err := cmp.Or(e.Exclude("prove", "steps mutate"),
		e.Exclude("replay", "seed cases duration to kinds starts steps mutate prove max-failures"))
	if err == nil && z.junit != "" {
		return save.Check(z.junit)
	}
	return err
}

func (z *fuzzFlags) run(e *cli.Env, _ []string) error {
	o, err := z.opts, z.check(e)
	o.Seed, o.Targets, o.Kinds, o.Starts = uint64(z.seed), fuzzList(z.to), fuzzList(z.kinds), fuzzList(z.starts)
	if err == nil && o.ReplayFile != "" {
		o.Replay, err = text.FromFile(e.File, o.ReplayFile, fuzz.ReadFailure)
	} else if !e.Changed("seed") {
		o.Seed = uint64(rand.Int32())
	}
	if err != nil {
		return err
	}
	if err := e.Record(); err != nil {
		return err
	}
	count, began := e.Progress("case"), time.Now()
	o.Progress = func(done int) {
		if o.Duration == 0 {
			count(done, cmp.Or(o.Cases, examine.DefaultCases))
			return
		}
		spent, interval := time.Since(began), min(max(o.Duration/10, time.Second), 30*time.Second)
		e.Stdout.Meter.Show(spent.Seconds()/o.Duration.Seconds(), interval, func(time.Duration) string {
			return fmt.Sprintf("%v of %v: %s", spent.Round(time.Second), o.Duration, text.Counted(done, "case"))
		})
	}
	result, err := examine.Fuzz(e.Ctx, e.Corpus, o, func(f examine.Find) { fmt.Fprintln(e.Text(), f) })
	if result == nil {
		return err
	}
	if z.junit != "" {
		err = errors.Join(err, e.WriteFile(z.junit, result.WriteJUnit))
	}
	return cli.Conclude(e, result, result.Verdict, err)
}
