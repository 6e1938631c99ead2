package catalog

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math/big"
	"slices"
	"strings"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/impartial"
	"github.com/heapc/heapc/heapgame/octal"
	"github.com/heapc/heapc/heapgame/subtraction"
	"github.com/heapc/heapc/internal/refuse"
)

const (
	maxPeriodicListing = 1 << 32 // heaps listed from a proved period
	leastSolved        = 1023    // heaps, so that a short listing can still prove a period
)

func heapEntries() []Entry {
	const summed = "one heap, or several for their sum"
	return []Entry{
		{
			Name: "subtraction", Position: summed, Example: []string{"moves=2,5,7"},
			Rules:  "Remove from one heap an amount in a fixed set. With vectors for amounts, subtract one from the heaps.",
			Params: []Param{required("moves", "the amounts, as 2,5,7 or 1..3,8; or vectors, as (1,1),(1,2)")},
			open: func(p *params) *Game {
				if strings.Contains(p.values["moves"], "(") {
					return vectorSubtraction(p)
				}
				return subtractionGame(p, p.list("moves")...)
			},
		},
		{
			Name: "21", Rules: "Remove 1 or 2 from a heap of 21.", Position: summed, Params: []Param{},
			open: func(p *params) *Game { return subtractionGame(p, 1, 2) },
		},
		{
			Name: "octal", Position: "any number of heaps", Example: []string{"code=0.77"},
			Rules: "Take and break. Digit i of the code says what removing i from a heap may leave: " +
				"nothing (1), one heap (2), two heaps (4), three heaps (8), or a sum of these, from 0 to F. " +
				"Digits in brackets repeat for ever; a ! after a digit makes the two heaps unequal.",
			Params: []Param{
				required("code", "as 0.77 (Kayles), 0.137 (Dawson's chess), 0.3F, 0.[3] (Nim) or 4!.0 (Grundy's game)"),
			},
			open: octalGame,
		},
		fibonacciEntry(),
	}
}

func subtractionGame(p *params, amounts ...int) *Game {
	rules, err := subtraction.New(amounts...)
	if p.failedAt("moves", err) {
		return nil
	}
	moves := func(heap *big.Int, _ int) iter.Seq[octal.Move] {
		return func(yield func(octal.Move) bool) {
			for _, amount := range rules.Moves() {
				if heap.Cmp(number(amount)) < 0 || !yield(octal.Move{Take: amount}) {
					return
				}
			}
		}
	}
	g := newHeapGame(rules, &heapGame{horizon: rules.MaxHeap(), moves: moves})
	g.subtracts = true
	return g
}

func octalGame(p *params) *Game {
	rules, err := octal.Parse(p.values["code"])
	if p.failedAt("code", err) {
		return nil
	}
	return newHeapGame(rules, &heapGame{horizon: DefaultHorizon, moves: rules.Moves})
}

// heapRules are those of a subtraction game or an octal game.
type heapRules interface {
	heapgame.Game
	impartial.HeapGame
	MaxHeap() int
}

func newHeapGame(rules heapRules, h *heapGame) *Game {
	h.plain, h.single, h.maxHeap = plain{rules}, rules, rules.MaxHeap()
	h.whole = &Game{family: h, columns: []string{"heap"}, start: heapgame.Vector{21}}
	return h.whole
}

// heapGame answers from the Grundy values of single heaps.
type heapGame struct {
	plain
	whole            *Game
	single           impartial.HeapGame
	maxHeap, horizon int
	moves            func(heap *big.Int, mostSplit int) iter.Seq[octal.Move]
	known            impartial.Sequence
}

// check takes any number of heaps, for their sum.
func (*heapGame) check(_ *Game, p Position) (Position, error) { return p, nil }

func (h *heapGame) searchBound() int { return min(cmp.Or(h.whole.Horizon, h.horizon), h.maxHeap) }

// reach finds the values up to a heap, or a period that gives them.
func (h *heapGame) reach(ctx context.Context, heap *big.Int) (err error) {
	bound := h.searchBound()
	if heap.Cmp(number(h.maxHeap)) <= 0 {
		bound = min(max(int(heap.Int64()), leastSolved), h.maxHeap)
	}
	if !h.known.Proved && len(h.known.Values) <= bound {
		if h.known, err = impartial.SolveHeaps(ctx, h.single, bound); err != nil {
			return err
		}
	}
	if _, known := h.known.Value(heap); !known {
		return refuse.Errorf("a heap is past the limit of %d for %v, and the heaps up to the horizon of %d prove no period",
			h.maxHeap, h.whole, bound)
	}
	return nil
}

