package reduce

import (
	"maps"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
)

// stepGoal is an elementary rule from the step start, in a window of so many cells.
func stepGoal(rule, cells int) goal {
	return goal{cells, tabulate(cells, func(_, row int) bool { return rule>>(row&7)&1 == 1 }), everywhere(cells)}
}

func searchAll(t *testing.T, g goal, fixed bool, gates int) optimum {
	t.Helper()
	found := (&exact{goal: g, fixed: fixed, meter: &meter{ctx: t.Context(), budget: math.MaxInt}}).search(optimum{}, gates)
	if found.best != nil && (!found.complete || !g.metBy(found.best) || len(found.best.nodes) != found.floor+1) {
		t.Fatalf("the search for %v gave %+v", g, found)
	}
	return found
}

// The counts of the first two rows were found by a separate brute force, which
// did not settle the second row past modulus 5.
func TestLeastModuli(t *testing.T) {
	for _, test := range []struct {
		fixed bool
		want  map[int]int
		named map[int]int
	}{
		{true, map[int]int{2: 20, 3: 12, 4: 20, 5: 48, 6: 26, 7: 2}, map[int]int{30: 5, 60: 5, 90: 5, 110: 6, 104: 7, 150: 7}},
		{false, map[int]int{2: 22, 3: 16, 4: 30, 5: 50, 6: 9, 7: 1}, map[int]int{30: 5, 60: 4, 90: 5, 110: 5, 104: 6, 150: 7}},
	} {
		got := map[int]int{}
		for rule := 0; rule < 256; rule += 2 {
			k := searchAll(t, stepGoal(rule, 3), test.fixed, maxExactGates).floor + 1
			if got[k]++; test.named[rule] != 0 && k != test.named[rule] {
				t.Errorf("fixed=%v: rule %d has modulus %d, want %d", test.fixed, rule, k, test.named[rule])
			}
		}
		if !maps.Equal(got, test.want) {
			t.Errorf("fixed=%v: rules by modulus %v, want %v", test.fixed, got, test.want)
		}
	}
}

func slowShift(t table, cells int) table {
	return tabulate(cells, func(column, row int) bool { return column > 0 && t&entry(column-1, row>>1) != 0 })
}

// within says whether a table, of so many cells, depends on a shorter window alone.
func within(t table, window, cells int) bool {
	return t == tabulate(cells, func(column, row int) bool { return t&entry(min(column, window-1), row%(1<<window)) != 0 })
}

// bruteForce gives every gate every set of wires, and returns the least size of
// each table that so many gates can compute, the output among them.
func bruteForce(window, gates int) map[table][]int {
	cells, sizes, known := window+1, map[table][]int{}, map[table][]table{}
	wiresOf := func(node table) []table {
		if known[node] == nil {
			for t := node; t != 0 && within(t, window, cells); t = slowShift(t, cells) {
				known[node] = append(known[node], t)
			}
		}
		return known[node]
	}
	var add func(wires []table, depth, moves int)
	add = func(wires []table, depth, moves int) {
		for set := range uint(1) << len(wires) {
			gate := everywhere(cells)
			for i, w := range wires {
				if set>>i&1 == 1 {
					gate &^= w
				}
			}
			size := [2]int{depth, moves + bits.OnesCount(set)}
			if old := sizes[gate]; old == nil || slices.Compare(size[:], old) < 0 {
				sizes[gate] = []int{size[0], size[1]}
			}
			if depth < gates {
				add(slices.Concat(wires, wiresOf(gate)), depth+1, size[1])
			}
		}
	}
	add(wiresOf(trackTable(cells)), 1, 0)
	return sizes
}

// This takes in every table, not only those of rules: what is right at the edge
// differs between them.
func TestExactAgreesWithBruteForce(t *testing.T) {
	for _, test := range []struct{ window, gates int }{{1, 4}, {2, 4}, {3, 4}, {4, 3}} {
		sizes := bruteForce(test.window, test.gates)
		for want, size := range sizes {
			g := goal{test.window, want & everywhere(test.window), everywhere(test.window)}
			if found := searchAll(t, g, false, test.gates-1); !slices.Equal(size, []int{found.floor + 1, found.wires}) {
				t.Fatalf("%v: the search has %d gates and %d wires, brute force %v", g, found.floor+1, found.wires, size)
			}
		}
		for rule := 0; rule < 256 && test.window >= 3; rule += 2 {
			found := searchAll(t, stepGoal(rule, test.window), false, test.gates-1)
			if size := sizes[stepGoal(rule, test.window+1).want]; (size == nil) != (found.best == nil) {
				t.Errorf("rule %d within %d cells: the search has %+v, brute force %v", rule, test.window, found, size)
			}
		}
	}
}

func TestTables(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	for range 2000 {
		cells := 1 + rng.IntN(tableCells)
		all, reach := everywhere(cells), rng.IntN(cells)
		a := all & table(rng.Uint64()&rng.Uint64()&rng.Uint64())
		if got := a.shifted() & all; got != slowShift(a, cells) {
			t.Fatalf("%b shifted is %b", a, got)
		}
		var unshifted, narrowed table
		for column := range cells {
			for row := range 2 << column {
				if a&entry(column, row) == 0 {
					continue
				}
				if column > 0 {
					unshifted |= entry(column-1, row>>1)
				}
				narrowed |= tabulate(cells, func(c, r int) bool { return min(c, reach) == min(column, reach) && (r^row)%(2<<reach) == 0 })
			}
		}
		if a.unshifted(1) != unshifted || a.narrowed(reach, cells) != narrowed {
			t.Fatalf("%b: unshifted %b, want %b; narrowed to %d %b, want %b", a, a.unshifted(1), unshifted, reach, a.narrowed(reach, cells), narrowed)
		}
		if r := narrowed.reach(cells); !within(narrowed, r+1, cells) || r > 0 && within(narrowed, r, cells) {
			t.Fatalf("%b does not have reach %d", narrowed, r)
		}
	}
}

func TestMetBySeesTheEdgeAndLongPaths(t *testing.T) {
	for name, test := range map[string]struct {
		rule int
		l    logic
		want bool
	}{
		"the centre":            {204, logic{[][]wire{nil, {{0, 1}}}, [][]wire{{{1, 0}}}}, true},
		"a shifted negation":    {204, logic{[][]wire{nil, {{0, 0}}}, [][]wire{{{1, 1}}}}, false},
		"a cell past the three": {204, logic{[][]wire{nil, {{0, 1}}}, [][]wire{{{1, 0}, {0, 6}}}}, false},
	} {
		if got := stepGoal(test.rule, 3).metBy(&test.l); got != test.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
