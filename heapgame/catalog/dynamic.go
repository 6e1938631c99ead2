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
		optional("g", "1", "with G = 0, 0 is the rule 60 game and 1 the rule 110 game"),
		optional("G", "0", "the further tokens that a move may take"),
		required("tokens", "their colours, bottom first, 1 for black; a last part in brackets repeats, as in 0110(0)"),
	}
	return []Entry{
		{
			Name: "dynamic", Params: family, Example: []string{"tokens=0110100110010110"},
			Rules: "Take m >= 1 matches and t tokens, with min(g(m-1), X) <= t <= min(gm+p+G, X). " +
				"The last match may be taken only if none of the top m tokens left is black.",
			Position: "X,Y,p: the tokens, the matches, and the matches that the previous player took",
			open:     onTokens("", dynamicGame),
		},
		{
			Name: "triangle", Params: family, Example: []string{"tokens=0110100110010110"},
			Rules: "The dynamic game on a board. Place a right triangle with its top cell on row Y-1, " +
				"in a column from x-p-G to x+g. It must stand on the board and cover no peg; " +
				"the black tokens are pegs on row 0.",
			Position: "x,Y,p: the column and row of the last triangle's right angle, and its height; x may be negative",
			open:     onTokens("0", triangleGame),
		},
	}
}

// Underlying returns the game of tokens and matches of which g is a form, or nil if there is none.
func (g *Game) Underlying() heapgame.Game {
	switch f := g.family.(type) {
	case tokenGame:
		return f.heaps
	case placing:
		return f.heaps
	}
	return nil
}

// fromDynamic is FromGame for a dynamic game, but for the name.
func fromDynamic(rules heapgame.Game) (g *Game, ok bool) {
	if heaps, ok := rules.(*dynamic.Game); ok {
		return dynamicGame(heaps), true
	}
	return nil, false
}

// onTokens opens a form of the dynamic game. A colouring that ends is continued with the one beyond.
func onTokens(beyond string, form func(*dynamic.Game) *Game) func(*params) *Game {
	return func(p *params) *Game {
		tokens, err := dynamic.ParseColouring(p.values["tokens"])
		p.failedAt("tokens", err)
		tokens.Repeat = cmp.Or(tokens.Repeat, beyond)
		heaps, err := dynamic.New(p.int("g"), p.int("G"), tokens)
		if p.failed(err) {
			return nil
		}
		return form(heaps)
	}
}

func dynamicGame(heaps *dynamic.Game) *Game {
	f := tokenGame{plain{heaps}, heaps}
	start := heapgame.Vector{f.corner(nil, 16)[0], 6, 2}
	return &Game{
		family: f, columns: []string{"tokens", "matches", "previous"}, start: start,
		notation: notation{told: 2, draw: f.draw, objection: f.objection},
	}
}

// tokenGame is a dynamic game on its heaps of tokens and matches.
type tokenGame struct {
	plain
	heaps *dynamic.Game
}

func (f tokenGame) corner(_ *Game, upto int) heapgame.Vector {
	if c := f.heaps.Tokens(); c.Repeat == "" {
		return heapgame.Vector{min(upto, len(c.Bottom)), upto, upto}
	}
	return heapgame.Vector{upto, upto, upto}
}

func (f tokenGame) check(_ *Game, p Position) (Position, error) {
	v, err := p.vector()
	if err != nil {
		return nil, err
	}
	return p, f.heaps.Check(v)
}

func (f tokenGame) list(ctx context.Context, upto int, visit func(heapgame.Vector) bool) error {
	positions, err := f.heaps.PPositions(ctx, upto)
	if err == nil {
		positions(visit)
	}
	return err
}

func (f tokenGame) at(ctx context.Context, _ *Game, p Position) (Answer, error) {
	return wonBy(ctx, p, f.heaps.WinningMoves, dynamic.Move.From)
}

func triangleGame(heaps *dynamic.Game) *Game {
	board := triangle.New(heaps)
	f := placing{plain{board}, board, heaps}
	return &Game{
		family: f, columns: []string{"column", "row", "height"}, start: heapgame.Vector{8, 6, 2}, signed: true,
		notation: notation{told: 2, draw: f.draw, objection: f.objection},
	}
}

// placing is a dynamic game on its board.
type placing struct {
	plain
	board *triangle.Game
	heaps *dynamic.Game
}

func (placing) check(_ *Game, p Position) (Position, error) {
	if len(p) != 3 || p[1].Sign() < 0 || p[2].Sign() < 1 {
		return nil, refuse.Errorf("a position of triangle placing is x,Y,p with Y >= 0 and p >= 1")
	}
	return p, nil
}

func (f placing) at(ctx context.Context, _ *Game, p Position) (Answer, error) {
	placed := func(t triangle.Triangle, _ heapgame.Vector) heapgame.Vector { return t.Position() }
	return wonBy(ctx, p, f.board.WinningMoves, placed)
}

// list reads the P-positions off the rows of the heap game.
func (f placing) list(ctx context.Context, upto int, visit func(heapgame.Vector) bool) error {
	if upto > maxBoard {
		return refuse.Errorf("the bound %d is past the limit of %d", upto, maxBoard)
	}
	tokens := func(x, y int) int { return f.board.HeapPosition(heapgame.Vector{x, y, 1})[0] }
	var thresholds []int32
	err := f.heaps.Rows(ctx, tokens(upto, upto), upto, func(y int, row *dynamic.Row) bool {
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
