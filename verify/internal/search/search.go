// Package search finds the embedding of a game that comes without one.
//
// The moves say which heaps are tape and time, and which rows make a period:
// a layout. The search solves a corner of the game in that layout, and looks up
// each of its rows in a probe of the diagram's first steps. Trials tell apart
// the tracks that those steps leave blank. If nothing fits, it looks for a game
// one move away that does, and failing that for the nearest embedding.
//
// Mend looks among the same neighbours, but for a game whose embedding is known.
//
// The result is a proposal, for package verify to judge.
package search

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/bitrow"
	"github.com/heapc/heapc/internal/formula"
	"github.com/heapc/heapc/internal/kernel"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/source"
	"github.com/heapc/heapc/verify/instance"
	"github.com/heapc/heapc/verify/internal/axes"
)

// How far the search looks.
const (
	probeSteps = 16
	// Horizon is the last step that has a say in the choice of an embedding.
	Horizon     = 1 << 10
	maxRounds   = 16      // of lengthening the probe
	maxMargin   = 1 << 13 // columns before the word that only a long move can explain
	maxDelay    = 64      // steps before step 0
	pooledDelay = 4       // the same in a layout with every phase, which has far more rows
	maxSpacing  = 64
	maxLeads    = 32 // places of the lead track around which the others are sought
)

// Problem is a game whose embedding is wanted.
type Problem struct {
	Source source.Model
	Game   heapgame.Game // modular or invariant, on at least two heaps
	// Hint is what is known. Its vectors are nil, or have an entry for each heap.
	Hint   instance.Embedding
	Kernel kernel.Kernel
	// Judge returns the earliest wrong cell under an embedding up to a step, or nil.
	Judge func(ctx context.Context, e instance.Embedding, steps int) (*Fault, error)
}

// Fault is a wrong cell.
type Fault struct {
	Step     int
	Track    string
	Position heapgame.Vector
}

// Grounds is why an embedding is proposed.
type Grounds int

// The grounds, from the weakest.
const (
	Nearest  Grounds = iota // a guess
	Follows                 // step 0 is right, and the game follows the rule everywhere but at the edge
	Mended                  // a game one move away fits the first steps under it
	Begins                  // the game fits the first steps, and goes wrong later
	Survives                // the game is right up to the horizon
)

// Result is an embedding, and how far to trust it.
type Result struct {
	instance.Embedding
	Grounds Grounds
	// Guessed lists the tracks whose rows are a guess, since they were 0 wherever the search looked.
	Guessed []string
	Tried   string
}

type search struct {
	Problem
	tally
	ctx          context.Context
	err          error // of running the source
	tracks       []string
	origins      []heapgame.Vector // by track: those of the hint
	wide, narrow source.Cone
	rule         *formula.Circuit
	all          []*board
	axes         axes.Axes // of the board at hand
	first        *probe    // of the likeliest board
	corners      []*corner // the first few that it solved
}

// proposal is a fit, and the tracks whose rows it only guesses.
type proposal struct {
	*fit
	guessed []bool
	failed  int // trials
}

func newSearch(ctx context.Context, p Problem) (*search, error) {
	rule, err := p.Source.Circuit()
	if err != nil {
		return nil, err
	}
	s := &search{Problem: p, ctx: ctx, tracks: p.Source.Tracks(), rule: rule}
	s.wide, s.narrow = p.Source.Cone(false), p.Source.Cone(true)
	for _, track := range s.tracks {
		s.origins = append(s.origins, p.Hint.Origins[track])
	}
	s.all = s.boards()
	return s, nil
}

// Find proposes an embedding. It depends on nothing but the problem, unless the time runs out.
func Find(ctx context.Context, p Problem) (*Result, error) {
	limited, cancel := context.WithTimeout(ctx, maxTime)
	defer cancel()
	s, err := newSearch(limited, p)
	if err != nil {
		return nil, err
	}
	if len(s.all) == 0 {
		return nil, errHint
	}
	s.orders = len(s.all)
	best, grounds := s.run()
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case s.err != nil:
		return nil, s.err
	case best == nil:
		return nil, refuse.Errorf("no embedding was found, nor rows enough for a guess; tried %v; "+
			"give the origins and per_step to see the first wrong cell", &s.tally)
	}
	r := &Result{Embedding: s.embedding(best.fit), Grounds: grounds, Tried: s.String()}
	for track, guessed := range best.guessed {
		if guessed {
			r.Guessed = append(r.Guessed, s.tracks[track])
		}
	}
	return r, nil
}

// run goes through the stages, until one has an answer.
func (s *search) run() (*proposal, Grounds) {
	best, fault := s.pursue((*board).layouts)
	if best != nil && fault == nil {
		return best, Survives
	}
	if best == nil || fault.Step <= repairUpTo {
		steps := repairSteps
		if best != nil {
			steps = max(steps, fault.Step+8)
		}
		if mended := s.repair(steps); mended != nil {
			return mended, Mended
		}
	}
	if best == nil {
		best, fault = s.pursue((*board).otherLayouts)
		if best != nil && fault == nil {
			return best, Survives
		}
	}
	if best != nil {
		return best, Begins
	}
	if len(s.corners) > 0 {
		s.axes, s.work = s.corners[0].Axes, 0
		if f, grounds := s.first.nearest(s.corners); f != nil {
			return &proposal{fit: f}, grounds
		}
	}
	return nil, Nearest
}

