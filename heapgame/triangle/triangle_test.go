package triangle_test

import (
	"context"
	"fmt"
	"log"
	"maps"
	"slices"
	"testing"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/dynamic"
	"github.com/heapc/heapc/heapgame/triangle"
	"github.com/heapc/heapc/internal/refuse"
)

// everyPosition visits small positions of the games with g, G ≤ 2, on both sides of the edge.
func everyPosition(t *testing.T, visit func(heaps *dynamic.Game, board *triangle.Game, naive *heapgame.Naive, p heapgame.Vector)) {
	for _, tokens := range []dynamic.Colouring{{Repeat: "1"}, {Bottom: "0110", Repeat: "0"}, {Bottom: "10", Repeat: "111111000101"}} {
		for i := range 9 {
			heaps, err := dynamic.New(i%3, i/3, tokens)
			if err != nil {
				t.Fatal(err)
			}
			board := triangle.New(heaps)
			naive := heapgame.NewNaive(board, 1<<20)
			for j := range 28 * 6 * 4 {
				visit(heaps, board, naive, heapgame.Vector{j%28 - 12, j / 28 % 6, j/28/6 + 1})
			}
		}
	}
}

func TestSameOptionsAsTheHeapGame(t *testing.T) {
	merged := 0
	everyPosition(t, func(heaps *dynamic.Game, board *triangle.Game, _ *heapgame.Naive, p heapgame.Vector) {
		got, want := map[string]bool{}, map[string]bool{}
		for option := range board.Options(p) {
			image := board.HeapPosition(option).String()
			if got[image] {
				merged++
			}
			got[image] = true
		}
		for option := range heaps.Options(board.HeapPosition(p)) {
			want[option.String()] = true
		}
		if !maps.Equal(got, want) {
			t.Fatalf("%v, from %v: got %v, want %v", heaps, p, got, want)
		}
	})
	if merged == 0 {
		t.Error("no two placements were one heap move")
	}
}

func TestWinningMovesAgreeWithNaive(t *testing.T) {
	everyPosition(t, func(heaps *dynamic.Game, board *triangle.Game, naive *heapgame.Naive, p heapgame.Vector) {
		var want []triangle.Triangle
		for placed := range board.Moves(p) {
			if outcome, err := naive.Outcome(placed.Position()); err != nil {
				t.Fatal(err)
			} else if outcome == heapgame.P {
				want = append(want, placed)
			}
		}
		if got, err := board.WinningMoves(t.Context(), p); err != nil || !slices.Equal(got, want) {
			t.Fatalf("%v, from %v: got %v, %v; want %v", heaps, p, got, err, want)
		}
	})
}

func TestRefusals(t *testing.T) {
	heaps, err := dynamic.New(1, 0, dynamic.Colouring{Bottom: "11"})
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range []heapgame.Vector{{1, 1}, {1, -1, 1}, {1, 1, 0}, {-1 << 40, 1, 1}, {1, 1 << 62, 1}, {2, 1, 1}} {
		if _, err := triangle.New(heaps).WinningMoves(t.Context(), p); !refuse.Is(err) {
			t.Errorf("%v: got %v, want a refusal", p, err)
		}
	}
}

func Example() {
	heaps, err := dynamic.New(0, 0, dynamic.Colouring{Bottom: "1001", Repeat: "0"})
	if err != nil {
		log.Fatal(err)
	}
	board, p := triangle.New(heaps), heapgame.Vector{4, 2, 1}
	fmt.Println(slices.Collect(board.Moves(p)))
	fmt.Println(board.WinningMoves(context.Background(), p))
	// Output:
	// [{4 1 1} {3 1 1} {3 0 2}]
	// [{3 0 2}] <nil>
}
