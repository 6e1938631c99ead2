package explorer

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/heapc/heapc/corpus/examine"
	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/diagram"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/reduce"
	"github.com/heapc/heapc/verify"
	"github.com/heapc/heapc/verify/instance"
)

// subject is an instance that has been checked, and is being looked at. It is immutable.
type subject struct {
	*instance.Instance
	warnings []string // of settings in the form's text that are not honoured
	form     form
	tracks   []string
	report   *verify.Report
	fit      verify.Fit
	game     diagram.Game
	outline  diagram.Outline
	names    []string // the compiler's names for the residues
	gates    []heapgame.Vector

	record     *record            // if it is from the corpus
	other      *instance.Instance // of a pair
	half       string             // "a" or "b": which of the pair the subject's own instance is
	wordLength int                // if that of the instance is padded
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
	if i := slices.IndexFunc(r.subjects, func(s *subject) bool { return maps.Equal(s.form, f) }); i >= 0 {
		return r.subjects[i]
	}
	return nil
}

func (r *recent) add(s *subject) {
	r.Lock()
	defer r.Unlock()
	r.subjects = append([]*subject{s}, r.subjects[:min(len(r.subjects), keptSubjects-1)]...)
}

// open returns a subject that is known, or else checks it.
func (s *server) open(ctx context.Context, f form) (*subject, error) {
	if known := s.subjects.find(f); known != nil {
		return known, nil
	}
	return s.openAnew(ctx, f)
}

func (s *server) openAnew(ctx context.Context, f form) (*subject, error) {
	opts, badBounds := f.bounds()
	if badBounds != nil && f["kind"] != "corpus" { // a recorded wrong cell has bounds of its own
		return nil, badBounds
	}
	sub := &subject{form: f, fit: verify.Given}
	field, err := s.build(ctx, sub, opts)
	if err == nil {
		sub.game, sub.tracks = diagram.Of(sub.Game), sub.Source.Tracks()
		sub.outline, err = measure(sub.game)
	}
	if err == nil && sub.report == nil && !sub.refuteAsRecorded(ctx) {
		if badBounds != nil {
			return nil, badBounds
		}
		err = sub.check(ctx, opts)
	}
	if err != nil {
		return nil, refuse.Blame(field, err)
	}
	sub.gates = sub.findGates()
	s.subjects.add(sub)
	return sub, nil
}

// build gives a subject its instance, and names the field that this comes from.
func (s *server) build(ctx context.Context, sub *subject, opts verify.Options) (field string, err error) {
	switch f := sub.form; {
	case f["kind"] == "corpus":
		details, err := s.show(ctx, f["id"])
		if err != nil {
			return "id", err
		}
		return "id", sub.load(details)
	case f["kind"] == "file":
		sub.Instance, err = instance.Read("file", strings.NewReader(f["file"]))
		return "file", err
	case f["to"] == "own":
		return "moves", sub.embed(ctx, opts)
	}
	return "to", sub.compile(ctx, opts)
}

func (s *subject) warn(warning string) { s.warnings = append(s.warnings, warning) }

func (s *subject) compile(ctx context.Context, check verify.Options) error {
	src, err := s.form.source(s.warn)
	if err != nil {
		return err
	}
	opts := reduce.Options{Target: reduce.Target(s.form["to"])}
	opts.Dump = func(_ string, result fmt.Stringer) {
		if network, ok := result.(interface{ Names() []string }); ok {
			s.names = network.Names() // those of the last network stay
		}
	}
	switch {
	case opts.Target == examine.Pair:
		return s.compilePair(ctx, src, opts)
	case s.form.needsPadding():
		return s.pad(ctx, src, check)
	}
	s.Instance, err = reduce.Compile(ctx, src, opts)
	return err
}

// refuteAsRecorded looks for a wrong cell where the corpus has one, and reports whether it is there.
func (s *subject) refuteAsRecorded(ctx context.Context) bool {
	if s.record == nil || s.record.Mismatch == nil {
		return false
	}
	m := s.record.Mismatch
	opts := verify.Options{Steps: m.Step, Width: m.Position[0] + 1, Jobs: 1}
	return m.Step < maxSteps && s.afford(m.Position) == nil && s.check(ctx, opts) == nil && s.report.Mismatch != nil
}

// check verifies the instance, or both of a pair. If only the other one is wrong, it takes this one's place.
func (s *subject) check(ctx context.Context, opts verify.Options) (err error) {
	grid := s.grid(diagram.Window{Steps: opts.Steps})
	_, most := grid.Bounds()
	most[0] = max(most[0], opts.Width)
	if err := s.afford(most); err != nil {
		return refuse.Blame("steps", err)
	}
	s.report, err = verify.Check(ctx, s.Instance, opts)
	if err != nil || s.other == nil || s.report.Mismatch != nil {
		return err
	}
	report, err := verify.Check(ctx, s.other, opts)
	if err == nil && report.Mismatch != nil {
		s.Instance, s.other, s.half, s.report = s.other, s.Instance, "a", report
		s.game = diagram.Of(s.Game)
		s.outline = s.game.Outline()
	}
	return err
}

func (s *subject) grid(w diagram.Window) diagram.Grid { return diagram.GridOf(s.Instance, w) }
