package solve

import (
	"cmp"
	"errors"
	"slices"
	"sort"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/arith"
	"github.com/heapc/heapc/internal/further"
)

// maxReads bounds the size of a plan, and the work of lining its rows up.
const maxReads = 1 << 25

// maxGain is how many matches the further heaps may gain before a plan gives
// up. A game that gains so many will almost always go on gaining.
const maxGain = 16

// ErrAperiodic says that the rows on which a question depends do not fall into
// a few classes that can be solved one period after another: some play climbs
// the time heap without bound, or keeps filling the further heaps.
var ErrAperiodic = errors.New("the rows cannot be solved period by period")

// Question asks, in each period t from 0 to Periods, for the rows through
// Origins with t·Stride added to the time heap, at tape heaps below Width.
// The origins are on the board; their tape heaps are ignored.
type Question struct {
	Origins                []heapgame.Vector
	Stride, Periods, Width int
	// Held is the words that the caller holds, which count towards the memory limit.
	Held int
	// Sparse says that a Delta is to take over, so that the rows will not be held in full.
	Sparse bool
}

// read is a move, seen from its row: position x has as an option position
// x − shift of a row so many periods back.
type read struct{ back, shift int }

// input is all that a signal reads of one signal, ordered by back and then shift.
type input struct {
	from  int
	reads []read
}

// at returns the reads that go so far back.
func (in *input) at(back int) []read {
	lo := sort.Search(len(in.reads), func(i int) bool { return in.reads[i].back >= back })
	hi := sort.Search(len(in.reads), func(i int) bool { return in.reads[i].back > back })
	return in.reads[lo:hi]
}

// signal is a class of rows with the same moves: in period t, the row with this
// state and the time heap offset + t·stride.
type signal struct {
	state, offset int
	inputs        []input
	moves         int
	depth         int // how many periods back it is read
}

// knot is a set of signals that read one another within a period.
type knot struct {
	members []int
	// marks[i] is, for each member that reads members[i] within the period, its
	// index in members and those reads. It is nil for a lone signal that does not read itself.
	marks [][]input
}

// output is an asked row: that of a signal, lag periods back.
type output struct{ signal, lag int }

// plan is the NOR network that the moves define on the rows that a question
// depends on. No read goes forward in time.
type plan struct {
	*rules
	stride  int
	first   int // the first period with a row on the board
	signals []signal
	known   map[[2]int]int // the signal of each state and residue
	knots   []knot         // each after those that it reads within a period
	outputs []output
}

func newPlan(g heapgame.Game, q Question) (*plan, error) {
	r, err := newRules(g)
	if err != nil {
		return nil, err
	}
	if q.Stride < 1 || q.Stride%r.modulus != 0 {
		return nil, ErrAperiodic
	}
	p := &plan{rules: r, stride: q.Stride}
	if !p.explore(q.Origins) || !p.align(q.Origins) {
		return nil, ErrAperiodic
	}
	for j := range p.signals {
		s := &p.signals[j]
		p.first = min(p.first, -(max(s.offset, 0) / p.stride))
		for _, in := range s.inputs {
			from := &p.signals[in.from]
			for i, r := range in.reads {
				in.reads[i].back = (from.offset - s.offset + r.back) / p.stride
			}
			from.depth = max(from.depth, in.reads[len(in.reads)-1].back)
		}
	}
	for i, origin := range q.Origins {
		out := &p.outputs[i]
		s := &p.signals[out.signal]
		out.lag = (s.offset - arith.TimeHeap(origin)) / p.stride
		s.depth = max(s.depth, out.lag)
		for _, in := range s.inputs { // so that a winning move can be named
			p.signals[in.from].depth = max(p.signals[in.from].depth, in.reads[len(in.reads)-1].back+out.lag)
		}
	}
	p.untangle()
	return p, nil
}

// explore finds the signals. For now a signal's offset is its residue, and a
// read's back is what its move takes from the time heap.
func (p *plan) explore(origins []heapgame.Vector) bool {
	room := min(p.stride, 64)
	p.known, p.signals = make(map[[2]int]int, room), make([]signal, 0, room)
	find := func(state, y int) int {
		key := [2]int{state, arith.Mod(y, p.stride)}
		j, ok := p.known[key]
		if !ok {
			j = len(p.signals)
			p.known[key], p.signals = j, append(p.signals, signal{state: state, offset: key[1]})
		}
		return j
	}
	fullest := 0
	for _, origin := range origins {
		fullest = max(fullest, further.Of(origin).Matches()+maxGain)
		p.outputs = append(p.outputs, output{signal: find(p.number(further.Of(origin)), arith.TimeHeap(origin))})
	}
	budget := maxReads
	for j := 0; j < len(p.signals); j++ { //nolint:intrange // the loop adds signals
		var inputs []input
		slot, residue := map[int]int{}, p.signals[j].offset
		for to, steps := range p.moves.From(p.states[p.signals[j].state], residue) {
			budget -= len(steps)
			if budget < 0 || len(p.signals) > maxStates || to.Matches() > fullest {
				return false
			}
			state := p.number(to)
			p.signals[j].moves += len(steps)
			for _, step := range steps {
				from := find(state, residue+step.DY)
				i, ok := slot[from]
				if !ok {
					i = len(inputs)
					slot[from], inputs = i, append(inputs, input{from: from})
				}
				inputs[i].reads = append(inputs[i].reads, read{-step.DY, -step.DX})
			}
		}
		for _, in := range inputs {
			slices.SortFunc(in.reads, func(a, b read) int { return cmp.Or(a.back-b.back, a.shift-b.shift) })
		}
		p.signals[j].inputs = inputs
	}
	return true
}

