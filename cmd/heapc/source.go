package main

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/ca/turing"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/reduce"
	"github.com/heapc/heapc/verify/instance"
)

const sourceHelp = `
SOURCE is --rule, --formula, --machine or --source, with the flags that go with it.
The word starts at cell 0; the left background ends at cell -1, and the right one follows
the word. CELLS are 0/1, ./# or RLE, or @FILE. For a rule of several tracks, repeat the
flag as --word TRACK=CELLS.`

// sourceFlags are the flags that say what a game is to compute.
type sourceFlags struct {
	flags                   *pflag.FlagSet
	rule, formula           string
	radius                  int
	left, word, right, ring []string
	machine, input, file    string
	binary                  bool
}

// companions lists the flags that go with each kind of source.
var companions = map[string][]string{
	"rule":    {"radius", "left", "word", "right", "ring"},
	"formula": {"left", "word", "right", "ring"},
	"machine": {"input", "binary"},
	"source":  {},
}

var sourceFlagNames = []string{"rule", "formula", "machine", "source", "radius", "left", "word", "right", "ring", "input", "binary"}

func addSourceFlags(flags *pflag.FlagSet) *sourceFlags {
	s := &sourceFlags{flags: flags, radius: 1}
	flags.StringVar(&s.rule, "rule", "", "a Wolfram `NUMBER`: 110, W110 or \"rule 110\"")
	countFlag(flags, &s.radius, "radius", 0, "the radius of --rule")
	flags.StringVar(&s.formula, "formula", "", "a rule as a Boolean `FORMULA`, such as 'l ^ (c | r)', or @FILE")
	flags.StringArrayVar(&s.left, "left", nil, "the `CELLS` of the left background (default 0)")
	flags.StringArrayVar(&s.word, "word", nil, "the `CELLS` of the word (default 1)")
	flags.StringArrayVar(&s.right, "right", nil, "the `CELLS` of the right background (default 0)")
	flags.StringArrayVar(&s.ring, "ring", nil, "the `CELLS` of a ring, in place of those three")
	flags.StringVar(&s.machine, "machine", "", "a Turing `MACHINE`: 1RB1LB_1LA1RZ, or a file")
	flags.StringVar(&s.input, "input", "", "the `TEXT` on the machine's tape")
	flags.BoolVar(&s.binary, "binary", false, "take the one-track automaton in which 101 appears iff the machine halts")
	flags.StringVar(&s.file, "source", "", "a `FILE` that holds the source object of an instance file")
	return s
}

// given returns the first source flag that was given, or "".
func (s *sourceFlags) given() string { return firstChanged(s.flags, sourceFlagNames...) }

// namedSource is a source and what to call it.
type namedSource struct {
	instance.Source
	name string
}

// read returns the source, or the machines of a list.
func (s *sourceFlags) read(e *env) ([]namedSource, error) {
	kind := s.given()
	allowed, ok := companions[kind]
	if !ok {
		return nil, refuse.Errorf("no source: give --rule, --formula, --machine or --source")
	}
	for _, name := range sourceFlagNames {
		if s.flags.Changed(name) && name != kind && !slices.Contains(allowed, name) {
			return nil, refuse.Errorf("--%s does not go with --%s", name, kind)
		}
	}
	var source instance.Source
	var err error
	switch kind {
	case "machine":
		return s.machines(e)
	case "source":
		source, err = readFile(e, s.file, instance.ReadSource)
	default:
		source.Automaton, err = s.automaton(e)
	}
	if err != nil {
		return nil, err
	}
	return []namedSource{{source, source.String()}}, nil
}

// one is read for a command that takes no list.
func (s *sourceFlags) one(e *env) (namedSource, error) {
	sources, err := s.read(e)
	if err != nil {
		return namedSource{}, err
	}
	if len(sources) > 1 {
		return namedSource{}, refuse.Errorf("%s holds %d machines, and this takes one", s.machine, len(sources))
	}
	return sources[0], nil
}

func (s *sourceFlags) machines(e *env) ([]namedSource, error) {
	entries := []turing.Entry{{Name: s.machine}}
	_, err := os.Stat(s.machine)
	if err == nil || s.machine == "-" || strings.ContainsAny(s.machine, `./\`) {
		entries, err = readFile(e, s.machine, turing.Read)
	} else {
		entries[0].Machine, err = turing.Parse(s.machine)
	}
	if err != nil {
		return nil, err
	}
	sources := make([]namedSource, len(entries))
	for i, entry := range entries {
		source := namedSource{instance.Source{Machine: entry.Machine}, plain(entry.Name)}
		if s.flags.Changed("input") {
			source.Machine, err = source.Machine.WithInput(s.input)
		}
		if s.binary && err == nil {
			source.Automaton, err = reduce.Binary(source.Machine)
			source.Machine, source.name = nil, "the binary automaton of "+source.name
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", source.name, err)
		}
		sources[i] = source
	}
	return sources, nil
}

// textOrFile reads a flag's value, or the file that follows an @.
func textOrFile[T any](e *env, flag, value string, read func(string, io.Reader) (T, error)) (T, error) {
	if path, ok := strings.CutPrefix(value, "@"); ok {
		return readFile(e, path, read)
	}
	return read("--"+flag, strings.NewReader(value))
}

func (s *sourceFlags) automaton(e *env) (a *ca.Automaton, err error) {
	var rule *ca.Rule
	if s.flags.Changed("rule") {
		rule, err = ca.ParseRule(s.rule, s.radius)
	} else {
		rule, err = textOrFile(e, "formula", s.formula, ca.ReadFormula)
	}
	if err != nil {
		return nil, err
	}
	if other := firstChanged(s.flags, "left", "word", "right"); s.ring != nil && other != "" {
		return nil, refuse.Errorf("--%s does not go with --ring", other)
	}

	tracks := rule.Tracks()
	starts := slices.Repeat([]ca.Start{ca.Finite("")}, len(tracks))
	if s.word == nil && s.ring == nil {
		starts[0].Word = "1"
	}
	for _, part := range []struct {
		flag   string
		values []string
		set    func(*ca.Start, ca.Word)
	}{
		{"left", s.left, func(s *ca.Start, w ca.Word) { s.Left = w }},
		{"word", s.word, func(s *ca.Start, w ca.Word) { s.Word = w }},
		{"right", s.right, func(s *ca.Start, w ca.Word) { s.Right = w }},
		{"ring", s.ring, func(s *ca.Start, w ca.Word) { *s = ca.Ring(w) }},
	} {
		seen := map[int]bool{}
		for _, value := range part.values {
			track := 0
			if name, cells, ok := strings.Cut(value, "="); ok && len(tracks) > 1 && !strings.HasPrefix(value, "@") {
				if track, value = slices.Index(tracks, name), cells; track < 0 {
					return nil, refuse.Errorf("--%s: the rule has no track %s", part.flag, text.Quote(name))
				}
			}
			if seen[track] {
				return nil, refuse.Errorf("--%s is given twice for one track", part.flag)
			}
			var cells ca.Word
			if seen[track] = true; value != "" {
				if cells, err = textOrFile(e, part.flag, value, ca.ReadWord); err != nil {
					return nil, err
				}
			}
			part.set(&starts[track], cells)
		}
	}
	return ca.New(rule, starts...)
}
