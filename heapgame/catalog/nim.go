package catalog

import (
	"context"
	"math/big"
	"slices"
	"strconv"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/impartial"
	"github.com/heapc/heapc/heapgame/nim"
	"github.com/heapc/heapc/internal/refuse"
)

const defaultHeaps = 3

var heapsParam = optional("heaps", "", "the number of heaps (default 3, or as many as a position has)")

func nimEntries() []Entry {
	return []Entry{
		{
			Name: "nim", Rules: "Remove any positive number from one heap.", Position: "the heaps", Params: []Param{heapsParam},
			open: onHeaps(func(_ *params, g *Game) {
				g.family, g.subtracts = bouton{nimBy(nim.Bouton(), g.alike)}, true
			}),
		},
		{
			Name: "misere-nim", Rules: "Nim in which a player with no move wins.",
			Position: "the heaps", Params: []Param{heapsParam},
			open: onHeaps(func(_ *params, g *Game) {
				g.family, g.convention = nimBy(nim.BoutonMisere(), g.alike), Misere
			}),
		},
		{
			Name: "blocking-nim", Rules: "Nim in which the player who has just moved may forbid some options for one turn.",
			Position: "the heaps, before the block",
			Params: []Param{
				heapsParam, optional("blocked", "1", "how many options may be forbidden"),
				optional("by", "option", "option: a block names a heap and an amount; position: it names a sorted result"),
			},
			open: onHeaps(openBlockingNim),
		},
		{
			Name: "odd-or-even-nim",
			Rules: "Remove from one heap a positive amount of the parity that the opponent chose, " +
				"and choose the opponent's parity.",
			Position: "the heaps, and then the parity: 0 for even, 1 for odd", Params: []Param{heapsParam},
			open: onHeaps(openOddOrEven),
		},
	}
}

// onHeaps opens a kind of Nim.
func onHeaps(finish func(p *params, g *Game)) func(*params) *Game {
	return func(p *params) *Game {
		g := &Game{}
		if _, given := p.values["heaps"]; !given {
			p.values["heaps"], g.anyHeaps = strconv.Itoa(defaultHeaps), &p.entry
		}
		heaps := p.int("heaps")
		if heaps < 1 || heaps > nim.MaxHeaps {
			p.failed(refuse.Errorf("the number of heaps is 1 to %d, not %d", nim.MaxHeaps, heaps))
			return nil
		}
		g.columns, g.alike, g.rising = heapNames(heaps), heaps, heaps == 2
		for i := range heaps {
			g.start = append(g.start, 3+i)
		}
		finish(p, g)
		return g
	}
}

// solvedNim is a kind of Nim whose P-positions a theorem gives.
type solvedNim struct {
	plain
	theorem nim.Theorem
}

func nimBy(t nim.Theorem, heaps int) solvedNim { return solvedNim{plain{nim.Game(heaps)}, t} }

func (f solvedNim) list(ctx context.Context, upto int, visit func(heapgame.Vector) bool) error {
	return f.theorem.PPositions(ctx, f.game.Heaps(), upto, visit)
}

func (f solvedNim) at(_ context.Context, _ *Game, p Position) (Answer, error) {
	return Answer{Outcome: f.theorem.Outcome(p), Winning: f.asOptions(asPositions(f.theorem.WinningOptions(p)))}, nil
}

// asOptions sorts the heaps of each position, if the rules do.
func (f plain) asOptions(positions []Position) []Position {
	if rules, ok := f.game.(nim.Blocking); ok && rules.ByPosition {
		for _, p := range positions {
			slices.SortFunc(p, (*big.Int).Cmp)
		}
	}
	return positions
}

// bouton is Nim itself, whose Grundy values are known too.
type bouton struct{ solvedNim }

var (
	_ answerer = solvedNim{}
	_ valuator = bouton{}
	_ answerer = oddOrEven{}
)

func (bouton) value(_ context.Context, p Position) (*big.Int, error) { return nim.Value(p), nil }

func (bouton) optionsWorth(_ context.Context, p Position, value *big.Int) (options []Position, _ bool, _ error) {
	change := new(big.Int).Xor(nim.Value(p), value)
	for i, heap := range p {
		if left := new(big.Int).Xor(heap, change); left.Cmp(heap) < 0 {
			options = append(options, slices.Concat(p[:i], Position{left}, p[i+1:]))
		}
	}
	return options, false, nil
}

