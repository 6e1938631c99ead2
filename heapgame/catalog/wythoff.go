package catalog

import (
	"context"
	"math/big"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/impartial"
	"github.com/heapc/heapc/heapgame/internal/expr"
	"github.com/heapc/heapc/heapgame/internal/mapped"
	"github.com/heapc/heapc/heapgame/wythoff"
	"github.com/heapc/heapc/internal/refuse"
)

// fullAnswerBits is the size of heap up to which the solver is preferred to a
// closed form that gives only some of the winning moves.
const fullAnswerBits = 13

func wythoffEntries() []Entry {
	const two, beforeBlock, inUVX = "two heaps", "two heaps, before the block", "an expression in u, v and x"
	steps := []Param{optional("p", "1", "the lesser step"), optional("q", "2", "the greater step")}
	return []Entry{
		{
			Name: "wythoff", Position: beforeBlock,
			Rules: "Take from one heap, or i > 0 from one and j > 0 from the other with |i-j| < m. " +
				"Up to p-1 of the moves with i = j may be blocked.",
			Params: []Param{
				optional("m", "1", "the width of the diagonal"), optional("p", "1", "one more than the moves that may be blocked"),
			},
			open: func(p *params) *Game {
				rules, err := wythoff.New(p.int("p"), p.int("m"))
				if p.int("p") > 1 {
					return blockingQueen(p, rules, err, "p", wythoff.DiagonalMoves)
				}
				return queenGame(p, Normal, rules, err)
			},
		},
		{
			Name: "fg-wythoff", Position: beforeBlock, Example: []string{"f=u+1", "g=2"},
			Rules: "From x <= y take from one heap, or move to u <= v with u < x, v < y and |(y-x) - (v-u)| < f. " +
				"Fewer than g of the moves with v-u = y-x may be blocked.",
			Params: []Param{optional("f", "1", inUVX), optional("g", "1", inUVX)},
			open: func(p *params) *Game {
				rules, err := wythoff.NewFG(p.values["f"], p.values["g"])
				return blockingQueen(p, rules, err, "g", wythoff.DiagonalMoves)
			},
		},
		{
			Name: "blocking-wythoff", Position: beforeBlock,
			Rules: "Wythoff Nim in which the player who has just moved may forbid up to k-1 options for one turn.",
			Params: []Param{
				optional("k", "2", "one more than the options that may be forbidden"),
				optional("on", "all", "the moves that can be forbidden: all, diagonal or nim"),
			},
			open: func(p *params) *Game {
				on := wythoff.Moves(p.oneOf("on", "all", "diagonal", "nim"))
				rules, err := wythoff.NewBlocking(p.int("k"), on)
				return blockingQueen(p, rules, err, "k", on)
			},
		},
		{
			Name: "comply-wythoff", Position: "two heaps, before the offer",
			Rules:  "Wythoff Nim in which the player who has just moved must offer k options, or lose; the other picks one.",
			Params: []Param{optional("k", "2", "the number of options offered")},
			open: func(p *params) *Game {
				rules, err := wythoff.NewComply(p.int("k"))
				g := queenGame(p, Comply, rules, err)
				g.offered = p.int("k")
				return g
			},
		},
		{
			Name: "imitation-nim",
			Rules: "Nim on two heaps. After z is taken from the smaller heap, " +
				"to take from z to z+m-1 from the larger is to imitate. " +
				"No player may imitate on p of their turns in a row. Lists starting positions.",
			Position: "two starting heaps, or x,y,z,c,c' with the runs of imitations of the mover and of the opponent",
			Params: []Param{
				optional("p", "1", "the run of imitations that is forbidden"), optional("m", "1", "how many amounts imitate"),
			},
			open: imitationNim,
		},
		{
			Name: "gdwn", Position: two, Params: steps,
			Rules: "Wythoff Nim in which a move may also subtract (tp,tq) or (tq,tp), for any t >= 1.",
			open: func(p *params) *Game {
				rules, err := wythoff.NewGDWN(p.int("p"), p.int("q"))
				return queenGame(p, Normal, rules, err)
			},
		},
		{
			Name: "maharaja", Position: two, Params: steps, open: openMaharaja,
			Rules: "Wythoff Nim in which a move may also subtract exactly (p,q) or (q,p).",
		},
		dictionaryEntry(),
	}
}

func queenGame(p *params, c Convention, rules wythoff.Game, err error) *Game {
	p.failed(err)
	return &Game{
		family: queen{plain{rules}, rules}, relative: rules, convention: c,
		columns: []string{"x", "y"}, alike: 2, subtracts: c == Normal, start: heapgame.Vector{9, 14},
	}
}

// blockingQueen lets some kind of moves be blocked: fewer than a parameter, which may depend on u, v and x.
func blockingQueen(p *params, rules wythoff.Game, err error, parameter string, on wythoff.Moves) *Game {
	g := queenGame(p, Blocking, rules, err)
	bound, err := expr.Parse(p.values[parameter], "u", "v", "x")
	p.failedAt(parameter, err)
	g.blocks = func(from, to heapgame.Vector) (int, error) {
		diagonal := from[0]-to[0] == from[1]-to[1]
		if on != wythoff.AllMoves && diagonal != (on == wythoff.DiagonalMoves) {
			return 0, nil
		}
		n, err := bound.Eval(slices.Min(to), slices.Max(to), slices.Min(from))
		return max(n-1, 0), err
	}
	return g
}

// queen is Wythoff Nim or a relative of it.
type queen struct {
	plain
	relative wythoff.Game
}

