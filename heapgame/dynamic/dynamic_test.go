package dynamic_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/dynamic"
	"github.com/heapc/heapc/internal/refuse"
)

func newGame(t *testing.T, g, bigG int, tokens string) *dynamic.Game {
	t.Helper()
	colouring, err := dynamic.ParseColouring(tokens)
	if err != nil {
		t.Fatal(err)
	}
	game, err := dynamic.New(g, bigG, colouring)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func TestMoves(t *testing.T) {
	for _, c := range []struct {
		g, bigG int
		tokens  string
		from    heapgame.Vector
		want    string // {tokens matches}
	}{
		{0, 0, "11", heapgame.Vector{2, 1, 1}, "[]"},
		{0, 0, "11", heapgame.Vector{2, 1, 2}, "[{2 1}]"},
		{0, 0, "11", heapgame.Vector{2, 0, 5}, "[]"},
		{0, 1, "0110", heapgame.Vector{4, 2, 2}, "[{0 1} {1 1} {2 1} {3 1} {3 2}]"},
		{1, 0, "10010", heapgame.Vector{5, 2, 1}, "[{0 1} {1 1} {2 1} {2 2}]"},
		{2, 0, "1", heapgame.Vector{1, 3, 1}, "[{0 1} {1 1} {1 2} {1 3}]"}, // too few tokens: take them all
	} {
		game := newGame(t, c.g, c.bigG, c.tokens)
		if got := fmt.Sprint(slices.Collect(game.Moves(c.from))); got != c.want {
			t.Errorf("%v, from %v: got %s, want %s", game, c.from, got, c.want)
		}
	}
}

func TestSolverAgreesWithNaive(t *testing.T) {
	const tokens, matches, previous = 30, 8, 7
	random := rand.New(rand.NewPCG(1, 2))
	outcomes := map[heapgame.Outcome]int{}
	for round := range 64 {
		colours, white := make([]byte, tokens), []int{2, 5, 12, 1}[round/16]
		for i := range colours {
			colours[i] = "01"[min(random.IntN(white+1), 1)]
		}
		game := newGame(t, round%4, round/4%4, string(colours))
		naive := heapgame.NewNaive(game, 1<<20)
		err := game.Rows(t.Context(), tokens, matches, func(y int, row *dynamic.Row) bool {
			for i := range (tokens + 1) * previous {
				p := heapgame.Vector{i / previous, y, i%previous + 1}
				var want []dynamic.Move
				for move := range game.Moves(p) {
					if outcome, err := naive.Outcome(move.From(p)); err != nil {
						t.Fatal(err)
					} else if outcome == heapgame.P {
						want = append(want, move)
					}
				}
				outcome := row.Outcome(p[0], p[2])
				if got := row.WinningMoves(p[0], p[2]); !slices.Equal(got, want) || outcome != (want == nil) {
					t.Fatalf("%v: %v is %v by %v, want the moves %v", game, p, outcome, got, want)
				}
				if y > 1 {
					outcomes[outcome]++
				}
			}
			return true
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if min(outcomes[heapgame.P], outcomes[heapgame.N]) < 500 {
		t.Errorf("too few of one outcome were met: %v", outcomes)
	}
}

func TestQuestionsAgreeWithNaive(t *testing.T) {
	const upto = 9
	for _, game := range []*dynamic.Game{newGame(t, 0, 0, "(1)"), newGame(t, 1, 0, "1(1011)"), newGame(t, 0, 1, "0111"), newGame(t, 1, 1, "")} {
		var want []heapgame.Vector
		naive := heapgame.NewNaive(game, 1<<20)
		for i := range (upto + 1) * (upto + 1) * upto {
			p := heapgame.Vector{i / upto / (upto + 1), i / upto % (upto + 1), i%upto + 1}
			if game.Check(p) != nil {
				continue
			}
			slow, slowErr := naive.Outcome(p)
			if fast, err := game.Outcome(t.Context(), p); errors.Join(err, slowErr) != nil || fast != slow {
				t.Fatalf("%v: %v is %v (%v), want %v (%v)", game, p, fast, err, slow, slowErr)
			}
			if slow == heapgame.P {
				want = append(want, p)
			}
		}
		all, err := game.PPositions(t.Context(), upto)
		if err != nil {
			t.Fatal(err)
		}
		if got := slices.Collect(all); !slices.EqualFunc(got, want, slices.Equal) {
			t.Errorf("%v: got %v, want %v", game, got, want)
		}
	}
}

func TestColouringRoundTrip(t *testing.T) {
	for typed, want := range map[string]string{"": "", "0110": "0110", "(1)": "(1)", "01 1\n(0 1)": "011(01)"} {
		if got, err := dynamic.ParseColouring(typed); err != nil || got.String() != want {
			t.Errorf("%q: got %v, %v; want %s", typed, got, err, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	parse := func(s string) error { _, err := dynamic.ParseColouring(s); return err }
	at := func(tokens string, p ...int) error {
		_, err := newGame(t, 0, 0, tokens).Outcome(t.Context(), p)
		return err
	}
	_, negative := dynamic.New(-1, 0, dynamic.Colouring{})
	_, large := dynamic.New(0, 1025, dynamic.Colouring{})
	_, colour := dynamic.New(0, 0, dynamic.Colouring{Bottom: "01", Repeat: "b"})
	_, bound := newGame(t, 0, 0, "(1)").PPositions(t.Context(), 1<<20)
	for want, err := range map[string]error{
		`token 3 is "2"`:       parse("012"),
		`"0(1": the colours`:   parse("0(1"),
		`"0()": the colours`:   parse("0()"),
		`"(1)0": the colours`:  parse("(1)0"),
		"g = -1":               negative,
		"limit of 1024":        large,
		`token 3 is "b"`:       colour,
		"limit of 8192":        bound,
		"three numbers":        at("1", 1, 1),
		"negative":             at("1", 1, -1, 1),
		"at least 1":           at("1", 1, 1, 0),
		"only 4 have a colour": at("0110", 5, 1, 1),
		"for each number":      at("(1)", 1, 1<<40, 1),
		"2^40 pairs":           at("(1)", 1<<25, 1<<25, 1),
	} {
		if !refuse.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a refusal with %q", err, want)
		}
	}
}

func TestCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := newGame(t, 1, 0, "(1)").Outcome(ctx, heapgame.Vector{9, 3, 1}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