func (h *heapGame) values(ctx context.Context, upto int, visit func(heapgame.Vector, int) bool) error {
	if int64(upto) > maxPeriodicListing {
		return refuse.Errorf("the bound %d is past the limit of %d", upto, int64(maxPeriodicListing))
	}
	if err := h.reach(ctx, number(upto)); err != nil {
		return err
	}
	for n, i, p := 0, 0, make(heapgame.Vector, 1); n <= upto; n, i = n+1, i+1 {
		if i == len(h.known.Values) {
			i -= h.known.Period
		}
		p[0] = n
		if !visit(p, h.known.Values[i]) || n%4096 == 0 && ctx.Err() != nil {
			break
		}
	}
	return ctx.Err()
}

func (h *heapGame) valueOf(heap *big.Int) int {
	value, _ := h.known.Value(heap)
	return value
}

func (h *heapGame) value(ctx context.Context, p Position) (*big.Int, error) {
	sum := 0
	for _, heap := range p {
		if err := h.reach(ctx, heap); err != nil {
			return nil, err
		}
		sum ^= h.valueOf(heap)
	}
	return number(sum), nil
}

// optionsWorth splits a heap past the solver's limit only as far as one whole
// period: every other split has the value of one of those.
func (h *heapGame) optionsWorth(ctx context.Context, p Position, value *big.Int) ([]Position, bool, error) {
	sum, err := h.value(ctx, p)
	if err != nil || value.BitLen() > 31 {
		return nil, false, err
	}
	options, partial := []Position{}, false
	for i, heap := range p {
		if err := ctx.Err(); err != nil {
			return nil, false, err
		}
		want, mostSplit := int(value.Int64()^sum.Int64())^h.valueOf(heap), h.maxHeap
		if heap.Cmp(number(h.maxHeap)) > 0 {
			mostSplit = h.known.Preperiod + h.known.Period
		}
		for m := range h.moves(heap, mostSplit) {
			rest := new(big.Int).Sub(heap, number(m.Take+m.Split+m.Middle))
			if h.valueOf(rest)^h.valueOf(number(m.Split))^h.valueOf(number(m.Middle)) != want {
				continue
			}
			option := slices.Concat(p[:i], Position{rest}, p[i+1:])
			if h.game.Heaps() == 0 { // heaps split, so positions are sorted and have no empty heap
				option = append(option, number(m.Split), number(m.Middle))
				option = slices.DeleteFunc(option, func(n *big.Int) bool { return n.Sign() == 0 })
				slices.SortFunc(option, (*big.Int).Cmp)
			}
			options = append(options, option)
			partial = partial || mostSplit < h.maxHeap && max(m.Split, m.Middle) >= max(h.known.Preperiod, 1)
		}
	}
	return options, partial, ctx.Err()
}

// Period is how the Grundy values of single heaps repeat.
type Period struct {
	// Heaps n and n + Period have the same value for n ≥ Preperiod, and both
	// numbers are the least such. Period is 0 if none was seen.
	Period    int `json:"period"`
	Preperiod int `json:"preperiod"`
	// Proved says that it holds for every heap, and not only up to Checked.
	Proved  bool `json:"proved"`
	Checked int  `json:"checked"`
}

// String says what was shown.
func (p Period) String() string {
	switch {
	case p.Proved:
		return fmt.Sprintf("period %d, preperiod %d: proved for all heaps", p.Period, p.Preperiod)
	case p.Period > 0:
		return fmt.Sprintf("period %d, preperiod %d: not proved, only seen in the heaps up to %d",
			p.Period, p.Preperiod, p.Checked)
	}
	return fmt.Sprintf("no period seen in the heaps up to %d", p.Checked)
}

func periodOf(s impartial.Sequence) Period {
	return Period{s.Period, s.Preperiod, s.Proved, len(s.Values) - 1}
}

// Period looks for the period of a subtraction or octal game, as far as the horizon.
func (g *Game) Period(ctx context.Context) (Period, error) {
	h, ok := g.family.(*heapGame)
	if !ok {
		return Period{}, refuse.Errorf("a period is found only for a subtraction game on one heap or an octal game, " +
			"and sectors for a modular game or an invariant one on two heaps, under normal play")
	}
	s, err := impartial.SolveHeaps(ctx, h.single, h.searchBound())
	return periodOf(s), err
}

// PeriodSoFar is what the questions already asked have shown of a period, if the game can have one.
func (g *Game) PeriodSoFar() (p Period, ok bool) {
	h, ok := g.family.(*heapGame)
	if !ok || h.known.Values == nil {
		return p, false
	}
	return periodOf(h.known), true
}
