// Package dynamic holds Larsson's move-size dynamic games on a heap of black and
// white tokens and a heap of matches: the rule 60 game, the rule 110 game and
// the rest of their family.
//
// A game has two parameters, g and G. A position is (X, Y, p): X tokens, Y
// matches, and the number p ≥ 1 of matches that the previous player took. A
// move takes m matches, 1 ≤ m ≤ Y, and t tokens from the top, where
//
//	min(g(m − 1), X) ≤ t ≤ min(gm + p + G, X).
//
// The last match may be taken only if none of the top m tokens left is black.
//
// The solver follows from these rules alone, and takes time in proportion to
// X·Y, for all p at once. heapgame.Naive is its slow twin.
package dynamic

import (
	"fmt"
	"iter"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/internal/mapped"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

// Limits on a game and its positions.
const (
	maxParameter = 1 << 10
	// maxHeap bounds X, Y and p. The solver keeps 12 bytes a token: 768 MiB.
	maxHeap = 1 << 26
)

// Game is one game of the family. It is immutable.
type Game struct {
	g, bigG int
	tokens  Colouring
}

// New returns the game with the parameters g and G. (0, 0) is the rule 60 game,
// and (1, 0) the rule 110 game.
func New(g, bigG int, tokens Colouring) (*Game, error) {
	if min(g, bigG) < 0 || max(g, bigG) > maxParameter {
		return nil, refuse.Errorf("g = %d, G = %d: each must be from 0 to the limit of %d", g, bigG, maxParameter)
	}
	if err := tokens.check(); err != nil {
		return nil, err
	}
	return &Game{g, bigG, tokens}, nil
}

// Parameters returns g and G.
func (d *Game) Parameters() (g, bigG int) { return d.g, d.bigG }

// Tokens returns the colouring.
func (d *Game) Tokens() Colouring { return d.tokens }

// String gives the parameters and the colouring.
func (d *Game) String() string {
	return fmt.Sprintf("the dynamic game with g = %d, G = %d and the tokens %v", d.g, d.bigG, d.tokens)
}

// Heaps is 3, the length of (X, Y, p).
func (d *Game) Heaps() int { return 3 }

// Check refuses a vector that is not a position of the game.
func (d *Game) Check(p heapgame.Vector) error {
	switch {
	case len(p) != 3:
		return refuse.Errorf("position %v: expected three numbers X,Y,p: "+
			"the tokens, the matches, and the matches last taken", p)
	case !p.OnBoard():
		return refuse.Errorf("position %v: no heap can be negative", p)
	case p[2] == 0:
		return refuse.Errorf("position %v: p is the number of matches last taken, so it is at least 1", p)
	case max(p[0], p[1], p[2]) > maxHeap:
		return refuse.Errorf("position %v: past the limit of %d for each number", p, maxHeap)
	case p[0] > d.tokens.height():
		return refuse.Errorf("position %v has %s, but only %d have a colour; "+
			"end the tokens with a part in brackets that repeats, as in 0110(0) or (0110)",
			p, text.Count(p[0], "token"), d.tokens.height())
	}
	return nil
}

// Move is what a player takes.
type Move struct {
	Tokens  int `json:"tokens"`
	Matches int `json:"matches"`
}

// From returns the position that the move reaches from p.
func (m Move) From(p heapgame.Vector) heapgame.Vector {
	return heapgame.Vector{p[0] - m.Tokens, p[1] - m.Matches, m.Matches}
}

// Moves yields the legal moves of a position, by matches and then by tokens.
func (d *Game) Moves(p heapgame.Vector) iter.Seq[Move] {
	x, y, previous := p[0], p[1], p[2]
	return func(yield func(Move) bool) {
		for m := 1; m <= y; m++ {
			for t := min(d.g*(m-1), x); t <= min(d.g*m+previous+d.bigG, x); t++ {
				if (m < y || d.whiteOnTop(x-t, m)) && !yield(Move{t, m}) {
					return
				}
			}
		}
	}
}

// whiteOnTop reports whether none of the top m of x tokens is black.
func (d *Game) whiteOnTop(x, m int) bool {
	for n := x; n > max(x-m, 0); n-- {
		if d.tokens.Black(n) {
			return false
		}
	}
	return true
}

// Options yields the positions that one move from p reaches.
func (d *Game) Options(p heapgame.Vector) iter.Seq[heapgame.Vector] {
	return mapped.Seq(d.Moves(p), func(m Move) heapgame.Vector { return m.From(p) })
}
