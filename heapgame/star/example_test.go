package star_test

import (
	"context"
	"fmt"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/star"
)

func ExampleSet_Limit() {
	ctx := context.Background()
	m, _ := star.NewSet(1, 300, slices.Values([]heapgame.Vector{{2}, {3}, {10}}))
	reflexivity, _ := m.Reflexive(ctx)
	limit, rounds, _ := m.Limit(ctx)
	fmt.Println(reflexivity)
	fmt.Println(limit, "after", rounds, "rounds")
	// Output:
	// not reflexive: (3) is in M but not in M**
	// {(2), (4), (12)} up to 300 after 2 rounds
}

func ExampleBeattyGame() {
	ctx := context.Background()
	alpha, _ := star.ParseQuadratic("sqrt(2)")
	game, _ := star.BeattyGame(ctx, alpha, 10)
	p, _ := game.Star(ctx)
	fmt.Println(p)
	// Output: {(1,3), (2,6), (3,1), (4,10), (6,2), (10,4)} up to 10
}
