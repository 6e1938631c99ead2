package verify

import (
	"cmp"
	"context"
	"math"
	"math/big"
	"runtime"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/bitrow"
	"github.com/heapc/heapc/internal/kernel"
	"github.com/heapc/heapc/internal/memo"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/solve"
	"github.com/heapc/heapc/internal/source"
	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/verify/instance"
)

// Limits on a check.
const (
	maxSteps = 1 << 30
	maxWidth = 1 << 28 // for an automaton, whose rows are dense: 32 MiB each
	maxJobs  = 1 << 10
	maxCells = 1 << 62
	maxDrawn = 1 << 32 // cells in one step of all tracks of a sparse source: 512 MiB
	// maxProduct keeps per_cell times a cell of the cone within 63 bits.
	maxProduct = 1 << 61
)

// check is an instance with its bounds worked out, and what has been compared so far.
type check struct {
	*instance.Instance
	tracks []string
	model  source.Model
	cone   source.Cone

	steps      int // as reported
	last       int // the last step compared, which for a machine may be one more
	width      int
	coversCone bool
	cells      int64 // within the bounds

	reference bool
	memoised  bool
	kernel    kernel.Kernel
	jobs      int
	progress  func(done, total int)

	auditor
	compared int64
	observer source.Observer // reads the result from the game
	seen     [2]int          // the first and last cell that it needs
	observe  func(track string, ones []int)
}

// onlooker also shows the last step to Options.Observe.
type onlooker struct {
	source.Observer
	*check
}

func (o onlooker) See(step int, marks func(track int) []int) {
	o.Observer.See(step, marks)
	for track := 0; step == o.last && track < len(o.tracks); track++ {
		o.observe(o.tracks[track], marks(track))
	}
}

func tooManySteps(steps, limit int) error {
	return refuse.Errorf("steps: %d is not from 0 to the limit of %d", steps, limit)
}

func (o Options) check() error {
	limit := memo.MaxSteps
	if o.Engine == Cells || o.Reference {
		limit = maxSteps
	}
	switch {
	case !slices.Contains([]Engine{"", Auto, Cells, Memo}, o.Engine):
		return refuse.Errorf("engine: %s is not auto, cells or memo", text.Quote(string(o.Engine)))
	case o.Engine == Memo && o.Reference:
		return refuse.Errorf("engine: the reference verifier does not memoise")
	case o.Steps < 0 || o.Steps > limit:
		return tooManySteps(o.Steps, limit)
	case o.Width < 0:
		return refuse.Errorf("width: %d is negative", o.Width)
	case o.Jobs < 0 || o.Jobs > maxJobs:
		return refuse.Errorf("jobs: %d is not from 1 to the limit of %d", o.Jobs, maxJobs)
	}
	return nil
}

func newCheck(ctx context.Context, in *instance.Instance, opts Options) (*check, error) {
	c, err := newUnbounded(in, opts)
	if err != nil {
		return nil, err
	}
	// Auto takes a higher cap, which will do for a run that ends sooner.
	course, err := c.model.Course(ctx, min(opts.Steps, maxSteps))
	if err != nil {
		return nil, err
	}
	if opts.Steps > maxSteps && course.Steps == maxSteps {
		return nil, tooManySteps(opts.Steps, maxSteps)
	}
	return c, c.boundBy(course)
}

func newUnbounded(in *instance.Instance, opts Options) (c *check, err error) {
	if err := opts.check(); err != nil {
		return nil, err
	}
	if err := in.Check(); err != nil {
		return nil, err
	}
	c = &check{
		Instance: in, model: source.Of(in.Source), tracks: in.Source.Tracks(),
		width: opts.Width, reference: opts.Reference,
		jobs: cmp.Or(opts.Jobs, runtime.GOMAXPROCS(0)), progress: opts.Progress, observe: opts.Observe,
	}
	if c.progress == nil {
		c.progress = func(int, int) {}
	}
	c.kernel, err = kernel.Select(opts.Kernel)
	return c, err
}

// boundBy works out the bounds from the course of the source.
func (c *check) boundBy(course source.Course) error {
	c.steps, c.last = course.Steps, course.Shown
	c.cone, c.observer = c.model.Cone(c.Embedding.NarrowCone), c.model.Observer(course)
	if c.observe != nil {
		c.observer = onlooker{c.observer, c}
	}
	c.seen = [2]int{-maxProduct, maxProduct}
	if c.model.HeadTracks() > 0 {
		c.seen = [2]int{course.First, course.Last}
	}
	bound := func() error { return c.bound(maxWidth) }
	if c.model.Sparse() {
		bound = c.boundSparse
	}
	if err := bound(); err != nil || c.model.HeadTracks() == 0 {
		return err
	}
	// The result is read from all the cells that the head visits.
	for track := range c.tracks {
		for _, step := range []int{c.steps, c.last} {
			first, count := c.span(step, track)
			if !c.coversCone && (first > course.First || first+count <= course.Last+c.last-c.steps) {
				return refuse.Errorf("width: %d leaves out some of cells %d to %d, which the machine visits",
					c.width, course.First, course.Last)
			}
		}
	}
	return nil
}

