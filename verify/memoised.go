package verify

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/bits"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/bitrow"
	"github.com/heapc/heapc/internal/memo"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/solve"
	"github.com/heapc/heapc/verify/instance"
)

// maxMarks bounds the cells that are not blank in a result that is read from a memoised run, and how far out they lie.
const maxMarks = 1 << 26

// checkMemoised is checkCells for the engine Memo.
func checkMemoised(ctx context.Context, in *instance.Instance, opts Options) (*Report, error) {
	c, err := newUnbounded(in, opts)
	if err != nil {
		return nil, err
	}
	c.memoised = true
	budget, _ := memoBudget(in, opts)
	course, err := c.model.Leap(ctx, opts.Steps, budget, func(step int) { c.progress(min(step, opts.Steps), opts.Steps) })
	if err == nil && c.width != 0 && c.width < c.ConeWidth(course.Shown, 0) && course.Steps <= maxSteps {
		course, err = c.model.Course(ctx, course.Steps) // a leap does not see which cells are visited
	}
	if err != nil {
		return nil, err
	}
	if err := c.boundBy(course); err != nil {
		return nil, err
	}
	if !c.liesInRows() {
		return nil, unfit("the steps of this embedding are not whole rows of the game")
	}
	taken := opts
	taken.Steps = course.Steps
	budget, worthIt := memoBudget(in, taken)
	if !worthIt {
		return nil, unfit("the run is too short to gain from it")
	}
	m, err := c.byMemo(ctx, budget)
	if err != nil {
		return nil, err
	}

	through := c.last
	if m != nil {
		through = m.Step
	}
	cells := c.cellsThrough(through)
	c.compared = saturated(cells)
	r, err := c.report(m)
	if err != nil {
		return nil, err
	}
	if !cells.IsInt64() {
		r.ExactCells = json.Number(cells.String())
	}
	if r.Reading != nil && c.steps != *cmp.Or(r.HaltedAt, &opts.Steps) {
		return nil, refuse.Fault("the source alone ends at step %d, but not beside the game", c.steps)
	}
	return r, nil
}

// memoRun is the game and its source as one memoised run. Its step 0 is the end of the opening.
type memoRun struct {
	*check
	opening *opening
	edge    *memo.Edge
	run     *memo.Run
}

// byMemo checks an embedding that liesInRows.
func (c *check) byMemo(ctx context.Context, b memo.Budget) (*Mismatch, error) {
	o, m, err := c.open(ctx, b)
	if err != nil || m != nil || o.step == c.last {
		return m, err
	}
	start := memo.Start{
		Rows: o.export(o.newRows(o.columns / 64)), Length: o.columns, RightPeriod: o.period,
		Width: c.width, Steps: c.last - o.steps,
	}
	start.Edge, m, err = o.recordEdge(ctx, c.last, b)
	if err != nil {
		return nil, err
	}
	b.Bytes -= 8 * cap(start.Edge.Cells)
	r := &memoRun{check: c, opening: o, edge: start.Edge}
	r.run, err = memo.New(ctx, o.rule(), start, b)
	if err != nil {
		return nil, err
	}
	if m != nil { // in the edge, so only an earlier step has a cell that comes before it
		earlier, err := r.compareTo(ctx, m.Step-1)
		return cmp.Or(earlier, m), err
	}
	return r.finish(ctx)
}

func (r *memoRun) step() int { return r.opening.steps + r.run.Step() }

// advance runs to a step, or towards the first wrong cell.
func (r *memoRun) advance(ctx context.Context, to int) (*memo.Stop, error) {
	return r.run.Advance(ctx, to-r.opening.steps, func(int) { r.progress(r.step(), r.last) })
}

// compareTo compares the steps up to one. The plain rows confirm a wrong cell, and name its winning move.
func (r *memoRun) compareTo(ctx context.Context, to int) (*Mismatch, error) {
	stop, err := r.advance(ctx, to)
	if stop == nil {
		return nil, err
	}
	step := r.opening.steps + stop.Step
	earlier, err := r.advance(ctx, step-1)
	if err != nil {
		return nil, err
	}
	plain, x, err := r.replay(ctx, stop.Column)
	if err != nil {
		return nil, err
	}
	for track := 0; track < len(r.tracks) && earlier == nil; track++ {
		value := plain.source.Row(track).Bit(x)
		if plain.game.Row(track).Bit(x) == (value == r.Embedding.Inverted) {
			m := r.mismatch(step, stop.Column-plain.window.Column(0, step), track, value)
			m.WinningMove = plain.game.WinningMove(track, x)
			return m, nil
		}
	}
	return nil, refuse.Fault("the memoised run and the plain rows disagree at step %d", step)
}

