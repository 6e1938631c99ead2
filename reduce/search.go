package reduce

import (
	"fmt"
	"math/bits"
	"slices"
	"sync"
)

// The search is for rules of one track and a small window.
const (
	searchWindow = 3   // cells
	searchDepth  = 5   // gates tried in every way; one more, and the output, are deduced
	searchFinds  = 128 // circuits of one size that are compared
)

// A table holds a node's value in every case that can arise: column c, for each
// c short of the window's length, with any of the 2^(c+1) rows up to there. The
// last column stands for all those whose window is on the board.
type table uint64

// tableCells is the longest window whose table fits.
const tableCells = 5

// entry is the bit for a column, where bit a of row is the cell a to the left.
func entry(column, row int) table { return 1 << (2<<column - 2 + row) }

func tabulate(cells int, value func(column, row int) bool) (t table) {
	for column := range cells {
		for row := range 2 << column {
			if value(column, row) {
				t |= entry(column, row)
			}
		}
	}
	return t
}

// trackTable is the table of the track itself.
func trackTable(cells int) table {
	return tabulate(cells, func(_, row int) bool { return row&1 == 1 })
}

// shifted is the table of a wire one column longer. In column 0 it is 0, and
// entry i becomes the entries 2i + 2 and 2i + 3.
func (t table) shifted() table {
	t &= 0x00000000ffffffff
	t = (t | t<<16) & 0x0000ffff0000ffff
	t = (t | t<<8) & 0x00ff00ff00ff00ff
	t = (t | t<<4) & 0x0f0f0f0f0f0f0f0f
	t = (t | t<<2) & 0x3333333333333333
	t = (t | t<<1) & 0x5555555555555555
	return t<<2 | t<<3
}

// A goal is a rule, and the entries of its table that a circuit must get right.
type goal struct {
	cells      int
	want, care table
}

// newGoal tabulates a rule, if it is small enough. If negated is set, the
// circuit is to read the negation of the track.
func newGoal(s source, atEdge, negated bool) (g goal, ok bool) {
	left, right := s.Automaton.Rule().Neighbourhood()
	g.cells = left + right + 1
	if len(s.circuit.Tracks) > 1 || g.cells > tableCells {
		return g, false
	}
	g.care = tabulate(g.cells, func(column, _ int) bool { return atEdge || column == g.cells-1 })
	g.want = tabulate(g.cells, func(column, row int) bool {
		cell := func(_, i int) bool { return row>>(right-i)&1 == 1 != negated }
		return g.care&entry(column, row) != 0 && s.circuit.Next(cell, 0, 0)[0][0]
	})
	return g, true
}

// finds holds, by goal, a function that searches the first time it is called.
var finds sync.Map

// searched returns a small circuit for the rule, or nil if the search does not
// reach one. Its claim is that of lower. The caller must not change it.
func searched(s source, atEdge bool) (*logic, error) {
	g, ok := newGoal(s, atEdge, false)
	if !ok || g.cells > searchWindow {
		return nil, nil
	}
	find, _ := finds.LoadOrStore(g, sync.OnceValue(g.search))
	found := find.(func() *logic)()
	if found != nil && !g.metBy(found) {
		return nil, fmt.Errorf("internal error: the gates found for %v do not compute it", s.Automaton.Rule())
	}
	return found, nil
}

// metBy evaluates the gates by their definition, at the edge and on every row
// that their longest path can see.
func (g goal) metBy(l *logic) bool {
	lengths := make([]int, len(l.nodes)+1)
	for node, wires := range append(slices.Clip(l.nodes), l.outputs[0]) {
		for _, w := range wires {
			lengths[node] = max(lengths[node], lengths[w.node]+w.left)
		}
	}
	var nor func(wires []wire, column, row int) bool
	nor = func(wires []wire, column, row int) bool {
		return !slices.ContainsFunc(wires, func(w wire) bool {
			if w.left > column || w.node == 0 {
				return row>>w.left&1 == 1
			}
			return nor(l.nodes[w.node], column-w.left, row>>w.left)
		})
	}
	for column := range max(g.cells, lengths[len(l.nodes)]+1) {
		for row := range 2 << column {
			e := entry(min(column, g.cells-1), row%(1<<g.cells))
			if g.care&e != 0 && nor(l.outputs[0], column, row) != (g.want&e != 0) {
				return false
			}
		}
	}
	return true
}

// A literal is a wire that the next gate may take. It looks reach columns left.
type literal struct {
	wire
	table table
	reach int
}

// A union is the OR of the literals whose indices are the bits of members.
type union struct {
	members uint64
	table   table
	reach   int
	hides   uint8 // the entry of searcher.least that it replaced
}

type searcher struct {
	goal
	literals []literal
	gates    []uint64
	unions   []union
	least    [1 << 14]uint8 // by table, 1 + the least reach of a union, or 0

	best  *logic
	score []int
	finds int // of best's size
}

