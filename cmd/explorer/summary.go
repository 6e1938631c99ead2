package explorer

import (
	"cmp"
	"context"
	"fmt"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/diagram"
	"github.com/heapc/heapc/internal/source"
	"github.com/heapc/heapc/verify"
	"github.com/heapc/heapc/verify/instance"
)

// summary is what the page needs to know of a subject.
type summary struct {
	Source     string             `json:"source"`
	Definition string             `json:"definition"`
	Game       string             `json:"game"`
	Sets       string             `json:"sets,omitempty"` // the moves, unless they are too many or the game is dynamic
	Tokens     map[string]string  `json:"tokens,omitempty"`
	Machine    bool               `json:"machine"`
	Program    bool               `json:"program"`
	Tracks     []string           `json:"tracks"`
	Heads      int                `json:"heads"` // so many of the last tracks mark a head
	Ether      bool               `json:"ether"` // can be faded
	Gates      []heapgame.Vector  `json:"gates"`
	Embedding  instance.Embedding `json:"embedding"`
	Claim      string             `json:"claim"`
	Fit        verify.Fit         `json:"fit"`
	Report     *verify.Report     `json:"report"`
	Record     *record            `json:"record,omitempty"`
	Half       string             `json:"half,omitempty"` // the game of a pair that is shown
	Warnings   []string           `json:"warnings,omitempty"`
	// Home is the first and the last of the cells in which the run begins.
	Home [2]int `json:"home"`
	// Halt is the position that shows a machine's halt.
	Halt     heapgame.Vector `json:"halt,omitempty"`
	MaxSteps int             `json:"max_steps"`
	MaxCell  int             `json:"max_cell"`
}

// homeSteps is how far a head is followed to find the cells that it is about.
const homeSteps = 100

// summary reads an entry of the corpus anew, since it may have been refuted by now.
func (s *server) summary(ctx context.Context, r topical[struct{}]) (summary, error) {
	open := s.open
	if r.Subject["kind"] == "corpus" {
		open = s.openAnew
	}
	sub, err := open(ctx, r.Subject)
	if err != nil {
		return summary{}, err
	}
	return sub.summary(ctx)
}

func (s *subject) summary(ctx context.Context) (out summary, err error) {
	model := source.Of(s.Source)
	_, noEther := model.Ether()
	out = summary{
		Source: model.String(), Machine: model.HeadTracks() > 0, Tracks: s.tracks, Heads: model.HeadTracks(),
		Ether: noEther == nil, Game: s.outline.Name, Tokens: s.outline.Parameters, Gates: s.gates,
		Embedding: s.Embedding, Claim: s.Embedding.String(), Fit: s.fit, Report: s.report,
		Record: s.record, Half: s.half, Warnings: s.warnings, MaxSteps: maxSteps, MaxCell: maxCell,
	}
	out.Program = isProgram(s.Source)
	out.Definition, _ = shorten(model.Definition())
	if out.Tokens == nil && s.outline.Moves*s.Game.Heaps() < maxText/4 {
		out.Sets = fmt.Sprint(s.Game)
	}
	out.Home[1] = max(cmp.Or(s.wordLength, model.Cone(false).Length)-1, 0)
	if !out.Machine {
		return out, nil
	}
	course, err := model.Course(ctx, homeSteps)
	if err != nil {
		return out, err
	}
	out.Home = [2]int{course.First, course.Last}
	out.Halt, err = s.findHalt(ctx)
	return out, err
}

// findHalt returns the first position of the last track that is 1, if the game was seen to halt.
func (s *subject) findHalt(ctx context.Context) (heapgame.Vector, error) {
	if s.report.Reading == nil || s.report.HaltedAt == nil {
		return nil, nil
	}
	course, err := source.Of(s.Source).Course(ctx, s.report.Steps+1)
	if err != nil {
		return nil, err
	}
	tracks, err := diagram.Step(ctx, s.Source, course.First, course.Last, course.Shown)
	if err != nil {
		return nil, err
	}
	halt := len(tracks) - 1
	for x := range tracks[halt].Hi {
		if tracks[halt].Bits.Bit(x) {
			return s.Embedding.Position(s.tracks[halt], course.First+x, course.Shown), nil
		}
	}
	return nil, nil
}
