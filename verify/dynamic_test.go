package verify

import (
	"context"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/dynamic"
	"github.com/heapc/heapc/heapgame/triangle"
	"github.com/heapc/heapc/verify/instance"
)

// dynamicClaim says that a game with the tokens, cell 0 being the given one, computes the rule from the start.
func dynamicClaim(t *testing.T, rule *ca.Rule, start ca.Start, g, bigG int, tokens dynamic.Colouring, token int, mirrored bool) *instance.Instance {
	t.Helper()
	a, err := ca.New(rule, start)
	game, gameErr := dynamic.New(g, bigG, tokens)
	if err = errors.Join(err, gameErr); err != nil {
		t.Fatal(err)
	}
	in := &instance.Instance{Source: instance.Source{Automaton: a}, Game: game, Embedding: instance.DynamicEmbedding(game, "cell", token, mirrored)}
	in.Embedding.NarrowCone = true
	return in
}

// trueDynamicClaim is what the theorem says of a game.
func trueDynamicClaim(t *testing.T, g, bigG int, tokens dynamic.Colouring) *instance.Instance {
	t.Helper()
	rule, err := ca.Dynamic(g, bigG)
	if err != nil {
		t.Fatal(err)
	}
	return dynamicClaim(t, rule, ca.Start{Left: "0", Word: ca.Word(tokens.Bottom), Right: ca.Word(tokens.Repeat)}, g, bigG, tokens, 1, false)
}

func mostlyBlack(random *rand.Rand, n int) string {
	colours := make([]byte, n)
	for i := range colours {
		colours[i] = "01"[min(random.IntN(4), 1)]
	}
	return string(colours)
}

func TestDynamicAgreesWithTheReference(t *testing.T) {
	const steps, width = 7, 24
	random := rand.New(rand.NewPCG(5, 110))
	verdicts := map[Verdict]int{}
	for round := range 180 {
		tokens := dynamic.Colouring{Bottom: mostlyBlack(random, random.IntN(12)), Repeat: mostlyBlack(random, 1+random.IntN(5))}
		g, bigG := round%3, round/3%3
		in := trueDynamicClaim(t, g, bigG, tokens)
		if bigG == 0 && g < 2 && round%2 == 0 {
			cells := []byte(tokens.Bottom + tokens.Repeat)
			slices.Reverse(cells)
			start := ca.Start{Left: ca.Word(cells[:len(tokens.Repeat)]), Word: ca.Word(cells[len(tokens.Repeat):]), Right: "0"}
			in = dynamicClaim(t, ca.Elementary([]uint8{102, 110}[g]), start, g, 0, tokens, len(tokens.Bottom), true)
		}
		fault := random.IntN(5)
		switch fault {
		case 1:
			tokens.Repeat += "0"
		case 2:
			bigG++
		case 3:
			in.Embedding.Origins["cell"][0]++
		}
		var err error
		if in.Game, err = dynamic.New(g, bigG, tokens); err != nil {
			t.Fatal(err)
		}

		r, err := Check(t.Context(), in, Options{Steps: steps, Width: width})
		if err != nil {
			t.Fatal(err)
		}
		verdicts[r.Verdict]++
		want, err := Check(t.Context(), in, Options{Steps: steps, Width: width, Reference: true})
		if err != nil || !reflect.DeepEqual(r, want) || r.Verdict == Refuted && fault%4 == 0 {
			t.Fatalf("%v for %v: got %+v; the reference gives %+v, %v", in.Game, in.Source, r, want, err)
		}
	}
	if min(verdicts[Verified], verdicts[Refuted]) < 50 {
		t.Errorf("too few of one verdict: %v", verdicts)
	}
}

func TestDynamicFamilyIsVerifiedAndReproduced(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 60))
	for round := range 36 {
		tokens := dynamic.Colouring{Bottom: mostlyBlack(random, 40+round) + strings.Repeat("1", 20), Repeat: mostlyBlack(random, 13)}
		in := trueDynamicClaim(t, round%6, round/6, tokens)
		r, err := Check(t.Context(), in, Options{Steps: 150})
		if err != nil || r.Verdict != Verified || !r.CoversCone {
			t.Fatalf("%v: %+v, %v", in.Game, r, err)
		}
		if again, err := Check(t.Context(), in, Options{Steps: r.Steps, Width: r.Width, Kernel: "portable"}); err != nil || !reflect.DeepEqual(r, again) {
			t.Errorf("%+v, and then %+v, %v", r, again, err)
		}
		if narrow, err := Check(t.Context(), in, Options{Steps: r.Steps, Width: r.Width - len(tokens.Repeat) - 1}); err != nil || narrow.CoversCone {
			t.Errorf("a narrower check: %+v, %v", narrow, err)
		}
	}
}

