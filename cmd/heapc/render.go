package main

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"github.com/heapc/heapc/ca/glider"
	"github.com/heapc/heapc/cmd/internal/cli"
	"github.com/heapc/heapc/cmd/render"
	"github.com/heapc/heapc/corpus/examine"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/verify"
	"github.com/heapc/heapc/verify/instance"
)

var renderCommand = cli.Command{
	Name:  "render",
	Words: gameNames(), Files: true,
	Choices: choices{
		"to": targetChoices, "view": "both source game gates triangles network run",
		"time": "up down", "format": "png svg pdf tikz text ansi dot",
	},
	Setup: func(flags cli.Flags) cli.Action {
		addSourceFlags(flags)
		r := &renderFlags{game: addGameFlags(flags)}
		flags.OfferJSON()
		flags.StringVar(&r.to, "to", "modular", "the `TARGET` to compile to: modular, invariant or dynamic")
		flags.StringVar(&r.View, "view", "", "the `VIEWS` to draw, with commas")
		flags.Count(&r.reach, "steps", 0, "the last step (default 100, as text 16; a machine ends at its halt)")
		flags.Count(&r.From, "from", 0, "the first step, or the least second heap of a game that is drawn alone")
		flags.StringVar(&r.Cells, "cells", "",
			"the cells or first heaps `A..B` (default: the light cone, gliders or tape visited)")
		flags.BoolVar(&r.Ether, "ether", false, "fade rule 110's ether, so that gliders show")
		flags.StringArrayVar(&r.params, "param", nil, "a parameter of the named game, as `NAME=VALUE` or NAME=@FILE")
		flags.Count(&r.upto, "upto", 0, "the greatest heap of a game that is drawn alone (default as --steps)")
		flags.Vector(&r.Further, "further", "what the heaps after the first two hold (default: nothing)")
		flags.BoolVar(&r.Beams, "slopes", false, "draw the slopes that \"solve --slopes\" estimates")
		flags.BoolVar(&r.Sectors, "period", false, "draw the rays and lattices that \"solve --period\" proves")
		flags.Float64SliceVar(&r.Slopes, "slope", nil, "draw a line of this slope `Y/X`, as a decimal number")
		flags.StringVar((*string)(&r.Time), "time", "", "time's `DIRECTION`, up or down (default: diagrams down, heaps up)")
		flags.Count(&r.Width, "size", 1, "downsample a panel to N dots a side (default 1000, or the terminal's width)")
		flags.Count(&r.Scale, "scale", 1, "the pixels on a side of a dot (default: enlarge a small picture)")
		flags.StringVar(&r.Format, "format", "",
			"`FORMAT`: png, svg, pdf, tikz, text, ansi or dot (default by the ending of FILE)")
		flags.StringVar(&r.title, "title", "", "a `TEXT` of your own as the title, or '' for none")
		flags.BoolVar(&r.Bare, "bare", false, "draw the panels alone, without titles, axes and legends")
		flags.StringVarP(&r.File, "output", "o", "", "write to this `FILE`")
		return r.run
	},
}

type renderFlags struct {
	render.Request
	game   *gameFlags
	params []string
	to     string
	title  string
	reach  int
	upto   int
}

func (r *renderFlags) run(e *cli.Env, args []string) error {
	if e.JSON && (r.File == "-" || r.File == "" && r.Format != "") {
		return refuse.Errorf("--json and the picture cannot share standard output; name a file with -o")
	}
	r.Stdout, r.Height, r.Word = os.Stdout, r.Width, e.Changed("gliders")
	if e.Changed("upto") {
		r.Reach = &r.upto
	} else if e.Changed("steps") {
		r.Reach = &r.reach
	}
	if e.Changed("title") {
		r.Title = &r.title
	}
	subject, err := r.subject(e, args)
	what, settings := r.Heeds(subject)
	err = cmp.Or(err, e.Only(what, settings+" json "+sourceFlags))
	if err != nil {
		return err
	}
	figure, err := r.Draw(e.Ctx, subject)
	if err == nil && (!e.JSON || r.File != "") {
		err = e.WriteFile(r.File, figure.Write)
	}
	if err != nil || !e.JSON && cli.IsStdout(r.File) {
		return err
	}
	return e.Print(figure)
}

func (r *renderFlags) subject(e *cli.Env, args []string) (render.Subject, error) {
	switch {
	case e.Any(sourceFlags):
		return r.claim(e, args)
	case len(args) == 0 && e.Changed("game"):
		game, err := text.FromFile(e.File, r.game.path, instance.ReadGame)
		return render.OfGame(game), err
	case len(args) == 0:
		return render.Subject{}, refuse.Errorf("nothing to draw: give a source such as --rule 110, " +
			"an instance file, or a game's name")
	case len(args) > 1:
		a, errA := text.FromFile(e.File, args[0], instance.ReadGame)
		b, errB := text.FromFile(e.File, args[1], instance.ReadGame)
		return render.OfGames(a, b), cmp.Or(cli.Arguments(args, "FILE", "FILE"), errA, errB)
	}
	switch info, missing := os.Stat(args[0]); {
	case missing != nil && args[0] != "-" && !strings.ContainsAny(args[0], `./\`):
		g, err := examine.GameText{Name: args[0], Params: r.params, File: e.File}.Open()
		if err != nil {
			return render.Subject{}, err
		}
		return render.OfNamed(g), nil
	case missing == nil && info.IsDir():
		a, b, err := instance.ReadPair(args[0])
		return render.OfPair(a, b), err
	}
	return r.claim(e, args)
}

// claim is an instance file, or a source with a game that is compiled or the user's own.
func (r *renderFlags) claim(e *cli.Env, args []string) (render.Subject, error) {
	if strings.EqualFold(r.View, "triangles") && !e.Changed("to") {
		r.to = "dynamic"
	}
	err := r.readGliders(e)
	if err != nil {
		return render.Subject{}, err
	}
	tasks, err := readTasks(e, args, r.game, r.to)
	if err != nil || len(tasks) > 1 {
		several := refuse.Errorf("a picture is of one source and one target, and these are %d", len(tasks))
		return render.Subject{}, cmp.Or(err, several)
	}
	if err := r.leaveStepsToProgram(e, tasks[0].Source); err != nil {
		return render.Subject{}, err
	}
	return render.OfSource(tasks[0].Source, r.builder(e, tasks[0])), nil
}

// buildGame also tells standard error of an embedding that was searched for.
func buildGame(e *cli.Env, t examine.Task, steps int) (*instance.Instance, error) {
	f, err := t.Build(e.Ctx, verify.Options{Steps: steps})
	if err != nil {
		return nil, err
	}
	if f.Fit != "" {
		fmt.Fprintln(os.Stderr, strings.TrimSpace(f.Fit.Lines(f.Instance.Embedding, f.Tried)))
	}
	return f.Instance, nil
}

// readGliders notes the description for the title. That of a file takes the flag's place, so that it is read once.
func (r *renderFlags) readGliders(e *cli.Env) error {
	flag := e.Lookup("gliders").Value
	r.Gliders = flag.String()
	if !strings.HasPrefix(r.Gliders, "@") {
		return nil
	}
	description, err := text.OrFile(e.File, "--gliders", r.Gliders, glider.Read)
	r.Gliders = description.String()
	return cmp.Or(err, flag.Set(r.Gliders))
}
