package reduce

import (
	"math/bits"
	"slices"
)

// maxExactGates keeps the literals within the bits of a choice's members.
const maxExactGates = 64/tableCells - 1

// A choice is an OR of literals, whose negation may become a gate.
type choice struct {
	members uint64
	table   table
	wires   int32
	hides   int32 // what its slot held before
}

// exact is the complete search for a goal: the fewest gates and then the fewest
// wires, over all circuits in which each wire depends on the goal's window alone.
//
// A choice can stand, in any circuit, for one with the same table and no fewer
// wires. Choices are listed as they become possible, unless such a one is there
// already, and gates are taken in the order of that list. That loses nothing:
// take, each time, the earliest choice that can stand for a gate of an optimal
// circuit that is still missing.
type exact struct {
	goal
	optimum
	meter *meter
	// fixed restricts the class to circuits in which only the track is shifted.
	fixed bool

	literals []literal
	gates    []uint64
	choices  []choice
	slots    []int32 // a hash table: by table, 1 + the index of the cheapest choice
	endings  []ending
}

// optimum is what an exact search has shown.
type optimum struct {
	window   int    // the cells of the class
	best     *logic // nil if none was found
	wires    int    // of best
	floor    int    // no circuit has fewer gates, the output apart
	complete bool   // best has so many, and no such circuit has fewer wires
}

// An ending is a way for the output to read the last gate.
type ending struct {
	lefts  []int   // the shifts at which it does
	reach  int     // the most that the gate may then have
	zeros  table   // where the gate must then be 0
	covers []table // for each shift, where that wire can still be 1
	any    table   // the OR of covers
}

// search tries circuits of up to so many gates. If a circuit of the class is
// known, it keeps that unless it finds a better one.
func (s *exact) search(known optimum, gates int) optimum {
	s.window, s.slots, s.endings = s.cells, make([]int32, 1<<10), s.allEndings()
	s.literals = appendLiterals(nil, 0, trackTable(s.cells), 0, s.cells)
	s.list(choice{})
	for ; s.floor <= min(gates, maxExactGates); s.floor++ {
		if known.best != nil && s.floor == len(known.best.nodes)-1 {
			s.best, s.wires = known.best, known.wires
		}
		s.extend(0, 0, 0, 0)
		s.complete = s.best != nil && !s.meter.exhausted
		if s.best != nil || s.meter.exhausted {
			break
		}
	}
	if s.best == nil {
		s.best, s.wires = known.best, known.wires
	}
	return s.optimum
}

func (g goal) allEndings() (endings []ending) {
	for lefts := uint(1); lefts < 1<<g.cells; lefts++ {
		e := ending{reach: g.cells - bits.Len(lefts)}
		for m := lefts; m != 0; m &= m - 1 {
			e.lefts = append(e.lefts, bits.TrailingZeros(m))
			e.zeros |= g.want.unshifted(bits.TrailingZeros(m))
		}
		e.zeros = e.zeros.narrowed(e.reach, g.cells)
		for _, left := range e.lefts {
			t := ^e.zeros
			for range left {
				t = t.shifted()
			}
			e.covers, e.any = append(e.covers, t), e.any|t
		}
		endings = append(endings, e)
	}
	return endings
}

// slot finds a table's place in the hash table.
func (s *exact) slot(t table) *int32 {
	for i := uint64(t) * 0x9e3779b97f4a7c15 >> 36; ; i++ {
		if slot := &s.slots[i&uint64(len(s.slots)-1)]; *slot == 0 || s.choices[*slot-1].table == t {
			return slot
		}
	}
}

// list appends a choice, unless one that is listed can stand for it.
func (s *exact) list(c choice) {
	if 4*len(s.choices) > len(s.slots) {
		// Filled in the order of the list, the table can still be emptied backwards.
		s.slots = make([]int32, 2*len(s.slots))
		for i, c := range s.choices {
			*s.slot(c.table) = int32(i + 1)
		}
	}
	if slot := s.slot(c.table); *slot == 0 || c.wires < s.choices[*slot-1].wires {
		c.hides = *slot
		s.choices = append(s.choices, c)
		*slot = int32(len(s.choices))
	}
}

