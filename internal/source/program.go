package source

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/ca/cook"
	"github.com/heapc/heapc/internal/jsonfile"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

// program is rule 110 from a row that runs a program. As a diagram it is that automaton and no more,
// and its steps are the automaton's. A row too large for one has only its names, and Check refuses it.
type program struct {
	automaton
	program *cook.Program
}

func newProgram(p *cook.Program) program {
	row, _ := p.Automaton()
	return program{automaton{row}, p}
}

func (p program) Kind() string            { return "cook" }
func (p program) Number() string          { return "110" }
func (p program) Tracks() []string        { return ca.Elementary(110).Tracks() }
func (p program) DefaultPattern() ca.Word { return "101" }
func (p program) Definition() string      { return p.program.Definition() }

// String names a machine as it is named when it runs by itself.
func (p program) String() string {
	if m, ok := p.program.System().(cook.Machine); ok {
		return machine{m.Machine}.String() + " through rule 110"
	}
	return p.program.String()
}

func (p program) CheckPair() error {
	return refuse.Errorf("a program has no pair: " +
		"its row is built for a stated number of reads, and a pair speaks of all time")
}

// Bare is the source without its program, if it has one: rule 110 from the row.
func Bare(s Fields) (bare Fields, err error) {
	if s.Program == nil {
		return s, nil
	}
	bare.Automaton, err = s.Program.Automaton()
	return bare, err
}

type programJSON struct {
	Kind       string          `json:"kind"`
	Appendants []string        `json:"appendants,omitempty"`
	Rules      string          `json:"productions,omitempty"`
	Deletion   int             `json:"deletion,omitempty"`
	Input      string          `json:"input,omitempty"`
	Machine    json.RawMessage `json:"machine,omitempty"`
	Steps      int             `json:"steps"`
	Spacing    int             `json:"spacing"`
}

// MarshalJSON writes the automaton, so that anybody can read it, with one more field.
func (p program) MarshalJSON() (data []byte, err error) {
	out := programJSON{Steps: p.program.Steps()}
	out.Spacing, _ = p.program.Spacing()
	switch s := p.program.System().(type) {
	case cook.Cyclic:
		out.Kind, out.Appendants, out.Input = "cyclic-tag", s.Appendants, s.Tape
	case cook.Tag:
		out.Kind, out.Rules, out.Deletion, out.Input = "tag", s.Rules(), s.Deletion, s.Spell(s.Word)
	case cook.Machine:
		out.Kind = "machine"
		out.Machine, err = s.MarshalJSON()
	}
	if err != nil {
		return nil, err
	}
	return jsonfile.Marshal(struct {
		Kind    string      `json:"kind"`
		Rule    int         `json:"rule"`
		Program programJSON `json:"program"`
		startJSON
	}{"elementary", 110, out, startJSON(p.Starts()[0])})
}

// readProgram builds the program's row again, and refuses a source that has another.
func readProgram(v jsonfile.Value, stated Fields) Fields {
	o := v.Fields()
	system := readSystem(o)
	steps, spacing := o.Take("steps").Int(), o.Take("spacing").Int()
	o.Done()
	if steps < 0 || spacing < 1 {
		v.Fail("the steps are negative, or the spacing is not positive")
	}
	if v.Err() != nil {
		return Fields{}
	}
	p, err := cook.New(system, steps, spacing)
	if err == nil {
		err = holds(stated.Automaton, p)
	}
	v.Check(err)
	return Fields{Program: p}
}

func readSystem(o jsonfile.Object) cook.System {
	switch kind := o.Take("kind"); kind.Keyword() {
	case "cyclic-tag":
		c := cook.Cyclic{Tape: o.Take("input").Text()}
		o.Take("appendants").Each(func(v jsonfile.Value) { c.Appendants = append(c.Appendants, v.Text()) })
		return c
	case "tag":
		t, err := cook.ReadTag("productions", strings.NewReader(o.Take("productions").Text()))
		o.Check(err)
		t.Deletion = o.Take("deletion").Int()
		t.Word, err = t.ReadWord("input", strings.NewReader(o.Take("input").Text()))
		o.Check(err)
		return t
	case "machine":
		return cook.Machine{Machine: readMachine(o.Take("machine").Fields()).Machine}
	default:
		kind.Fail("%s is not cyclic-tag, tag or machine", text.Quote(kind.Text()))
		return nil
	}
}

