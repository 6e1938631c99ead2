package explorer

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/heapc/heapc/cmd/play"
	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/catalog"
	"github.com/heapc/heapc/internal/refuse"
)

// sitting is a match of package play, with its turns as the page spells them.
type sitting struct {
	setup
	*play.Match
	board *catalog.Table // if there is a notation
}

func (t table) sit(ctx context.Context) (s sitting, err error) {
	if t["play"] == "repetition" {
		s.Match, err = t.graphMatch()
		return s, err
	}
	if s.setup, err = t.setUp(); err != nil {
		return s, err
	}
	s.Match, err = play.New(ctx, s.game, s.start)
	if err != nil || s.notation == nil {
		return s, err
	}
	s.board, err = s.game.Play(ctx, s.start)
	return s, err
}

// vectorOf is nil for the name of a position that is no vector.
func vectorOf(name string) heapgame.Vector {
	v, _ := heapgame.ParseVector(name)
	return v
}

// options lists the choices of the next turn. With a notation they are in the order of the rules.
func (s sitting) options(ctx context.Context) ([]turn, error) {
	_, action := s.Next()
	options := []turn{}
	if s.notation == nil {
		for _, name := range s.Options() {
			options = append(options, turn{Action: action, Typed: name, Position: vectorOf(name)})
		}
		return options, nil
	}
	p := vectorOf(s.Position())
	winning, err := s.board.WinningOptions(ctx, p)
	wins := among(winning)
	for option := range s.board.Rules.Options(p) {
		move := s.notation.spell(p, option)
		options = append(options, turn{false, action, move.String(), slices.Clone(option), &spelled{move, wins(option)}})
	}
	return options, err
}

// best is a perfect turn. With a notation it is the first that wins, or else the first of
// all: a link holds only the user's moves, so the replies must stay as they are.
func (s sitting) best(ctx context.Context) (typed string, wins bool, err error) {
	if s.notation == nil {
		chosen, wins, err := s.Best(ctx)
		return spellTurn(chosen), wins, err
	}
	options, err := s.options(ctx)
	first := options[max(0, slices.IndexFunc(options, func(o turn) bool { return o.Wins }))]
	return first.Typed, first.Wins, err
}

func spellTurn(options []string) string { return cmp.Or(strings.Join(options, " "), "nothing") }

func (s sitting) take(ctx context.Context, typed string) (turn, error) {
	if s.Over() {
		return turn{}, refuse.Errorf("the game is over")
	}
	if s.notation == nil {
		if err := s.TakeLine(strings.TrimSpace(typed)); err != nil {
			return turn{}, err
		}
		turns := s.Turns()
		last := turns[len(turns)-1]
		return turn{Action: last.Action, Typed: spellTurn(last.Options), Position: vectorOf(s.Position())}, nil
	}
	options, err := s.options(ctx)
	if err != nil {
		return turn{}, err
	}
	move, err := vector("move", typed, len(options[0].Move), maxHeap)
	if err == nil {
		err = s.Take(s.notation.aim(vectorOf(s.Position()), move).String())
	}
	if err != nil {
		return turn{}, err
	}
	return options[slices.IndexFunc(options, func(o turn) bool { return slices.Equal(o.Move, move) })], nil
}
