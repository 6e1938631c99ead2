package instance

import (
	"fmt"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/moveset"
	"github.com/heapc/heapc/internal/text"
)

// GameSummary is a game's kind and size, as results show it.
type GameSummary struct {
	Kind    string `json:"kind"`
	Heaps   int    `json:"heaps"`
	Modulus int    `json:"modulus,omitempty"`
	Moves   int    `json:"moves"`
	// Parameters are g and G of a dynamic game, whose moves are not listed.
	Parameters []int `json:"parameters,omitempty"`
}

// Summarise takes from a game whichever sizes it has.
func Summarise(g heapgame.Game) GameSummary {
	s := GameSummary{Kind: GameKind(g), Heaps: g.Heaps(), Moves: moveset.Count(g)}
	if g, ok := g.(interface{ Modulus() int }); ok {
		s.Modulus = g.Modulus()
	}
	if g, ok := g.(interface{ Parameters() (int, int) }); ok {
		small, big := g.Parameters()
		s.Parameters = []int{small, big}
	}
	return s
}

// String is "the modular game (modulus 5, 9 moves)".
func (s GameSummary) String() string {
	if s.Parameters != nil {
		return fmt.Sprintf("the %s game (g = %d, G = %d)", s.Kind, s.Parameters[0], s.Parameters[1])
	}
	size := text.Count(s.Heaps, "heap")
	if s.Modulus > 0 {
		size = fmt.Sprint("modulus ", s.Modulus)
	}
	return fmt.Sprintf("the %s game (%s, %s)", s.Kind, size, text.Counted(s.Moves, "move"))
}
