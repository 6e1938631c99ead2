package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/heapc/heapc/ca/glider"
	"github.com/heapc/heapc/cmd/internal/cli"
	"github.com/heapc/heapc/corpus/examine"
	"github.com/heapc/heapc/corpus/generate"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/save"
	"github.com/heapc/heapc/internal/text"
)

var generateCommand = cli.Command{
	Name: "generate",
	Choices: choices{
		"to": targetChoices, "random": "words collisions programs", "format": "jsonl csv", "draw": "even hard",
	},
	Setup: func(flags cli.Flags) cli.Action {
		g := &generateFlags{seed: 1}
		g.data.Size, g.data.PercentP = 256, 50
		g.Count, g.Bits = 1, 64
		flags.StringVar(&g.to, "to", "modular", "the `TARGETS`, with commas: modular, invariant, dynamic")
		flags.Count(&g.batch.Steps, "steps", 0,
			fmt.Sprintf("the last step to check (default %d; with --positions, a quarter of --size)", automatonSteps))
		flags.StringVar(&g.Random, "random", "",
			"the `KIND` of start to draw: words, collisions of two gliders, or programs: cyclic tag systems")
		addSourceFlags(flags, programFlagNames...)
		flags.Count(&g.Count, "count", 1, "how many different starts to draw")
		flags.Count(&g.seed, "seed", 0, "the seed of all that is drawn")
		flags.Count(&g.Bits, "bits", 1, "the length of a random word")
		flags.StringVar(&g.Background, "background", "0", "the `CELLS` on both sides of a random word, or ether")
		flags.Count(&g.data.Count, "positions", 1, "label so many positions, spread over the games of the instances")
		flags.Count(&g.data.Size, "size", 1, "the bound on their first two heaps")
		flags.Count(&g.data.PercentP, "percent-p", 0, "how many in a hundred are P")
		flags.StringVar(&g.draw, "draw", "even",
			"`HOW` to draw them: even, or hard, which no table of residue and phase guesses")
		flags.StringVar(&g.split, "split", "", "the `PERCENTS` of the instances to train, perhaps validate, and test on")
		flags.StringVar(&g.instance, "instance", "", "save the instances that the positions belong to in this `FILE`")
		flags.StringVarP(&g.out, "output", "o", "", "write the instances or the positions to this `FILE`")
		flags.StringVar(&g.format, "format", "",
			"`FORMAT`: jsonl, or for positions also csv, their default unless FILE ends in .jsonl")
		flags.BoolVar(&g.list, "list", false, "list the gliders and their phases")
		flags.Jobs(&g.batch.Jobs)
		flags.Results()
		return g.run
	},
}

type generateFlags struct {
	examine.PatternText
	seed                      int
	data                      generate.DataSet
	draw, split               string
	to, instance, out, format string
	list                      bool
	batch                     examine.Batch
}