// boundSparse is bound for a run that is followed by its changes.
func (c *check) boundSparse() error {
	if err := c.bound(solve.MaxWidth); err != nil {
		return err
	}
	// The first steps are drawn in full, from the edge of the board.
	early := c.ConeWidth(min(c.last, 1024), 0)
	if early > maxDrawn/len(c.tracks) {
		return refuse.Limit("embedding: %s that begin %d columns wide are past the limit of %d cells",
			text.Count(len(c.tracks), "track"), early, maxDrawn)
	}
	return nil
}

// bound settles the width and counts the cells.
func (c *check) bound(widest int) error {
	e := c.Embedding
	first, last := c.cone.At(c.last)
	stretch := max(slices.Max(e.PerCell), -slices.Min(e.PerCell))
	if max(-first, last+c.cone.RightPeriod) > maxProduct/stretch {
		return refuse.Errorf("embedding.per_cell: the positions of %s overflow", text.Count(c.last, "step"))
	}
	if c.memoised {
		widest = memo.MaxWidth
	}
	if c.last > maxProduct/max(slices.Max(e.PerStep), -slices.Min(e.PerStep), 1) {
		return refuse.Errorf("embedding.per_step: the positions of %s overflow", text.Count(c.last, "step"))
	}
	if err := c.CheckCone(c.last); err != nil {
		return err
	}
	if c.width > widest {
		return refuse.Errorf("width: %d is past the limit of %d", c.width, widest)
	}
	if c.width == 0 {
		c.width = c.ConeWidth(c.last, c.cone.RightPeriod)
		if c.width > widest {
			return refuse.Limit("the light cone of %s is %d columns wide, past the limit of %d; "+
				"ask for fewer steps or give a width", text.Count(c.last, "step"), c.width, widest)
		}
	}
	c.coversCone = c.width >= c.ConeWidth(c.last, 0)

	if c.liesInRows() {
		if !c.memoised && c.width > maxCells/len(c.tracks)/(c.last+1) {
			return refuse.Limit("%d steps of %d columns are more than the limit of 2^62 cells", c.last, c.width)
		}
		c.cells = saturated(c.cellsThrough(c.last))
	} else if err := c.countLines(); err != nil {
		return err
	}
	if c.cells == 0 {
		return refuse.Errorf("the claim is empty: no cell has a position on the board with a tape heap below %d", c.width)
	}
	return nil
}

// cellsThrough counts the cells of an embedding that liesInRows, up to and including a step.
func (c *check) cellsThrough(step int) *big.Int {
	n := big.NewInt(int64(c.width))
	return n.Mul(n, big.NewInt(int64(len(c.tracks)))).Mul(n, big.NewInt(int64(step+1)))
}

func saturated(n *big.Int) int64 {
	if !n.IsInt64() {
		return math.MaxInt64
	}
	return n.Int64()
}

// liesInRows reports whether each step of each track is a whole row of the game,
// with nothing but the left background beyond its edge.
func (c *check) liesInRows() bool {
	e := c.Embedding
	x := e.Origins[c.tracks[0]][0]
	for _, origin := range e.Origins {
		if origin[0] != x {
			return false
		}
	}
	return e.InRows() && e.PerCell[0] == 1 && e.PerStep[0] >= 0 && x >= 0 && x+(e.PerStep[0]-c.cone.Right)*c.last >= 0
}

// span returns the cells of a step and a track that are within the bounds, as
// the first and a count. Where the width does not bound them, they are the cone
// and a period of each background.
func (c *check) span(step, track int) (first, count int) {
	e := c.Embedding
	first, last := math.MinInt/2, math.MaxInt/2
	if e.PerCell[0] == 0 {
		first, last = c.cone.At(step)
		first, last = first-c.cone.LeftPeriod, last+c.cone.RightPeriod
	}
	return e.Span(e.Origins[c.tracks[track]], step, first, last, c.width)
}

var errTooManyLines = refuse.Limit("this game or embedding cannot be solved row after row, so its cells are held "+
	"in memory, and there are more than the limit of %d; ask for fewer steps or columns", solve.MaxCollected)

// countLines counts the cells one step at a time, and refuses more than byLines can hold.
func (c *check) countLines() error {
	if c.last+1 > min(solve.MaxCollected/solve.LineCost, bitrow.MaxWords/2/c.Game.Heaps())/len(c.tracks) {
		return errTooManyLines
	}
	c.cells = 0
	for step := range c.last + 1 {
		for track := range c.tracks {
			_, count := c.span(step, track)
			c.cells += int64(count)
			if c.cells > solve.MaxCollected {
				return errTooManyLines
			}
		}
	}
	return nil
}

// mismatch describes a cell of the source whose value the game does not show.
func (c *check) mismatch(step, cell, track int, value bool) *Mismatch {
	m := &Mismatch{
		Step: step, Cell: cell, Track: c.tracks[track],
		Position: c.Embedding.Position(c.tracks[track], cell, step),
		Outcome:  heapgame.Outcome(value == c.Embedding.Inverted),
	}
	if value {
		m.Value = 1
	}
	return m
}
