// Package memo runs a local rule by Gosper's HashLife, and so pays only for the
// blocks of space and time that it has not met before. It knows nothing of what
// the rows stand for.
//
// The rule looks only to the left, as any does in a frame that drifts fast enough.
// A row is a binary tree in which equal nodes are shared. A node's cells decide
// its right half for a number of steps that doubles with each level, and the node
// remembers that future, or else the first cell in it at which the rule says stop.
package memo

import (
	"cmp"
	"context"
	"fmt"
	"math/bits"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/refuse"
)

// Limits on a run.
const (
	MaxLeaf  = 32 // columns in a leaf, and so how far a rule may look
	MaxSteps = 1 << 48
	MaxWidth = 1 << 53
)

// Work is counted in units of about a nanosecond. It is never timed, so that a run can be repeated.
const (
	nodeWork   = 100
	leafWork   = 300
	layWork    = 100
	lookEvery  = 1 << 16 // work between two looks at the budget and the context
	entryBytes = 64      // of a map
)

// Rule is one step, on one word of each row.
type Rule struct {
	// Rows are the words that one step hands to the next.
	Rows []*uint64
	// Step works on them in place, and returns the bits at which the run must stop.
	Step func() (stop uint64)
	// Reach is how far to the left a step looks, and Work what it costs.
	Reach, Work int
}

// Budget bounds a run.
type Budget struct {
	Bytes int
	// If Work is not 0, the run may do that much, and WorkPerStep more for each step.
	Work, WorkPerStep float64
}

// Stop is the first cell, by step and then column, at which a rule says stop.
type Stop struct {
	Step, Column int
	Cells        []bool // of each row there
}

// Run is a rule under way.
type Run struct {
	tree
	rule  Rule
	start Start
	span  int // columns in a leaf
	tick  int // steps for which two leaves decide the second

	step   int
	row    node
	level  int // of the row
	origin int // its first column

	leaves  []leaf
	numbers map[leaf]node
	spelled []byte
	// A void leaf is no part of the diagram: it lies past the width, or so far to the
	// left that it no longer matters. voids has the node of such leaves for each level.
	void  node
	voids []node
	stops []Stop
	// short has the futures of fewer steps than their nodes decide.
	short map[[2]int]node

	ctx        context.Context // of the call under way
	budget     Budget
	besides    int // bytes outside the tree
	work, look int
	err        error
}

// New returns the run at step 0, whose cells it does not watch. An error that
// matches heapgame.ErrBudget, here or later, ends the run.
func New(ctx context.Context, rule Rule, start Start, budget Budget) (*Run, error) {
	if rule.Reach > MaxLeaf {
		return nil, refuse.Errorf("a step looks across %d cells, past the limit of %d", rule.Reach, MaxLeaf)
	}
	r := &Run{tree: newTree(), rule: rule, start: start, budget: budget, ctx: ctx}
	r.numbers, r.short = map[leaf]node{}, map[[2]int]node{}
	reach := max(rule.Reach, 1)
	r.span = start.Span
	if start.Pattern == nil {
		r.start.Pattern, r.span = written{&start}, leafSpan(start.RightPeriod, reach)
	}
	r.tick = r.span / reach
	ticks := start.Steps/r.tick + 1
	if start.Edge != nil {
		r.origin = 64*start.Edge.Words - r.span
	} else { // the void spreads by a leaf with each tick, and with each Advance
		r.origin = -r.span * (ticks + 1<<10)
	}
	r.level = bits.Len(uint(max(ticks, (start.Width-r.origin)/r.span)))
	r.void = r.newLeaf(0, -1, func(int) uint64 { return 0 })
	r.voids = []node{r.void}
	for level := range r.level {
		r.voids = append(r.voids, r.join(r.voids[level], r.voids[level]))
	}
	r.row = r.lay(r.level, r.origin, map[place]node{})
	return r, r.err
}

// Step is the step that the rows have reached.
func (r *Run) Step() int { return r.step }

// Tick is the number of steps of which Advance is quickest to take a power of two.
func (r *Run) Tick() int { return r.tick }

