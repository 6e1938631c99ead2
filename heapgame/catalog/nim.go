package catalog

import (
	"context"
	"maps"
	"math/big"
	"slices"
	"strconv"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/impartial"
	"github.com/heapc/heapc/heapgame/nim"
	"github.com/heapc/heapc/internal/refuse"
)

const defaultHeaps = 3

func nimEntries() []Entry {
	heaps := optional("heaps", "", "the number of heaps (default 3, or as many as a position has)")
	return []Entry{
		{
			Name: "nim", Rules: "Remove any positive number from one heap.", Position: "the heaps", Params: []Param{heaps},
			open: onHeaps(0, func(_ *params, g *Game) {
				g.list, g.valuator, g.moves = listBy(nim.Bouton(), g.alike), bouton{}, g.movesFromCorner
			}),
		},
		{
			Name: "misere-nim", Rules: "Nim in which a player with no move wins.", Position: "the heaps", Params: []Param{heaps},
			open: onHeaps(0, func(_ *params, g *Game) { g.misereNim() }),
		},
		{
			Name: "blocking-nim", Rules: "Nim in which the player who has just moved may forbid some options for one turn.",
			Position: "the heaps, before the block",
			Params: []Param{
				heaps, optional("blocked", "1", "how many options may be forbidden"),
				optional("by", "option", "option: a block names a heap and an amount; position: it names a sorted result"),
			},
			open: onHeaps(0, blockingNim),
		},
		{
			Name:     "odd-or-even-nim",
			Rules:    "Remove from one heap a positive amount of the parity that the opponent chose, and choose the opponent's parity.",
			Position: "the heaps, and then the parity: 0 for even, 1 for odd", Params: []Param{heaps},
			open: onHeaps(1, oddOrEvenNim),
		},
	}
}

// onHeaps opens a kind of Nim whose positions have so many entries after the heaps.
func onHeaps(extra int, finish func(p *params, g *Game)) func(*params) *Game {
	return func(p *params) *Game {
		g := &Game{}
		if _, given := p.values["heaps"]; !given {
			p.values["heaps"] = strconv.Itoa(defaultHeaps)
			g.resized = func(length int) (*Game, error) {
				values := maps.Clone(p.values)
				values["heaps"] = strconv.Itoa(length - extra)
				return p.entry.build(values)
			}
		}
		heaps := p.int("heaps")
		if heaps < 1 || heaps > nim.MaxHeaps {
			p.failed(refuse.Errorf("the number of heaps is 1 to %d, not %d", nim.MaxHeaps, heaps))
			return nil
		}
		g.columns, g.alike, g.rules = heapNames(heaps), heaps, fixed(nim.Game(heaps))
		for i := range heaps {
			g.start = append(g.start, 3+i)
		}
		finish(p, g)
		return g
	}
}

func (g *Game) misereNim() {
	g.convention, g.list, g.at = Misere, listBy(nim.BoutonMisere(), g.alike), answerBy(nim.BoutonMisere())
}

func listBy(t nim.Theorem, heaps int) func(context.Context, int, func(heapgame.Vector) bool) error {
	return func(ctx context.Context, upto int, visit func(heapgame.Vector) bool) error {
		return t.PPositions(ctx, heaps, upto, visit)
	}
}

func answerBy(t nim.Theorem) func(context.Context, Position) (Answer, error) {
	return func(_ context.Context, p Position) (Answer, error) {
		return Answer{Outcome: t.Outcome(p), Winning: asPositions(t.WinningOptions(p))}, nil
	}
}

// bouton gives the Grundy values of Nim.
type bouton struct{}

func (bouton) value(_ context.Context, p Position) (*big.Int, error) { return nim.Value(p), nil }

func (bouton) optionsWorth(_ context.Context, p Position, value *big.Int) (options []Position, partial bool, err error) {
	change := new(big.Int).Xor(nim.Value(p), value)
	for i, heap := range p {
		if left := new(big.Int).Xor(heap, change); left.Cmp(heap) < 0 {
			options = append(options, slices.Concat(p[:i], Position{left}, p[i+1:]))
		}
	}
	return options, false, nil
}

func blockingNim(p *params, g *Game) {
	rules := nim.Blocking{Game: nim.Game(g.alike), Blocked: p.int("blocked"), ByPosition: p.oneOf("by", "option", "position") == "position"}
	if rules.Blocked < 0 {
		p.failedAt("blocked", refuse.Errorf("%d is negative", rules.Blocked))
	}
	g.convention, g.rules, g.list = Blocking, fixed(rules), rules.Sweep
	at := func(ctx context.Context, p Position) (Answer, error) { return g.sweepTo(ctx, rules, p) }
	if theorem, known := rules.Theorem(); known {
		g.list, at = listBy(theorem, g.alike), answerBy(theorem)
	}
	g.at = func(ctx context.Context, p Position) (Answer, error) {
		a, err := at(ctx, p)
		for _, option := range a.Winning {
			if rules.ByPosition {
				slices.SortFunc(option, (*big.Int).Cmp)
			}
		}
		return a, err
	}
}

// sweepTo answers from a sweep as far as p, or by a search if one large heap makes that too long.
func (g *Game) sweepTo(ctx context.Context, rules nim.Blocking, p Position) (a Answer, err error) {
	v, err := p.vector()
	if err != nil {
		return a, err
	}
	sorted := slices.Sorted(slices.Values(v))
	err = rules.Sweep(ctx, slices.Max(v), func(q heapgame.Vector) bool {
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
		return solved(ctx, impartial.Blocking(rules, rules.Blocked, g.states()), v)
	}
	if a.Outcome == heapgame.P {
		a.Winning = nil
	}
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

func oddOrEvenNim(_ *params, g *Game) {
	heaps := g.alike
	g.columns, g.start, g.rules = append(g.columns, "parity"), append(g.start, int(nim.Odd)), fixed(nim.OddOrEven(heaps))
	g.corner = func(upto int) heapgame.Vector {
		return append(slices.Repeat(heapgame.Vector{upto}, heaps), int(nim.Odd))
	}
	g.check = func(p Position) (Position, error) {
		if len(p) != heaps+1 || p[heaps].BitLen() > 1 {
			return nil, refuse.Errorf("a position of %v is the heaps and then the parity: 0 for even, 1 for odd", g)
		}
		return p, nil
	}
	g.at = func(_ context.Context, p Position) (Answer, error) {
		return won(asPositions(nim.OddOrEvenWinningOptions(p[:heaps], nim.Parity(p[heaps].Bit(0))))), nil
	}
	// Heaps that are P with the parity odd are P with the parity even.
	g.list = func(ctx context.Context, upto int, visit func(heapgame.Vector) bool) error {
		odd := nim.SmithStanica(nim.Odd)
		return nim.SmithStanica(nim.Even).PPositions(ctx, heaps, upto, func(p heapgame.Vector) bool {
			return visit(append(slices.Clip(p), int(nim.Even))) &&
				(odd.Outcome(positionOf(p)) == heapgame.N || visit(append(slices.Clip(p), int(nim.Odd))))
		})
	}
}