// check refuses flags that do not go together, and settles the defaults. After
// it, a format without a file means that the data go to standard output.
func (g *generateFlags) check(e *cli.Env) (err error) {
	g.Random, g.format, g.data.Seed = strings.ToLower(g.Random), strings.ToLower(g.format), uint64(g.seed)
	positions, random := g.data.Count > 0, g.Random != ""
	steps, usual := automatonSteps, "jsonl"
	if positions {
		steps, usual = g.data.Size/4, "csv"
	}
	if g.Random == "programs" {
		steps = examine.DefaultSteps
	}
	if !e.Changed("steps") {
		g.batch.Steps = steps
	}
	if g.out != "" || positions && !e.JSON {
		byEnding := map[string]string{".csv": "csv", ".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "jsonl"}
		g.format = cmp.Or(g.format, byEnding[strings.ToLower(filepath.Ext(g.out))], usual)
	}
	if g.out == "-" {
		g.out = ""
	}
	g.batch.Targets, err = generate.ParseTargets(g.to)
	err = cmp.Or(err,
		e.GoesWith("count", "--random", random),
		e.GoesWith("seed", "--random or --positions", random || positions),
		e.GoesWith("bits background", "--random words", g.Random == "words"),
		e.GoesWith("size percent-p instance draw split", "--positions", positions))
	switch {
	case err != nil:
		return err
	case g.format != "" && g.format != "jsonl" && g.format != usual:
		return refuse.Errorf("the format %s: instances are written as jsonl, and positions as csv or jsonl",
			text.Quote(g.format))
	case e.JSON && g.format != "" && g.out == "":
		return refuse.Errorf("--json and %s cannot share standard output; name a file with -o", g.format)
	case !positions:
		return nil
	case len(g.batch.Targets) > 1:
		return refuse.Errorf("--positions labels one kind of game: give one target")
	case !strings.EqualFold(g.draw, "even") && !strings.EqualFold(g.draw, "hard"):
		return refuse.Errorf("--draw: %s is not even or hard", text.Quote(g.draw))
	case g.instance == "-":
		return refuse.Errorf("--instance needs a file of its own")
	}
	g.data.Hard, g.data.Instances, g.data.Named = strings.EqualFold(g.draw, "hard"), g.Count, e.Changed("count")
	if e.Changed("split") {
		g.data.Split, err = generate.ParseSplit(g.split)
	}
	for _, path := range []string{g.out, g.instance} { // labelling may take long
		if err == nil && path != "" {
			err = save.Check(path)
		}
	}
	return cmp.Or(err, g.data.Check())
}

func (g *generateFlags) run(e *cli.Env, args []string) (err error) {
	if g.list {
		if err := cmp.Or(cli.Arguments(args), e.Only("--list", "list json")); err != nil {
			return err
		}
		return e.Print(generate.Gliders(glider.All()))
	}
	if g.Random == "" && !e.Any(sourceFlags) {
		err = cli.Arguments(args, "DESCRIPTION, --random or --list")
	} else {
		err = cli.Arguments(args)
	}
	if err := cmp.Or(g.check(e), err); err != nil {
		return err
	}
	b := &g.batch
	if b.Patterns, err = g.patterns(e, args); err != nil {
		return err
	}
	if err := e.Record(); err != nil {
		return err
	}
	b.Progress = e.Progress("instance")
	if len(b.Patterns)*len(b.Targets) == 1 {
		b.Progress = e.Progress("step")
	}
	if g.data.Count > 0 {
		return g.positions(e)
	}
	if e.JSON {
		b.Array = e.Stdout
	} else if g.format == "" || g.out != "" {
		b.Verdicts, b.Quiet = e.Stdout, g.out != "" && len(b.Patterns) > 1
	}
	var refuted int
	err = e.WriteFile(g.out, func(w io.Writer) (err error) {
		if g.format != "" {
			b.Lines = w
		}
		refuted, err = examine.Generate(e.Ctx, e.Corpus, *b)
		return err
	})
	if err == nil && refuted > 0 {
		return cli.ErrRefuted
	}
	return err
}

func (g *generateFlags) patterns(e *cli.Env, args []string) ([]generate.Pattern, error) {
	name := e.First(sourceFlags)
	if name == "" {
		g.Description, g.File = cmp.Or(args...), e.File
		return g.Patterns(g.data.Seed, g.batch.Steps)
	}
	if g.Random != "" || !isProgram(e) {
		return nil, refuse.Errorf("--%s goes with one program: --tag, --cyclic-tag or --machine --via cook", name)
	}
	t, err := readSource(e)
	return []generate.Pattern{{Program: t.Source.Program}}, err
}

// positions labels the positions of the instances, if all are verified. The verdicts and
// the guessing scores go to standard error if the positions take standard output.
func (g *generateFlags) positions(e *cli.Env) error {
	var notes io.Writer = e.Stdout
	if e.JSON || g.out == "" {
		notes = os.Stderr
	}
	var verdicts strings.Builder
	var items []*generate.Item
	g.batch.Verdicts, g.batch.Quiet = &verdicts, g.Count > 1
	g.batch.Each = func(item *generate.Item) error {
		if e.JSON || g.instance != "" {
			items = append(items, item)
		}
		return g.data.Add(e.Ctx, item)
	}
	refuted, err := examine.Generate(e.Ctx, e.Corpus, g.batch)
	e.Stdout.Meter.Clear()
	fmt.Fprint(notes, &verdicts)
	if err != nil || refuted > 0 {
		return cmp.Or(err, cli.ErrRefuted)
	}
	for _, score := range g.data.Scores() {
		fmt.Fprintln(notes, score)
	}
	positions := g.data.Positions()
	if g.instance != "" {
		err = g.saveInstances(e, items)
	}
	if err == nil && g.format != "" {
		err = e.WriteFile(g.out, func(w io.Writer) error { return generate.Write(w, g.format, positions) })
	}
	if err != nil || !e.JSON {
		return err
	}
	result := struct {
		Instance  *generate.Item      `json:"instance,omitempty"`
		Instances []*generate.Item    `json:"instances,omitempty"`
		Positions []generate.Labelled `json:"positions"`
		Guessing  []generate.Score    `json:"guessing"`
	}{Instances: items, Positions: positions, Guessing: g.data.Scores()}
	if len(items) == 1 {
		result.Instance, result.Instances = items[0], nil
	}
	return e.Print(result)
}

// saveInstances writes an only instance as its file, and several as a line each, with their ids.
func (g *generateFlags) saveInstances(e *cli.Env, items []*generate.Item) error {
	if len(items) == 1 {
		return e.WriteFile(g.instance, items[0].Instance.WriteJSON)
	}
	return e.WriteFile(g.instance, func(w io.Writer) (err error) {
		for _, item := range items {
			err = cmp.Or(err, cli.PrintTo(w, true, item))
		}
		return err
	})
}