// Advance runs to a step, and tells progress, which may be nil, of those that it passes. If it
// meets a stop, the rows stay at some step before that. A run without an Edge takes 1,000 calls.
func (r *Run) Advance(ctx context.Context, to int, progress func(step int)) (*Stop, error) {
	if to < r.step || to > r.start.Steps {
		return nil, refuse.Fault("a memoised run at step %d of %d is asked for step %d", r.step, r.start.Steps, to)
	}
	for r.ctx = ctx; r.step < to && r.err == nil; {
		// Each leap is a fraction of the way so far, so that little is done beyond a stop or the budget.
		steps := min(max(r.tick<<bits.Len(uint(r.step/r.tick/8)), r.start.LeastLeap), to-r.step)
		next := r.future(r.join(r.voids[r.level], r.row), r.level+1, steps)
		r.besides -= entryBytes * len(r.short)
		clear(r.short)
		if next == failed {
			break
		}
		if next&stopped != 0 {
			s := r.stops[next&^stopped]
			return &Stop{r.step + s.Step, r.origin + s.Column, s.Cells}, nil
		}
		r.row, r.step = next, r.step+steps
		if progress != nil {
			progress(r.step)
		}
	}
	return nil, r.err
}

// future returns the right half of a node after at most tick·2^(level − 1) steps, or the first
// stop on the way, with its column counted from that half. The stop may lie in the left half.
func (r *Run) future(n node, level, steps int) node {
	p := r.at(n)
	if steps == r.tick<<(level-1) {
		if p.future == 0 {
			p.future = r.solve(p, level, steps)
		}
		return p.future
	}
	key := [2]int{int(n), steps}
	next, ok := r.short[key]
	if !ok {
		next = r.solve(p, level, steps)
		r.short[key] = next
		r.besides += entryBytes
	}
	return next
}

// solve takes the node's quarters a, b, c, d through half the steps that it
// decides, which gives b, c and d, and those through the rest, which gives c and d.
func (r *Run) solve(p *pair, level, steps int) node {
	if !r.spend(nodeWork) {
		return failed
	}
	if level == 1 {
		return r.leafFuture(p, steps)
	}
	half := r.tick << (level - 2)
	var b node
	if steps > half {
		b = r.future(p.left, level-1, half)
	}
	c := r.future(r.join(r.at(p.left).right, r.at(p.right).left), level-1, min(steps, half))
	d := r.future(p.right, level-1, min(steps, half))
	if (b|c|d)&stopped != 0 {
		return r.earliest(level, 0, b, c, d)
	}
	if steps > half {
		c, d = r.join(b, c), r.join(c, d) // side by side, so that they wait for memory together
		c, d = r.future(c, level-1, steps-half), r.future(d, level-1, steps-half)
		if (c|d)&stopped != 0 {
			return r.earliest(level, half, 0, c, d)
		}
	}
	return r.join(c, d)
}

// earliest returns the first stop among the futures of a node's last three quarters, which began after so many steps.
func (r *Run) earliest(level, after int, quarters ...node) node {
	if r.err != nil {
		return failed
	}
	var first Stop
	for i, n := range quarters {
		if n&stopped == 0 {
			continue
		}
		s := r.stops[n&^stopped]
		s.Step, s.Column = s.Step+after, s.Column+(i-1)*r.span<<(level-2)
		if first.Step == 0 || cmp.Or(s.Step-first.Step, s.Column-first.Column) < 0 {
			first = s
		}
	}
	return r.newStop(first)
}

func (r *Run) newStop(s Stop) node {
	r.stops = append(r.stops, s)
	r.besides += 2 * entryBytes
	return node(len(r.stops)-1) | stopped
}

// spend counts work, and reports whether the run may go on.
func (r *Run) spend(work int) bool {
	r.work += work
	if r.work >= r.look && r.err == nil {
		r.look = r.work + lookEvery
		r.err = cmp.Or(r.ctx.Err(), r.overdrawn())
	}
	return r.err == nil
}

func (r *Run) overdrawn() error {
	if r.nodes > nodeMask-lookEvery {
		return fmt.Errorf("%w: by step %d the run has more than 2^%d distinct blocks", heapgame.ErrBudget, r.step, nodeBits)
	}
	return r.budget.Check(r.step, r.bytes()+r.besides, r.work)
}

// Check returns an error that matches heapgame.ErrBudget if a run has used too much by a step.
func (b Budget) Check(step, bytes, work int) error {
	switch {
	case bytes > b.Bytes:
		return fmt.Errorf("%w: by step %d the distinct blocks of the run take more than %.3g GiB",
			heapgame.ErrBudget, step, float64(b.Bytes)/(1<<30))
	case b.Work > 0 && float64(work) > b.Work+b.WorkPerStep*float64(step):
		return fmt.Errorf("%w: by step %d too little of the run has repeated", heapgame.ErrBudget, step)
	}
	return nil
}
