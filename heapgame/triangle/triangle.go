// Package triangle holds triangle placing, which is a game of package dynamic
// played on a board.
//
// The board has the rows 0 and up, and is unbounded to both sides. Row 0 has a
// peg in the column of each black token. A position (x, Y, p) is the triangle
// placed last: its right angle is in column x of row Y, and its height is p. The
// next one has its top cell on row Y − 1, in a column from x − p − G to x + g.
// It must stand on the board and cover no peg. Who cannot place one loses.
package triangle

import (
	"context"
	"iter"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/dynamic"
	"github.com/heapc/heapc/heapgame/internal/mapped"
	"github.com/heapc/heapc/internal/refuse"
)

// maxColumn bounds a position's column to both sides, and so the number of its winning moves.
const maxColumn = 1 << 20

// Triangle is a right triangle with its right angle at the lower right, in
// Column of the row Base. It is as wide as it is high.
type Triangle struct {
	Column int `json:"column"`
	Base   int `json:"base"`
	Height int `json:"height"`
}

// Covers reports whether a cell is part of the triangle.
func (t Triangle) Covers(column, row int) bool {
	left, up := t.Column-column, row-t.Base
	return left >= 0 && up >= 0 && left+up < t.Height
}

// Position is the position once the triangle has been placed.
func (t Triangle) Position() heapgame.Vector { return heapgame.Vector{t.Column, t.Base, t.Height} }

// Game is triangle placing. It is immutable.
type Game struct {
	g, bigG int
	heaps   *dynamic.Game
}

// New returns the game that has the parameters of a heap game, and its black tokens for pegs.
func New(heaps *dynamic.Game) *Game {
	g, bigG := heaps.Parameters()
	return &Game{g, bigG, heaps}
}

// Heaps is 3, the length of (x, Y, p). The column x may be negative.
func (b *Game) Heaps() int { return 3 }

// Moves yields the triangles that may be placed, by height and then from right to left.
func (b *Game) Moves(p heapgame.Vector) iter.Seq[Triangle] {
	return func(yield func(Triangle) bool) {
		for height := 1; height <= p[1]; height++ {
			for column := p[0] + b.g; column >= p[0]-p[2]-b.bigG; column-- {
				if t := (Triangle{column, p[1] - height, height}); !b.onPeg(t) && !yield(t) {
					return
				}
			}
		}
	}
}

func (b *Game) onPeg(t Triangle) bool {
	for column := t.Column; t.Covers(column, 0); column-- {
		if b.heaps.Tokens().Black(column) {
			return true
		}
	}
	return false
}

// Options yields the positions that one move from p reaches.
func (b *Game) Options(p heapgame.Vector) iter.Seq[heapgame.Vector] {
	return mapped.Seq(b.Moves(p), Triangle.Position)
}

// HeapPosition maps (x, Y, p) to the position (max(0, x + gY), Y, p) of the heap
// game. It takes the options of a position onto the options of its image, so it
// keeps outcomes. Near the edge, several positions have one image.
func (b *Game) HeapPosition(p heapgame.Vector) heapgame.Vector {
	return heapgame.Vector{max(0, p[0]+b.g*p[1]), p[1], p[2]}
}

// WinningMoves returns the triangles that win, in the order of Moves. So p is P
// iff there are none. It asks the heap game's solver, whose limits apply to the
// HeapPosition of p.
func (b *Game) WinningMoves(ctx context.Context, p heapgame.Vector) ([]Triangle, error) {
	if len(p) != 3 || min(p[1], p[2]-1) < 0 || p[0] < -maxColumn || max(p[0], p[1], p[2]) > maxColumn {
		return nil, refuse.Errorf("position %v: expected a column, a row from 0 and a height from 1, "+
			"each within the limit of %d", p, maxColumn)
	}
	from := b.HeapPosition(p)
	moves, err := b.heaps.WinningMoves(ctx, from)
	var winning []Triangle
	for _, move := range moves {
		to := move.From(from)
		column := to[0] - b.g*to[1]
		leftmost := column
		if to[0] == 0 {
			leftmost = p[0] - p[2] - b.bigG
		}
		for column = min(column, p[0]+b.g); column >= leftmost; column-- {
			winning = append(winning, Triangle{column, to[1], to[2]})
		}
	}
	return winning, err
}
