package main

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/pflag"

	"github.com/heapc/heapc/cmd/internal/cli"
	"github.com/heapc/heapc/corpus/examine"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/source"
	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/reduce"
	"github.com/heapc/heapc/verify/instance"
)

const patternUsage = "the `CELLS` that a pair looks for; TRACK=CELLS in a machine, or in a formula of several tracks"

// sourceFlags are the names of the flags that say what a game is to compute.
var sourceFlags = func() (names string) {
	for _, s := range source.Settings {
		names += s.Name + " "
	}
	return names + "binary source"
}()

// addSourceFlags adds them all, unless only some are named.
func addSourceFlags(flags cli.Flags, only ...string) {
	for _, s := range source.Settings {
		switch {
		case only != nil && !slices.Contains(only, s.Name):
		case s.ByTrack:
			flags.StringArray(s.Name, nil, s.Usage)
		case s.Switch:
			flags.Bool(s.Name, false, s.Usage)
		default:
			flags.String(s.Name, "", s.Usage)
		}
	}
	if only == nil {
		flags.Bool("binary", false, "take the one-track automaton in which 101 appears iff the machine halts")
		flags.String("source", "", "a `FILE` that holds the source object of an instance file")
	}
}

// readSources returns the source, or the machines of a list.
func readSources(e *cli.Env) (sources []examine.Task, err error) {
	if e.Changed("source") {
		if other := e.First(sourceFlags); other != "source" {
			return nil, refuse.Errorf("--%s does not go with --source", other)
		}
		read, err := text.FromFile(e.File, e.Value("source"), instance.ReadSource)
		if err != nil {
			return nil, err
		}
		return []examine.Task{{Name: read.String(), Source: read}}, nil
	}
	typed, err := sourceText(e).Read()
	if errors.Is(err, source.ErrNoSource) {
		return nil, refuse.Errorf("no source: give --rule, --table, --formula, --machine or --source")
	}
	if err == nil && e.Changed("binary") && !e.Changed("machine") {
		return nil, refuse.Errorf("--binary does not go with --%s", e.First(sourceFlags))
	}
	if err == nil && e.Asked("binary") && e.Changed("via") {
		return nil, refuse.Errorf("--binary does not go with --via")
	}
	for _, t := range typed {
		next := examine.Task{Name: text.Plain(t.Name), Source: t.Fields}
		if e.Asked("binary") {
			next = examine.Task{Name: "the binary automaton of " + next.Name}
			next.Source.Automaton, err = reduce.Binary(t.Fields.Machine)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", next.Name, err)
		}
		sources = append(sources, next)
	}
	return sources, err
}

func sourceText(e *cli.Env) source.Text {
	t := source.Text{Values: map[string][]string{}, Prefix: "--", File: e.File}
	t.Warn = func(warning string) { fmt.Fprintln(os.Stderr, "heapc: warning:", warning) }
	e.Visit(func(f *pflag.Flag) {
		t.Values[f.Name] = []string{f.Value.String()}
		if list, ok := f.Value.(pflag.SliceValue); ok {
			t.Values[f.Name] = list.GetSlice()
		}
	})
	return t
}

// readSource is readSources for a command that takes no list.
func readSource(e *cli.Env) (examine.Task, error) {
	sources, err := readSources(e)
	if err != nil {
		return examine.Task{}, err
	}
	if len(sources) > 1 {
		return examine.Task{}, refuse.Errorf("%v holds %d machines, and this takes one", e.Value("machine"), len(sources))
	}
	return sources[0], nil
}