// layouts is a way to list a board's layouts, with the stride of the hint or 0.
type layouts func(b *board, stride int) iter.Seq[*layout]

// pursue finds an embedding that fits the first steps, and judges it. That can
// be luck, so a fault lengthens the probe. But only an embedding that is right
// all the way displaces the first: to fail a step later is no merit.
func (s *search) pursue(list layouts) (first *proposal, fault *Fault) {
	steps, width := probeSteps, 0
	for range maxRounds {
		skipped := s.skipped
		next := s.exact(list, steps, width)
		if next == nil {
			if first != nil && s.skipped == skipped && fault.Step == steps {
				first.guessed[slices.Index(s.tracks, fault.Track)] = false // no other row would do
			}
			break
		}
		horizon := Horizon
		if first != nil {
			horizon += steps
		}
		wrong, err := s.Judge(s.ctx, s.embedding(next.fit), horizon)
		if wrong == nil && (err == nil || first == nil) { // a limit that the first passes is for the caller to meet
			return next, nil
		}
		if first == nil || wrong != nil && first.guessed[slices.Index(s.tracks, fault.Track)] && first.like(next.fit) {
			first, fault = next, wrong
		}
		if wrong == nil || wrong.Step > Horizon || wrong.Step <= steps && wrong.Position[next.Tape] < width {
			break
		}
		steps, width = max(steps, wrong.Step), max(width, wrong.Position[next.Tape]+1)
	}
	return first, fault
}

// like reports whether two fits differ in nothing but their origins.
func (f *fit) like(g *fit) bool {
	return f.Axes == g.Axes && f.stride == g.stride && f.slant == g.slant && f.inverted == g.inverted
}

// exact returns the first embedding that fits so many steps and at least so many columns, or nil.
func (s *search) exact(list layouts, steps, width int) *proposal {
	for i, b := range s.all {
		s.axes, s.work = b.Axes, maxWork-maxWork>>min(4*i, 6) // less for the less likely
		p := s.newProbe(s.extent(b, steps, width))
		if p == nil {
			continue
		}
		if s.first == nil {
			s.first = p
		}
		if f := p.matchAny(b, list); f != nil {
			s.work = 0
			return p.settle(f, newNetwork(f.layout, maxMargin))
		}
	}
	return nil
}

// matchAny solves one layout after another, until one fits.
func (p *probe) matchAny(b *board, list layouts) *fit {
	var likeliest *corner
	spacings := p.hintedSpacings(b.spacings())
	for l := range list(b, p.hintedStride()) {
		if p.spent() {
			break
		}
		c := p.solve(l)
		if c == nil {
			continue
		}
		if p == p.first && len(p.corners) < nearCorners && len(c.bits)*len(p.corners) < maxWords/2 {
			p.corners = append(p.corners, c)
		}
		if f := p.match(c, spacings); f != nil {
			return f
		}
		likeliest = cmp.Or(likeliest, c)
	}
	if likeliest == nil {
		return nil
	}
	// Cells that are interleaved with others leave no common factor in the moves.
	return p.match(likeliest, p.hintedSpacings([]int{2, 3, 4}))
}

// extent takes in the places where a game's moves can put the start, and the light cone from there.
func (s *search) extent(b *board, steps, width int) extent {
	left, back := b.reach()
	c := s.wide
	e := extent{steps: steps, spare: 3, delay: min(8+back/max(b.modulus, len(b.gadget.heaps)/2), maxDelay)}
	if steps == probeSteps {
		e.spare = 8
	}
	e.margin = s.hintedMargin(64 + 2*(c.Left+c.Right) + min(c.LeftPeriod, 256) + min(left, maxMargin))
	columns := e.margin + min(c.Length, 2048) + min(c.RightPeriod, 512) + (c.Left+c.Right)*steps
	e.words = bitrow.Words(max(columns, width))
	return e
}

func (s *search) embedding(f *fit) instance.Embedding {
	vector := func(x, y int) heapgame.Vector {
		v := make(heapgame.Vector, s.Game.Heaps())
		v[f.Tape], v[f.Time] = x, y
		return v
	}
	e := instance.Embedding{
		Origins: map[string]heapgame.Vector{}, PerCell: vector(f.spacing, 0), PerStep: vector(f.drift, f.stride),
		Inverted: f.inverted, NarrowCone: s.Hint.NarrowCone,
	}
	for track, at := range f.places {
		e.Origins[s.tracks[track]] = f.position(at.x-f.spacing*s.nearEnd(f.spacing), at.row)
	}
	return e
}
