package search

import (
	"maps"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/arith"
	"github.com/heapc/heapc/internal/bitrow"
)

// read is a move, seen from its row: it reaches a signal so many periods back and columns to the left.
type read struct{ from, back, shift int }

// network is the moves that stay within a layout, as NOR gates. Unlike a game
// it can be rewired, and its rows can be overwritten, so it serves to ask what
// would happen. No verdict rests on it.
type network struct {
	*layout
	reads [][]read // by signal
	size  int      // signals and reads
	// strays are the moves that were left out: they leave the layout, or go up the time heap.
	strays    []arc
	rightward bool

	changed *network // what with has returned, which differs in the signal last
	last    int
}

// arc is a move from signal j in period 0 to any row, so many columns to the left.
type arc struct {
	j     int
	to    signal
	shift int
}

// newNetwork leaves out the moves that no column below width can play.
func newNetwork(l *layout, width int) *network {
	n := &network{layout: l, reads: make([][]read, len(l.signals)), size: len(l.signals)}
	anywhere := map[heapgame.Step]arc{}
	for j, s := range l.signals {
		for state, steps := range l.moves.From(s.state, s.y) {
			for _, step := range steps {
				if -step.DX >= width {
					continue
				}
				a := arc{j, signal{state, s.y + step.DY}, -step.DX}
				r, ok := n.read(a)
				switch {
				case s.state != nil && !l.pooled && slices.Equal(state, s.state): // it leaves the gadget alone, so every row has it
					anywhere[step] = a
				case !ok:
					n.strays = append(n.strays, a)
				default:
					n.reads[j], n.size = append(n.reads[j], r), n.size+1
					n.rightward = n.rightward || r.shift < 0
				}
			}
		}
	}
	n.strays = slices.AppendSeq(n.strays, maps.Values(anywhere))
	return n
}

// read is the one that an arc makes, if the network can have it.
func (n *network) read(a arc) (r read, ok bool) {
	row, ok := n.row(a.to)
	r = read{arith.Mod(row, len(n.signals)), -arith.FloorDiv(row, len(n.signals)), a.shift}
	return r, ok && n.legal(a.j, r)
}

// arc is the inverse of read.
func (n *network) arc(j int, r read) arc {
	from := n.signals[r.from]
	return arc{j, signal{from.state, from.y - r.back*n.period}, r.shift}
}

// move is an arc as the game lists it.
func (n *network) move(a arc) heapgame.Vector {
	return n.Undo(a.to.state.Position(0, a.to.y, n.game.Heaps())).Plus(-1, n.position(a.shift, a.j))
}

// drop is what a read of signal j takes from the time heap.
func (n *network) drop(j int, r read) int {
	return n.signals[j].y - n.signals[r.from].y + r.back*n.period
}

// legal says that a read goes down, or stays on its row and goes left.
func (n *network) legal(j int, r read) bool { return n.drop(j, r) >= 0 && n.drop(j, r)+r.shift > 0 }

// corner makes room for so many words. A rightward move spoils the last columns, so it gets one more.
func (n *network) corner(periods, words int) *corner {
	return newCorner(n.layout, periods, words+count(n.rightward))
}

// run fills a corner. If force is set, it may overwrite each row as soon as it is solved.
func (n *network) run(c *corner, force func(r int, row bitrow.Row)) {
	for base := 0; base < c.rows(); base += len(n.signals) {
		n.runPeriod(c, base, force)
	}
}

// runPeriod solves the period that begins at row base.
func (n *network) runPeriod(c *corner, base int, force func(r int, row bitrow.Row)) {
	// Rows of one height may read each other. Each round settles one more column of them.
	for first, j, again := 0, 0, false; j < len(n.signals); j++ {
		again = n.gate(c, base, j) || again
		if force != nil {
			force(base+j, c.at(base+j))
		}
		if j+1 < len(n.signals) && n.signals[j+1].y == n.signals[j].y {
			continue
		}
		if again && force == nil {
			j = first - 1
		}
		first, again = j+1, false
	}
}

// gate solves signal j of the period that begins at row base. It reports
// whether the row changed and reads one of its own height.
func (n *network) gate(c *corner, base, j int) bool {
	k, row := len(n.signals), c.at(base+j)
	changed, level := false, false
	for w := range row {
		var someP uint64
		for _, r := range n.reads[j] {
			if from := base + r.from - r.back*k; from >= 0 {
				someP |= c.at(from).At(64*w - r.shift)
				level = level || r.back == 0 && n.signals[r.from].y == n.signals[j].y
			}
		}
		changed, row[w] = changed || row[w] != ^someP, ^someP
	}
	return changed && level
}