func (f queen) list(ctx context.Context, upto int, visit func(heapgame.Vector) bool) error {
	pairs, err := wythoff.PPositions(ctx, f.relative, upto)
	visitPairs(pairs, visit)
	return err
}

func visitPairs(pairs []wythoff.Pair, visit func(heapgame.Vector) bool) {
	p := make(heapgame.Vector, 2)
	for _, pair := range pairs {
		p[0], p[1] = pair.X, pair.Y
		if !visit(p) {
			return
		}
	}
}

func (f queen) at(ctx context.Context, _ *Game, p Position) (a Answer, err error) {
	if wythoff.HasClosedForm(f.relative) {
		closed, err := wythoff.ClosedForm(f.relative, p[0], p[1])
		if err != nil || !closed.Partial || max(p[0].BitLen(), p[1].BitLen()) > fullAnswerBits {
			return answerOf(closed), err
		}
	}
	v, err := p.vector()
	if err != nil {
		return a, err
	}
	outcome, winning, err := wythoff.At(ctx, f.relative, v[0], v[1])
	position := func(to wythoff.Pair) Position { return Position{number(to.X), number(to.Y)} }
	return Answer{Outcome: outcome, Winning: mapped.Slice(winning, position)}, err
}

func answerOf(found wythoff.BigAnswer) Answer {
	position := func(to wythoff.BigPair) Position { return Position{to.X, to.Y} }
	return Answer{Outcome: found.Outcome, Winning: mapped.Slice(found.Winning, position), Partial: found.Partial}
}

func imitationNim(p *params) *Game {
	runs := p.int("p")
	rules, err := wythoff.NewImitation(runs, p.int("m"))
	g := queenGame(p, Normal, rules, err)
	g.family, g.subtracts = imitation{queen{plain{rules}, rules}, number(runs)}, false
	g.notation.normal = func(to heapgame.Vector) { slices.Sort(to[:2]) }
	return g
}

// imitation is a queen at the start of a play, and is searched after that.
type imitation struct {
	queen
	runs *big.Int
}

func (f imitation) check(g *Game, p Position) (Position, error) {
	switch {
	case len(p) == 2:
		return append(slices.Clip(p), number(0), number(0), number(0)), nil
	case len(p) != 5 || p[0].Cmp(p[1]) > 0 && p[2].Sign() > 0 || p[3].Cmp(f.runs) >= 0 || p[4].Cmp(f.runs) >= 0:
		return nil, refuse.Errorf("a position of %v is two heaps, or x,y,z,c,c' with x <= y and both runs below p", g)
	}
	return p, nil
}

func (f imitation) at(ctx context.Context, g *Game, p Position) (Answer, error) {
	if p[2].Sign()|p[3].Sign()|p[4].Sign() != 0 {
		return g.searchAt(ctx, p)
	}
	a, err := f.queen.at(ctx, g, p[:2])
	for i, to := range a.Winning {
		a.Winning[i] = afterOpening(p, to)
	}
	return a, err
}

// afterOpening is the position of Imitation Nim after a first move between these heaps.
func afterOpening(from, to Position) Position {
	moved, taken := 0, number(0)
	if from[0].Cmp(to[0]) == 0 {
		moved = 1
	}
	if from[moved].Cmp(from[1-moved]) <= 0 {
		taken.Sub(from[moved], to[moved])
	}
	return append(slices.SortedFunc(slices.Values(to), (*big.Int).Cmp), taken, number(0), number(0))
}

// HasColumns reports whether ByColumns applies: the game is a relative of
// Wythoff Nim with only a few P-positions for each smaller heap.
func (g *Game) HasColumns() bool { return g.relative != nil && g.convention != Comply }

// ByColumns is PPositions with a bound on the smaller heap alone, so that it
// lists the first terms of the whole sequence.
func (g *Game) ByColumns(ctx context.Context, upto int, visit func(heapgame.Vector) bool) error {
	if g.relative == nil {
		return refuse.Errorf("a listing by columns: only for Wythoff Nim and its relatives, and not for %v", g)
	}
	if err := g.checkListing(upto); err != nil {
		return err
	}
	pairs, err := g.pairsByColumns(ctx, upto)
	if err == nil {
		visitPairs(pairs, visit)
	}
	return err
}

// pairsByColumns lists the P-positions with x <= y and x <= upto.
func (g *Game) pairsByColumns(ctx context.Context, upto int) (pairs []wythoff.Pair, err error) {
	if g.convention != Misere {
		return wythoff.Columns(ctx, g.relative, upto)
	}
	// Misère play is searched. It has the moves of Nim, so a column ends at its one P-position.
	if _, err := g.searchableBox(ctx, upto); err != nil {
		return nil, err
	}
	solver, partnered := impartial.Misere(g.relative, g.states()), map[int]bool{}
	for x := 0; x <= upto; x++ {
		for y := x; !partnered[x]; y++ {
			_, p, err := g.searchable(ctx, Position{number(x), number(y)})
			if err != nil {
				return nil, err
			}
			outcome, err := solver.Outcome(ctx, p)
			if err != nil {
				return nil, err
			}
			if outcome == heapgame.P {
				pairs, partnered[x], partnered[y] = append(pairs, wythoff.Pair{X: x, Y: y}), true, true
			}
		}
	}
	return pairs, nil
}

// Slopes estimates the beams of P-positions of a relative of Wythoff Nim, as wythoff.Slopes does.
func (g *Game) Slopes(ctx context.Context, columns int, gap float64) ([]wythoff.Beam, error) {
	if g.relative == nil || g.convention == Misere {
		return nil, refuse.Errorf("slopes: only for Wythoff Nim and its relatives, under their own convention")
	}
	return wythoff.Slopes(ctx, g.relative, columns, gap)
}