// search deepens until some set of gates can be completed.
func (g goal) search() *logic {
	s := &searcher{goal: g, unions: []union{{}}}
	s.least[0] = 1
	s.literals = appendLiterals(nil, 0, trackTable(g.cells), 0, g.cells)
	for depth := 0; depth <= searchDepth && s.best == nil; depth++ {
		s.extend(depth, 0, 0)
	}
	return s.best
}

// appendLiterals adds a node's wires, as far as they stay inside the window.
func appendLiterals(literals []literal, node int, t table, reach, cells int) []literal {
	for left := 0; reach+left < cells; left++ {
		if left > 0 {
			t = t.shifted()
		}
		literals = append(literals, literal{wire{node, left}, t & everywhere(cells), reach + left})
	}
	return literals
}

// extend adds depth more gates in every way. The unions take in the literals
// before joined. Gates are chosen in the order of their unions, from next on,
// so that no set of gates is met twice.
func (s *searcher) extend(depth, joined, next int) {
	if depth == 0 {
		s.complete()
		return
	}
	unions, literals := len(s.unions), len(s.literals)
	for i := joined; i < literals; i++ {
		l := s.literals[i]
		for _, u := range s.unions {
			u = union{members: u.members | 1<<i, table: u.table | l.table, reach: max(u.reach, l.reach)}
			if least := &s.least[u.table&s.care]; *least == 0 || u.reach+1 < int(*least) {
				u.hides, *least = *least, uint8(u.reach+1)
				s.unions = append(s.unions, u)
			}
		}
	}
	// At the last depth, which takes longest, the first circuit will do.
	for i := next; i < len(s.unions) && (s.best == nil || len(s.gates)+depth < searchDepth); i++ {
		u := s.unions[i]
		s.gates = append(s.gates, u.members)
		s.literals = appendLiterals(s.literals, len(s.gates), ^u.table, u.reach, s.cells)
		s.extend(depth-1, literals, i+1)
		s.gates, s.literals = s.gates[:len(s.gates)-1], s.literals[:literals]
	}
	for _, u := range slices.Backward(s.unions[unions:]) {
		s.least[u.table&s.care] = u.hides
	}
	s.unions = s.unions[:unions]
}

// avoiding returns all the literals that are 0 throughout t, and their OR.
func avoiding(literals []literal, t table) (members uint64, or table) {
	for i := range literals {
		if l := literals[i].table; l&t == 0 {
			members, or = members|1<<i, or|l
		}
	}
	return members, or
}

// complete tries to finish the circuit. The output may read every literal that
// is 0 where the rule is 1. One last gate may cover the zeros that those leave.
func (s *searcher) complete() {
	zeros := s.care &^ s.want
	output, covered := avoiding(s.literals, s.want)
	rest := zeros &^ covered
	if rest == 0 {
		s.record(s.gates, s.needed(output, zeros), false)
	} else if last, or := avoiding(s.literals, rest); s.want&^or == 0 && s.wanted(len(s.gates)+1) {
		last = s.needed(last, s.want)
		s.record(append(slices.Clip(s.gates), last), s.needed(output, zeros&s.or(last)), true)
	}
}

func (s *searcher) or(members uint64) (t table) {
	for ; members != 0; members &= members - 1 {
		t |= s.literals[bits.TrailingZeros64(members)].table
	}
	return t
}

// needed drops, latest first, the members without which the rest still cover t.
func (s *searcher) needed(members uint64, t table) uint64 {
	for i := len(s.literals) - 1; i >= 0; i-- {
		if fewer := members &^ (1 << i); t&^s.or(fewer) == 0 {
			members = fewer
		}
	}
	return members
}

func (s *searcher) wanted(gates int) bool {
	return s.best == nil || gates < s.score[0] || gates == s.score[0] && s.finds < searchFinds
}

// record keeps the circuit with the fewest gates; then one with an inlet; then
// the one with the fewest wires.
func (s *searcher) record(gates []uint64, output uint64, readsLast bool) {
	if !s.wanted(len(gates)) {
		return
	}
	l := assemble(s.literals, gates, output)
	if readsLast {
		l.outputs[0] = append(l.outputs[0], wire{node: len(gates)})
	}
	count := len(l.outputs[0])
	for _, wires := range l.nodes {
		count += len(wires)
	}
	score := []int{len(gates), 1, count}
	if _, ok := l.inlet(); ok {
		score[1] = 0
	}
	s.finds++
	if s.best != nil && len(gates) < s.score[0] {
		s.finds = 1
	}
	if s.best == nil || slices.Compare(score, s.score) < 0 {
		s.best, s.score = l, score
	}
}

// assemble makes the circuit whose gates and output take these sets of literals.
func assemble(literals []literal, gates []uint64, output uint64) *logic {
	wires := func(members uint64) (wires []wire) {
		for ; members != 0; members &= members - 1 {
			wires = append(wires, literals[bits.TrailingZeros64(members)].wire)
		}
		return wires
	}
	l := &logic{nodes: [][]wire{nil}, outputs: [][]wire{wires(output)}}
	for _, members := range gates {
		l.nodes = append(l.nodes, wires(members))
	}
	return l
}
