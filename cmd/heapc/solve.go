package main

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/heapc/heapc/cmd/internal/cli"
	"github.com/heapc/heapc/corpus/examine"
	"github.com/heapc/heapc/heapgame/answer"
	"github.com/heapc/heapc/heapgame/catalog"
	"github.com/heapc/heapc/heapgame/wythoff"
	"github.com/heapc/heapc/internal/refuse"
)

var solveCommand = cli.Command{
	Name:    "solve",
	Words:   gameNames(),
	Choices: choices{"format": "text json csv bfile", "operator": "moves star star-star limit reflexive absorbs"},
	Setup: func(flags cli.Flags) cli.Action {
		s := &solveFlags{namedFlags: addNamedFlags(flags, "solve this `POSITION`", "4,000,000; for repetition 2,000,000")}
		flags.Count(&s.Upto, "upto", 0, "the greatest heap")
		flags.BoolVar(&s.Grundy, "grundy", false, "give Grundy values")
		flags.BoolVar(&s.Period, "period", false,
			"find the period of a subtraction or octal game, or the sectors of one on two heaps")
		flags.BoolVar(&s.Slopes, "slopes", false, "estimate the slopes y/x of the P-positions with N/2 <= x <= N")
		flags.Float64Var(&s.Gap, "gap", wythoff.DefaultGap, "the least `GAP` in y/x between two beams")
		flags.StringVar(&s.operator, "operator", "",
			"apply an `OPERATOR`: moves, star, star-star, limit, reflexive or absorbs")
		flags.BoolVar(&s.Columns, "columns", false,
			"in a relative of Wythoff Nim, bound only the smaller heap, as its b-file does")
		flags.BoolVar(&s.Count, "count", false, "count the positions instead of listing them")
		flags.StringVar(&s.format, "format", "",
			"`FORMAT`: text, json, csv or bfile (default by the ending of FILE, else text)")
		flags.Count(&s.Heap, "heap", 1, "write only this heap of each position to a b-file, counting from 1")
		flags.Count(&s.Offset, "offset", 0, "the index of a b-file's first term")
		flags.StringVarP(&s.out, "output", "o", "", "write to this `FILE`")
		flags.Count(&s.horizon, "horizon", 1,
			"the largest heap or total solved in search of a period (default 65,535 for an octal game, 32,768 for sectors)")
		sectorFlags(flags, &s.proof)
		flags.Results()
		return s.run
	},
}

// namedFlags name the game of solve or play, and a position.
type namedFlags struct {
	game examine.GameText
	at   string
}

func addNamedFlags(flags cli.Flags, at, states string) *namedFlags {
	n := &namedFlags{}
	flags.StringArrayVar(&n.game.Params, "param", nil, "a parameter of the named game, as `NAME=VALUE` or NAME=@FILE")
	flags.StringVar(&n.game.Path, "game", "",
		"read a modular, invariant or dynamic game, or the graph for repetition, from this `FILE`")
	flags.StringVar(&n.at, "at", "", at)
	flags.BoolVar(&n.game.Misere, "misere", false, "let the player with no move win")
	flags.Count(&n.game.States, "states", 1, "the most states that a general search may hold (default "+states+")")
	return n
}

// read takes the game's name from the arguments, and returns the position or nil.
func (n *namedFlags) read(e *cli.Env, args []string) (catalog.Position, error) {
	n.game.Name, n.game.File = cmp.Or(args...), e.File
	if err := cli.Arguments(args[min(len(args), 1):]); err != nil || !e.Changed("at") {
		return nil, err
	}
	return catalog.ParsePosition(n.at)
}

type solveFlags struct {
	*namedFlags
	answer.Writer
	answer.Question
	operator, format, out string
	horizon               int
	proof                 examine.SectorOptions
	ending                error // of an answer that is written, and yet no success
}

// solveQuestions are the flags that ask a question, the strongest first, each with those that go with it.
var solveQuestions = [][2]string{
	{"at", "grundy misere states horizon"},
	{"period", "upto horizon"},
	{"slopes", "upto gap"},
	{"operator", "upto count heap offset"},
	{"grundy", "upto offset states horizon"},
	{"upto", "misere columns count heap offset states horizon"},
}

// only refuses a flag that the question has no use for.
func (s *solveFlags) only(e *cli.Env, question, allowed string) error {
	return e.Only(question, "param game format output json no-record "+allowed)
}

