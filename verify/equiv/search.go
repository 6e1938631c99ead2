package equiv

import (
	"context"
	"math/bits"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/arith"
	"github.com/heapc/heapc/internal/bitrow"
	"github.com/heapc/heapc/internal/moveset"
)

// Search says what FindAlternation showed.
type Search struct {
	Bounds
	// Starts counts the positions examined, which are those from which the moves
	// are legal in turn: all within the bounds or, if one alternates, those of
	// them whose total is at most its own.
	Starts int64 `json:"starts"`
	// Walk is the one from the least position that alternates, or nil if none does.
	Walk *Walk `json:"walk,omitempty"`
}

// route is a sequence of moves, wherever it starts.
type route struct {
	offsets []heapgame.Vector // from the start to each position visited, itself included
	drops   []int             // what each of those takes from the total
	need    heapgame.Vector   // the least heaps with which the route stays on the board
	modulus int
	// inPhase has bit j set if a time heap of −j meets each move in a set that has it.
	inPhase bitrow.Row
}

func newRoute(g heapgame.Game, moves []heapgame.Vector) route {
	r := route{
		offsets: []heapgame.Vector{make(heapgame.Vector, g.Heaps())}, drops: []int{0},
		need: make(heapgame.Vector, g.Heaps()), modulus: moveset.Modulus(g), inPhase: bitrow.New(moveset.Modulus(g) + 64),
	}
	for i, move := range moves {
		offset := r.offsets[i].Plus(1, move)
		r.offsets, r.drops = append(r.offsets, offset), append(r.drops, -arith.Total(offset))
		for heap, by := range offset {
			r.need[heap] = max(r.need[heap], -by)
		}
	}
	for j := range r.modulus + 64 {
		inPhase := true
		for i := 0; i < len(moves) && inPhase && r.modulus > 1; i++ {
			inPhase = moveset.Has(g, arith.Mod(arith.TimeHeap(r.offsets[i])-j, r.modulus), moves[i])
		}
		if inPhase {
			r.inPhase.Set(j)
		}
	}
	return r
}

// FindAlternation looks for the least position within the bounds from which
// moves of g are legal in turn and visit P, N, P and so on. The bounds hold for
// that position only; the later ones may lie outside them.
func FindAlternation(ctx context.Context, g heapgame.Game, moves []heapgame.Vector, o Options) (*Search, error) {
	if err := checkSequence(g, moves); err != nil {
		return nil, err
	}
	b, err := newBox(g, o)
	if err != nil {
		return nil, err
	}
	r, s := newRoute(g, moves), &Search{Bounds: b.Bounds}
	if r.need[0] > b.Upto || arith.TimeHeap(r.need) > b.maxY {
		return s, nil
	}
	fillings := func(yield func(heapgame.Vector) bool) {
		for p := range b.fillings() {
			if (len(p) < 3 || p[2:].Plus(-1, r.need[2:]).OnBoard()) && !yield(p) {
				return
			}
		}
	}
	var matches []int
	for p := range fillings {
		matches = append(matches, arith.Total(p))
	}
	if matches == nil {
		return s, nil
	}
	d, err := b.solver(ctx, g, fillings, r.drops[len(moves)])
	if err != nil {
		return nil, err
	}
	var states [][]int // by filling, and then by place on the route
	for p := range fillings {
		along := make([]int, len(r.offsets))
		for i, offset := range r.offsets {
			along[i] = d.State(p.Plus(1, offset))
		}
		states = append(states, along)
	}

	at, err := b.least(ctx, matches, func(filling, sum, lo, hi int) int {
		first := -1
		lo, hi = max(lo, r.need[0]), min(hi, sum-arith.TimeHeap(r.need))
		for x := lo; x <= hi; x += 64 {
			alive := r.inPhase.At(arith.Mod(x-sum, r.modulus)) & through(x, hi)
			s.Starts += int64(bits.OnesCount64(alive))
			// The odd places are options of the even ones, so they are N if those are P.
			for i := 0; i < len(r.offsets) && alive != 0; i += 2 {
				alive &= d.Earlier(states[filling][i], r.drops[i]).At(x + r.offsets[i][0])
			}
			if alive != 0 && first < 0 {
				first = x + bits.TrailingZeros64(alive)
			}
		}
		return first
	}, d)
	if err != nil {
		return nil, err
	}
	if at != nil {
		s.Walk = &Walk{Alternates: true}
		s.Walk.Path, _ = play(g, d.Position(at.x, at.y, states[at.filling][0]), moves)
		for i, p := range s.Walk.Path {
			s.Walk.Outcomes = append(s.Walk.Outcomes, heapgame.Outcome(d.Earlier(states[at.filling][i], r.drops[i]).Bit(p[0])))
		}
	}
	return s, nil
}
