package explorer

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/dynamic"
	"github.com/heapc/heapc/internal/kernel"
	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/reduce"
	"github.com/heapc/heapc/verify"
	"github.com/heapc/heapc/verify/instance"
)

// subject is an instance that has been checked, and is being looked at. It is immutable.
type subject struct {
	*instance.Instance
	form   form
	tracks []string
	report *verify.Report
	fit    verify.Fit
	kernel kernel.Kernel
	size   size
	target reduce.Target // empty unless the game was compiled here
	names  []string      // the compiler's names for the residues
	gates  []heapgame.Vector
}

// recent keeps the last few subjects, so that panning does not compile and check again.
type recent struct {
	sync.Mutex
	subjects []*subject
}

const keptSubjects = 8

func (r *recent) find(f form) *subject {
	r.Lock()
	defer r.Unlock()
	if i := slices.IndexFunc(r.subjects, func(s *subject) bool { return s.form == f }); i >= 0 {
		return r.subjects[i]
	}
	return nil
}

func (r *recent) add(s *subject) {
	r.Lock()
	defer r.Unlock()
	r.subjects = append([]*subject{s}, r.subjects[:min(len(r.subjects), keptSubjects-1)]...)
}

func (s *server) open(ctx context.Context, f form) (*subject, error) {
	if known := s.subjects.find(f); known != nil {
		return known, nil
	}
	steps, err := number("steps", f.Steps, 0, maxSteps)
	if err != nil {
		return nil, err
	}
	sub, opts := &subject{form: f, fit: verify.Given}, verify.Options{Steps: steps, Jobs: 1}
	if sub.kernel, err = kernel.Select(""); err != nil {
		return nil, err
	}
	field := "to"
	switch {
	case f.Kind == "corpus":
		field = "id"
		sub.Instance, err = s.stored(ctx, f.ID)
	case f.Kind == "file":
		field = "file"
		sub.Instance, err = instance.Read("file", strings.NewReader(f.File))
	case f.To == "own":
		field = "moves"
		err = sub.embed(ctx, opts)
	default:
		err = sub.compile(ctx)
	}
	if err == nil {
		sub.size, err = measure(sub.Game)
	}
	if err != nil {
		return nil, blame(field, err)
	}
	if sub.tracks = sub.Source.Tracks(); sub.report == nil {
		if err := sub.affordWindow(sub.origins(), 0, 0, steps); err != nil {
			return nil, blame("steps", err)
		}
		if sub.report, err = verify.Check(ctx, sub.Instance, opts); err != nil {
			return nil, blame(field, err)
		}
	}
	sub.gates = sub.findGates()
	s.subjects.add(sub)
	return sub, nil
}

// signalLine matches the line of a signal in the text of a network.
var signalLine = regexp.MustCompile(`(?m)^\d+: (.*?) = NOR\(`)

func (s *subject) compile(ctx context.Context) error {
	source, err := s.form.source()
	if err != nil {
		return err
	}
	s.target = reduce.Target(s.form.To)
	s.Instance, err = reduce.Compile(ctx, source, reduce.Options{Target: s.target, Dump: func(pass string, network fmt.Stringer) {
		if pass == "minimise" {
			for _, line := range signalLine.FindAllStringSubmatch(network.String(), -1) {
				s.names = append(s.names, strings.Clone(line[1]))
			}
		}
	}})
	return err
}

// embed finds the source in a game of the user's own.
func (s *subject) embed(ctx context.Context, opts verify.Options) error {
	source, err := s.form.source()
	if err != nil {
		return err
	}
	game, err := instance.ReadGame("moves", strings.NewReader(s.form.Moves))
	if err != nil {
		return err
	}
	if _, err := measure(game); err != nil {
		return err
	}
	hint, err := s.form.hint(source, game.Heaps())
	if err != nil {
		return err
	}
	s.Instance, s.fit, s.report, err = verify.CheckGame(ctx, source, game, hint, opts)
	return err
}

// origins are those of the tracks, in order.
func (s *subject) origins() (origins []heapgame.Vector) {
	for _, track := range s.tracks {
		origins = append(origins, s.Embedding.Origins[track])
	}
	return origins
}

// summary is what the page needs to know of a subject.
type summary struct {
	Source    string             `json:"source"`
	Game      string             `json:"game"`
	Sets      string             `json:"sets,omitempty"` // the moves, unless they are too many or the game is dynamic
	Tokens    map[string]string  `json:"tokens,omitempty"`
	Machine   bool               `json:"machine"`
	Tracks    []string           `json:"tracks"`
	Gates     []heapgame.Vector  `json:"gates"`
	Embedding instance.Embedding `json:"embedding"`
	Claim     string             `json:"claim"`
	Fit       verify.Fit         `json:"fit"`
	Report    *verify.Report     `json:"report"`
	MaxSteps  int                `json:"max_steps"`
	MaxCell   int                `json:"max_cell"`
}

func (s *subject) summary(context.Context, struct{}) (summary, error) {
	out := summary{
		Source: s.Source.String(), Machine: s.Source.Machine != nil, Tracks: s.tracks, Gates: s.gates,
		Embedding: s.Embedding, Claim: s.Embedding.String(), Fit: s.fit, Report: s.report, MaxSteps: maxSteps, MaxCell: maxCell,
	}
	switch game := s.Game.(type) {
	case *dynamic.Game:
		g, bigG := game.Parameters()
		out.Game = fmt.Sprintf("the dynamic game with g = %d and G = %d", g, bigG)
		out.Tokens = map[string]string{"g": fmt.Sprint(g), "big_g": fmt.Sprint(bigG), "tokens": game.Tokens().Bottom + "(" + game.Tokens().Repeat + ")"}
		return out, nil
	case *heapgame.Modular:
		out.Game = fmt.Sprintf("the modular game of %s and %s", text.Count(game.Modulus(), "set"), text.Count(s.size.moves, "move"))
	default:
		out.Game = fmt.Sprintf("the invariant game of %s and %s", text.Count(game.Heaps(), "heap"), text.Count(s.size.moves, "move"))
	}
	if s.size.moves*s.Game.Heaps() < maxText/4 {
		out.Sets = fmt.Sprint(s.Game)
	}
	return out, nil
}
