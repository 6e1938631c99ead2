package instance

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/ca/turing"
	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/text"
)

const (
	format = "heapc-instance/1"
	// maxFile bounds a file, in bytes. It holds whatever maxWritten allows.
	maxFile = 1 << 29
)

func open(name string, r io.Reader) (*document, error) {
	f, err := text.Read(name, r, maxFile)
	return &document{file: f, data: text.StrictJSON(f.Data)}, err
}

// Read reads an instance file and checks it. Errors call the file by name.
// Unknown fields are refused, except at the top level.
func Read(name string, r io.Reader) (*Instance, error) {
	d, err := open(name, r)
	if err != nil {
		return nil, err
	}
	root := d.root()
	if d.err != nil && !isObject(d.data) {
		if _, err := heapgame.Read(name, bytes.NewReader(d.file.Data)); err == nil {
			return nil, d.file.Errorf(0, "these are move sets, and an instance also has a source and an embedding")
		}
	}
	top := root.fields()
	top.take("format").format()
	in := &Instance{Source: top.take("source").source(), Embedding: top.take("embedding").embedding()}
	in.Game = top.take("game").game(len(in.Embedding.PerCell))
	if v := top.take("alarm"); v.present() {
		o := v.fields()
		in.Alarm = &Alarm{ca.Word(o.take("pattern").string()), o.take("origin").vector(nil)}
		o.done()
	}
	if d.err != nil {
		return nil, d.err
	}
	if err := in.Check(); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return in, nil
}

// ReadGame reads the game of any JSON file that holds one, a bare game object,
// or move sets as heapgame.Read takes them.
func ReadGame(name string, r io.Reader) (heapgame.Game, error) {
	d, err := open(name, r)
	if err != nil {
		return nil, err
	}
	if !isObject(d.data) {
		return heapgame.Read(name, bytes.NewReader(d.file.Data))
	}
	v := d.root()
	top := v.fields()
	if version := top.take("format"); bytes.Contains(bytes.ToLower(version.bytes()), []byte("heapc-instance")) {
		version.format()
	}
	if inner := top.take("game"); inner.present() || !top.take("moves").present() && !top.take("tokens").present() {
		v = inner
	}
	g := v.game(2)
	if d.err != nil {
		return nil, d.err
	}
	return g, nil
}

// UnmarshalJSON is Read.
func (in *Instance) UnmarshalJSON(data []byte) error {
	read, err := Read("instance", bytes.NewReader(data))
	if err == nil {
		*in = *read
	}
	return err
}

// ReadSource reads the source object of an instance file, on its own or within such a file.
func ReadSource(name string, r io.Reader) (Source, error) {
	d, err := open(name, r)
	if err != nil {
		return Source{}, err
	}
	v := d.root()
	if inner := v.fields().take("source"); inner.present() {
		v = inner
	}
	s := v.source()
	return s, d.err
}

// UnmarshalJSON is ReadSource.
func (s *Source) UnmarshalJSON(data []byte) error {
	read, err := ReadSource("source", bytes.NewReader(data))
	if err == nil {
		*s = read
	}
	return err
}

func (v value) format() {
	if got := v.string(); strings.HasPrefix(got, "heapc-") && !strings.HasPrefix(got, "heapc-instance") {
		v.fail("this is a %s file, not an instance", text.Quote(got))
	} else if !strings.EqualFold(strings.TrimSpace(got), format) {
		v.fail("unknown format version %s; this heapc reads %s", text.Quote(got), format)
	}
}

func (v value) keyword() string { return strings.ToLower(strings.TrimSpace(v.string())) }

