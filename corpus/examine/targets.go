package examine

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/reduce"
	"github.com/heapc/heapc/verify/fuzz"
	"github.com/heapc/heapc/verify/instance"
)

// Targets are heapc's own compilers, for the fuzzer. What one refuses, it has declined.
func Targets() []fuzz.Target {
	return []fuzz.Target{
		{Name: "modular", Compile: compiler(reduce.Modular)},
		{Name: "invariant", Compile: compiler(reduce.Invariant)},
		{Name: "dynamic", Compile: compiler(reduce.Dynamic)},
		{Name: "binary", Encode: reduce.Binary, Compile: compiler(reduce.Modular)},
		{Name: "pair", Pair: compilePair, NamedTracks: true},
	}
}

func compiler(target reduce.Target) func(context.Context, instance.Source) (*instance.Instance, error) {
	return func(ctx context.Context, source instance.Source) (*instance.Instance, error) {
		in, err := reduce.Compile(ctx, source, reduce.Options{Target: target})
		return in, declined(err)
	}
}

func compilePair(ctx context.Context, source instance.Source, pattern ca.Word) (a, b *instance.Instance, err error) {
	a, b, err = reduce.Pair(ctx, source, pattern, reduce.Options{})
	return a, b, declined(err)
}

func declined(err error) error {
	if refuse.Is(err) {
		return fmt.Errorf("%w: %w", fuzz.ErrDeclined, err)
	}
	return err
}

// kinds are those to draw. A command gets a periodic tape only if it asks, since one that
// knows only blank tapes could not tell that it should decline.
func (o FuzzOptions) kinds() []string {
	kinds := []string{"elementary", "wolfram", "colors", "formula", "machine"}
	switch {
	case len(o.Kinds) > 0:
		return o.Kinds
	case o.Command == "":
		return append(kinds, "periodic-machine")
	}
	return kinds
}

// targets picks the compilers to try. A command comes from the options, and never from a failure's file.
func (o FuzzOptions) targets() (targets []fuzz.Target, err error) {
	names, own := o.Targets, Targets()
	switch f := o.Replay; {
	case f != nil && o.Command == "":
		names = []string{f.Target}
	case f != nil && (strings.HasSuffix(f.Target, "pair") || f.Pattern != ""):
		names = []string{"pair"}
	}
	switch {
	case o.Command != "" && len(names) == 0:
		return []fuzz.Target{fuzz.Command(o.Command)}, nil
	case o.Command != "" && slices.Equal(names, []string{"pair"}):
		return []fuzz.Target{fuzz.PairCommand(o.Command)}, nil
	case o.Command != "":
		return nil, refuse.Errorf("with --exec, --to can only be pair: any other command may answer with a game of any kind")
	case len(names) == 0 && o.Mutate:
		names = []string{"modular", "invariant"} // the others get no mutants
	case len(names) == 0 && o.Prove: // the prover takes no dynamic game
		return slices.DeleteFunc(own, func(t fuzz.Target) bool { return t.Name == string(reduce.Dynamic) }), nil
	case len(names) == 0:
		return own, nil
	}
	var known []string
	for _, t := range own {
		known = append(known, t.Name)
	}
	for _, name := range names {
		switch i := slices.Index(known, name); {
		case i >= 0:
			targets = append(targets, own[i])
		case o.Replay != nil:
			return nil, refuse.Errorf("%s: the target %s is not one of heapc's; name its command with --exec",
				o.ReplayFile, name)
		default:
			return nil, refuse.Errorf("--to: %s is not one of %s", text.Quote(name), strings.Join(known, ", "))
		}
	}
	return targets, nil
}
