package catalog

import (
	"context"
	"math/big"
	"slices"
	"strings"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/impartial"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

const maxTerms = 64

func otherEntries() []Entry {
	return []Entry{
		{
			Name: "sum", Rules: "Move in exactly one of several games. The Grundy value is the XOR of theirs.",
			Position: "those of the games, end to end; a heap that is split takes more entries",
			Example:  []string{"games=subtraction moves=1,2; subtraction moves=1,3,4"},
			Params:   []Param{required("games", "named games with their parameters, as 'subtraction moves=1,2; nim heaps=2'")},
			open:     sumGame,
		},
		{
			Name: "repetition",
			Rules: "A graph game from a DOT file or an edge list, in which each player has edges of their own " +
				"and may enter each position at most k times. Gives the winner for one k, or for each k up to a bound.",
			Params: []Param{optional("k", "", "the entries allowed")},
			open: func(p *params) *Game {
				p.failed(refuse.Errorf("this game is read from a file, and solved by package repetition"))
				return nil
			},
		},
	}
}

// term is a game of a sum, whose position is the entries from..to of the sum's.
type term struct {
	*Game
	valuator
	from, to int
}

type sum struct {
	plain
	whole *Game
	terms []term
}

func sumGame(p *params) *Game {
	g := &Game{}
	s := &sum{whole: g}
	for typed := range strings.SplitSeq(p.values["games"], ";") {
		words := strings.Fields(typed)
		if len(words) == 0 {
			continue
		}
		part, err := Open(words[0], words[1:]...)
		if p.failed(err) || p.failed(part.needsNormal("a sum")) {
			return nil
		}
		start, err := part.position(positionOf(part.start))
		if p.failed(err) {
			return nil
		}
		v, _ := start.vector()
		s.terms = append(s.terms, term{part, part.values(), len(g.start), len(g.start) + len(v)})
		g.signed = g.signed || part.signed
		g.start = append(g.start, v...)
		if len(s.terms) > maxTerms {
			break
		}
	}
	if len(s.terms) == 0 || len(s.terms) > maxTerms {
		p.failedAt("games", refuse.Errorf("a sum has 1 to %d games", maxTerms))
	}
	g.columns, g.family = heapNames(len(g.start)), s
	return g
}

func (s *sum) check(_ *Game, p Position) (Position, error) {
	if len(p) != len(s.whole.columns) {
		return nil, refuse.Errorf("a position of this sum has %s, not %d", text.Count(len(s.whole.columns), "entry"), len(p))
	}
	for _, t := range s.terms {
		if _, err := t.position(p[t.from:t.to]); err != nil {
			return nil, err
		}
	}
	return p, nil
}

func (s *sum) rules(ctx context.Context, largest int) (_ heapgame.Game, err error) {
	parts := make([]heapgame.Game, len(s.terms))
	for i, t := range s.terms {
		if parts[i], err = t.family.rules(ctx, largest); err != nil {
			return nil, err
		}
	}
	return impartial.Sum(parts...)
}

func (s *sum) value(ctx context.Context, p Position) (*big.Int, error) {
	total := new(big.Int)
	for _, t := range s.terms {
		t.States, t.Horizon = s.whole.States, s.whole.Horizon
		value, err := t.value(ctx, p[t.from:t.to])
		if err != nil {
			return nil, err
		}
		total.Xor(total, value)
	}
	return total, nil
}

func (s *sum) optionsWorth(ctx context.Context, p Position, value *big.Int) ([]Position, bool, error) {
	change, err := s.value(ctx, p)
	if err != nil {
		return nil, false, err
	}
	change.Xor(change, value)
	options, partial := []Position{}, false
	for _, t := range s.terms {
		own, err := t.value(ctx, p[t.from:t.to])
		if err != nil {
			return nil, false, err
		}
		found, some, err := t.optionsWorth(ctx, p[t.from:t.to], own.Xor(own, change))
		if err != nil {
			return nil, false, err
		}
		for _, option := range found {
			if len(option) == 0 { // an octal heap that is gone keeps its place
				option = Position{number(0)}
			}
			options = append(options, slices.Concat(p[:t.from], option, p[t.to:]))
		}
		partial = partial || some
	}
	return options, partial, nil
}