func (v value) source() (s Source) {
	o := v.fields()
	var rule *ca.Rule
	switch kind := o.take("kind"); kind.keyword() {
	case "machine":
		s.Machine = new(turing.Machine)
		v.check(s.Machine.UnmarshalJSON(v.bytes()))
		return s
	case "elementary":
		rule = o.take("rule").rule(1)
	case "wolfram":
		rule = o.take("rule").rule(o.take("radius").int())
	case "formula":
		var err error
		formula := o.take("formula")
		rule, err = ca.ParseFormula(formula.string())
		formula.check(err)
	default:
		kind.fail("%s is not elementary, wolfram, formula or machine", text.Quote(kind.string()))
	}
	if v.err != nil {
		return s
	}

	var starts []ca.Start
	if all := o.take("starts"); all.present() || len(rule.Tracks()) > 1 {
		byTrack := all.named()
		for _, track := range rule.Tracks() {
			one := byTrack.take(track).fields()
			starts = append(starts, one.track())
			one.done()
		}
		byTrack.done()
	} else {
		starts = append(starts, o.track())
	}
	o.done()
	var err error
	s.Automaton, err = ca.New(rule, starts...)
	v.check(err)
	return s
}

// rule takes a number or a string, since few JSON libraries keep a long number whole.
func (v value) rule(radius int) *ca.Rule {
	if !v.is("a rule number", `"-0123456789`) {
		return nil
	}
	spelled := strings.TrimSuffix(string(v.bytes()), ".0")
	if spelled[0] == '"' {
		spelled = v.string()
	}
	rule, err := ca.ParseRule(spelled, radius)
	v.check(err)
	return rule
}

func (o object) track() ca.Start {
	word := func(name string) ca.Word { return ca.Word(strings.TrimSpace(o.take(name).string())) }
	return ca.Start{Left: word("left"), Word: word("word"), Right: word("right")}
}

func (v value) embedding() Embedding {
	o := v.fields()
	e := Embedding{
		Origins:    map[string]heapgame.Vector{},
		PerCell:    o.take("per_cell").vector(nil),
		PerStep:    o.take("per_step").vector(nil),
		Inverted:   o.take("inverted").flag(),
		NarrowCone: o.take("narrow_cone").flag(),
		Runs:       o.take("runs").flag(),
	}
	origins := o.take("origins").named()
	for _, track := range slices.Sorted(maps.Keys(origins.members)) {
		e.Origins[track] = origins.take(track).vector(heapgame.Vector{})
	}
	o.done()
	return e
}

// game reads a game. An invariant one that has no move, and does not say, has so many heaps.
func (v value) game(heaps int) (g heapgame.Game) {
	o := v.fields()
	var err error
	var move heapgame.Vector
	switch kind := o.take("kind"); kind.keyword() {
	case "modular":
		var sets [][]heapgame.Step
		moves := o.take("moves")
		moves.each(func(set value) {
			var steps []heapgame.Step
			set.path = fmt.Sprintf("%s[%d]", moves.path, len(sets))
			set.each(func(m value) {
				if move = m.vector(move); len(move) != 2 {
					m.fail("move %v has %s, but a modular game has 2 heaps", move, text.Count(len(move), "entry"))
					return
				}
				m.check(heapgame.CheckMove(move))
				steps = append(steps, heapgame.Step{DX: move[0], DY: move[1]})
			})
			sets = append(sets, steps)
		})
		g, err = heapgame.NewModular(sets)
	case "invariant":
		var b heapgame.InvariantBuilder
		if stated := o.take("heaps"); stated.present() {
			b.Heaps = stated.int()
		}
		moves, count := o.take("moves"), 0
		moves.each(func(m value) {
			move = m.vector(move)
			if err := b.Add(move); err != nil {
				m.path = fmt.Sprintf("%s[%d]", moves.path, count)
				m.check(err)
			}
			count++
		})
		if b.Heaps == 0 {
			b.Heaps = heaps
		}
		g, err = b.Game()
	case "dynamic":
		g, err = o.dynamicGame()
	default:
		kind.fail("%s is neither modular nor invariant nor dynamic", text.Quote(kind.string()))
	}
	v.check(err)
	o.done()
	return g
}
