package verify

import (
	"context"
	"maps"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/kernel"
	"github.com/heapc/heapc/internal/moveset"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/source"
	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/verify/instance"
	"github.com/heapc/heapc/verify/internal/axes"
	"github.com/heapc/heapc/verify/internal/search"
)

// Fit says where the embedding of a checked game came from.
type Fit string

// The ways to come by an embedding.
const (
	Given   Fit = "given"   // the caller gave all of it
	Found   Fit = "found"   // the game's file has it, or it fits the first steps of the game or of one a move away
	Nearest Fit = "nearest" // none was found; this one is a guess, and its refutation says little about the game
)

// Finding is a game's check under the embedding that was found for it.
type Finding struct {
	Instance *instance.Instance
	Fit      Fit
	Report   *Report
	// Tried says what the search tried, if there was one.
	Tried string

	guessed []string
}

// Guessed reports whether the embedding is a guess: as a whole, or for the track of a wrong cell, which may be nil.
func (f *Finding) Guessed(m *Mismatch) bool {
	return f.Fit == Nearest || m != nil && slices.Contains(f.guessed, m.Track)
}

// CheckGame is Check for a game that comes without an embedding. What hint
// leaves nil is searched for, among the embeddings that put each step on a row,
// and a vector that is too short is filled with zeros.
// The instance has the embedding that was used: a refutation is of that one, and
// does not show that no other could work.
func CheckGame(
	ctx context.Context, source instance.Source, game heapgame.Game, hint instance.Embedding, opts Options,
) (*instance.Instance, Fit, *Report, error) {
	f, err := CheckGameFile(ctx, source, instance.GameFile{Game: game}, hint, opts)
	if err != nil {
		return nil, "", nil, err
	}
	return f.Instance, f.Fit, f.Report, nil
}

// CheckGameFile is CheckGame, and tries the file's own embedding first.
// The embedding that it settles on does not depend on opts.
func CheckGameFile(
	ctx context.Context, src instance.Source, file instance.GameFile, hint instance.Embedding, opts Options,
) (*Finding, error) {
	if err := opts.check(); err != nil {
		return nil, err
	}
	if source.Check(src) != nil || !moveset.Listed(file.Game) || file.Game.Heaps() < 2 {
		return nil, refuse.Errorf("finding an embedding takes a source, " +
			"and a modular or invariant game on at least two heaps")
	}
	g := ownGame{GameFile: file, source: src, tracks: src.Tracks(), opts: opts}
	hint, err := g.widen(hint)
	if err != nil {
		return nil, err
	}
	f, err := g.embed(ctx, hint)
	if err != nil {
		return nil, err
	}
	f.Report, err = Check(ctx, f.Instance, opts)
	if refuse.Is(err) && opts.Steps > search.Horizon { // the first steps may refute it within the limits
		opts.Steps = search.Horizon
		if early, _ := Check(ctx, f.Instance, opts); early != nil && early.Mismatch != nil {
			f.Report, err = early, nil
		}
	}
	if err != nil {
		return nil, err
	}
	switch m := f.Report.Mismatch; {
	case m != nil && f.Guessed(m):
		f.Fit = Nearest
	case f.Fit == Nearest: // right as far as was asked
		f.Fit, f.guessed = Found, g.tracks
	}
	return f, nil
}

// ownGame is a game and the source that it is meant to compute.
type ownGame struct {
	instance.GameFile
	source instance.Source
	tracks []string
	opts   Options
}

// widen gives each vector of a hint an entry for each heap.
func (g ownGame) widen(hint instance.Embedding) (_ instance.Embedding, err error) {
	heaps := g.Game.Heaps()
	fill := func(name string, v heapgame.Vector) heapgame.Vector {
		if len(v) > heaps && err == nil {
			err = refuse.Errorf("%s: %v has %s, but the game has %s",
				name, v, text.Count(len(v), "entry"), text.Count(heaps, "heap"))
		}
		if v == nil || len(v) > heaps {
			return v
		}
		return slices.Concat(v, make(heapgame.Vector, heaps-len(v)))
	}
	hint.PerCell, hint.PerStep = fill("per_cell", hint.PerCell), fill("per_step", hint.PerStep)
	given := hint.Origins
	hint.Origins = map[string]heapgame.Vector{}
	for _, track := range slices.Sorted(maps.Keys(given)) {
		if !slices.Contains(g.tracks, track) {
			return hint, refuse.Errorf("origin: the source has no track %q", track)
		}
		if given[track] != nil {
			hint.Origins[track] = fill("origin", given[track])
		}
	}
	return hint, err
}

