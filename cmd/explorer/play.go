package explorer

import (
	"context"
	"slices"
	"strings"

	"github.com/heapc/heapc/heapgame"
)

// maxTurns bounds the moves of the user in one play.
const maxTurns = 1 << 10

// table is a game, a start, and the moves that the user has made. The solver's
// replies follow from these, so the server keeps nothing and a link holds it all.
type table struct {
	Play   string `json:"play"` // heaps, tokens or triangles
	Sets   string `json:"sets"`
	Heaps  string `json:"heaps"`
	G      string `json:"g"`
	BigG   string `json:"big_g"`
	Tokens string `json:"tokens"`
	Start  string `json:"start"`
	Board  string `json:"board"`
	First  string `json:"first"` // "solver", or else the user
	Made   string `json:"made"`  // moves, with ; between them
}

// turn is a move, as the user would type it, and the position after it.
type turn struct {
	Solver   bool            `json:"solver"`
	Move     heapgame.Vector `json:"move"`
	Position heapgame.Vector `json:"position"`
	Wins     bool            `json:"wins"` // the position is P
}

// match is a play so far. Unless there are no options, the user is to move.
type match struct {
	Start   heapgame.Vector `json:"start"`
	Turns   []turn          `json:"turns"`
	Options []turn          `json:"options"`
	Winner  string          `json:"winner,omitempty"` // "you" or "solver"
	Black   []bool          `json:"black,omitempty"`  // by token, from 0
}

func (r *rules) options(ctx context.Context, p heapgame.Vector, solver bool) ([]turn, error) {
	winning, err := r.winning(ctx, p)
	options, wins := []turn{}, among(winning)
	for option := range r.game.Options(p) {
		options = append(options, turn{solver, r.spell(p, option), slices.Clone(option), wins(option)})
	}
	return options, err
}

func play(ctx context.Context, t table) (*match, error) {
	r, err := t.rules()
	if err != nil {
		return nil, err
	}
	made := strings.FieldsFunc(t.Made, func(r rune) bool { return r == ';' })
	if len(made) > maxTurns {
		return nil, refuseField("move", "a play is within the limit of %d moves", maxTurns)
	}
	m := &match{Start: r.start, Turns: []turn{}, Black: r.black}
	for p, solver := r.start, t.First == "solver"; ; p, solver = m.Turns[len(m.Turns)-1].Position, !solver {
		if m.Options, err = r.options(ctx, p, solver); err != nil {
			return nil, err
		}
		switch {
		case len(m.Options) == 0 && len(made) > 0:
			return nil, refuseField("move", "the game is over")
		case len(m.Options) == 0:
			if m.Winner = "solver"; solver {
				m.Winner = "you"
			}
			return m, nil
		case solver: // if it cannot win, it takes the first move
			m.Turns = append(m.Turns, m.Options[max(0, slices.IndexFunc(m.Options, func(o turn) bool { return o.Wins }))])
		case len(made) == 0:
			return m, nil
		default:
			move, err := vector("move", made[0], len(m.Options[0].Move), maxHeap)
			if err != nil {
				return nil, err
			}
			i := slices.IndexFunc(m.Options, func(o turn) bool { return slices.Equal(o.Move, move) })
			if i < 0 {
				return nil, refuseField("move", "%s", r.objection(p, move))
			}
			m.Turns, made = append(m.Turns, m.Options[i]), made[1:]
		}
	}
}
