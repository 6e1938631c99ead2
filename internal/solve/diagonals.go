package solve

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/arith"
	"github.com/heapc/heapc/internal/bitrow"
	"github.com/heapc/heapc/internal/further"
	"github.com/heapc/heapc/internal/kernel"
	"github.com/heapc/heapc/internal/refuse"
)

// maxWork bounds a sweep of diagonals, in vector operations: some tens of minutes.
const maxWork = 1 << 40

// Region is the positions whose further heaps are those of one of Further, and
// whose tape heap, time heap and total are at most MaxX, MaxY and MaxTotal.
type Region struct {
	Further              iter.Seq[heapgame.Vector]
	MaxX, MaxY, MaxTotal int
	// History is how many totals back Earlier must reach.
	History int
	// Held is the words that the caller holds, which count towards the memory limit.
	Held int
}

// Diagonals solves a region, and whatever a play from it reaches, in order of
// the total number of matches. Every move lowers the total, so the positions of
// one total and one state, a diagonal, are solved together, whichever way the
// moves go. It keeps only the diagonals that a move can still reach.
type Diagonals struct {
	*rules
	region  Region // with no bound on a heap that a move can raise
	kernel  kernel.Kernel
	total   int // the last one solved
	edges   [][]edge
	recent  [][]Diagonal // for each state, indexed by total modulo the length
	comb    bitrow.Row   // 1 at the multiples of the modulus
	scratch [2]bitrow.Row
}

// edge is the moves from one residue of one state to another state.
type edge struct {
	residue, to int
	gain        int // in the further heaps
	steps       []heapgame.Step
	fan         *fan // set if the edge has at least minFan steps
}

// fan is what edges share that have the same steps, target and gain: they reach
// P from the same tape heaps, which are worked out once for each total. Nearly
// all the moves of a pair, those of a crowded gadget, make a few fans.
type fan struct {
	total int // the one that someP is for
	someP bitrow.Row
}

// minFan is the fewest steps worth sharing.
const minFan = 4

// stepSlice identifies a slice of steps without reading it.
type stepSlice struct {
	first  *heapgame.Step
	length int
}

// fans finds the fan of an edge. It numbers the different lists of steps.
type fans struct {
	bySlice   map[stepSlice]int
	byContent map[string]int
	all       map[[3]int]*fan
}

// of returns the edge's fan, if it is to have one, and the operations that it adds to a total.
func (f *fans) of(e edge) (_ *fan, work int) {
	if len(e.steps) < minFan {
		return nil, len(e.steps)
	}
	slice := stepSlice{&e.steps[0], len(e.steps)}
	steps, ok := f.bySlice[slice]
	if !ok {
		content := fmt.Sprint(e.steps)
		steps, ok = f.byContent[content]
		if !ok {
			steps = len(f.byContent)
		}
		f.bySlice[slice], f.byContent[content] = steps, steps
	}
	key := [3]int{steps, e.to, e.gain}
	if f.all[key] == nil {
		f.all[key], work = &fan{total: -1}, len(e.steps)
	}
	return f.all[key], work + 1
}

// Diagonal holds the outcomes of the tape heaps from First on, 1 for P. Only
// those of positions in the region, and of their options, are sure to be right.
type Diagonal struct {
	First int // a multiple of 64
	Bits  bitrow.Row
}

// NewDiagonals returns a solver that has solved nothing yet.
func NewDiagonals(ctx context.Context, g heapgame.Game, region Region, k kernel.Kernel) (*Diagonals, error) {
	r, err := newRules(g)
	if err != nil {
		return nil, err
	}
	d := &Diagonals{rules: r, region: region, kernel: k, total: -1}
	shared := fans{map[stepSlice]int{}, map[string]int{}, map[[3]int]*fan{}}
	depths, moves, err := d.explore(ctx, &shared)
	if err != nil {
		return nil, err
	}
	words := bitrow.Words(min(d.region.MaxX, d.region.MaxY, region.MaxTotal)) + 2
	kept := len(shared.all)
	for s := range d.states {
		depths[s] = max(depths[s], min(region.History, region.MaxTotal))
		kept += depths[s] + 1
	}
	if kept > (bitrow.MaxWords-region.Held)/(words+4) || moves+len(d.states) > maxWork/(region.MaxTotal+1)/(words/8+8) {
		return nil, refuse.Limit("solving every position up to a total of %d matches is past the solver's limit "+
			"of %s and 2^40 operations", region.MaxTotal, bitrow.MaxMemory)
	}
	for s := range d.states {
		d.recent = append(d.recent, make([]Diagonal, depths[s]+1))
	}
	d.scratch = [2]bitrow.Row{make(bitrow.Row, words), make(bitrow.Row, words)}
	d.comb = make(bitrow.Row, words)
	for x := 0; x < 64*words; x += d.modulus {
		d.comb.Set(x)
	}
	return d, nil
}