// embed settles on an embedding: the caller's, or the file's, or the search's.
func (g ownGame) embed(ctx context.Context, hint instance.Embedding) (*Finding, error) {
	if len(hint.Origins) == len(g.tracks) && hint.PerStep != nil {
		return g.given(ctx, hint)
	}
	stated, ok := g.stated(hint)
	if ok && g.holds(ctx, stated) {
		return &Finding{Instance: g.under(stated), Fit: Found}, nil
	}
	r, err := g.search(ctx, hint)
	const inFile = "the embedding in the file"
	switch {
	case err != nil && (!ok || ctx.Err() != nil):
		return nil, err
	case ok && g.Source == g.source.String() && (err != nil || r.Grounds < search.Survives):
		return &Finding{Instance: g.under(stated), Fit: Found}, nil //nolint:nilerr // the file's embedding stands in
	case err != nil:
		return &Finding{Instance: g.under(stated), Fit: Nearest, Tried: inFile}, nil //nolint:nilerr // likewise
	case r.Grounds > search.Nearest:
		return &Finding{Instance: g.under(r.Embedding), Fit: Found, Tried: r.Tried, guessed: r.Guessed}, nil
	case ok:
		return &Finding{Instance: g.under(stated), Fit: Nearest, Tried: inFile + "; " + r.Tried}, nil
	}
	return &Finding{Instance: g.under(r.Embedding), Fit: Nearest, Tried: r.Tried}, nil
}

// given takes the caller's embedding. If that leaves out per_cell, it is one
// match on the first heap, unless the game is right only under another.
func (g ownGame) given(ctx context.Context, hint instance.Embedding) (*Finding, error) {
	e := hint
	if hint.PerCell == nil {
		e.PerCell = make(heapgame.Vector, g.Game.Heaps())
		e.PerCell[0] = 1
	}
	if hint.PerCell == nil && !g.holds(ctx, e) {
		r, err := g.search(ctx, hint)
		if err == nil && r.Grounds == search.Survives && r.Inverted == hint.Inverted && !slices.Equal(r.PerCell, e.PerCell) {
			return &Finding{Instance: g.under(r.Embedding), Fit: Found}, nil
		}
	}
	return &Finding{Instance: g.under(e), Fit: Given}, nil
}

// stated returns the file's embedding, if it suits the source and agrees with the hint.
func (g ownGame) stated(hint instance.Embedding) (e instance.Embedding, ok bool) {
	if g.Embedding == nil {
		return e, false
	}
	e = *g.Embedding
	if origin := e.Origins[""]; origin != nil && len(e.Origins) == 1 {
		e.Origins = map[string]heapgame.Vector{g.tracks[0]: origin}
	}
	agrees := func(given, v heapgame.Vector) bool { return given == nil || slices.Equal(given, v) }
	ok = agrees(hint.PerCell, e.PerCell) && agrees(hint.PerStep, e.PerStep) && (e.Inverted || !hint.Inverted)
	for track, origin := range hint.Origins {
		ok = ok && agrees(origin, e.Origins[track])
	}
	in := g.under(e)
	return e, ok && in.Check() == nil && in.CheckCone(search.Horizon) == nil
}

// under returns the instance, with the narrow cone if only that stays on the board.
func (g ownGame) under(e instance.Embedding) *instance.Instance {
	in := &instance.Instance{Source: g.source, Game: g.Game, Embedding: e}
	if in.Check() == nil && in.CheckCone(maxSteps) != nil {
		in.Embedding.NarrowCone = true
		in.Embedding.NarrowCone = e.NarrowCone || in.CheckCone(g.opts.Steps) == nil
	}
	return in
}

// holds reports whether an embedding is right up to the search's horizon.
func (g ownGame) holds(ctx context.Context, e instance.Embedding) bool {
	fault, err := g.judge(ctx, e, search.Horizon)
	return fault == nil && err == nil
}

func (g ownGame) judge(ctx context.Context, e instance.Embedding, steps int) (*search.Fault, error) {
	in := g.under(e)
	if err := in.Check(); err != nil {
		return nil, err
	}
	order, _ := axes.Along(e.PerCell, e.PerStep)
	if turned := reorder(in, order); turned != nil {
		in = turned
	} else {
		order = axes.Usual
	}
	r, err := checkReordered(ctx, in, order, Options{Steps: steps, Jobs: g.opts.Jobs, Kernel: g.opts.Kernel})
	if err != nil || r.Mismatch == nil {
		return nil, err
	}
	return &search.Fault{Step: r.Mismatch.Step, Track: r.Mismatch.Track, Position: r.Mismatch.Position}, nil
}

func (g ownGame) search(ctx context.Context, hint instance.Embedding) (*search.Result, error) {
	k, err := kernel.Select(g.opts.Kernel)
	if err != nil {
		return nil, err
	}
	problem := search.Problem{Source: source.Of(g.source), Game: g.Game, Hint: hint, Kernel: k, Judge: g.judge}
	return search.Find(ctx, problem)
}