// extend adds gates in every way until there are s.floor. The choices take in
// the literals before joined, and are taken from next on. The gates so far have
// so many wires, and those that nothing reads yet are the bits of unread.
func (s *exact) extend(joined, next, wires int, unread uint) {
	missing := s.floor - len(s.gates)
	// No smaller circuit exists, so each gate must be read.
	if s.best != nil && wires+missing+bits.OnesCount(unread) >= s.wires || !s.meter.spend(len(s.literals)) {
		return
	}
	if missing <= 1 {
		usable, covered := avoiding(s.literals, s.want)
		zeros := s.care &^ s.want
		if missing == 0 && zeros&^covered == 0 {
			s.cover(zeros, usable, 0, wires)
		}
		if missing == 0 || !s.promising(zeros&^covered) {
			return
		}
	}
	choices, literals := len(s.choices), len(s.literals)
	for i := joined; i < literals && s.meter.spend(len(s.choices)); i++ {
		for _, c := range s.choices {
			s.list(choice{members: c.members | 1<<i, table: c.table | s.literals[i].table, wires: c.wires + 1})
		}
	}
	for i := next; i < len(s.choices) && s.meter.spend(1); i++ {
		c := s.choices[i]
		gate := everywhere(s.cells) &^ c.table
		same := func(l literal) bool { return l.table == gate }
		if gate == 0 || int(*s.slot(c.table)) != i+1 || slices.ContainsFunc(s.literals, same) {
			continue
		}
		s.gates = append(s.gates, c.members)
		left := unread | 1<<len(s.gates)
		for m := c.members; m != 0; m &= m - 1 {
			left &^= 1 << s.literals[bits.TrailingZeros64(m)].node
		}
		reach := s.cells - 1
		if !s.fixed {
			reach = gate.reach(s.cells)
		}
		s.literals = appendLiterals(s.literals, len(s.gates), gate, reach, s.cells)
		s.extend(literals, i+1, wires+int(c.wires), left)
		s.gates, s.literals = s.gates[:len(s.gates)-1], s.literals[:literals]
	}
	for _, c := range slices.Backward(s.choices[choices:]) {
		*s.slot(c.table) = c.hides
	}
	s.choices = s.choices[:choices]
}

// promising is false only if no one gate can cover the rest of the rule's zeros.
// A zero that just one wire of an ending can cover makes the gate 1 somewhere.
// The literals that are 0 there must then make it 0 wherever it has to be.
func (s *exact) promising(rest table) bool {
	for i := range s.endings {
		e := &s.endings[i]
		if rest&^e.any != 0 {
			continue
		}
		var ones table
		for j, left := range e.lefts {
			alone := rest
			for k, t := range e.covers {
				if k != j {
					alone &^= t
				}
			}
			ones |= alone.unshifted(left)
		}
		if _, or := avoiding(s.literals, ones.narrowed(e.reach, s.cells)); e.zeros&^or == 0 {
			return true
		}
	}
	return false
}

// cover gives the output the fewest wires that cover the zeros. It branches on
// the literal that covers the first.
func (s *exact) cover(zeros table, usable, output uint64, wires int) {
	if s.best != nil && wires >= s.wires || !s.meter.spend(1) {
		return
	}
	if zeros == 0 {
		s.best, s.wires = assemble(s.literals, s.gates, output), wires
		return
	}
	for m := usable; m != 0; m &= m - 1 {
		if i := bits.TrailingZeros64(m); s.literals[i].table&zeros&-zeros != 0 {
			s.cover(zeros&^s.literals[i].table, usable, output|1<<i, wires+1)
		}
	}
}