// align sets each offset to the highest time heap that a play from period 0 of
// the question reaches in that signal. It fails if there is no highest, which
// shows as a best play with more moves than there are signals.
func (p *plan) align(origins []heapgame.Vector) bool {
	moves := make([]int, len(p.signals)) // in the best play so far, plus 1
	waiting := make([]bool, len(p.signals))
	var queue []int
	raise := func(j, y, n int) {
		if moves[j] == 0 || y > p.signals[j].offset {
			p.signals[j].offset, moves[j] = y, n
			if !waiting[j] {
				queue, waiting[j] = append(queue, j), true
			}
		}
	}
	for i, origin := range origins {
		raise(p.outputs[i].signal, arith.TimeHeap(origin), 1)
	}
	for budget := maxReads; len(queue) > 0; queue = queue[1:] {
		j := queue[0]
		budget -= len(p.signals[j].inputs)
		if budget < 0 || moves[j] > len(p.signals) {
			return false
		}
		waiting[j] = false
		for _, in := range p.signals[j].inputs {
			raise(in.from, p.signals[j].offset-in.reads[0].back, moves[j]+1)
		}
	}
	return true
}

// untangle finds the knots, by Tarjan's algorithm on the reads within a period.
func (p *plan) untangle() {
	const done = 1 << 30
	place := make([]int, len(p.signals)) // on the stack, from 1
	var stack []int
	var visit func(j int) int
	visit = func(j int) int {
		if place[j] != 0 {
			return place[j]
		}
		stack = append(stack, j)
		place[j] = len(stack)
		low := place[j]
		for _, in := range p.signals[j].inputs {
			if in.reads[0].back == 0 {
				low = min(low, visit(in.from))
			}
		}
		if low < place[j] {
			return low
		}
		k := knot{members: slices.Clone(stack[low-1:])}
		for reader, m := range k.members {
			for _, in := range p.signals[m].inputs {
				if in.reads[0].back == 0 && place[in.from] != done {
					if k.marks == nil {
						k.marks = make([][]input, len(k.members))
					}
					i := place[in.from] - low
					k.marks[i] = append(k.marks[i], input{reader, in.at(0)})
				}
			}
		}
		for _, m := range k.members {
			place[m] = done
		}
		stack, p.knots = stack[:low-1], append(p.knots, k)
		return done
	}
	for j := range p.signals {
		visit(j)
	}
}

// overhang bounds how far to the right of a position a play can get in so many
// periods: lead within the first, and rate more in each of the others.
func (p *plan) overhang(periods int) int {
	lead := make([]int, len(p.signals))
	for _, k := range p.knots {
		// A cycle within a period keeps the time heap and the state, so it goes left.
		for changed := true; changed; {
			changed = false
			for _, j := range k.members {
				for _, in := range p.signals[j].inputs {
					if r := in.reads[0]; r.back == 0 && lead[in.from]-r.shift > lead[j] {
						lead[j], changed = lead[in.from]-r.shift, true
					}
				}
			}
		}
	}
	rate := 0
	for _, s := range p.signals {
		for _, in := range s.inputs {
			for _, r := range in.reads {
				if 0 < r.back && r.back <= periods {
					rate = max(rate, (lead[in.from]-r.shift+r.back-1)/r.back)
				}
			}
		}
	}
	const tooWide = 1 << 50
	return slices.Max(lead) + min(rate, tooWide/max(periods, 1))*periods
}

// Leftward reports whether no move goes right, so that each column depends only on those before it.
func (p *plan) Leftward() bool { return p.overhang(MaxWidth) == 0 }

// onBoard reports whether signal j has a row in that period.
func (p *plan) onBoard(j, period int) bool { return p.signals[j].offset+period*p.stride >= 0 }

// winningMoves returns, in order, the moves from column x of signal j to a P-position.
func (p *plan) winningMoves(j, x int, isP func(signal, back, x int) bool) (moves []heapgame.Vector) {
	s := p.signals[j]
	here := p.Position(0, s.offset, s.state)
	for _, in := range s.inputs {
		from := p.signals[in.from]
		for _, r := range in.reads {
			if x >= r.shift && isP(in.from, r.back, x-r.shift) {
				moves = append(moves, p.Position(-r.shift, from.offset-r.back*p.stride, from.state).Plus(-1, here))
			}
		}
	}
	slices.SortFunc(moves, slices.Compare)
	return moves
}

func firstMove(moves []heapgame.Vector) heapgame.Vector {
	if moves == nil {
		return nil
	}
	return moves[0]
}
