// Package cook turns a program into a start of rule 110, and reads its answer back:
//
//	machine → tag system → cyclic tag system → normal form → row
//
// The second step and the row's blocks are Matthew Cook's ("Universality in Elementary Cellular
// Automata", 2004; "A Concrete View of Rule 110 Computation", 2009). The normal form, the spacing
// and the decoder are heapc's own. docs/cook.md describes them.
package cook

import (
	"fmt"
	"slices"
	"sync"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/internal/cookrow"
	"github.com/heapc/heapc/internal/evolve"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

// Limits on a program.
const (
	maxDeletion = 1 << 8
	maxTag      = 1 << 14 // symbols in a tag system's word and productions
	maxNormal   = 1 << 22 // symbols in the normal form's tape and appendants
	maxReads    = 1 << 20 // of the normal form
	maxSpacing  = 1 << 30
)

func errTooLong(symbols int) error {
	return refuse.Errorf("the cyclic tag system would have %s, past the limit of %s",
		text.Counted(symbols, "symbol"), text.Grouped(maxNormal))
}

// brief is a text, or something in its place if it is empty or long.
func brief(s, instead string) string {
	if s == "" || len(s) > 60 {
		return instead
	}
	return text.Plain(s)
}

// System is a Cyclic, a Tag or a Machine.
type System interface {
	fmt.Stringer
	// listing gives it in full.
	listing() string
	// lower refuses a malformed system. It notes in p the stages on the way to the cyclic tag system.
	lower(p *Program) (Cyclic, error)
	// run is the direct run of at most so many steps.
	run(steps int) Answer
	// readBack finds that answer in the cyclic system's stream, and takes no more symbols than it must.
	// If the stream ends too soon or makes no sense, the answer has only the steps that it did show.
	readBack(p *Program, next stream, steps int) (a Answer, whole bool)
}

// UsualSteps asks New for the run to the halt, if that comes within 1,000 steps, and else for 20 steps.
const UsualSteps = -1

// Program is a system with a row of rule 110 that runs it for a stated number of steps. No row
// serves for ever, since the spacing of the ossifiers depends on the run. It is immutable.
type Program struct {
	system  System
	symbols []symbol // of a machine's tag system
	tag     *Tag     // nil for a cyclic tag system
	cyclic  Cyclic
	normal  normal

	steps, reads int
	schedule     cookrow.Schedule
	row          *cookrow.Row
	automaton    func() (*ca.Automaton, error)
}

// New builds the row for at most so many of the system's own steps. The spacing is the number of
// blocks of ether between two ossifiers, or 0 for one that is safe. The system must not be changed afterwards.
func New(system System, steps, spacing int) (p *Program, err error) {
	switch {
	case system == nil:
		return nil, refuse.Errorf("no system")
	case steps < UsualSteps:
		return nil, refuse.Errorf("steps: %d is negative", steps)
	case spacing < 0 || spacing > maxSpacing:
		return nil, refuse.Blame("spacing",
			refuse.Errorf("spacing: %d is not from 1 to the limit of %d", spacing, maxSpacing))
	}
	p = &Program{system: system}
	if p.cyclic, err = system.lower(p); err != nil {
		return nil, err
	}
	if p.normal, err = normalise(p.cyclic); err != nil {
		return nil, err
	}
	if steps == UsualSteps {
		steps = 1000
		if system.run(steps).HaltedAt == nil {
			steps = 20
		}
	}

	// The direct run of the normal form says how many reads the answer needs.
	a, reads, whole := p.within(steps, maxReads)
	if !whole && reads < maxReads {
		return nil, refuse.Fault("the normal form of %v does not run it", system)
	}
	if !whole {
		return nil, p.tooCostly(steps, "more than "+text.Counted(maxReads, "read"), "over "+costOf(maxReads))
	}
	p.steps, p.reads = a.Steps, reads
	p.schedule = cookrow.NewSchedule(p.normal.Tape, p.normal.Appendants, reads, spacing)
	p.row = cookrow.NewRow(p.normal.Tape, p.normal.Appendants, p.schedule.Spacing)
	p.automaton = sync.OnceValues(p.write)
	for _, stage := range p.Stages() {
		if err := stage.check(); err != nil {
			return nil, refuse.Fault("the %s pass: %s", stage.Name, err.Error())
		}
	}
	return p, nil
}

// within reads back from at most so many reads of the normal form's direct run, and counts those that it takes.
func (p *Program) within(steps, most int) (a Answer, reads int, whole bool) {
	direct, starved := p.normal.stream(), false
	a, whole = p.system.readBack(p, p.normal.real(func() byte {
		if reads == most {
			starved = true
			return 0
		}
		reads++
		return direct()
	}), steps)
	return a, reads, whole && !starved
}

// System is what the program runs.
func (p *Program) System() System { return p.system }

// Steps is the number of the system's own steps that the row is built for. It ends at the halt.
func (p *Program) Steps() int { return p.steps }

// Reads is the number of reads of the normal form that those steps take.
func (p *Program) Reads() int { return p.reads }

// Spacing returns the row's, and the least that is known to be safe.
func (p *Program) Spacing() (used, safe int) { return p.schedule.Spacing, p.schedule.Safe }

// Normal is the cyclic tag system that the row holds.
func (p *Program) Normal() Cyclic { return Cyclic{slices.Clone(p.normal.Appendants), p.normal.Tape} }

// String names the system.
func (p *Program) String() string { return p.system.String() + " through rule 110" }

// Definition gives the system in full.
func (p *Program) Definition() string { return p.String() + "\n" + p.system.listing() }

// Automaton is rule 110 from the row. It refuses a row that is too long to be a start, and so has no game.
func (p *Program) Automaton() (*ca.Automaton, error) { return p.automaton() }

func (p *Program) write() (*ca.Automaton, error) {
	left, word, right := p.row.LeftPeriod(), len(p.row.Word), p.row.RightPeriod()
	if max(left, word, right) > evolve.MaxPeriod {
		return nil, refuse.Limit("the row is too large for a game: its left background has %s, "+
			"its word %s and its right background %s, and the limit is %s",
			text.Counted(left, "cell"), text.Grouped(word), text.Grouped(right), text.Grouped(evolve.MaxPeriod))
	}
	start := ca.Start{Left: ca.Word(p.row.Left()), Word: ca.Word(p.row.Word), Right: ca.Word(p.row.Right(right))}
	return ca.New(ca.Elementary(110), start)
}