// finish compares all the steps. It is audited after the first few leaps, and in its last step.
func (r *memoRun) finish(ctx context.Context) (*Mismatch, error) {
	m, err := r.compareTo(ctx, min(r.opening.steps+r.auditedSteps(), r.last-1))
	if m != nil || err != nil {
		return m, err
	}
	if err := r.auditSource(); err != nil {
		return nil, err
	}
	if m, err := r.compareTo(ctx, r.last-1); m != nil || err != nil {
		return m, err
	}
	if err := r.observe(); err != nil {
		return nil, err
	}
	column := r.sampleColumn()
	plain, x, err := r.replay(ctx, column)
	if err != nil {
		return nil, err
	}
	if m, err := r.compareTo(ctx, r.last); m != nil || err != nil {
		return m, err
	}
	want := plain.export(plain.newRows(plain.columns / 64))
	for i, row := range r.run.Read(column, 1) {
		if bits.TrailingZeros64(row[0]^want[i].At(x)) < min(r.width-column, 64) || r.step() != r.last {
			return nil, refuse.Fault("the memoised run and the plain rows disagree near column %d of the last step", column)
		}
	}
	return nil, r.observe()
}

// replay has the plain rows take the next step of 64 columns, and holds that to the game's
// moves. They have the first columns of the run and then those that lead up to the
// 64, each wider than a move. It returns the rows, and where they have the column.
func (r *memoRun) replay(ctx context.Context, column int) (plain *opening, x int, err error) {
	plain, err = r.newOpening(ctx, r.opening.steps, r.opening.columns)
	if err != nil {
		return nil, 0, err
	}
	take := func(steps int) (err error) {
		for ; steps > 0 && err == nil; steps-- {
			err = errors.Join(ctx.Err(), plain.advance())
		}
		return err
	}
	if err := take(plain.steps); err != nil {
		return nil, 0, err
	}
	plain.bulk = plain.game.Bulk()
	plain.load(plain.export(plain.newRows(r.edge.Words)))
	if err := take(r.edge.Phase(r.run.Step())); err != nil {
		return nil, 0, err
	}

	half := plain.columns / 2
	from := max(column+64-half, half)
	rows := r.run.Read(0, half/64)
	for i, more := range r.run.Read(from, half/64) {
		rows[i] = append(rows[i], more...)
	}
	plain.load(rows)
	if err := take(1); err != nil {
		return nil, 0, err
	}
	x = half + column - from
	return plain, x, plain.game.Audit(x, x+min(r.width-column, 64), r.sampleRows())
}

// sampleColumn is near the head if there is one, and else random.
func (r *memoRun) sampleColumn() int {
	for track := len(r.tracks) - r.model.HeadTracks(); track < len(r.tracks); track++ {
		for x := range r.run.Find(r.shownRow(track), !r.Embedding.Inverted) {
			return max(x-32, 0)
		}
	}
	return r.draw(r.width)
}

func (r *memoRun) shownRow(track int) int { return r.edge.Rows - 2*len(r.tracks) + track }

// auditedSteps is as many as auditSource can afford, in whole leaps.
func (r *memoRun) auditedSteps() int {
	if r.model.Sparse() {
		return r.run.Tick() << 12
	}
	return r.run.Tick() << 5
}

// auditSource compares what the game shows of the first columns with the source's own run, step by step.
func (r *memoRun) auditSource() error {
	w := r.opening.window
	w.Steps = r.step()
	w.Width = min(r.width, r.opening.columns+w.Steps*(w.Drift+r.cone.Left))
	rows, err := r.model.Run(w, r.kernel)
	if err != nil {
		return err
	}
	for range w.Steps {
		rows.Step()
	}
	_, shown, _ := parts(r.run.Read(0, bitrow.Words(w.Width)), len(r.tracks))
	for track, row := range shown {
		if x := r.opening.differsAt(solve.Row{Head: row}, rows.Row(track), w.Width); x < w.Width {
			return refuse.Fault("column %d of step %d of the memoised run is not what the source makes it", x, w.Steps)
		}
	}
	return nil
}

// observe shows the observer the game's side of the present step.
func (r *memoRun) observe() (err error) {
	zero, marks := r.opening.window.Column(0, r.step()), 0
	r.observer.See(r.step(), func(track int) (cells []int) {
		onTape := track < len(r.tracks)-r.model.HeadTracks()
		for x := range r.run.FindFrom(r.shownRow(track), !r.Embedding.Inverted, zero+r.seen[0]) {
			if x > zero+r.seen[1] {
				break
			}
			marks++
			if marks > maxMarks || onTape && max(x-zero, zero-x) > maxMarks {
				err = fmt.Errorf("%w: by step %d the tape is longer than %d cells", heapgame.ErrBudget, r.step(), maxMarks)
				return nil
			}
			cells = append(cells, x-zero)
		}
		return cells
	})
	return err
}
