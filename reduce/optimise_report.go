package reduce

import (
	"fmt"
	"slices"
	"strings"

	"github.com/heapc/heapc/internal/text"
)

// Size measures a modular game. A smaller modulus counts before fewer moves.
type Size struct {
	Modulus int `json:"modulus"`
	Moves   int `json:"moves"`
}

func (s Size) String() string {
	return fmt.Sprintf("modulus %d, %s", s.Modulus, text.Count(s.Moves, "move"))
}

// Search says what Optimize found, and what it has ruled out. For an invariant
// game it speaks of the modular game under the gadget.
type Search struct {
	Size
	// Ordinary is the size that Compile gives.
	Ordinary Size `json:"ordinary"`
	// Claims compare the game with classes of games, narrowest first. If there
	// are none, nothing is claimed of any other game.
	Claims []Claim `json:"claims,omitempty"`
	// Work is the part of the budget that was spent.
	Work int `json:"work"`
	// Exhausted says that some part of the search was cut short by the budget.
	Exhausted bool `json:"exhausted"`
	// Rejected counts the games that passed the search's own tests but not the check.
	Rejected int `json:"rejected"`
}

// Claim is what the search has shown of one class of games for the step start.
//
// In a game of the class, residue 0 is the automaton's row and reads only the
// period before. Any other residue reads only earlier residues of its own
// period. No move adds to the tape heap. What a move reads depends only on the
// Window cells of the row that end in the column moved from. One period equals
// the rule on every window, also on those that reach over the edge.
type Claim struct {
	Window int `json:"window"`
	// Class names the class in words.
	Class string `json:"class"`
	// LowerBound is a modulus below which the class was searched completely, in vain.
	LowerBound int `json:"lower_bound"`
	// LeastModulus says that no game of the class has a smaller modulus than the one found.
	LeastModulus bool `json:"least_modulus"`
	// FewestMoves says that, besides, none with that modulus has fewer moves.
	FewestMoves bool `json:"fewest_moves"`
}

func (c Claim) String() string {
	switch {
	case c.FewestMoves:
		return "least modulus, then fewest moves, among " + c.Class
	case c.LeastModulus:
		return "least modulus among " + c.Class + "; fewer moves may do"
	}
	return fmt.Sprintf("no modulus below %d among %s; a smaller game may exist", c.LowerBound, c.Class)
}

// String gives the size, and then each claim on a line.
func (s *Search) String() string {
	lines := []string{fmt.Sprintf("%v (without optimising: %v)", s.Size, s.Ordinary)}
	for _, c := range s.Claims {
		lines = append(lines, c.String())
	}
	if len(s.Claims) == 0 {
		lines = append(lines, "no class of games was searched completely; a smaller game may exist")
	}
	if s.Exhausted {
		lines = append(lines, "the budget cut the search short")
	}
	return strings.Join(lines, "\n  ")
}

// claims compares a game with the searches. It leaves out a class that the game
// beats, since it cannot be in it, and one whose claim a wider class's implies.
func claims(size Size, optima []optimum) (claims []Claim) {
	for _, found := range optima {
		c := Claim{
			Window:     found.window,
			Class:      fmt.Sprintf("step-start games whose period is a NOR circuit within a %d-cell window", found.window),
			LowerBound: found.floor + 1,
		}
		c.LeastModulus = size.Modulus == c.LowerBound
		c.FewestMoves = c.LeastModulus && found.complete && size.Moves == found.wires
		if size.Modulus < c.LowerBound || c.LeastModulus && found.complete && size.Moves < found.wires {
			continue
		}
		claims = append(slices.DeleteFunc(claims, func(narrower Claim) bool {
			return narrower.LowerBound <= c.LowerBound && (c.FewestMoves || !narrower.FewestMoves)
		}), c)
	}
	return claims
}
