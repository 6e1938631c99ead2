package prove

// A knot that is no driver keeps making new rows. It may make freeRows of any
// length, and then maxNovel cells more.
const (
	freeRows = 64
	maxNovel = 1 << 20
)

// exact returns all the values of a signal, or nil if they were not found to
// repeat. It solves the signals that read one another together, after those that
// they read, by Tarjan's algorithm.
func (n *network) exact(root int) *plane {
	if n.signals[root].solved {
		return n.signals[root].plane
	}
	place := map[int]int{} // on the stack
	var stack []int
	var visit func(j int) int
	visit = func(j int) int {
		if n.signals[j].solved {
			return maxSignals
		}
		if at, ok := place[j]; ok {
			return at
		}
		low := len(stack)
		place[j], stack = low, append(stack, j)
		for _, reads := range n.inputs(j) {
			low = min(low, visit(reads[0].signal))
		}
		if low < place[j] {
			return low
		}
		try(func() { n.newKnot(stack[low:]).solve() }) // if it gives up, the planes stay nil
		n.spend(0)                                     // but not for want of an allowance
		for _, member := range stack[low:] {
			n.signals[member].solved = true
		}
		stack = stack[:low]
		return maxSignals
	}
	visit(root)
	return n.signals[root].plane
}

// knot solves a set of signals period by period, each row for all columns at once.
// Members go by their place in the set.
type knot struct {
	*network
	members []int
	outer   []*plane   // the union of a member's reads of other signals
	earlier [][][]read // its reads of members in earlier periods, by member and period
	marks   [][]read   // who reads it within the period
	order   []int      // each member after those that it reads in its own column
	input   shape      // of all the outer planes
	depth   spot       // the farthest reads among members: within a period, and back

	history []int32
	periods tuples[row] // the members' rows
	options tuples[row] // the unions of their reads, but for the marks
	results []int32     // the period that each of those gives
	novel   int
}

func (n *network) newKnot(members []int) *knot {
	k := &knot{network: n, members: members, input: constant, marks: make([][]read, len(members)), earlier: make([][][]read, len(members))}
	place := make(map[int]int, len(members))
	for i, j := range members {
		place[j] = i
	}
	first := make([][]int, len(members))
	for i, j := range members {
		outer := nowhere
		for _, reads := range n.inputs(j) {
			from, inside := place[reads[0].signal]
			if !inside {
				p := n.signals[reads[0].signal].plane
				if p == nil {
					giveUp("a row reads another that does not repeat")
				}
				outer = n.union(outer, n.smear(p, reads))
				continue
			}
			var earlier []read
			for _, r := range reads {
				switch {
				case r.ago > 0:
					earlier, k.depth.t = append(earlier, read{from, r.left, r.ago}), max(k.depth.t, r.ago)
				case r.ago < 0 || r.left < 0:
					giveUp("rows read one another rightwards or upwards")
				default:
					k.marks[from], k.depth.x = append(k.marks[from], read{i, r.left, 0}), max(k.depth.x, r.left)
					if r.left == 0 {
						first[i] = append(first[i], from)
					}
				}
			}
			k.earlier[i] = append(k.earlier[i], runs(earlier, func(a, b read) bool { return a.ago == b.ago })...)
		}
		k.outer, k.input = append(k.outer, outer), k.input.with(outer.shape(), 0)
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

func (k *knot) solve() {
	all := settle(k.depth.t, k.input, k.next)
	for i, j := range k.members {
		k.signals[j].plane = newPlane(k.periods.member(all, i))
	}
}

// next solves period t, which follows the last that was solved.
func (k *knot) next(t int) int32 {
	options := make([]row, 0, 8)
	for i, outer := range k.outer {
		k.spend(16 + 16*len(k.earlier[i]))
		union := outer.at(t)
		for _, reads := range k.earlier[i] {
			if r := reads[0]; r.ago <= t {
				union = k.or(union, k.spread(k.periods.lists[k.history[t-r.ago]][r.signal], reads))
			}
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
func (k *knot) across(options []row) []row {
	input := constant
	for _, r := range options {
		input = input.with(k.bits[r].shape(), 0)
	}
	ring := input.with(shape{k.depth.x, 1}, 0).length()
	k.spend(ring * len(options))
	marked, column := make([][]bool, len(options)), make([]byte, len(options))
	for i := range marked {
		marked[i] = make([]bool, ring)
	}
	var columns tuples[byte]
	all := settle(k.depth.x, input, func(x int) int32 {
		work := 4 * len(options)
		for _, i := range k.order {
			if column[i] = 0; !marked[i][x%ring] && k.bits[options[i]].at(x) == 0 {
				column[i], work = 1, work+len(k.marks[i])
				for _, m := range k.marks[i] {
					marked[m.signal][(x+m.left)%ring] = true
				}
			}
			marked[i][x%ring] = false
		}
		if k.spend(work); len(k.results) > freeRows {
			if k.novel += len(options); k.novel > maxNovel {
				giveUp("some rows do not repeat")
			}
		}
		number, _ := columns.number(column)
		return number
	})
	result := make([]row, len(options))
	for i := range result {
		result[i] = k.name(columns.member(all, i))
	}
	return result
}

// opening returns a signal's values in the first periods, and zeros after them.
func (n *network) opening(j, periods int) *plane {
	if periods <= 0 {
		return nowhere
	}
	k := n.newKnot(n.closure(j))
	return newPlane(tabulate(constant.with(constant, periods), func(t int) row {
		if t == periods {
			return zeros
		}
		result := k.next(t)
		return k.periods.lists[result][0]
	}))
}
