package main

import (
	"cmp"
	"errors"

	"github.com/heapc/heapc/cmd/internal/cli"
	"github.com/heapc/heapc/corpus/examine"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/verify/equiv"
)

var equivCommand = cli.Command{
	Name:  "equiv",
	Files: true,
	Setup: func(flags cli.Flags) cli.Action {
		q := &equivFlags{}
		equivBoundFlags(flags, &q.opts.Bounds)
		flags.Count(&q.size, "size", 1,
			"with one game, try the moves with entries from -N to N (default 5; on three or more heaps, 2)")
		flags.BoolVar(&q.prove, "prove", false, "answer for all positions, by sectors")
		flags.Count(&q.proof.Horizon, "horizon", 1, "the greatest total solved in search of sectors (default 32,768)")
		sectorFlags(flags, &q.proof)
		flags.Results()
		return q.run
	},
}

func equivBoundFlags(flags cli.Flags, b *equiv.Bounds) {
	b.Further = equiv.DefaultFurther
	flags.Count(&b.Upto, "upto", 0, "take in the tape and time heaps from 0 to N")
	flags.Count(&b.Further, "further", 0, "take in the other heaps with up to N matches in all")
}

type equivFlags struct {
	opts  equiv.Options
	size  int
	prove bool
	proof examine.SectorOptions
}

func readGames(e *cli.Env, args []string) (games []examine.Game, err error) {
	if len(args) == 0 || len(args) > 2 {
		return nil, cli.Arguments(args, "FILE", "FILE")
	}
	if len(args) == 1 && cli.IsFolder(args[0]) {
		return examine.ReadPair(args[0])
	}
	for _, path := range args {
		g, err := text.FromFile(e.File, path, examine.ReadGame)
		if err != nil {
			return nil, err
		}
		games = append(games, g)
	}
	return games, nil
}

// sectorFlags are those of every proof by sectors.
func sectorFlags(flags cli.Flags, o *examine.SectorOptions) {
	flags.StringVar(&o.Certificate, "certificate", "", "write a proof by sectors into this `FILE`, for heapc-check")
	flags.DurationVar(&o.Timeout, "timeout", 0, "give up on a proof by sectors after this `DURATION` (default 10s)")
}

// proveSectors returns no result if it has an error to give in its place.
func proveSectors(e *cli.Env, o examine.SectorOptions, games ...examine.Game) (*examine.SectorProof, error) {
	if err := e.NeedPaths("certificate"); err != nil {
		return nil, err
	}
	if err := e.Record(); err != nil {
		return nil, err
	}
	return examine.Sectors(e.Ctx, e.Corpus, o, games...)
}

func (q *equivFlags) forAll(e *cli.Env, args []string) error {
	if len(args) == 1 && cli.IsFolder(args[0]) {
		return refuse.Errorf(`--prove takes two games on two heaps; a pair's folder goes to "heapc prove"`)
	}
	err := e.Only("--prove", "prove horizon certificate timeout corpus no-record json")
	if err := cmp.Or(err, cli.Arguments(args, "FILE", "FILE")); err != nil {
		return err
	}
	games, err := readGames(e, args)
	if err != nil {
		return err
	}
	r, err := proveSectors(e, q.proof, games...)
	if r == nil {
		return err
	}
	return cli.Conclude(e, r, r.Verdict, err)
}

func (q *equivFlags) run(e *cli.Env, args []string) error {
	if q.prove {
		return q.forAll(e, args)
	}
	if !e.Changed("upto") {
		return refuse.Errorf("missing --upto: give a bound, or --prove for two games on two heaps")
	}
	games, err := readGames(e, args)
	err = cmp.Or(e.GoesWith("horizon certificate timeout", "--prove", false), err,
		e.GoesWith("size", "one game", len(games) == 1))
	if err != nil {
		return err
	}
	if err := e.Record(); err != nil {
		return err
	}
	if len(games) == 1 {
		q.opts.Progress = e.Progress("move")
		r, err := examine.Additions(e.Ctx, e.Corpus, games[0].Game, q.size, q.opts)
		if r == nil {
			return err
		}
		return errors.Join(err, e.Print(r))
	}
	q.opts.Progress = e.Progress("total")
	r, err := examine.Compare(e.Ctx, e.Corpus, games[0], games[1], q.opts)
	if r == nil {
		return err
	}
	return cli.Conclude(e, r, r.Verdict, err)
}
