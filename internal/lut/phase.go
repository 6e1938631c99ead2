package lut

import (
	"github.com/heapc/heapc/internal/arith"
	"github.com/heapc/heapc/internal/kernel"
)

// maxBound limits the rows and passes of all the phases of a tile.
const maxBound = 1 << 10

// phase is a step with every address worked out, which would otherwise cost a
// third as much as the step. A register's values take turns in its rows, so the
// phases recur after the least common multiple of the registers' lengths.
type phase struct {
	passes []boundPass
	rows   []tileRow
	newest []*tileRow // of each register
}

type boundPass struct {
	kernel.Pass
	out tileRow
}

// planPhases binds a whole cycle of phases. If that is too long there is just
// one, which each step binds again.
func (t *Tile) planPhases() {
	p, period := t.program, 1
	most := maxBound / max(p.rows+len(p.passes), 1)
	for _, r := range p.registers {
		if period = arith.LCM(period, len(r)); period > most {
			break
		}
	}
	if t.cyclic = period <= most; !t.cyclic {
		period = 1
	}
	t.phases = make([]phase, period)
	for i := range t.phases {
		t.bind(&t.phases[i])
	}
	t.now, t.next = &t.phases[period-1], period
}

// bind makes f the phase that follows the one last bound.
func (t *Tile) bind(f *phase) {
	age(t.program, t.firsts)
	f.passes, f.rows, f.newest = f.passes[:0], f.rows[:0], f.newest[:0]
	for i, first := range t.firsts {
		h := t.halos[i]
		f.rows = append(f.rows, tileRow{t.words[first-h.left : first], t.words[first:][:t.lane], t.words[first+t.lane:][:h.right], t.parts})
	}
	for _, r := range t.program.registers {
		f.newest = append(f.newest, &f.rows[r[0]])
	}
	from := func(a tap) []uint64 { return t.words[t.firsts[a.row]-a.shift*t.parts:] }
	for _, w := range t.program.passes {
		out := f.rows[w.row]
		f.passes = append(f.passes, boundPass{t.kernel.Bind(out.cells, from(w.taps[0]), from(w.taps[1]), from(w.taps[2]), w.table), out})
	}
}
