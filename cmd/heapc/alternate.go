package main

import (
	"cmp"

	"github.com/heapc/heapc/cmd/internal/cli"
	"github.com/heapc/heapc/corpus/examine"
	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/verify/equiv"
)

var alternateCommand = cli.Command{
	Name:  "alternate",
	Files: true,
	Setup: func(flags cli.Flags) cli.Action {
		a := &alternateFlags{}
		flags.StringVar(&a.moves, "moves", "", "the `MOVES` in order, such as '(0,-2), (2,-3)', or @FILE")
		flags.Vector(&a.at, "at", "start from this position, with one number for each heap")
		equivBoundFlags(flags, &a.opts.Bounds)
		flags.String("machine", "", "a Turing `MACHINE`: 1RB1LB_1LA1RZ, or a file")
		flags.String("input", "", "the `TEXT` on the machine's tape")
		flags.StringVarP(&a.out, "output", "o", "", "save the machine's game and moves in this `DIR`")
		flags.OfferJSON()
		return a.run
	},
}

type alternateFlags struct {
	moves, out string
	at         heapgame.Vector
	opts       equiv.Options
}

func (a *alternateFlags) check(e *cli.Env) error {
	switch {
	case e.Changed("output") && cli.IsStdout(a.out):
		return refuse.Errorf("a game and its moves are two files; name their folder with -o")
	case !e.Any("at upto output"):
		return refuse.Errorf("give a position with --at or a bound with --upto, or save a machine's game with -o")
	}
	return cmp.Or(e.Exclude("upto", "at"), e.Exclude("machine", "moves"),
		e.GoesWith("further", "--upto", e.Changed("upto")), e.GoesWith("input output", "--machine", e.Changed("machine")))
}

func (a *alternateFlags) sequence(e *cli.Env, args []string) (*examine.Alternation, error) {
	if !e.Changed("machine") {
		if err := cli.Arguments(args, "FILE"); err != nil {
			return nil, err
		}
		return examine.ReadAlternation(e.File, args[0], a.moves)
	}
	source, err := readSource(e)
	if err := cmp.Or(cli.Arguments(args), err); err != nil {
		return nil, err
	}
	return examine.HaltingAlternation(e.Ctx, source.Source.Machine, a.out)
}

func (a *alternateFlags) run(e *cli.Env, args []string) error {
	if err := a.check(e); err != nil {
		return err
	}
	r, err := a.sequence(e, args)
	a.opts.Progress = e.Progress("total")
	if err == nil && e.Changed("at") {
		err = r.Play(e.Ctx, a.at, a.opts)
	} else if err == nil && e.Changed("upto") {
		err = r.Find(e.Ctx, a.opts)
	}
	if err != nil {
		return err
	}
	return cli.Conclude(e, r, r.Verdict, nil)
}
