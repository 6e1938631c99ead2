package verify

// configuration is a machine at one step, as the game's outcomes show it.
type configuration struct {
	state  int // −1 if no state track has a mark
	halted bool
	ones   int
	tape   string
}

// observe reads a step from the game, if it is one of the last two. marks lists
// the cells of a track whose positions show a 1, in order.
func (c *check) observe(step int, marks func(track int) []int) {
	if step < c.last-1 {
		return
	}
	m := c.Source.Machine
	now := configuration{state: -1, halted: len(marks(len(c.tracks)-1)) > 0}
	symbols := make([][]int, len(m.Symbols())-1)
	for state := range m.States() {
		if len(marks(len(symbols)+state)) > 0 {
			now.state = state
		}
	}
	lo, hi := 0, 0
	for track := range symbols {
		if cells := marks(track); len(cells) > 0 {
			symbols[track], lo, hi = cells, min(lo, cells[0]), max(hi, cells[len(cells)-1])
		}
	}
	tape := make([]int, hi-lo+1)
	for track, cells := range symbols {
		for _, cell := range cells {
			tape[cell-lo] = track + 1
		}
		now.ones += len(cells)
	}
	now.tape = m.Spell(tape)
	c.seen = [2]configuration{c.seen[1], now}
}

// reading tells the machine's end from the last two steps that were observed.
func (c *check) reading() *Reading {
	m, at, rose := c.Source.Machine, c.seen[1], c.last
	if at.state < 0 { // no rule applied, so the state is that of the step before
		if at.state = c.seen[0].state; !m.MissingRuleIsStep() {
			rose--
		}
	}
	r := &Reading{State: m.States()[at.state], Ones: at.ones, Tape: at.tape}
	if at.halted {
		r.HaltedAt = &rose
	}
	return r
}
