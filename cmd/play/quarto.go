package play

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/quarto"
	"github.com/heapc/heapc/internal/refuse"
)

// squares is the board of Quarto. A position is the 16 squares, and then the last move, whose piece is in hand.
type squares struct {
	plain
	solver *quarto.Solver
}

func quartoVector(p quarto.Position, square int) heapgame.Vector {
	return append(p.Board[:], square, p.Hand)
}

func quartoPosition(p heapgame.Vector) quarto.Position {
	return quarto.Position{Board: [16]int(p), Hand: p[17]}
}

func (squares) Options(p heapgame.Vector) []heapgame.Vector {
	at, options := quartoPosition(p), []heapgame.Vector{}
	for _, m := range at.Moves() {
		options = append(options, quartoVector(at.After(m), m.Square))
	}
	return options
}

// Outcome is P iff the mover loses.
func (b squares) Outcome(ctx context.Context, p heapgame.Vector) (heapgame.Outcome, error) {
	if _, lost := quartoPosition(p).Line(); lost {
		return heapgame.P, nil
	}
	_, outcome, err := b.best(ctx, p)
	return outcome == quarto.Loss, err
}

// best returns the index of an option that gets the outcome.
func (b squares) best(ctx context.Context, p heapgame.Vector) (int, quarto.Outcome, error) {
	outcome, move, err := b.solver.Solve(ctx, quartoPosition(p))
	return slices.Index(quartoPosition(p).Moves(), move), outcome, err
}

func (squares) name(p heapgame.Vector) string { return quartoPosition(p).String() }

// moveName names an option by the move that reaches it.
func moveName(p heapgame.Vector) string {
	return quarto.Move{Square: p[16], Piece: p[17]}.String()
}

// isQuarto reports whether plays end in a win or a draw by Quarto's rule, and options are named as moves.
func (m *Match) isQuarto() bool {
	_, ok := m.board.(squares)
	return ok
}

// drawn reports whether the board of Quarto is full and no line has won.
func (m *Match) drawn() bool {
	if !m.isQuarto() || len(m.now().options) > 0 {
		return false
	}
	_, won := quartoPosition(m.now().at).Line()
	return !won
}

// Draw shows each piece with its bits.
func (squares) Draw(p heapgame.Vector) string {
	var b strings.Builder
	piece := func(n int) string {
		if n == quarto.None {
			return "  .     "
		}
		return fmt.Sprintf("  %x=%04[1]b", n)
	}
	b.WriteString("     a       b       c       d\n")
	for row := range 4 {
		line := fmt.Sprint("  ", row+1)
		for _, n := range p[4*row:][:4] {
			line += piece(n)
		}
		b.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	if p[17] != quarto.None {
		b.WriteString("  in hand" + piece(p[17]) + "\n")
	}
	b.WriteString("  unused ")
	for n := range 16 {
		if !slices.Contains(p[:16], n) && n != p[17] {
			fmt.Fprintf(&b, " %x", n)
		}
	}
	return strings.TrimRight(b.String(), " ") + "\n"
}

func (squares) Find(p heapgame.Vector, _ []heapgame.Vector, typed string) (int, error) {
	move, err := quartoPosition(p).ParseMove(typed)
	return slices.Index(quartoPosition(p).Moves(), move), err
}

// newQuarto does not solve the start, which from an empty board would keep the first player waiting.
func (m *Match) newQuarto(at quarto.Position, start bool) (*Match, error) {
	if start {
		return nil, refuse.Errorf("quarto starts from the parameters board and piece, not from heaps")
	}
	m.board = squares{solver: new(quarto.Solver)}
	m.rules += "\nA move: the square and the piece to hand over, as b3 f; with nothing in hand, only the piece."
	if strings.Count(at.String(), ".") > 13 {
		m.rules += "\nOn so empty a board, a hint or a turn of the computer can take a minute or two."
	}
	return m, m.arrive(quartoVector(at, quarto.None), 1)
}
