package main

import (
	"strings"

	"github.com/heapc/heapc/cmd/internal/cli"
	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/verify/instance"
)

// gameFlags name a user's own game, and as much of its embedding as the user knows.
type gameFlags struct {
	path    string
	origins []string
	hint    instance.Embedding
}

func addGameFlags(flags cli.Flags) *gameFlags {
	g := &gameFlags{}
	flags.StringVar(&g.path, "game", "", "your own game: a `FILE` of move sets, or JSON that holds a game")
	flags.StringArrayVar(&g.origins, "origin", nil,
		"the position `X,Y` of cell 0 at step 0, or TRACK=X,Y (default: searched for)")
	flags.Vector(&g.hint.PerStep, "per-step", "what a step adds to a position (default: searched for)")
	flags.Vector(&g.hint.PerCell, "per-cell", "what a cell adds to a position (default: searched for)")
	flags.BoolVar(&g.hint.Inverted, "inverted", false, "the cells that are 1 are the N-positions")
	return g
}

const embeddingFlags = "origin per-step per-cell inverted"

// check refuses an embedding without a game, and a target with one.
func (g *gameFlags) check(e *cli.Env) error {
	if e.Changed("game") && e.Changed("to") {
		return refuse.Errorf("--to does not go with --game, which needs no compiling")
	}
	return e.GoesWith(embeddingFlags, "--game", e.Changed("game"))
}

// read returns the game, and completes g.hint.
func (g *gameFlags) read(e *cli.Env, source instance.Source) (*instance.GameFile, error) {
	file, err := text.FromFile(e.File, g.path, instance.ReadGameFile)
	if err != nil {
		return nil, err
	}
	g.hint.Origins = map[string]heapgame.Vector{}
	for _, value := range g.origins {
		track := source.Tracks()[0]
		if i := strings.LastIndexByte(value, '='); i >= 0 {
			track, value = value[:i], value[i+1:]
		}
		if g.hint.Origins[track] != nil {
			return nil, refuse.Errorf("--origin is given twice for the track %q", track)
		}
		if g.hint.Origins[track], err = heapgame.ParseVector(value); err != nil {
			return nil, refuse.Errorf("--origin: %w", err)
		}
	}
	return &file, nil
}
