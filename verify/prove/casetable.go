package prove

import (
	"fmt"
	"maps"
	"slices"

	"github.com/heapc/heapc/internal/checker"
	"github.com/heapc/heapc/verify/prove/internal/sat"
)

// The largest table of windows that an explanation shows.
const (
	shownCells   = 4
	shownColumns = 12
)

// atStart stands for step 0 among the columns.
const atStart = -1

// windowTable shows a track's goal window by window, as a person would check it, or is nil if that is too much.
func (e *explainer) windowTable(g *goal) page {
	if g.role != ofTrack || g.last.loose || len(e.Circuit.Tracks) > 1 {
		return nil
	}
	o := g.last
	o.informed = true // leaves out the windows that the edge forbids
	inputs := slices.DeleteFunc(o.cells(), func(a checker.Atom) bool { return o.met[a] })
	slices.SortFunc(inputs, func(a, b checker.Atom) int { return a.X - b.X })
	columns, head := slices.Clone(inputs), []string{"where"}
	for _, a := range inputs {
		head = append(head, formula("c[%d]", a.X-g.cell.X))
	}
	for _, n := range o.defined {
		if a := o.atoms[n-1]; a.Kind == checker.P {
			columns, head = append(columns, a), append(head, formula("%s", e.read(a.Of, a.X, a.T)))
		}
	}
	columns, head = append(columns, g.cell), append(head, "cell")
	mixed := slices.ContainsFunc(inputs, func(a checker.Atom) bool { return a.T != o.floor })
	if mixed || len(inputs) > shownCells || len(columns) > shownColumns || o.hi > shownCells {
		return nil
	}
	var rows map[int]map[string]bool
	if checker.Try(func() { rows = o.windowRows(inputs, columns) }) != nil {
		return nil
	}

	table, firsts := [][]string{head}, slices.Sorted(maps.Keys(rows))
	for i, x := range firsts {
		where := "edge, " + formula("x = %d", x)
		switch {
		case x == atStart:
			where = "base, step 0"
		case i == len(firsts)-1:
			where = "step, " + formula("x ≥ %d", x)
		case firsts[i+1] > x+1:
			where = "edge, " + formula("%d ≤ x < %d", x, firsts[i+1])
		}
		for _, values := range slices.Sorted(maps.Keys(rows[x])) {
			row := []string{where}
			for _, value := range values {
				row = append(row, string(value))
			}
			table, where = append(table, row), ""
		}
	}
	before := "a step"
	if n := g.cell.T - o.floor; n != 1 {
		before = fmt.Sprint(n, " steps")
	}
	legend := fmt.Sprintf("The last column is %s, by the start or the rule, and %s is the cell %s to its right, "+
		"%s before. The column before it is the position, and agrees with it throughout.",
		e.cell(g.cell), formula("c[i]"), formula("i"), before)
	return page{{"Cases of " + formula("r%d", e.names[g.class]), legend, table}}
}

// windowRows gives all the values that the columns can take, by the first x at which they can.
func (o *obligation) windowRows(inputs, columns []checker.Atom) map[int]map[string]bool {
	rows := map[int]map[string]bool{}
	for _, s := range o.situations() {
		step, x := o.goal.cell.T+o.Steps*s.first.t, min(s.first.x, o.hi)
		if step == 0 {
			x = atStart
		}
		for window := 0; step >= 0 && window < 1<<len(inputs); window++ {
			assumed := slices.Clone(s.known)
			for i, a := range inputs {
				assumed = append(assumed, o.variable(a.Is(window>>i&1 == 1)))
			}
			if slices.ContainsFunc(assumed, func(l int) bool { return slices.Contains(s.known, -l) }) {
				continue
			}
			if answer, _ := o.solver.Solve(assumed, maxConflicts); answer != sat.Satisfiable {
				continue
			}
			values := make([]byte, len(columns))
			for i, a := range columns {
				values[i] = '0' + bit(o.solver.Holds(o.variables[a]))
				if a.Kind == checker.Cell && a.T+o.Steps*s.first.t < 0 {
					values[i] = '-'
				}
			}
			if rows[x] == nil {
				rows[x] = map[string]bool{}
			}
			rows[x][string(values)] = true
		}
	}
	return rows
}