// explore finds the states that plays reach, how many totals back each is read, and the operations of one total.
func (d *Diagonals) explore(ctx context.Context, shared *fans) (depths map[int]int, moves int, err error) {
	tooMany := refuse.Limit("the heaps after the first two can be filled in more than the limit of %d ways", maxStates)
	for p := range d.region.Further {
		d.number(further.Of(p))
		if len(d.states) > maxStates {
			return nil, 0, tooMany
		}
	}
	depths = map[int]int{}
	limit, count := d.region.MaxTotal, 0
	for s := 0; s < len(d.states); s++ { //nolint:intrange // the loop adds states
		if err := ctx.Err(); err != nil {
			return nil, 0, err
		}
		var edges []edge
		for residue := range d.modulus {
			for to, steps := range d.moves.From(d.states[s], residue) {
				if to.Matches() > limit || len(steps) == 0 {
					continue
				}
				e := edge{residue: residue, to: d.number(to), gain: to.Matches() - d.states[s].Matches(), steps: steps}
				var work int
				e.fan, work = shared.of(e)
				depth := depths[e.to]
				for _, step := range steps {
					if drop := -step.DX - step.DY - e.gain; drop <= limit {
						depth = max(depth, drop)
					}
					if step.DX > 0 {
						d.region.MaxX = limit
					}
					if step.DY > 0 {
						d.region.MaxY = limit
					}
				}
				depths[e.to], edges, moves = depth, append(edges, e), moves+work
			}
		}
		count += len(edges)
		if len(d.states) > maxStates || count > maxReads {
			return nil, 0, tooMany
		}
		d.edges = append(d.edges, edges)
	}
	return depths, moves, nil
}

// Total is the last total solved.
func (d *Diagonals) Total() int { return d.total }

// Step solves the next total, and reports whether the region has one.
func (d *Diagonals) Step() bool {
	if d.total >= d.region.MaxTotal {
		return false
	}
	d.total++
	for s := range d.states {
		out := d.diagonal(s, d.total)
		sum := d.total - d.states[s].Matches() // of the tape and time heaps
		last := min(sum, d.region.MaxX)
		out.First = max(sum-d.region.MaxY, 0) &^ 63
		words := max(bitrow.Words(last+1-out.First), 0)
		out.Bits = append(out.Bits[:0], make(bitrow.Row, words)...)
		if words == 0 {
			continue
		}
		for _, e := range d.edges[s] {
			d.mark(*out, sum, e)
		}
		d.kernel.Lookup(out.Bits, out.Bits, out.Bits, out.Bits, 0x55) // NOT
		out.Bits.ClearFrom(last + 1 - out.First)
	}
	return true
}

func (d *Diagonals) diagonal(state, total int) *Diagonal {
	return &d.recent[state][total%len(d.recent[state])]
}

// mark sets the positions of a diagonal from which a move of e reaches P.
func (d *Diagonals) mark(out Diagonal, sum int, e edge) {
	someP := out.Bits
	if d.modulus > 1 {
		someP = d.scratch[0][:len(someP)]
		clear(someP)
	}
	if f := e.fan; f == nil {
		d.reach(someP, out.First, e)
	} else {
		if f.total != d.total {
			f.total, f.someP = d.total, append(f.someP[:0], make(bitrow.Row, len(someP))...)
			d.reach(f.someP, out.First, e)
		}
		someP.OrShifted(d.kernel, f.someP, 0)
	}
	if d.modulus > 1 {
		hasResidue := d.scratch[1][:len(someP)]
		clear(hasResidue)
		hasResidue.OrShifted(d.kernel, d.comb, arith.Mod(sum-e.residue-out.First, d.modulus))
		d.kernel.Lookup(out.Bits, out.Bits, someP, hasResidue, 0xea) // a OR b AND c
	}
}

// reach sets the tape heaps, counted from first, from which a step of e reaches P.
func (d *Diagonals) reach(someP bitrow.Row, first int, e edge) {
	for _, step := range e.steps {
		if total := d.total + step.DX + step.DY + e.gain; total >= 0 {
			from := d.diagonal(e.to, total)
			someP.OrShifted(d.kernel, from.Bits, from.First-first-step.DX)
		}
	}
}

// State numbers the contents of the further heaps of p, which are among the region's.
func (d *Diagonals) State(p heapgame.Vector) int { return d.number(further.Of(p)) }

// Diagonal returns a state's diagonal of the last total. It is valid until the next step.
func (d *Diagonals) Diagonal(state int) Diagonal { return *d.diagonal(state, d.total) }

// Earlier returns a state's diagonal of so many totals before the last: at most
// the region's History, and not before total 0. It is valid until the next step.
func (d *Diagonals) Earlier(state, back int) Diagonal { return *d.diagonal(state, d.total-back) }

// At returns the outcomes of the 64 tape heaps from x on.
func (d Diagonal) At(x int) uint64 { return d.Bits.At(x - d.First) }

// Bit reports whether the position with that tape heap is P.
func (d Diagonal) Bit(x int) bool { return d.Bits.Bit(x - d.First) }

// WinningMoves returns, in order, the moves to a P-position from p, a position
// of the region with the last total.
func (d *Diagonals) WinningMoves(p heapgame.Vector) (moves []heapgame.Vector) {
	for _, e := range d.edges[d.State(p)] {
		if e.residue != arith.TimeHeap(p)%d.modulus {
			continue
		}
		for _, step := range e.steps {
			x, y := p[0]+step.DX, arith.TimeHeap(p)+step.DY
			if x >= 0 && y >= 0 && d.diagonal(e.to, d.total+step.DX+step.DY+e.gain).Bit(x) {
				moves = append(moves, d.Position(x, y, e.to).Plus(-1, p))
			}
		}
	}
	slices.SortFunc(moves, slices.Compare)
	return moves
}