func openBlockingNim(p *params, g *Game) {
	rules := nim.Blocking{Game: nim.Game(g.alike), Blocked: p.int("blocked")}
	rules.ByPosition = p.oneOf("by", "option", "position") == "position"
	if rules.Blocked < 0 {
		p.failedAt("blocked", refuse.Errorf("%d is negative", rules.Blocked))
	}
	g.convention, g.family = Blocking, sweptNim{plain{rules}, rules}
	g.blocks = func(_, _ heapgame.Vector) (int, error) { return rules.Blocked, nil }
	if rules.ByPosition {
		g.notation.normal = slices.Sort
	}
	g.rising = g.rising && rules.Blocked <= 1
	if theorem, known := rules.Theorem(); known {
		g.family = solvedNim{plain{rules}, theorem}
	}
}

// sweptNim is blocking Nim without a theorem.
type sweptNim struct {
	plain
	nim.Blocking
}

func (f sweptNim) list(ctx context.Context, upto int, visit func(heapgame.Vector) bool) error {
	return f.Sweep(ctx, upto, visit)
}

// at answers from a sweep as far as p, or by a search if one large heap makes that too long.
func (f sweptNim) at(ctx context.Context, g *Game, p Position) (a Answer, err error) {
	v, err := p.vector()
	if err != nil {
		return a, err
	}
	sorted := slices.Sorted(slices.Values(v))
	err = f.Sweep(ctx, slices.Max(v), func(q heapgame.Vector) bool {
		if order := slices.Compare(q, sorted); order >= 0 {
			a.Outcome = order == 0
			return false
		}
		if from, to, ok := oneLowered(sorted, q); ok {
			for i, heap := range v {
				if heap == from {
					a.Winning = append(a.Winning, slices.Concat(p[:i], Position{number(to)}, p[i+1:]))
				}
			}
		}
		return true
	})
	if refuse.Is(err) {
		if _, _, err := g.searchable(ctx, p); err != nil {
			return a, err
		}
		return solved(ctx, impartial.Blocking(f.game, f.Blocked, g.states()), v)
	}
	if a.Outcome == heapgame.P {
		a.Winning = nil
	}
	a.Winning = f.asOptions(a.Winning)
	return a, err
}

// oneLowered reports whether lowering one heap of p gives q. Both are sorted, and q is the lesser.
func oneLowered(p, q heapgame.Vector) (from, to int, ok bool) {
	first, last := 0, len(p)-1
	for p[first] == q[first] {
		first++
	}
	for p[last] == q[last] {
		last--
	}
	return p[last], q[first], slices.Equal(p[first:last], q[first+1:last+1])
}

func openOddOrEven(_ *params, g *Game) {
	g.columns, g.start = append(g.columns, "parity"), append(g.start, int(nim.Odd))
	g.family, g.rising = oddOrEven{plain{nim.OddOrEven(g.alike)}, g.alike}, false
}

type oddOrEven struct {
	plain
	heaps int
}

func (f oddOrEven) corner(_ *Game, upto int) heapgame.Vector {
	return append(slices.Repeat(heapgame.Vector{upto}, f.heaps), int(nim.Odd))
}

func (f oddOrEven) check(g *Game, p Position) (Position, error) {
	if len(p) != f.heaps+1 || p[f.heaps].BitLen() > 1 {
		return nil, refuse.Errorf("a position of %v is the heaps and then the parity: 0 for even, 1 for odd", g)
	}
	return p, nil
}

func (f oddOrEven) at(_ context.Context, _ *Game, p Position) (Answer, error) {
	return won(asPositions(nim.OddOrEvenWinningOptions(p[:f.heaps], nim.Parity(p[f.heaps].Bit(0))))), nil
}

// list relies on this: heaps that are P with the parity odd are P with the parity even.
func (f oddOrEven) list(ctx context.Context, upto int, visit func(heapgame.Vector) bool) error {
	odd := nim.SmithStanica(nim.Odd)
	return nim.SmithStanica(nim.Even).PPositions(ctx, f.heaps, upto, func(p heapgame.Vector) bool {
		return visit(append(slices.Clip(p), int(nim.Even))) &&
			(odd.Outcome(positionOf(p)) == heapgame.N || visit(append(slices.Clip(p), int(nim.Odd))))
	})
}
