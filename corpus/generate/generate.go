// Package generate makes verified rule 110 instances, from gliders, programs or at random,
// and positions of their games labelled with outcome and winning moves.
//
// Whatever is drawn depends only on the seed and the other arguments.
package generate

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/ca/cook"
	"github.com/heapc/heapc/ca/glider"
	"github.com/heapc/heapc/internal/ordered"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/reduce"
	"github.com/heapc/heapc/verify"
	"github.com/heapc/heapc/verify/instance"
	"github.com/heapc/heapc/verify/program"
)

// Pattern is a start for rule 110.
type Pattern struct {
	Description string // in the notation of package glider, if it has one
	Start       ca.Start
	// Program, if set, gives the start, and is run in the game for the steps that it is built for.
	Program *cook.Program
}

// Item is a pattern's instance, and what checking it showed.
type Item struct {
	ID          string `json:"id"`
	Description string `json:"description,omitempty"`
	// HoldsFor is set if a finite padding stands in for the right background, as it
	// must in a dynamic game. Up to that step, every cell in the pattern's light cone
	// and left of it is as on the endless background. The instance's source is the
	// padded start, so the instance's own claim has no such end.
	HoldsFor int                `json:"holds_for,omitempty"`
	Report   *verify.Report     `json:"report"`
	Instance *instance.Instance `json:"-"`
	// Run is there for a program. Report is then its Summary.
	Run *program.Report `json:"run,omitempty"`
}

// MarshalJSON writes the item's fields and the instance's in one object, which
// is itself an instance file.
func (item *Item) MarshalJSON() ([]byte, error) {
	type fields Item
	own, err := json.Marshal((*fields)(item))
	if err != nil {
		return nil, err
	}
	claim, err := item.Instance.MarshalJSON()
	if err != nil {
		return nil, err
	}
	return bytes.Join([][]byte{own[:len(own)-1], claim[1:]}, []byte(",")), nil
}

// Make compiles a pattern and checks the instance. A refutation is no error: it is in the Report.
func Make(ctx context.Context, p Pattern, target reduce.Target, opts verify.Options) (*Item, error) {
	item, err := p.maker()(ctx, target, opts)
	if err != nil {
		return nil, err
	}
	item.ID, err = item.Instance.ID()
	return item, err
}

// makeStart is Make for a start, but leaves out the id.
func (p Pattern) makeStart(ctx context.Context, target reduce.Target, opts verify.Options) (*Item, error) {
	in, holdsFor, err := compile(ctx, p.Start, target, opts.Steps)
	if err != nil {
		return nil, err
	}
	report, err := verify.Check(ctx, in, opts)
	return &Item{Description: p.Description, HoldsFor: holdsFor, Report: report, Instance: in}, err
}

// compile gives the game of rule 110 from a start, and the steps for which its padding holds, if it has one.
func compile(ctx context.Context, s ca.Start, target reduce.Target, steps int) (*instance.Instance, int, error) {
	a, holdsFor, err := automatonFor(target, s, steps)
	if err != nil {
		return nil, 0, err
	}
	in, err := reduce.Compile(ctx, instance.Source{Automaton: a}, reduce.Options{Target: target})
	return in, holdsFor, err
}

// Batch makes each pattern for each target, opts.Jobs at a time, and hands the
// items to sink in that order, one by one. It stops at the first error.
// opts.Progress counts items, unless there is only one.
func Batch(
	ctx context.Context, patterns []Pattern, targets []reduce.Target, opts verify.Options, sink func(*Item) error,
) error {
	total, each := len(patterns)*len(targets), opts
	if total > 1 {
		each.Jobs, each.Progress = 1, nil
	}
	return ordered.Each(ctx, total, max(opts.Jobs, 0), func(ctx context.Context, i int) func() error {
		item, err := Make(ctx, patterns[i/len(targets)], targets[i%len(targets)], each)
		return func() error {
			if err == nil {
				err = sink(item)
			} else if len(patterns) > 1 {
				err = fmt.Errorf("pattern %d: %w", i/len(targets)+1, err)
			}
			if err == nil && total > 1 && opts.Progress != nil {
				opts.Progress(i+1, total)
			}
			return err
		}
	})
}

// ParseTargets reads "modular,dynamic": the games that a pattern can be made for, each once.
func ParseTargets(list string) (targets []reduce.Target, err error) {
	for name := range strings.SplitSeq(strings.ToLower(list), ",") {
		target := reduce.Target(strings.TrimSpace(name))
		if !slices.Contains([]reduce.Target{reduce.Modular, reduce.Invariant, reduce.Dynamic}, target) {
			return nil, refuse.Errorf("the target %s is not modular, invariant or dynamic", text.Quote(name))
		}
		if !slices.Contains(targets, target) {
			targets = append(targets, target)
		}
	}
	return targets, nil
}

// Gliders are some of glider.All, which print as a table.
type Gliders []glider.Glider

func (all Gliders) String() string {
	table := "name  period  shift  phases"
	for _, g := range all {
		first, last := g.Phases[0].Name, g.Phases[len(g.Phases)-1].Name
		table += fmt.Sprintf("\n%-4s  %6d  %5d  (%s) to (%s)", g.Name, g.Period, g.Shift, first, last)
	}
	return table
}
