package main

import (
	"fmt"
	"io"
	"os"

	"github.com/heapc/heapc/cmd/internal/cli"
	"github.com/heapc/heapc/corpus"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

var corpusCommand = cli.Command{
	Name: "corpus",
	Group: []cli.Command{
		{Name: "list", OnlyFlags: true, Choices: filterChoices, Setup: withCorpus(corpus.Read, listCorpus)},
		{Name: "show", Setup: withCorpus(corpus.Read, showCorpus)},
		{Name: "export", OnlyFlags: true, Choices: filterChoices, Setup: withCorpus(corpus.Read, exportCorpus)},
		{Name: "import", Files: true, Setup: withCorpus(corpus.Create, importCorpus)},
		{Name: "check", Setup: withCorpus(corpus.Update, checkCorpus)},
	},
}

// withCorpus sets up a subcommand that runs with e.Corpus open.
func withCorpus(mode corpus.Mode, setup func(cli.Flags) cli.Action) func(cli.Flags) cli.Action {
	return func(flags cli.Flags) cli.Action {
		action := setup(flags)
		flags.NameCorpus()
		flags.OfferJSON()
		return func(e *cli.Env, args []string) error {
			if err := e.OpenCorpus(mode); err != nil {
				return err
			}
			return action(e, args)
		}
	}
}

var filterChoices = choices{"source": kindChoices}

func filterFlags(flags cli.Flags) *corpus.Filter {
	f := &corpus.Filter{}
	flags.StringVar(&f.Verdict, "verdict", "", "only this `VERDICT`, such as verified, refuted or unverified")
	flags.StringVar(&f.Rule, "rule", "", "only this Wolfram `NUMBER`")
	flags.StringVar(&f.Source, "source", "",
		"only this `KIND` of source: elementary, wolfram, colors, formula, machine or cook")
	flags.StringVar(&f.Game, "game", "", "only this `KIND` of game, such as modular or invariant")
	flags.StringVar(&f.Type, "type", "", "only this `TYPE` of subject, such as instance")
	flags.BoolVar(&f.Unchecked, "unchecked", false, "only what has a result that waits for a check")
	return f
}

func listCorpus(flags cli.Flags) cli.Action {
	filter, limit := filterFlags(flags), 50
	flags.Count(&limit, "limit", 0, "list at most N; 0 lists all")
	return func(e *cli.Env, _ []string) error {
		n, err := e.Corpus.WriteList(e.Ctx, e.Stdout, *filter, limit, e.JSON)
		switch {
		case err == nil && n == 0 && !e.JSON:
			fmt.Fprintln(os.Stderr, "nothing to list in", text.Plain(e.Corpus.Path()))
		case err == nil && n == limit && !flags.Changed("limit"):
			fmt.Fprintf(os.Stderr, "these are the newest %d; --limit 0 lists all\n", limit)
		}
		return err
	}
}

func showCorpus(flags cli.Flags) cli.Action {
	out := flags.StringP("output", "o", "", "write the subject itself to this `FILE`, or to standard output for -")
	return func(e *cli.Env, args []string) error {
		if err := cli.Arguments(args, "ID"); err != nil {
			return err
		}
		details, err := e.Corpus.Show(e.Ctx, args[0])
		switch {
		case err != nil:
			return err
		case *out == "":
			return e.Print(details)
		case details.Document == nil:
			return refuse.Errorf("%s is damaged; \"heapc corpus check\" tells more", details.ID)
		}
		return e.WriteFile(*out, func(w io.Writer) error {
			_, err := w.Write(details.Document)
			return err
		})
	}
}

func exportCorpus(flags cli.Flags) cli.Action {
	filter, out := filterFlags(flags), flags.StringP("output", "o", "", "write to this `FILE`")
	return func(e *cli.Env, _ []string) error {
		if cli.IsStdout(*out) {
			if e.JSON {
				return refuse.Errorf("an export is JSON Lines, not one value; --json goes with -o, and prints the counts")
			}
			_, err := e.Corpus.Export(e.Ctx, e.Stdout, *filter)
			return err
		}
		n, err := e.Corpus.ExportFile(e.Ctx, *out, *filter)
		switch {
		case err != nil:
			return err
		case e.JSON:
			return e.Print(n)
		}
		return e.Print("exported " + text.Counted(n.Subjects, "subject") + " and " + text.Counted(n.Results, "result"))
	}
}

func importCorpus(cli.Flags) cli.Action {
	return func(e *cli.Env, args []string) error {
		if len(args) == 0 {
			return cli.Arguments(args, "FILE")
		}
		all, err := e.Corpus.ImportFiles(e.Ctx, os.Stdin, args...)
		if err != nil {
			return err
		}
		return e.Print(all)
	}
}

func checkCorpus(flags cli.Flags) cli.Action {
	var opts corpus.CheckOptions
	flags.Jobs(&opts.Jobs)
	return func(e *cli.Env, args []string) error {
		opts.IDs, opts.Progress = args, e.Progress("subject")
		report, err := e.Corpus.Check(e.Ctx, opts)
		if err != nil {
			return err
		}
		return cli.Conclude(e, report, report.Verdict, nil)
	}
}
