package instance

import (
	"bufio"
	"fmt"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/dynamic"
	"github.com/heapc/heapc/internal/jsonfile"
	"github.com/heapc/heapc/internal/refuse"
)

// DynamicEmbedding is the embedding in a dynamic game that makes cell 0 the given
// token, counted from 1 at the bottom. The cells to its right are the tokens
// above it, or the tokens below it if the automaton is mirrored.
func DynamicEmbedding(game *dynamic.Game, track string, token int, mirrored bool) Embedding {
	g, _ := game.Parameters()
	e := Embedding{
		Origins: map[string]heapgame.Vector{track: {token, 1, 1}},
		PerCell: heapgame.Vector{1, 0, 0}, PerStep: heapgame.Vector{g, 1, 0}, Runs: true,
	}
	if mirrored {
		e.PerCell[0] = -1
	}
	return e
}

type dynamicFamily struct{ *dynamic.Game }

func (dynamicFamily) kind() string { return "dynamic" }

func (game dynamicFamily) admit(in *Instance) error {
	e, tracks := in.Embedding, in.Source.Tracks()
	switch {
	case !e.Runs:
		return errRuns
	case len(tracks) != 1:
		return refuse.Errorf("source: a dynamic game computes an automaton of one track")
	case in.Alarm != nil || e.Inverted:
		return refuse.Errorf("a dynamic instance has no alarm, and its embedding is not inverted")
	case game.Tokens().Repeat == "":
		return refuse.Errorf("game.tokens: an instance colours every token; " +
			"end them with a part in brackets that repeats, as in 0110(0)")
	}
	origin := e.Origins[tracks[0]]
	want := DynamicEmbedding(game.Game, tracks[0], origin[0], e.PerCell[0] < 0)
	sameSteps := slices.Equal(e.PerCell, want.PerCell) && slices.Equal(e.PerStep, want.PerStep)
	if !sameSteps || !slices.Equal(origin, want.Origins[tracks[0]]) {
		return refuse.Errorf("embedding: in this dynamic game the origin is (X,1,1), "+
			"per_cell is (1,0,0) or (-1,0,0), and per_step is %v", want.PerStep)
	}
	return nil
}

// readDynamic reads the fields of a game of the kind "dynamic". Field names are
// read in any letter case, so G goes by the name big_g.
func readDynamic(o jsonfile.Object) (*dynamic.Game, error) {
	g, bigG, tokens := o.Take("g").Int(), o.Take("big_g").Int(), o.Take("tokens")
	colouring, err := dynamic.ParseColouring(tokens.Text())
	tokens.Check(err)
	return dynamic.New(g, bigG, colouring)
}

func (game dynamicFamily) write(w *bufio.Writer, _ layout) {
	g, bigG := game.Parameters()
	tokens := game.Tokens()
	fmt.Fprintf(w, `{"kind":"dynamic","g":%d,"big_g":%d,"tokens":"%s`, g, bigG, tokens.Bottom)
	if tokens.Repeat != "" {
		w.WriteString("(" + tokens.Repeat + ")")
	}
	w.WriteString(`"}`)
}
