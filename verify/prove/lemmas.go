package prove

import (
	"fmt"
	"math/big"

	"github.com/heapc/heapc/internal/arith"
	"github.com/heapc/heapc/internal/checker"
)

// stripColumns is how many columns of the source a long shot follows exactly.
const stripColumns = 12

// agrees is the lemma that an atom is what a table says, wherever the point is not past a limit.
func (d *draft) agrees(name string, class int, a checker.Atom, table checker.Table, limit spot) *goal {
	past := checker.Atom{Kind: checker.Board, X: limit.x, T: limit.t}.Is(true)
	given := checker.Atom{Kind: checker.Given, Of: d.addTable(table)}
	return newGoal(name, ofLemma, class,
		[]checker.Literal{past, a.Is(false), given.Is(true)}, []checker.Literal{past, a.Is(true), given.Is(false)})
}

// openingOf is the lemma that gives a track's class in the periods before step 0, or nil if it has none.
func (d *draft) openingOf(track *goal) *goal {
	j, periods := track.class, d.Begun(track.cell.T).T
	if _, tried := d.openings[j]; !tried && periods > 0 {
		var lemma *goal
		_ = checker.Try(func() { // the proof may do without
			position := checker.Atom{Kind: checker.P, Of: j}
			lemma = d.agrees(track.name+" before step 0", j, position, d.opening(j, periods), spot{0, periods})
			lemma.cell = track.cell
		})
		d.openings[j] = lemma
	}
	return d.openings[j]
}

// followStrip adds the lemmas that give the first columns of the source. Nothing further from
// the edge can reach those, so they repeat.
func (d *draft) followStrip() {
	if d.stripped || d.Cells != 1 || d.Steps != 1 {
		return
	}
	d.stripped = true
	c, input := d.Circuit, constant
	margin := d.Drift + c.Left // the columns behind the edge that the strip reads
	var behind []*checker.Table
	for track := range c.Tracks {
		behind = append(behind, d.Known(checker.Atom{Kind: checker.Cell, Of: track, X: -margin}).Table)
		input = input.With(behind[track].Shape(), 0)
	}
	var steps tuples[int]
	var ring checker.Ring
	rows := make([]int, len(c.Tracks))
	history := settle(1, input, func(t int) int32 {
		next := make(checker.Ring, len(rows))
		for track := range rows {
			cell := func(x int) byte {
				if t > 0 && x >= margin {
					return byte(ring[track].Bit(x - d.Drift))
				}
				return d.Rows[behind[track].At(t)].At(x)
			}
			next[track] = new(big.Int)
			for x := range margin + stripColumns {
				next[track].SetBit(next[track], x, uint(cell(x)))
			}
			strip := constant.With(constant, stripColumns)
			rows[track] = d.NewRow(tabulate(strip, func(x int) byte { return byte(next[track].Bit(margin + x)) }))
		}
		ring = c.Next(next, margin+stripColumns)
		number, _ := steps.number(rows)
		return number
	})
	for track, name := range c.Tracks {
		cell, about := checker.Atom{Kind: checker.Cell, Of: track}, fmt.Sprintf("the first columns of track %q", name)
		d.addLemma(d.agrees(about, -1, cell, steps.member(history, track), spot{stripColumns, 0}), cell, 1)
	}
}

// residue sorts the cells by the frame: two have one residue if some columns and periods lead from one to the other.
func (d *draft) residue(cell, step int) spot {
	return spot{arith.Mod(cell+d.Drift*arith.FloorDiv(step, d.Steps), abs(d.Cells)), arith.Mod(step, d.Steps)}
}

// inwards is 1 if the cells grow away from the edge, and else −1.
func (d *draft) inwards() int { return d.Cells / abs(d.Cells) }

// addLemma adds a lemma about so many cells of a step, from the front one towards the edge.
func (d *draft) addLemma(g *goal, front checker.Atom, cells int) {
	r := d.residue(front.X, front.T)
	g.cell, d.lemmas[r], d.window = front, append(d.lemmas[r], g), max(d.window, cells)
}

// useLemmas adds the lemmas about the source wherever they bear on a cell. A lemma itself rests on the step before.
func (o *obligation) useLemmas() {
	if len(o.lemmas) == 0 || o.reach > 0 {
		return
	}
	cells, own := o.cells(), o.goal.class < 0
	for i := -o.Circuit.Left; own && i <= o.Circuit.Right; i++ {
		cells = append(cells, checker.Atom{X: o.goal.cell.X + i, T: o.goal.cell.T - 1})
	}
	done := map[spot]bool{}
	for _, c := range cells {
		for back := range o.window {
			front := spot{c.X - o.inwards()*back, c.T}
			if done[front] || own && c.T >= o.goal.cell.T {
				continue
			}
			done[front] = true
			for _, g := range o.lemmas[o.residue(front.x, front.t)] {
				ago := (g.cell.T - front.t) / o.Steps
				o.use(g, (g.cell.X+o.Drift*ago-front.x)/o.Cells, ago)
			}
		}
	}
}
