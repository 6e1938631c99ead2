package render

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/catalog"
	"github.com/heapc/heapc/heapgame/wythoff"
	"github.com/heapc/heapc/internal/diagram"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/source"
	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/verify/instance"
)

// Subject is something that a Request can draw. The functions Of… make one.
type Subject struct {
	name, flags string // as Request.Heeds gives them
	plots       func(context.Context, Request) ([]*Plot, error)
	// instance gives the game whose network is drawn, if the subject has just one.
	instance func(steps int) (*instance.Instance, error)
}

func onePlot(name, flags string, plot func(context.Context, Request) (*Plot, error)) Subject {
	return Subject{name: name, flags: flags, plots: func(ctx context.Context, r Request) ([]*Plot, error) {
		p, err := plot(ctx, r)
		return []*Plot{p}, err
	}}
}

// claimFlags choose the game of a source, and its views.
const claimFlags = "to game origin per-step per-cell inverted view"

// views are those of an instance.
var views = map[string]func(*instance.Instance, Window) (*Plot, error){
	"game": Game, "compared": Compare, "gates": Gates,
	"triangles": func(in *instance.Instance, w Window) (*Plot, error) { return triangles(in.Game, in.Embedding, w) },
}

// OfSource is a source and its game. If a view needs that, game is asked once, with the last step that is drawn.
// A program is drawn as its run, unless a view of its row is asked for. A Request's steps are those of rule 110.
func OfSource(src instance.Source, game func(steps int) (*instance.Instance, error)) Subject {
	plots := func(_ context.Context, r Request) (plots []*Plot, err error) {
		w, err := r.frame(src)
		if err != nil {
			return nil, err
		}
		once := sync.OnceValues(func() (*instance.Instance, error) { return game(w.Steps) })
		about := src.String()
		if r.Gliders != "" {
			about = "rule 110 from the gliders " + r.Gliders
		}
		aliases := strings.NewReplacer("both", "source,compared", "automaton", "source", " ", "")
		for name := range strings.SplitSeq(aliases.Replace(cmp.Or(r.View, "both")), ",") {
			plot, err := view(name, src, once, w)
			if err != nil {
				return nil, err
			}
			if name == "source" {
				plot.title, about = cmp.Or(about, plot.title), ""
			}
			plots = append(plots, plot)
		}
		plots[0].about = about
		return plots, nil
	}
	return withRun(Subject{"a source or an instance", claimFlags + " steps from cells ether", plots, game}, src)
}

func view(name string, src instance.Source, game func() (*instance.Instance, error), w Window) (*Plot, error) {
	if name == "source" {
		return Source(src, w)
	}
	if views[name] == nil {
		return nil, refuse.Errorf("--view: %s is not both, source, game, gates or triangles; network stands alone",
			text.Quote(name))
	}
	in, err := game()
	if err != nil {
		return nil, err
	}
	return views[name](in, w)
}

func (r Request) frame(src instance.Source) (Window, error) {
	w, err := Frame(src, r.reach())
	if err != nil {
		return w, err
	}
	if r.Word {
		w.First, w.Last = 0, max(source.Of(src).Cone(false).Length-1, 0)
	}
	return r.narrow(w)
}

// OfGame is a game alone: the diagram that it has of its own, as a dynamic game does, or else its P-positions.
func OfGame(game heapgame.Game) Subject {
	const flags = "game upto from cells further slope period"
	s := onePlot("a game alone", flags, func(ctx context.Context, r Request) (*Plot, error) {
		return r.onPlane(ctx, game, func(plane Plane) (*Plot, error) { return Outcomes(game, plane, r.Slopes...) })
	})
	if own := diagram.Of(game).Alone; own(0).Tracks != nil {
		const flags = "game param steps from cells"
		s = onePlot("a dynamic game alone", flags, func(_ context.Context, r Request) (*Plot, error) {
			grid := own(r.reach())
			w, err := r.narrow(Window{Last: grid.Last, Steps: grid.Steps})
			if err != nil {
				return nil, err
			}
			return triangles(game, grid.Embedding, w)
		})
	}
	s.instance = func(int) (*instance.Instance, error) { return &instance.Instance{Game: game}, nil }
	return s
}

// OfNamed is a game of the catalogue: the game that underlies it, if one does, and else its P-positions.
func OfNamed(g *catalog.Game) Subject {
	if game := g.Underlying(); game != nil {
		return OfGame(game)
	}
	const flags = "param upto from cells slopes slope period"
	return onePlot("a named game", flags, func(ctx context.Context, r Request) (*Plot, error) {
		slopes := slices.Clone(r.Slopes)
		if r.Beams {
			beams, err := g.Slopes(ctx, r.reach(), wythoff.DefaultGap)
			if err != nil {
				return nil, err
			}
			for _, beam := range beams {
				slopes = append(slopes, beam.Mean)
			}
		}
		return r.onPlane(ctx, g.TwoHeaps(), func(plane Plane) (*Plot, error) { return positions(g, plane, slopes) })
	})
}

// OfGames is the difference of two games.
func OfGames(a, b heapgame.Game) Subject {
	return onePlot("two games", "upto from cells further", func(_ context.Context, r Request) (*Plot, error) {
		if n := a.Heaps(); n > 2 && n == b.Heaps() && r.Further == nil {
			return nil, refuse.Errorf("the games have %d heaps: give the last %d with --further, "+
				"or name the folder of a pair", n, n-2)
		}
		plane, err := r.plane()
		if err != nil {
			return nil, err
		}
		return Difference(a, b, plane)
	})
}

// OfPair is the difference of a pair, in the plane that holds its alarm.
func OfPair(a, b *instance.Instance) Subject {
	return onePlot("a pair", "steps from cells", func(_ context.Context, r Request) (*Plot, error) {
		w, err := r.frame(b.Source)
		if err != nil {
			return nil, err
		}
		w.Steps = min(w.Steps+1, r.reach()) // the alarm follows a halt by a period
		plane, err := GatePlane(b, w)
		if err != nil {
			return nil, err
		}
		plot, err := Difference(a.Game, b.Game, plane)
		if err == nil {
			plot.about = "the pair of " + b.Source.String()
		}
		return plot, err
	})
}
