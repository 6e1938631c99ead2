package cli

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

// Flags are those of a command. Where a method takes several names, they are parted by spaces.
type Flags struct{ *pflag.FlagSet }

// OfferJSON declares --json, which sets Env.JSON.
func (f Flags) OfferJSON() { f.Bool("json", false, "print one JSON value in place of the text") }

// Jobs declares --jobs.
func (f Flags) Jobs(jobs *int) { f.Count(jobs, "jobs", 1, "cores to use (default all)") }

// NameCorpus declares --corpus, for Env.OpenCorpus, and returns its value.
func (f Flags) NameCorpus() *string {
	return f.String("corpus", "", "the corpus `FILE` (default $HEAPC_CORPUS, else one in the user's data folder)")
}

// Results declares the flags of a command that records its results and prints them.
func (f Flags) Results() {
	f.NameCorpus()
	f.Bool("no-record", false, "leave the corpus alone")
	f.OfferJSON()
}

// First returns the first of some flags that was given, or "".
func (f Flags) First(some string) string {
	for name := range strings.FieldsSeq(some) {
		if f.Changed(name) {
			return name
		}
	}
	return ""
}

// Any reports whether one of some flags was given.
func (f Flags) Any(some string) bool { return f.First(some) != "" }

// Value is that of a flag, as text.
func (f Flags) Value(name string) string { return f.Lookup(name).Value.String() }

// Asked reports whether a flag was given, unless it is a switch that was turned off.
func (f Flags) Asked(name string) bool {
	return f.Changed(name) && (f.Lookup(name).Value.Type() != "bool" || f.Value(name) == "true")
}

// Only refuses the first flag that would have no effect on what: one that is not among those allowed.
func (f Flags) Only(what, allowed string) (err error) {
	names := strings.Fields(allowed)
	f.Visit(func(flag *pflag.Flag) {
		if err == nil && f.Asked(flag.Name) && !slices.Contains(names, flag.Name) {
			err = refuse.Errorf("--%s does not go with %s", flag.Name, what)
		}
	})
	return err
}

// Exclude refuses, if a flag was given, any of the others.
func (f Flags) Exclude(flag, others string) error {
	if f.Changed(flag) && f.Any(others) {
		return refuse.Errorf("--%s does not go with --%s", f.First(others), flag)
	}
	return nil
}

// Need refuses any of some flags unless one of the needed ones was given.
func (f Flags) Need(some, needed string) error {
	if f.Any(some) && !f.Any(needed) {
		return refuse.Errorf("--%s needs --%s", f.First(some), strings.ReplaceAll(needed, " ", " or --"))
	}
	return nil
}

// GoesWith refuses any of some flags unless what they go with is there.
func (f Flags) GoesWith(some, what string, there bool) error {
	if f.Any(some) && !there {
		return refuse.Errorf("--%s goes with %s", f.First(some), what)
	}
	return nil
}

// NeedPaths refuses any of some flags that was given no path, or standard output.
func (f Flags) NeedPaths(some string) error {
	for name := range strings.FieldsSeq(some) {
		if f.Changed(name) && IsStdout(f.Value(name)) {
			return refuse.Errorf("--%s needs a path", name)
		}
	}
	return nil
}

// ChooseFormat returns the format that --format, --json or the ending of the output file names, or "".
func ChooseFormat(format string, asJSON bool, out string, byEnding map[string]string) (string, error) {
	format = strings.ToLower(format)
	if asJSON && format != "" && format != "json" {
		return "", refuse.Errorf("--json does not go with another --format")
	} else if asJSON {
		return "json", nil
	}
	return cmp.Or(format, byEnding[strings.ToLower(filepath.Ext(out))]), nil
}

// check refuses "-o --json", in which one flag has taken another for its value.
func (f Flags) check() (err error) {
	f.Visit(func(flag *pflag.Flag) {
		name, ok := strings.CutPrefix(flag.Value.String(), "--")
		if ok && f.Lookup(name) != nil {
			err = refuse.Errorf("--%s needs a value, but --%s follows it", flag.Name, name)
		}
	})
	return err
}

// Arguments refuses more or fewer arguments than are named.
func Arguments(args []string, names ...string) error {
	switch {
	case len(args) > len(names):
		return refuse.Errorf("unexpected argument %s", text.Quote(args[len(names)]))
	case len(args) < len(names):
		return refuse.Errorf("missing %s", names[len(args)])
	}
	return nil
}
