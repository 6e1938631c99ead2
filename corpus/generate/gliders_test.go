package generate_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/ca/glider"
	"github.com/heapc/heapc/corpus/generate"
	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/dynamic"
	"github.com/heapc/heapc/heapgame/solver"
	"github.com/heapc/heapc/reduce"
	"github.com/heapc/heapc/verify"
	"github.com/heapc/heapc/verify/instance"
)

var targets = []reduce.Target{reduce.Modular, reduce.Invariant, reduce.Dynamic}

func described(t *testing.T, s string) generate.Pattern {
	t.Helper()
	d, err := glider.Parse(s)
	if err != nil {
		t.Fatal(err)
	}
	return generate.Pattern{Description: d.String(), Start: d.Start()}
}

func made(t *testing.T, p generate.Pattern, target reduce.Target, steps int) *generate.Item {
	t.Helper()
	item, err := generate.Make(t.Context(), p, target, verify.Options{Steps: steps, Jobs: 1})
	if err != nil || item.Report.Verdict != verify.Verified {
		t.Fatalf("%s in the %s game: %+v, %v", p.Description, target, item, err)
	}
	return item
}

// outcomes solves an instance's game, and returns for each step the positions of
// its first so many cells. In a dynamic game that is the number of p that are P.
func outcomes(t *testing.T, in *instance.Instance, cells, steps int) (rows [][]int) {
	t.Helper()
	at := func(cell, step int) heapgame.Vector { return in.Embedding.Position("cell", cell, step) }
	corner := at(0, steps)
	corner[0] = max(corner[0], at(cells, steps)[0])
	visit := func(y int, value func(x int) int) bool {
		if first := at(0, len(rows)); y == first[1] {
			row := make([]int, cells)
			for cell := range row {
				row[cell] = value(first[0] + cell*in.Embedding.PerCell[0])
			}
			rows = append(rows, row)
		}
		return true
	}
	var err error
	if game, ok := in.Game.(*dynamic.Game); ok {
		err = game.Rows(t.Context(), corner[0], corner[1], func(y int, row *dynamic.Row) bool { return visit(y, row.Threshold) })
	} else {
		err = solver.Rows(t.Context(), in.Game, corner, func(y int, row solver.Row) bool {
			return visit(y, func(x int) int { return strings.Count(row.Outcome(x).String(), "P") })
		})
	}
	if err != nil || len(rows) != steps+1 {
		t.Fatalf("%d rows, %v", len(rows), err)
	}
	return rows
}

// Every phase must be back, moved by the shift, after one period and after two.
func TestPeriodAndShiftInEveryGame(t *testing.T) {
	const before, around = 7 * len(glider.Ether), 28 // cells of ether before the glider, and compared beside it
	for _, g := range glider.All() {
		for _, p := range g.Phases {
			pattern := described(t, "7e-"+g.Name+"("+p.Name+")-3e")
			from, to := before-around, before+len(p.Cells)+around
			if g.Name == "Gun" { // its ends hold what it has just sent off
				from, to = before+8, before+len(p.Cells)-8
			}
			for _, target := range targets {
				rows := outcomes(t, made(t, pattern, target, 2*g.Period).Instance, len(pattern.Start.Word), 2*g.Period)
				back := func(step int) bool {
					shift := step * g.Shift / g.Period
					return shift*g.Period == step*g.Shift && slices.Equal(rows[0][from:to], rows[step][from+shift:to+shift])
				}
				if !back(g.Period) || !back(2*g.Period) {
					t.Errorf("%s is not back in the %s game", pattern.Description, target)
				}
				// A dynamic game's thresholds show only the longer runs of ones.
				for step := 1; step < g.Period && target != reduce.Dynamic; step++ {
					if back(step) {
						t.Errorf("%s is back after %d steps in the %s game", pattern.Description, step, target)
					}
				}
			}
		}
	}
}

func lastRow(t *testing.T, start ca.Start, first, last, steps int) (row string) {
	t.Helper()
	a, err := ca.New(ca.Elementary(110), start)
	if err != nil {
		t.Fatal(err)
	}
	for _, rows := range a.Evolve(first, last, steps) {
		row = string(rows[0])
	}
	return row
}

func TestPaddingHolds(t *testing.T) {
	for _, steps := range []int{0, 1, 7, 8, 50} {
		p := described(t, "A-e-B")
		item := made(t, p, reduce.Dynamic, steps)
		same := func(step int) bool {
			last := len(p.Start.Word) - 1 + step
			return lastRow(t, item.Instance.Source.Automaton.Starts()[0], -step-20, last, step) == lastRow(t, p.Start, -step-20, last, step)
		}
		if item.HoldsFor < max(steps, 1) || item.HoldsFor > steps+7 || !same(item.HoldsFor) || same(2*item.HoldsFor+14) {
			t.Errorf("for %d steps, the padding is said to hold for %d", steps, item.HoldsFor)
		}
	}
	for target, p := range map[reduce.Target]generate.Pattern{reduce.Modular: described(t, "A"), reduce.Dynamic: {Start: ca.Finite("1101")}} {
		if item := made(t, p, target, 9); item.HoldsFor != 0 || item.Instance.Source.Automaton.Starts()[0] != p.Start {
			t.Errorf("%v was padded for the %s game", p.Start, target)
		}
	}
}

// At step 1 the left glider is where it would be on its own, and at the last it is not.
func TestCollisionsCollide(t *testing.T) {
	const steps = 150
	patterns, err := generate.Collisions(3, 40, steps)
	if err != nil {
		t.Fatal(err)
	}
	all := glider.All()
	for _, p := range patterns {
		name, _, _ := strings.Cut(p.Description, ")")
		alone := described(t, name+")").Start
		g := all[slices.IndexFunc(all, func(g glider.Glider) bool { return strings.HasPrefix(name, g.Name+"(") })]
		undisturbed := func(step int) bool {
			first := step*g.Shift/g.Period - 10
			last := first + len(alone.Word) + 20
			return lastRow(t, p.Start, first, last, step) == lastRow(t, alone, first, last, step)
		}
		if !undisturbed(1) || undisturbed(steps) {
			t.Errorf("%s: no collision from step 2 to %d", p.Description, steps)
		}
	}
}
