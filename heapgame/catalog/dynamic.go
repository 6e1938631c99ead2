package catalog

import (
	"cmp"
	"context"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/dynamic"
	"github.com/heapc/heapc/heapgame/triangle"
	"github.com/heapc/heapc/internal/refuse"
)

const maxBoard = 4095 // of a listing of triangle placing: 64 MB of thresholds

func dynamicEntries() []Entry {
	family := []Param{
		optional("g", "1", "with G = 0, 0 is the rule 60 game and 1 the rule 110 game"), optional("G", "0", "the further tokens that a move may take"),
		required("tokens", "their colours, bottom first, 1 for black; a last part in brackets repeats, as in 0110(0)"),
	}
	return []Entry{
		{
			Name: "dynamic", Params: family, Example: []string{"tokens=0110100110010110"},
			Rules: "Take m >= 1 matches and t tokens, with min(g(m-1), X) <= t <= min(gm+p+G, X). " +
				"The last match may be taken only if none of the top m tokens left is black.",
			Position: "X,Y,p: the tokens, the matches, and the matches that the previous player took",
			open: func(p *params) *Game {
				if rules := dynamicRules(p, ""); rules != nil {
					return dynamicGame(rules)
				}
				return nil
			},
		},
		{
			Name: "triangle", Params: family, Example: []string{"tokens=0110100110010110"},
			Rules: "The dynamic game on a board. Place a right triangle with its top cell on row Y-1, in a column from x-p-G to x+g. " +
				"It must stand on the board and cover no peg; the black tokens are pegs on row 0.",
			Position: "x,Y,p: the column and row of the last triangle's right angle, and its height; x may be negative",
			open:     triangleGame,
		},
	}
}

// dynamicRules continues a colouring that ends with the given one.
func dynamicRules(p *params, beyond string) *dynamic.Game {
	tokens, err := dynamic.ParseColouring(p.values["tokens"])
	p.failedAt("tokens", err)
	tokens.Repeat = cmp.Or(tokens.Repeat, beyond)
	rules, err := dynamic.New(p.int("g"), p.int("G"), tokens)
	if p.failed(err) {
		return nil
	}
	return rules
}

func dynamicGame(rules *dynamic.Game) *Game {
	tokens := func(upto int) int {
		if c := rules.Tokens(); c.Repeat == "" {
			return min(upto, len(c.Bottom))
		}
		return upto
	}
	return &Game{
		columns: []string{"tokens", "matches", "previous"}, start: heapgame.Vector{tokens(16), 6, 2}, rules: fixed(rules),
		corner: func(upto int) heapgame.Vector { return heapgame.Vector{tokens(upto), upto, upto} },
		check: func(p Position) (Position, error) {
			v, err := p.vector()
			if err != nil {
				return nil, err
			}
			return p, rules.Check(v)
		},
		list: func(ctx context.Context, upto int, visit func(heapgame.Vector) bool) error {
			positions, err := rules.PPositions(ctx, upto)
			if err != nil {
				return err
			}
			positions(visit)
			return nil
		},
		at: func(ctx context.Context, p Position) (Answer, error) {
			v, _ := p.vector()
			moves, err := rules.WinningMoves(ctx, v)
			var winning []Position
			for _, m := range moves {
				winning = append(winning, positionOf(m.From(v)))
			}
			return won(winning), err
		},
	}
}

func triangleGame(p *params) *Game {
	heaps := dynamicRules(p, "0")
	if heaps == nil {
		return nil
	}
	board := triangle.New(heaps)
	return &Game{
		columns: []string{"column", "row", "height"}, start: heapgame.Vector{8, 6, 2}, rules: fixed(board), signed: true,
		check: func(p Position) (Position, error) {
			if len(p) != 3 || p[1].Sign() < 0 || p[2].Sign() < 1 {
				return nil, refuse.Errorf("a position of triangle placing is x,Y,p with Y >= 0 and p >= 1")
			}
			return p, nil
		},
		list: func(ctx context.Context, upto int, visit func(heapgame.Vector) bool) error {
			return listBoard(ctx, heaps, upto, visit)
		},
		at: func(ctx context.Context, p Position) (Answer, error) {
			v, err := p.vector()
			if err != nil {
				return Answer{}, err
			}
			triangles, err := board.WinningMoves(ctx, v)
			var winning []Position
			for _, t := range triangles {
				winning = append(winning, positionOf(t.Position()))
			}
			return won(winning), err
		},
	}
}

// listBoard reads the P-positions of triangle placing off the rows of the heap game.
func listBoard(ctx context.Context, heaps *dynamic.Game, upto int, visit func(heapgame.Vector) bool) error {
	if upto > maxBoard {
		return refuse.Errorf("the bound %d is past the limit of %d", upto, maxBoard)
	}
	board := triangle.New(heaps)
	tokens := func(x, y int) int { return board.HeapPosition(heapgame.Vector{x, y, 1})[0] }
	var thresholds []int32
	err := heaps.Rows(ctx, tokens(upto, upto), upto, func(y int, row *dynamic.Row) bool {
		for x := range upto + 1 {
			thresholds = append(thresholds, int32(min(upto, row.Threshold(tokens(x, y)))))
		}
		return true
	})
	if err != nil {
		return err
	}
	for cell := range thresholds {
		p := heapgame.Vector{cell / (upto + 1), cell % (upto + 1), 1}
		for ; p[2] <= int(thresholds[p[1]*(upto+1)+p[0]]); p[2]++ {
			if !visit(p) {
				return nil
			}
		}
	}
	return nil
}
