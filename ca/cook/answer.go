package cook

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/heapc/heapc/internal/text"
)

// Answer is how a system stands after some of its own steps.
type Answer struct {
	Steps    int  `json:"steps"`
	HaltedAt *int `json:"halted_at"` // nil if it is still running
	// Stream is the symbols that a cyclic tag system has read, and Word the word of a tag system.
	Stream *string `json:"stream,omitempty"`
	Word   *string `json:"word,omitempty"`
	*Configuration
}

// Configuration is a machine's.
type Configuration struct {
	State string `json:"state"`
	Ones  int    `json:"ones"` // cells that are not blank
	Tape  string `json:"tape"` // blanks as _, the outer ones trimmed
}

func answerAfter(steps int, halted bool, a Answer) Answer {
	a.Steps = steps
	if halted {
		a.HaltedAt = &steps
	}
	return a
}

// String says whether the system has halted, and what it holds.
func (a Answer) String() string {
	unit, holds := "step", ""
	switch {
	case a.Stream != nil:
		unit, holds = "read", ", having read "+shown(*a.Stream)
	case a.Word != nil:
		holds = ", with the word " + shown(*a.Word)
	case a.Configuration != nil:
		holds = fmt.Sprintf(", in state %s with the tape %s", text.Plain(a.State), shown(a.Tape))
	}
	if a.HaltedAt != nil {
		return "halted after " + text.Counted(*a.HaltedAt, unit) + holds
	}
	return "not halted after " + text.Counted(a.Steps, unit) + holds
}

func shown(symbols string) string {
	switch letters := []rune(text.Plain(symbols)); {
	case len(letters) == 0:
		return `""`
	case len(letters) > 200:
		return fmt.Sprintf("%s... (%s in all)", string(letters[:50]), text.Counted(len(letters), "symbol"))
	}
	return text.Plain(symbols)
}

// ErrWrecked matches the error of a row that does not show its program's run.
var ErrWrecked = errors.New("the row is wrecked")

// Answer reads the system's answer back from the symbols, Y and N, that were decoded from the row.
// It then holds both to the direct run. That supplies nothing, and can only withhold the answer:
// a wreck may look like a halt. Symbols past the last that is needed are ignored.
func (p *Program) Answer(decoded string) (Answer, error) {
	a, whole := p.system.readBack(p, p.normal.real(streamOf(decoded)), p.steps)
	direct := p.normal.stream()
	for i := range p.reads {
		if i == len(decoded) {
			return Answer{}, fmt.Errorf("%w: it shows only %d of its %s", ErrWrecked, i, text.Counted(p.reads, "read"))
		}
		if want := direct(); decoded[i] != want {
			return Answer{}, fmt.Errorf("%w: its read %d is decoded as %c, and the direct run reads %c",
				ErrWrecked, i, decoded[i], want)
		}
	}
	if want := p.system.run(p.steps); !whole || !reflect.DeepEqual(a, want) {
		return Answer{}, fmt.Errorf("%w: it is decoded as %v, and the direct run has %v", ErrWrecked, a, want)
	}
	return a, nil
}
