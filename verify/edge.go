package verify

import (
	"slices"

	"github.com/heapc/heapc/internal/lut"
)

// maxCycle is the longest cycle of the edge that is watched for, in steps.
const maxCycle = 256

// edge is the first few columns, where the local rule of the tiles does not hold.
//
// A strip of plain rows solves them, at a cost for each step like that of a whole
// tile. But if nothing looks right they depend only on themselves, so once their
// state recurs they go round that cycle for ever, and the first tile can be
// patched from a record of it.
type edge struct {
	mayCycle bool
	columns  int
	cycle    [][2][]uint64 // for each step and side, the first word of each register
	since    int           // the step at which the strip stopped; cycle[0] is the next
}

// patch writes a step of the cycle into the first tile, and returns the next.
func (e *edge) patch(tiles *[2]*lut.Tile, at int) (next int) {
	words := &e.cycle[at]
	tiles[0].Patch(words[0], e.columns)
	tiles[1].Patch(words[1], e.columns)
	if at+1 == len(e.cycle) {
		return 0
	}
	return at + 1
}

func (t *tiledRun) fingerprint(into [2][]uint64) [2][]uint64 {
	for i, s := range t.sides {
		into[i] = s.rows.Fingerprint(into[i][:0], t.edge.columns)
	}
	return into
}

// runStrip is runBlock for the strip alone.
func (t *tiledRun) runStrip(steps int, watch bool) (done, wrong int, err error) {
	for _, s := range t.sides {
		s.rows.Import(s.before, t.strip+t.right*t.lane/64)
	}
	var start, now [2][]uint64
	var record [][2][]uint64
	if watch {
		start = t.fingerprint(start)
	}
	for done < steps && t.edge.cycle == nil {
		if err := t.advance(); err != nil {
			return 0, noStep, err
		}
		done++
		if _, track := t.firstDifference(64 * t.strip); track >= 0 {
			return done, done, nil
		}
		if watch {
			record = append(record, [2][]uint64{t.sides[0].rows.Firsts(), t.sides[1].rows.Firsts()})
			if now = t.fingerprint(now); slices.Equal(now[0], start[0]) && slices.Equal(now[1], start[1]) {
				t.edge.cycle, t.edge.since = record, t.step+done
			}
		}
	}
	for _, s := range t.sides {
		s.rows.Export(s.after, t.strip)
	}
	return done, noStep, nil
}

// catchUp brings a stopped strip to the present step.
func (t *tiledRun) catchUp() error {
	if t.edge.cycle == nil {
		return nil
	}
	behind := t.step - t.edge.since
	for _, s := range t.sides {
		s.rows.Skip(behind - behind%len(t.edge.cycle))
	}
	for range behind % len(t.edge.cycle) {
		if err := t.advance(); err != nil {
			return err
		}
	}
	return nil
}