// skewedRow is a row whose solver is wrong at one token heap.
type skewedRow struct {
	*dynamic.Row
	x, by int
}

func (r skewedRow) Threshold(x int) int {
	if x == r.x {
		return r.Row.Threshold(x) + r.by
	}
	return r.Row.Threshold(x)
}

// The cells of step 0 are the tokens, so only the positions can show this fault.
func TestDynamicWrongPositionIsFound(t *testing.T) {
	in := trueDynamicClaim(t, 0, 0, dynamic.Colouring{Repeat: "1"})
	game := in.Game.(*dynamic.Game)
	for by, want := range map[int]heapgame.Vector{1: {5, 1, 5}, -1: {5, 1, 4}} {
		c, err := newDynamicCheck(in, game, Options{Width: 9})
		if err != nil {
			t.Fatal(err)
		}
		var m *Mismatch
		err = game.Rows(t.Context(), 8, 1, func(y int, row *dynamic.Row) bool {
			if y == 1 {
				m = c.compare(0, skewedRow{row, 5, by})
			}
			return true
		})
		if err != nil || m == nil || !slices.Equal(m.Position, want) {
			t.Errorf("got %v, %v; want a mismatch at %v", m, err, want)
		}
	}
}

func TestWinningTrianglesAreZeros(t *testing.T) {
	const columns, rows, margin = 30, 9, 20
	random, tall := rand.New(rand.NewPCG(7, 124)), 0
	for round := range 9 {
		in := trueDynamicClaim(t, round%3, round/3, dynamic.Colouring{Repeat: mostlyBlack(random, columns)})
		var diagram []ca.Word
		for _, row := range in.Source.Automaton.Evolve(-margin-1, columns+margin, rows) {
			diagram = append(diagram, row[0]) // column c is at margin + c
		}
		board := triangle.New(in.Game.(*dynamic.Game))
		for i := range columns * rows {
			winning, err := board.WinningMoves(t.Context(), heapgame.Vector{i % columns, i/columns + 1, 2})
			if err != nil {
				t.Fatal(err)
			}
			for _, placed := range winning {
				if placed.Base > 0 && placed.Height > 1 {
					tall++
				}
				for row, cells := range diagram {
					for j, cell := range cells {
						if cell == '1' && placed.Covers(j-margin, row) {
							t.Fatalf("%v: %+v wins, but covers a 1", in.Game, placed)
						}
					}
				}
			}
		}
	}
	if tall < 100 {
		t.Errorf("only %d tall triangles stood above row 0", tall)
	}
}

func TestDynamicRefusals(t *testing.T) {
	in := trueDynamicClaim(t, 1, 0, dynamic.Colouring{Bottom: "11", Repeat: "0"})
	hidden := dynamicClaim(t, ca.Elementary(124), ca.Finite("11"), 1, 0, dynamic.Colouring{Repeat: "0"}, -2, false)
	check := func(in *instance.Instance, opts Options) error { _, err := Check(t.Context(), in, opts); return err }
	_, _, _, search := CheckGame(t.Context(), in.Source, in.Game, instance.Embedding{}, Options{Steps: 5})
	for want, err := range map[string]error{
		"off the board":    check(hidden, Options{Steps: 5}),
		"past the limits":  check(in, Options{Steps: 1 << 21}),
		"67108864 of each": check(in, Options{Width: 1 << 62}),
		"negative":         check(in, Options{Width: -1}),
	} {
		if !errors.Is(err, ErrRefused) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a refusal with %q", err, want)
		}
	}
	if !errors.Is(search, ErrRefused) {
		t.Errorf("the search for an embedding: %v", search)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if r, err := Check(ctx, in, Options{Steps: 50, Progress: func(int, int) { cancel() }}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %+v, %v", r, err)
	}
}
