// Package reduce compiles cellular automata and Turing machines into heap games.
//
// A position is P when none of its options is, so a modular game is a network
// of NOR gates, one to a row. The compiler builds such a network for the
// source, shrinks it, reads it as a modular game, and makes that game invariant
// with a gadget of further heaps. The same source always gives the same game.
//
// The result is a claim. Package verify tests it.
package reduce

import (
	"context"
	"fmt"

	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/verify/instance"
)

// Target is a kind of game.
type Target string

// The targets of Compile.
const (
	Modular   Target = "modular"   // two heaps, and a move set for each residue of the time heap
	Invariant Target = "invariant" // one move set, and a further heap for each residue
	Dynamic   Target = "dynamic"   // tokens and matches, for the rules of ca.Dynamic and their mirror images
)

// Options say what to compile to, and what to show on the way.
type Options struct {
	// Target is Modular if it is empty.
	Target Target
	// Dump, if set, is called after each pass that runs, with its result. A result
	// that is a network of gates also has the method Names() []string.
	Dump func(pass string, form fmt.Stringer)
}

// A form is the result of a pass.
type form interface {
	fmt.Stringer
	// check fails only if the compiler is wrong.
	check() error
}

// compilation holds the latest form of each kind.
type compilation struct {
	source  source
	frame   *frame // nil for a machine
	rule    *logic // the gates of the formula, in that frame
	network *network
	lock    interlock // set for a pair
	game    *game
}

type pass struct {
	name string
	run  func(*compilation, context.Context) (form, error)
}

var (
	toNetwork = []pass{
		{"source", (*compilation).admit},
		{"network", (*compilation).wire},
		{"minimise", (*compilation).minimise},
	}
	toModular   = append(toNetwork[:3:3], pass{"modular", (*compilation).modular})
	toInvariant = append(toModular[:4:4], pass{"gadget", (*compilation).gadget})
	toDynamic   = append(toNetwork[:1:1], pass{"dynamic", (*compilation).colour})

	passesTo = map[Target][]pass{"": toModular, Modular: toModular, Invariant: toInvariant, Dynamic: toDynamic}
)

// Passes names the passes in order. The last runs only for an invariant game.
func Passes() []string {
	var names []string
	for _, p := range toInvariant {
		names = append(names, p.name)
	}
	return names
}

// Compile returns a game that computes src, and the embedding that says where.
//
// The next cell is one match further up the tape heap. The next step is one
// period further up the time heap, and as many matches up the tape heap as the
// rule looks to the right. The origins of all tracks have the same tape heap.
// From the step start, a rule that keeps zeros zero has its origin at (0,0).
//
// For the target Dynamic, the word and one background become the colours of the
// tokens. The other background must be 0: the left one, or for a mirror image,
// such as rule 110, the right one.
func Compile(ctx context.Context, src instance.Source, opts Options) (*instance.Instance, error) {
	passes, ok := passesTo[opts.Target]
	if !ok {
		return nil, refuse.Errorf("target %s: expected %s, %s or %s",
			text.Quote(string(opts.Target)), Modular, Invariant, Dynamic)
	}
	c, err := runPasses(ctx, source{Source: src}, passes, opts)
	if err != nil {
		return nil, err
	}
	return &c.game.Instance, nil
}

func (c *compilation) run(ctx context.Context, passes []pass, opts Options) error {
	for _, p := range passes {
		if err := ctx.Err(); err != nil {
			return err
		}
		result, err := p.run(c, ctx)
		if err != nil {
			return err
		}
		if err := result.check(); err != nil {
			return errPass(p.name, err)
		}
		opts.dump(p.name, result)
	}
	return nil
}

// errPass does not wrap: whatever a check says, the input is not at fault.
func errPass(name string, err error) error {
	return fmt.Errorf("internal error in the %s pass: %s", name, err.Error())
}

func (o Options) dump(pass string, form fmt.Stringer) {
	if o.Dump != nil {
		o.Dump(pass, form)
	}
}
