package reduce

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/verify/instance"
)

// DefaultBudget is enough to settle the least modulus of every even elementary
// rule from the step start, in windows of three and of four cells.
const DefaultBudget = 200_000_000

// ErrUnproved says that the check accepted no game, not even that of Compile.
var ErrUnproved = errors.New("no game for this source could be proved")

// OptimizeOptions say what to compile to, how long to search, and what to trust.
type OptimizeOptions struct {
	// Options are those of Compile, for a modular or an invariant game. Dump sees
	// the optimised network as the result of "minimise".
	Options
	// Budget bounds the search, in units of about one operation on a truth table.
	// The same budget gives the same game on any machine. 0 means DefaultBudget.
	Budget int
	// Check says whether an instance is right. It is required, and should be a
	// proof, such as prove.Instance: moves are dropped on its word. An error ends
	// the search. Its last call is for the instance that Optimize returns.
	Check func(context.Context, *instance.Instance) (bool, error)
}

// Optimize is Compile with a search for the least modulus and then the fewest
// moves. The game is never larger than that of Compile, it has passed the check,
// and one period of it equals the rule also on windows that the start never meets.
//
// Take a rule of one track and up to five cells that keeps zeros zero, from the
// step start. As far as the budget goes, the search is complete within classes
// that the result names. For any other source it claims nothing. It then tries
// several layouts, some with an inverted embedding, and drops unneeded moves.
func Optimize(ctx context.Context, src instance.Source, opts OptimizeOptions) (*instance.Instance, *Search, error) {
	passes, ok := map[Target][]pass{"": toModular, Modular: toModular, Invariant: toInvariant}[opts.Target]
	switch {
	case !ok:
		return nil, nil, refuse.Errorf("target %s: only a %s or an %s game can be optimised",
			text.Quote(string(opts.Target)), Modular, Invariant)
	case opts.Check == nil:
		return nil, nil, refuse.Errorf("optimising needs a check")
	case opts.Budget < 0:
		return nil, nil, refuse.Errorf("the budget %d is negative", opts.Budget)
	}
	o := optimiser{check: opts.Check, meter: meter{ctx: ctx, budget: cmp.Or(opts.Budget, DefaultBudget)}}
	passes = slices.Clone(passes)
	passes[len(toNetwork)-1].run = func(c *compilation, ctx context.Context) (form, error) { return o.optimise(ctx, c) }
	c, err := runPasses(ctx, source{Source: src}, passes, opts.Options)
	if err != nil {
		return nil, nil, err
	}
	in := &c.game.Instance
	if opts.Target == Invariant || o.latest != c.network {
		if ok, err := opts.Check(ctx, in); err != nil {
			return nil, nil, err
		} else if !ok {
			return nil, nil, ErrUnproved
		}
	}
	return in, &o.Search, nil
}

// A meter counts work. Once the budget or the context has ended, it grants none.
type meter struct {
	ctx          context.Context
	budget, work int
	polled       int // the work when the context was last asked
	exhausted    bool
}

func (m *meter) spend(work int) bool {
	if m.work-m.polled > 1<<16 {
		m.polled, m.exhausted = m.work, m.exhausted || m.ctx.Err() != nil
	}
	m.exhausted = m.exhausted || work > m.budget-m.work
	if !m.exhausted {
		m.work += work
	}
	return !m.exhausted
}

type optimiser struct {
	Search
	check  func(context.Context, *instance.Instance) (bool, error)
	meter  meter
	source source
	latest *network // the last to be checked, if it passed
	// optima has the results of the complete searches, narrowest window first.
	optima []optimum
}

// optimise takes the place of the minimise pass.
func (o *optimiser) optimise(ctx context.Context, c *compilation) (form, error) {
	if _, err := c.minimise(ctx); err != nil {
		return nil, err
	}
	c.network.dropRepeats()
	o.source, o.Ordinary = c.source, c.network.measure()
	// A quarter of the budget is kept for dropping moves.
	budget := o.meter.budget
	o.meter.budget -= budget / 4
	layouts, err := o.layouts(ctx, c)
	if err != nil {
		return nil, err
	}
	o.Exhausted, o.meter.exhausted, o.meter.budget = o.meter.exhausted, false, budget

	for _, n := range layouts {
		n.dropRepeats()
	}
	best, err := o.smallest(ctx, append(layouts, c.network))
	if err != nil {
		return nil, err
	}
	// What a class's search has found is left in that class.
	if o.optima == nil || best == c.network {
		if best, err = o.trim(ctx, best); err != nil {
			return nil, err
		}
	}
	c.network, o.Size, o.Claims = best, best.measure(), claims(best.measure(), o.optima)
	o.Work, o.Exhausted = o.meter.work, o.Exhausted || o.meter.exhausted
	return best, ctx.Err()
}

// smallest returns the smallest of the networks that passes the check. It looks
// no further than the last, which is the ordinary one.
func (o *optimiser) smallest(ctx context.Context, networks []*network) (*network, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	ordinary := networks[len(networks)-1]
	networks = slices.Clone(networks)
	slices.SortStableFunc(networks, compareSizes)
	for _, n := range networks[:slices.Index(networks, ordinary)+1] {
		if ok, err := o.passes(ctx, n); ok || err != nil {
			return n, err
		}
	}
	return nil, ErrUnproved
}

// passes puts a network's modular game to the check.
func (o *optimiser) passes(ctx context.Context, n *network) (bool, error) {
	c := compilation{source: o.source, network: n}
	if err := c.run(ctx, toModular[len(toNetwork):], Options{}); err != nil {
		return false, err
	}
	ok, err := o.check(ctx, &c.game.Instance)
	o.latest = n
	if !ok {
		o.latest = nil
		o.Rejected++
	}
	return ok, err
}

// dropRepeats leaves one read for each move of the game.
func (n *network) dropRepeats() {
	for j := range n.signals {
		s := &n.signals[j]
		s.reads = slices.Compact(slices.SortedFunc(slices.Values(s.reads), func(a, b read) int {
			return cmp.Or(a.signal-b.signal, a.ago-b.ago, a.left-b.left)
		}))
	}
}
