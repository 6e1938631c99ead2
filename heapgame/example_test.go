package heapgame_test

import (
	"fmt"

	"github.com/heapc/heapc/heapgame"
)

// Every second row of this game is the row two before it, moved one to the right.
func ExampleNaive() {
	game, err := heapgame.Parse("M0 = {(0,-1)}  M1 = {(-1,-1)}")
	if err != nil {
		panic(err)
	}
	solver := heapgame.NewNaive(game, 1000)
	for y := 0; y <= 4; y += 2 {
		for x := range 5 {
			outcome, err := solver.Outcome(heapgame.Vector{x, y})
			if err != nil {
				panic(err)
			}
			fmt.Print(outcome)
		}
		fmt.Println()
	}
	// Output:
	// PPPPP
	// NPPPP
	// NNPPP
}