func (s *solveFlags) run(e *cli.Env, args []string) (err error) {
	format := strings.ReplaceAll(strings.ToLower(s.format), "b-file", "bfile")
	format, clash := cli.ChooseFormat(format, e.JSON, s.out, map[string]string{".json": "json", ".csv": "csv"})
	s.Format, s.Operator = answer.Format(format), catalog.Operator(strings.ToLower(s.operator))
	s.At, err = s.read(e, args)
	if err := cmp.Or(err, clash, e.GoesWith("heap offset", "--format bfile", s.Format == answer.BFile)); err != nil {
		return err
	}
	err = e.WriteFile(s.out, func(w io.Writer) error {
		s.To = w
		return s.ask(e)
	})
	return cmp.Or(err, s.ending)
}

func (s *solveFlags) ask(e *cli.Env) error {
	i := slices.IndexFunc(solveQuestions, func(q [2]string) bool { return e.Asked(q[0]) })
	entry, _ := catalog.Find(s.game.Name) // Open reports a wrong name
	switch {
	case i < 0 && !e.Any("game param"):
		if err := s.only(e, "the list of games; add --upto N or --at POSITION", ""); err != nil {
			return err
		}
		return s.Describe(s.game.Name)
	case s.game.IsGraph():
		return s.winners(e)
	case entry.Name == "quarto":
		g, err := s.game.Open()
		if err := cmp.Or(s.only(e, "quarto, whose position is in its parameters", ""), err); err != nil {
			return err
		}
		_, err = s.Answer(e.Ctx, g, s.Question)
		return err
	case i < 0 || e.Changed("operator") && s.Operator == "":
		return refuse.Errorf("ask a question: --upto N, --at POSITION or --period")
	case s.At == nil && !s.Period && !e.Changed("upto"):
		return refuse.Errorf("--%s needs a bound: --upto N", solveQuestions[i][0])
	}
	g, err := s.game.Open()
	question, allowed := "--"+solveQuestions[i][0], strings.Join(solveQuestions[i][:], " ")
	if s.Period && e.Changed("upto") {
		s.horizon = max(s.Upto, 1)
	}
	absorbs := question == "--operator" && s.Operator == "absorbs"
	if err == nil && s.At == nil && (s.Period && g.TwoHeaps() != nil || absorbs) {
		return s.sectors(e, g)
	}
	if s.Operator == answer.Reflexive {
		question, allowed = "--operator reflexive", "operator upto"
	} else if err == nil && g.IsProcess() {
		question, allowed = "the dictionary process", "upto offset"
	}
	if err := cmp.Or(s.only(e, question, allowed), err); err != nil {
		return err
	}
	g.Horizon = s.horizon
	refuted, err := s.Answer(e.Ctx, g, s.Question)
	if refuted {
		s.ending = cli.ErrRefuted
	}
	return err
}

// sectors answers --period and --operator absorbs for a game on two heaps.
func (s *solveFlags) sectors(e *cli.Env, g *catalog.Game) error {
	question, flag := "--period", "period"
	s.proof.Horizon = s.horizon
	if !s.Period {
		question, flag, s.proof.Absorbs = "--operator absorbs", "operator", &s.Upto
	}
	game := examine.Game{Name: s.game.Path, Game: g.TwoHeaps()}
	if game.Name == "" || game.Name == "-" {
		game.Name = g.String()
	}
	if game.Game == nil {
		return refuse.Errorf("%s is for a modular game or an invariant one on two heaps, which %v is not", question, g)
	}
	if s.Format != "" && s.Format != answer.Text && s.Format != answer.JSON {
		return refuse.Errorf("a proof is written as text or json")
	}
	if err := s.only(e, question, flag+" upto horizon certificate timeout corpus"); err != nil {
		return err
	}
	r, err := proveSectors(e, s.proof, game)
	if r == nil {
		return err
	}
	s.ending = cmp.Or(err, cli.Verdicts[string(r.Verdict)])
	return cli.PrintTo(s.To, s.Format == answer.JSON, r)
}

func (s *solveFlags) winners(e *cli.Env) error {
	each := e.Changed("upto")
	if !e.Changed("game") || each == e.Changed("param") {
		return refuse.Errorf("repetition needs --game FILE, and either --param k=K or --upto K")
	}
	g, k, err := s.game.Graph()
	if err := cmp.Or(s.only(e, "repetition", "upto states"), err); err != nil {
		return err
	}
	return s.Winners(e.Ctx, g, max(k, s.Upto), each, s.game.States)
}
