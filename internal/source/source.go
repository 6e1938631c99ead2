// Package source is the one model of what a game can compute. Whatever its kind,
// a source is a diagram: binary tracks of cells, in which each step follows from
// the last by a local rule. Each kind answers for itself, in a file of its own.
package source

import (
	"context"
	"encoding/json"
	"fmt"
	"iter"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/ca/cook"
	"github.com/heapc/heapc/ca/turing"
	"github.com/heapc/heapc/internal/bitrow"
	"github.com/heapc/heapc/internal/evolve"
	"github.com/heapc/heapc/internal/formula"
	"github.com/heapc/heapc/internal/kernel"
	"github.com/heapc/heapc/internal/memo"
	"github.com/heapc/heapc/internal/refuse"
)

// Model is a source of any kind.
type Model interface {
	// Kind names the kind in an instance file.
	Kind() string
	// String describes the source in one short line, and Definition in full.
	fmt.Stringer
	Definition() string
	// MarshalJSON writes the source object of an instance file.
	json.Marshaler
	// Number is the rule's number in decimal, or empty if it has none.
	Number() string

	// Tracks names the tracks. The last HeadTracks of them mark a head, and the others hold the cells.
	Tracks() []string
	HeadTracks() int
	// Colors is the number of colours if each but 0 has a track, and else 0.
	Colors() int
	// Sparse says that a step changes only a few cells, and that all outside the Course stay 0.
	Sparse() bool
	// Starts is each track at step 0.
	Starts() []ca.Start
	// Cone is the light cone of the word: by the radius or, if narrow, by the cells on which the rule depends.
	Cone(narrow bool) Cone

	// Evolve yields cells first to last of every track, for steps 0 to steps. It is the definition, and slow.
	Evolve(first, last, steps int) iter.Seq2[int, []ca.Word]
	// Circuit is one step as gates. It is right on every row that a run can reach.
	Circuit() (*formula.Circuit, error)
	// View is the cheapest window that holds cells first to last at every step up to steps.
	View(first, last, steps int) evolve.Window
	// Run is the fast twin of Evolve.
	Run(w evolve.Window, k kernel.Kernel) (Rows, error)

	// DefaultSteps is how far to run when nobody says.
	DefaultSteps() int
	// Course says what a run of at most so many steps covers.
	Course(ctx context.Context, steps int) (Course, error)
	// Leap is Course for a run that may be too long to take step by step. It may give the whole light cone as its cells.
	Leap(ctx context.Context, steps int, b memo.Budget, progress func(step int)) (Course, error)
	// Observer reads the result of a run that takes this course.
	Observer(Course) Observer

	// Ether is one period of the background on which gliders move, or a refusal if none is known.
	Ether() (ca.Word, error)

	// CheckPair refuses a source that can have no pair.
	CheckPair() error
	// DefaultPattern is what a pair looks for when nobody says. If it is empty, the pair looks for the halt.
	DefaultPattern() ca.Word
}

// Fields is the underlying type of instance.Source, which therefore passes for it.
type Fields = struct {
	Automaton *ca.Automaton
	Machine   *turing.Machine
	Program   *cook.Program
}

// Of returns the model of a source, or nil for one that is of no kind, or of several.
func Of(s Fields) Model {
	switch {
	case s.Program != nil && s == Fields{Program: s.Program}:
		return newProgram(s.Program)
	case s.Program != nil:
	case s.Automaton != nil && s.Machine == nil:
		if code, ok := s.Automaton.Rule().Code(); ok {
			return colored{automaton{s.Automaton}, code}
		}
		return automaton{s.Automaton}
	case s.Machine != nil && s.Automaton == nil:
		return machine{s.Machine}
	}
	return nil
}

// Check refuses a source that is of no kind, or of several, and a program whose row is too large for a game.
func Check(s Fields) error {
	if Of(s) == nil {
		return refuse.Errorf("source: needs either an automaton or a machine")
	}
	_, err := Bare(s)
	return err
}

// Rows is a running source, seen through an evolve.Window.
type Rows interface {
	Step()
	// Row is a track from column 0 on, and 0 where it stops short of the window.
	Row(track int) bitrow.Row
}

// Course is the part of the diagram in which a run does something.
type Course struct {
	// Steps is the number of steps taken, and Shown the last step of the diagram
	// that is needed to tell how the run ended. That is Steps or one more.
	Steps, Shown int
	First, Last  int // cells
}

// An Observer reads a run's result from whatever shows its diagram, such as a solved game.
type Observer interface {
	// See is called for at least the last two steps, in order. marks lists a track's ones
	// from left to right, and may leave out those outside the cells that a head visits.
	See(step int, marks func(track int) []int)
	// Reading is nil for a source that has no result but its diagram.
	Reading() *Reading
}

// Reading is a machine's last configuration, in the fields of verify.Reading.
type Reading struct {
	HaltedAt *int
	State    string
	Ones     int
	Tape     string
}
