package catalog

import (
	"context"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/nim"
	"github.com/heapc/heapc/heapgame/quarto"
	"github.com/heapc/heapc/internal/refuse"
)

// maxTwistMoves bounds the winning moves that are listed, since each amount may go with a great many blocks.
const maxTwistMoves = 1 << 12

// mullerEntries are games in which each move also limits the next.
// The rules of the first two are our reading of their names.
func mullerEntries() []Entry {
	return []Entry{
		{
			Name: "modular-twist",
			Rules: "Take from one heap a positive amount whose residue mod n is not blocked, " +
				"and then block as many residues, of your choice, for the opponent.",
			Position: "the heaps and, if the parameter heaps is given, perhaps the residues now blocked",
			Params: []Param{
				heapsParam, optional("n", "3", "the modulus"),
				optional("blocked", "0", "the residues blocked at the start, as 0,2"),
			},
			open: onHeaps(openTwist),
		},
		{
			Name: "dynamic-blocking-nim", Example: []string{"min=1,1,2", "max=4,3,6", "blocked=1,0,1"},
			Rules: "One heap. Move i takes from min_i to max_i, " +
				"after the opponent has blocked up to blocked_i of those amounts. Each list repeats. Lists starting heaps.",
			Position: "a starting heap, or the heap and the moves made since the lists last started together; before the block",
			Params: []Param{
				optional("min", "1", "the least amount of each move, as 1,1,2"), required("max", "the greatest amounts"),
				optional("blocked", "1", "how many amounts may be blocked"),
			},
			open: openPile,
		},
		{
			Name: "quarto", Example: []string{"board=9b05..4c7..2.d.e", "piece=a"},
			Rules: "The pieces are the hex digits, and their attributes the bits. " +
				"Put the piece in hand on a free square, and win if a full row, column or diagonal agrees in an attribute. " +
				"Otherwise hand over an unused piece. A full board is a draw.",
			Position: "the parameters board and piece",
			Params: []Param{
				optional("board", "................", "the 16 squares row by row, with . for a free one"),
				optional("piece", "", "the piece in hand; with none, the mover only hands one over"),
			},
			open: func(p *params) *Game {
				at, err := quarto.Parse(p.values["board"], p.values["piece"])
				p.failed(err)
				return &Game{family: board{at: at}, noHeaps: "its position is given by the parameters board and piece"}
			},
		},
	}
}

// board is Quarto, which can be drawn and so has no P-positions.
type board struct {
	plain
	at quarto.Position
}

// Quarto returns the position that the parameters give, if g is that game. Package quarto solves it.
func (g *Game) Quarto() (quarto.Position, bool) {
	f, ok := g.family.(board)
	return f.at, ok
}

func openTwist(p *params, g *Game) {
	residues := p.list("blocked")
	rules, err := nim.NewTwist(g.alike, p.int("n"), len(residues))
	if p.failed(err) {
		return
	}
	blocked, err := rules.Blocked(residues)
	p.failed(err)
	g.family, g.rising = twist{plain{rules}, rules, positionOf(residues), blocked}, false
	g.notation.normal = func(to heapgame.Vector) { slices.Sort(to[g.alike:]) }
}

// twist lists the heaps that are P with the residues of the start.
type twist struct {
	plain
	nim.Twist
	start   Position
	blocked uint64
}

func (f twist) check(g *Game, p Position) (Position, error) {
	if len(p) == g.alike {
		p = slices.Concat(p, f.start)
	}
	if len(p) != f.Heaps() {
		return nil, refuse.Errorf("a position of %v has %d entries, or %d with the residues now blocked; not %d",
			g, g.alike, f.Heaps(), len(p))
	}
	residues, err := p[g.alike:].vector()
	if err == nil {
		_, err = f.Blocked(residues)
	}
	slices.Sort(residues)
	return slices.Concat(p[:g.alike], positionOf(residues)), err
}

func (f twist) list(ctx context.Context, upto int, visit func(heapgame.Vector) bool) error {
	corner := slices.Repeat(heapgame.Vector{upto}, f.Heaps()-len(f.start))
	return f.Sweep(ctx, corner, func(heaps heapgame.Vector, winning uint64) bool {
		return winning&^f.blocked != 0 || !slices.IsSorted(heaps) || visit(heaps)
	})
}

func (f twist) at(ctx context.Context, _ *Game, p Position) (Answer, error) {
	v, err := p.vector()
	if err != nil {
		return Answer{}, err
	}
	options, more, err := f.WinningOptions(ctx, v, maxTwistMoves)
	a := won(positionsOf(options))
	a.Partial = more
	return a, err
}

func openPile(p *params) *Game {
	rules, err := nim.NewPile(p.list("min"), p.list("max"), p.list("blocked"))
	p.failed(err)
	return &Game{
		family: pile{plain{rules}, rules}, convention: Blocking, columns: []string{"heap"}, start: heapgame.Vector{25},
		blocks: func(p, _ heapgame.Vector) (int, error) { return rules.Blocked(p), nil },
	}
}

type pile struct {
	plain
	*nim.Pile
}

func (f pile) check(_ *Game, p Position) (Position, error) {
	switch {
	case len(p) == 1:
		return Position{p[0], number(0)}, nil
	case len(p) != 2 || p[1].Cmp(number(f.Round())) >= 0:
		return nil, refuse.Errorf("a position is a starting heap, or the heap and the moves made modulo %d", f.Round())
	}
	return p, nil
}

func (f pile) list(ctx context.Context, upto int, visit func(heapgame.Vector) bool) error {
	outcome, err := f.Solve(ctx, upto)
	for p := (heapgame.Vector{0, 0}); err == nil && p[0] <= upto; p[0]++ {
		if outcome(p) == heapgame.P && !visit(p[:1]) {
			break
		}
	}
	return err
}

func (f pile) at(ctx context.Context, _ *Game, p Position) (a Answer, err error) {
	v, err := p.vector()
	if err != nil {
		return a, err
	}
	outcome, err := f.Solve(ctx, v[0])
	if err != nil || outcome(v) == heapgame.P {
		return Answer{Outcome: heapgame.P}, err
	}
	for option := range f.Options(v) {
		if outcome(option) == heapgame.P {
			a.Winning = append(a.Winning, positionOf(option))
		}
	}
	return a, nil
}
