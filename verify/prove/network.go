package prove

import (
	"cmp"
	"math"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/arith"
	"github.com/heapc/heapc/internal/further"
)

// read is a move, seen from its row: the value of a signal so many columns to
// the left and so many periods ago. Off the board that is 0.
type read struct{ signal, left, ago int }

// signal is a class of rows with the same moves. Its value in column x of period
// t says whether (x, residue + t·stride, gadget) is P: it is the NOR of its reads.
type signal struct {
	gadget  gadget
	residue int
	// inputs has the reads of each signal, in order of ago and then of left.
	inputs   [][]read
	explored bool

	solved bool   // exact has been tried
	plane  *plane // its values, if they were found to repeat
}

type class struct {
	gadget  string
	residue int
}

// network is a game as a network of NOR gates. Signals are made as they are met.
type network struct {
	*rows
	moves   *moves
	stride  int
	signals []*signal
	classes map[class]int
	reads   int
	// The greatest left and ago of any read so far, and whether one looks to a later period.
	farthest spot
	forward  bool
}

// spot is a column and a period.
type spot struct{ x, t int }

// locate returns a position's signal, column and period.
func (n *network) locate(p heapgame.Vector) (int, spot) {
	return n.find(further.Of(p), p[1]), spot{p[0], arith.FloorDiv(p[1], n.stride)}
}

func (n *network) find(g gadget, y int) int {
	c := class{g.Key(), arith.Mod(y, n.stride)}
	j, ok := n.classes[c]
	if !ok {
		j = n.add(&signal{gadget: g, residue: c.residue})
		n.classes[c] = j
	}
	return j
}

func (n *network) add(s *signal) int {
	if len(n.signals) >= maxSignals {
		giveUp("the gadget does not keep phase: play reaches more than the limit of %d classes of rows", maxSignals)
	}
	n.signals = append(n.signals, s)
	return len(n.signals) - 1
}

// inputs returns the reads of a signal.
func (n *network) inputs(j int) [][]read {
	s := n.signals[j]
	if !s.explored {
		s.inputs, s.explored = n.wire(s.residue, n.moves.from(s.gadget, s.residue)), true
	}
	return s.inputs
}

// wire turns the moves from a residue into reads.
func (n *network) wire(residue int, edges []edge) [][]read {
	var reads []read
	for _, e := range edges {
		if n.reads += len(e.steps); n.reads > maxReads {
			giveUp("the classes of rows have more than the limit of %d moves", maxReads)
		}
		n.spend(64 * len(e.steps))
		reads = slices.Grow(reads, len(e.steps))
		for _, step := range e.steps {
			y := residue + step.DY
			r := read{n.find(e.to, y), -step.DX, -arith.FloorDiv(y, n.stride)}
			n.farthest, n.forward = spot{max(n.farthest.x, r.left), max(n.farthest.t, r.ago)}, n.forward || r.ago < 0
			reads = append(reads, r)
		}
	}
	slices.SortFunc(reads, func(a, b read) int { return cmp.Or(a.signal-b.signal, a.ago-b.ago, a.left-b.left) })
	return runs(reads, func(a, b read) bool { return a.signal == b.signal })
}

// closure lists the roots and all that they depend on.
func (n *network) closure(roots ...int) []int { return n.within(math.MaxInt, roots...) }

// within is closure, or nil if those signals have more than so many moves.
func (n *network) within(moves int, roots ...int) []int {
	seen := map[int]bool{}
	var all []int
	visit := func(j int) {
		if !seen[j] {
			seen[j], all = true, append(all, j)
		}
	}
	for _, j := range roots {
		visit(j)
	}
	for i := 0; i < len(all); i++ { //nolint:intrange // the list grows
		s := n.signals[all[i]]
		for _, e := range n.moves.from(s.gadget, s.residue) {
			if moves -= len(e.steps); moves < 0 {
				return nil
			}
		}
		n.spend(16 * len(n.inputs(all[i])))
		for _, reads := range n.inputs(all[i]) {
			visit(reads[0].signal)
		}
	}
	return all
}

// dependants marks those of the signals that depend on a source, or are one.
func (n *network) dependants(signals []int, isSource func(j int) bool) map[int]bool {
	readers, marked := map[int][]int{}, map[int]bool{}
	var queue []int
	for _, j := range signals {
		for _, reads := range n.inputs(j) {
			readers[reads[0].signal] = append(readers[reads[0].signal], j)
		}
		if isSource(j) {
			marked[j], queue = true, append(queue, j)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, j := range readers[queue[0]] {
			if !marked[j] {
				marked[j], queue = true, append(queue, j)
			}
		}
	}
	return marked
}

// keepsPhase reports whether, among the signals, each gadget goes with one residue.
func (n *network) keepsPhase(signals []int) bool {
	seen := map[string]bool{}
	for _, j := range signals {
		seen[n.signals[j].gadget.Key()] = true
	}
	return len(seen) == len(signals)
}
