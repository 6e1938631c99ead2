package impartial

// rule makes a position's value from those of its options.
type rule interface {
	reset()
	// add takes an option's value, and reports whether the rest no longer matter.
	add(value int) (settled bool)
	value() int
}

// The outcomes, as values.
const (
	isN = 0
	isP = 1
)

// counting gives a position the other outcome if enough of its options have the
// counted one, and the counted outcome if not.
type counting struct {
	counted   int
	enough    uint
	stuckWins bool // a position with no option is N
	count     uint
	moved     bool
}

func (c *counting) reset() { c.count, c.moved = 0, false }

func (c *counting) add(value int) bool {
	c.moved = true
	if value == c.counted {
		c.count++
	}
	return c.count >= c.enough
}

func (c *counting) value() int {
	switch {
	case c.stuckWins && !c.moved:
		return isN
	case c.count >= c.enough:
		return 1 - c.counted
	}
	return c.counted
}

// mex gives the least value that no option has.
type mex struct {
	round  int
	seenIn []int // the last round in which each value was added
}

func (m *mex) reset() { m.round++ }

func (m *mex) add(value int) bool {
	for len(m.seenIn) <= value {
		m.seenIn = append(m.seenIn, 0)
	}
	m.seenIn[value] = m.round
	return false
}

func (m *mex) value() (least int) {
	for least < len(m.seenIn) && m.seenIn[least] == m.round {
		least++
	}
	return least
}