// holds refuses an automaton that is not the program's.
func holds(stated *ca.Automaton, p *cook.Program) error {
	const advice = `; without "program" the source is that automaton alone`
	built, err := p.Automaton()
	if err != nil {
		return err
	}
	if (automaton{stated}).Number() != "110" {
		return refuse.Errorf("a program runs in rule 110, not in %v%s", stated.Rule(), advice)
	}
	got, want := stated.Starts()[0], built.Starts()[0]
	for i, part := range [][2]ca.Word{{got.Left, want.Left}, {got.Word, want.Word}, {got.Right, want.Right}} {
		cell := 0
		for cell < min(len(part[0]), len(part[1])) && part[0][cell] == part[1][cell] {
			cell++
		}
		if part[0] != part[1] {
			name := []string{"left", "word", "right"}[i]
			return refuse.Errorf("the row is not this program's: %q differs from its character %d on%s", name, cell+1, advice)
		}
	}
	return nil
}

func typedCyclic(t Text) ([]Named, error) {
	appendants, err := textOrFile(t, "cyclic-tag", t.value("cyclic-tag", ""), cook.ReadAppendants)
	if err != nil {
		return nil, err
	}
	if strings.HasPrefix(t.value("cyclic-tag", ""), "@") && slices.Equal(appendants, []string{""}) {
		return nil, t.refuse("cyclic-tag", "the file has no appendant; for a single empty one, give '' in its place")
	}
	tape, err := typedInput(t, cook.ReadAppendants)
	if err != nil {
		return nil, err
	}
	return t.named(cook.Cyclic{Appendants: appendants, Tape: strings.Join(tape, "")}, "")
}

func typedTag(t Text) ([]Named, error) {
	system, err := textOrFile(t, "tag", t.value("tag", ""), cook.ReadTag)
	if err != nil {
		return nil, err
	}
	if system.Deletion, err = t.count("deletion", 1, system.Deletion); err != nil {
		return nil, err
	}
	if system.Word, err = typedInput(t, system.ReadWord); err != nil {
		return nil, err
	}
	return t.named(system, "")
}

func typedInput[T any](t Text, read func(string, io.Reader) ([]T, error)) ([]T, error) {
	if strings.TrimSpace(t.value("input", "")) == "" {
		return nil, t.refuse("input", "a tag system needs one, of at least one symbol")
	}
	input, err := textOrFile(t, "input", t.value("input", ""), read)
	return input, refuse.Blame("input", err)
}

// via sends the machines through rule 110, if the text says so.
func (t Text) via(machines []Named) (programs []Named, err error) {
	switch route := t.value("via", ""); {
	case !t.has("via") && t.has("spacing"):
		return nil, t.refuse("spacing", "it goes with %svia cook", t.Prefix)
	case !t.has("via"):
		return machines, nil
	case !strings.EqualFold(strings.TrimSpace(route), "cook"):
		return nil, t.refuse("via", "%s is not cook", text.Quote(route))
	}
	for _, m := range machines {
		one, err := t.named(cook.Machine{Machine: m.Fields.Machine}, m.Name+" through rule 110")
		if err != nil && len(machines) > 1 {
			err = fmt.Errorf("%s: %w", text.Printable(m.Name), err)
		}
		if err != nil {
			return nil, err
		}
		programs = append(programs, one...)
	}
	return programs, nil
}

// named builds a program for the steps that the command was given.
func (t Text) named(system cook.System, name string) ([]Named, error) {
	steps, err := t.count("steps", 0, cook.UsualSteps)
	if err != nil {
		return nil, err
	}
	spacing, err := t.count("spacing", 1, 0)
	if err != nil {
		return nil, err
	}
	p, err := cook.New(system, steps, spacing)
	if err != nil {
		return nil, err
	}
	return []Named{{Fields{Program: p}, cmp.Or(name, p.String())}}, nil
}

func (t Text) count(setting string, least, otherwise int) (int, error) {
	if !t.has(setting) {
		return otherwise, nil
	}
	n, err := text.ParseCount(t.value(setting, ""), least)
	if err != nil {
		return 0, t.refuse(setting, "%v", err)
	}
	return n, nil
}
