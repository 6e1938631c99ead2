package prove

import "github.com/heapc/heapc/internal/checker"

// A knot that is no driver keeps making new rows. It may make freeRows of any
// length, and then maxNovel cells more.
const (
	freeRows = 64
	maxNovel = 1 << 20
)

// exact returns all the P-positions of a class, or nil if they were not found to
// repeat. It solves the classes that read one another together, after those that
// they read, by Tarjan's algorithm.
func (n *network) exact(root int) *checker.Table {
	place := map[int]int{} // on the stack
	var stack []int
	var visit func(j int) int
	visit = func(j int) int {
		if _, solved := n.solved[j]; solved {
			return maxClasses
		}
		if at, ok := place[j]; ok {
			return at
		}
		low := len(stack)
		place[j], stack = low, append(stack, j)
		for _, k := range n.inputs(j) {
			low = min(low, visit(k))
		}
		if low < place[j] {
			return low
		}
		tables := make([]*checker.Table, len(stack)-low)
		_ = checker.Try(func() { tables = n.newKnot(stack[low:]).solve() }) // if it gives up, they stay nil
		n.Spend(0)                                                          // but not for want of an allowance
		for i, member := range stack[low:] {
			n.solved[member] = tables[i]
		}
		stack = stack[:low]
		return maxClasses
	}
	visit(root)
	return n.solved[root]
}

// knot solves a set of classes period by period, each row for all columns at once.
// Members go by their place in the set.
type knot struct {
	*network
	outer   []*checker.Table   // the union of a member's reads of other classes
	earlier [][]*echo          // its reads of members in earlier periods
	marks   [][]checker.Option // who reads it within the period
	order   []int              // each member after those that it reads in its own column
	input   checker.Shape      // of all the outer tables
	depth   spot               // the farthest reads among members: within a period, and back

	history []int32
	periods tuples[int] // the members' rows
	options tuples[int] // the unions of their reads, but for the marks
	results []int32     // the period that each of those gives
	novel   int
}

// echo is the reads of one member, so many periods ago.
type echo struct {
	member, ago int
	lefts       []int
	spread      map[int]int // by row
}

func (n *network) newKnot(members []int) *knot {
	k := &knot{network: n, input: constant}
	k.marks, k.earlier = make([][]checker.Option, len(members)), make([][]*echo, len(members))
	place := make(map[int]int, len(members))
	for i, j := range members {
		place[j] = i
	}
	first := make([][]int, len(members))
	for i, j := range members {
		var outer []checker.Probe
		echoes := map[[2]int]*echo{}
		for _, r := range n.Reads(j) {
			from, inside := place[r.Class]
			switch key := [2]int{from, r.Ago}; {
			case !inside && n.solved[r.Class] == nil:
				giveUp("a row reads another that does not repeat")
			case !inside:
				outer = append(outer, checker.Probe{Table: n.solved[r.Class], Left: r.Left, Ago: r.Ago})
			case r.Ago > 0:
				if echoes[key] == nil {
					echoes[key] = &echo{member: from, ago: r.Ago, spread: map[int]int{0: 0}}
					k.earlier[i] = append(k.earlier[i], echoes[key])
				}
				echoes[key].lefts, k.depth.t = append(echoes[key].lefts, r.Left), max(k.depth.t, r.Ago)
			case r.Ago < 0 || r.Left < 0:
				giveUp("rows read one another rightwards or upwards")
			default:
				k.marks[from], k.depth.x = append(k.marks[from], checker.Option{Class: i, Left: r.Left}), max(k.depth.x, r.Left)
				if r.Left == 0 {
					first[i] = append(first[i], from)
				}
			}
		}
		k.outer = append(k.outer, n.Union(outer))
		k.input = k.input.With(k.outer[i].Shape(), 0)
	}

	// These reads have no cycle, because every play ends.
	ordered := make([]bool, len(members))
	var visit func(i int)
	visit = func(i int) {
		if !ordered[i] {
			ordered[i] = true
			for _, from := range first[i] {
				visit(from)
			}
			k.order = append(k.order, i)
		}
	}
	for i := range members {
		visit(i)
	}
	return k
}

func (k *knot) solve() (tables []*checker.Table) {
	all := settle(k.depth.t, k.input, k.next)
	for i := range k.outer {
		tables = append(tables, new(k.periods.member(all, i)))
	}
	return tables
}

// next solves period t, which follows the last that was solved.
func (k *knot) next(t int) int32 {
	options := make([]int, 0, 8)
	for i, outer := range k.outer {
		k.Spend(16 + 16*len(k.earlier[i]))
		union := outer.At(t)
		for _, e := range k.earlier[i] {
			if e.ago > t {
				continue
			}
			row := k.periods.lists[k.history[t-e.ago]][e.member]
			if _, ok := e.spread[row]; !ok {
				e.spread[row] = k.Spread(row, e.lefts)
			}
			union = k.Or(union, e.spread[row])
		}
		options = append(options, union)
	}
	number, isNew := k.options.number(options)
	if isNew {
		result, _ := k.periods.number(k.across(k.options.lists[number]))
		k.results = append(k.results, result)
	}
	k.history = append(k.history, k.results[number])
	return k.results[number]
}

// across solves one period column by column. A P-position marks those that can move to it.
func (k *knot) across(options []int) []int {
	input := constant
	for _, r := range options {
		input = input.With(k.Rows[r].Shape(), 0)
	}
	ring := input.With(constant, k.depth.x).Length()
	k.Spend(ring * len(options))
	marked, column := make([][]bool, len(options)), make([]byte, len(options))
	for i := range marked {
		marked[i] = make([]bool, ring)
	}
	var columns tuples[byte]
	all := settle(k.depth.x, input, func(x int) int32 {
		work := 4 * len(options)
		for _, i := range k.order {
			column[i] = 0
			if !marked[i][x%ring] && k.Rows[options[i]].At(x) == 0 {
				column[i], work = 1, work+len(k.marks[i])
				for _, m := range k.marks[i] {
					marked[m.Class][(x+m.Left)%ring] = true
				}
			}
			marked[i][x%ring] = false
		}
		k.Spend(work)
		if len(k.results) > freeRows {
			k.novel += len(options)
		}
		if k.novel > maxNovel {
			giveUp("some rows do not repeat")
		}
		number, _ := columns.number(column)
		return number
	})
	result := make([]int, len(options))
	for i := range result {
		result[i] = k.NewRow(columns.member(all, i))
	}
	return result
}

// opening returns the P-positions of a class in the first periods, and zeros after them.
func (n *network) opening(j, periods int) checker.Table {
	k := n.newKnot(n.closure(j))
	return tabulate(constant.With(constant, periods), func(t int) int {
		if t == periods {
			return 0
		}
		result := k.next(t)
		return k.periods.lists[result][0]
	})
}
