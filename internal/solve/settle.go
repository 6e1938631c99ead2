package solve

// maxExtent is how far from the edge a signal may differ from a constant and
// still count as one.
const maxExtent = 1 << 12

// settled is what holds in every period after the stream's present one: from
// column edge on, each signal is either a constant or live, and a live one is
// the NOR of its reads of live ones.
type settled struct {
	constant []constant
	live     []int // each after those that it reads within a period
	edge     int
}

// constant claims that a signal's rows equal value from some column on: past for
// the rows that the stream holds, and future for all those to come.
type constant struct {
	holds, value bool
	past, future int
}

// from is the column from which a read of the constant gives its value. Off the
// board reads as 0, so a row of zeros gives it everywhere.
func (c constant) from(r read) int {
	extent := c.future
	if r.back > 0 {
		extent = max(extent, c.past)
	}
	if extent == 0 && !c.value {
		return 0
	}
	return max(extent+r.shift, 0)
}

// settle finds the constants. It guesses that each signal keeps the tail of its
// last row, and weakens the guesses until each follows from the others. They
// then hold by induction on the total. The result is nil while some signal is
// still off the board, and if live signals form a knot.
func (s *Stream) settle() *settled {
	if s.ring != nil {
		return nil
	}
	st := &settled{constant: make([]constant, len(s.signals))}
	for j := range s.signals {
		if !s.onBoard(j, s.period) {
			return nil
		}
		st.constant[j] = s.guess(j)
	}
	for round, changed := 0, true; changed; round++ {
		changed = false
		for _, k := range s.knots {
			for _, j := range k.members {
				c := &st.constant[j]
				if !c.holds {
					continue
				}
				// An extent that keeps growing is a pattern that spreads.
				if extent := st.derive(s.signals[j], c.value); extent > c.future {
					c.future, c.holds, changed = extent, extent <= maxExtent && round < 16, true
				}
			}
		}
	}
	for _, k := range s.knots {
		for _, j := range k.members {
			if c := st.constant[j]; c.holds {
				st.edge = max(st.edge, c.past, c.future)
			} else if !st.addLive(s.signals[j], j, k) {
				return nil
			}
		}
	}
	return st
}

func (s *Stream) guess(j int) constant {
	h, depth := &s.history[j], s.signals[j].depth
	c := constant{value: h.at(s.period).Tail}
	ones := 0
	for _, row := range h.rows() {
		if row.period > s.period-depth {
			c.past = max(c.past, row.extent())
			if row.Tail {
				ones++
			}
		}
	}
	c.holds = c.past <= maxExtent && (c.value && ones == depth || !c.value && ones == 0)
	return c
}

// derive returns the column from which the constants make a signal equal value,
// which is past maxExtent if they do not.
func (st *settled) derive(s signal, value bool) int {
	const never = maxExtent + 1
	someOne, allZero := never, 0
	for _, in := range s.inputs {
		c := st.constant[in.from]
		if !c.holds || c.value {
			allZero = never
		}
		if c.holds && c.value != value {
			for _, r := range in.reads {
				someOne, allZero = min(someOne, c.from(r)), max(allZero, c.from(r))
			}
		}
	}
	if value {
		return allZero
	}
	return someOne
}

func (st *settled) addLive(s signal, j int, k knot) bool {
	for _, in := range s.inputs {
		c := st.constant[in.from]
		if !c.holds {
			continue
		}
		for _, r := range in.reads {
			st.edge = max(st.edge, c.from(r))
		}
	}
	st.live = append(st.live, j)
	return k.marks == nil
}

// blocked reports whether a signal reads a constant 1, which makes it 0 beyond the edge.
func (st *settled) blocked(s signal) bool {
	for _, in := range s.inputs {
		if c := st.constant[in.from]; c.holds && c.value {
			return true
		}
	}
	return false
}

// reach is how far, to each side, a live signal looks in one period, in a frame
// that moves drift columns to the right with each.
func (st *settled) reach(p *plan, drift int) (left, right int) {
	lefts, rights := make([]int, len(p.signals)), make([]int, len(p.signals))
	for _, j := range st.live {
		for _, in := range p.signals[j].inputs {
			if st.constant[in.from].holds {
				continue
			}
			for _, r := range in.reads {
				l, rt := r.shift-drift*r.back, drift*r.back-r.shift
				if r.back == 0 {
					l, rt = l+lefts[in.from], rt+rights[in.from]
				}
				lefts[j], rights[j] = max(lefts[j], l), max(rights[j], rt)
			}
		}
		left, right = max(left, lefts[j]), max(right, rights[j])
	}
	return left, right
}

// isDeep reports whether a period hands on far more live rows than it solves.
// Bulk and Delta would pay for each in every period, and a Stream does not.
func (st *settled) isDeep(p *plan) bool {
	rows := 0
	for _, j := range st.live {
		rows += p.signals[j].depth
	}
	return rows > 1<<13+2*len(st.live)
}
