package wythoff_test

import (
	"context"
	"fmt"
	"math/big"

	"github.com/heapc/heapc/heapgame/wythoff"
)

func ExamplePPositions() {
	g, _ := wythoff.NewMaharaja(1, 2)
	fmt.Println(wythoff.PPositions(context.Background(), g, 13))
	// Output: [(0,0) (1,3) (2,6) (4,5) (7,10) (8,13)] <nil>
}

func ExampleAt() {
	g, _ := wythoff.New(1, 1)
	fmt.Println(wythoff.At(context.Background(), g, 6, 4))
	// Output: N [(5,3)] <nil>
}

func ExampleClosedForm() {
	g, _ := wythoff.New(1, 1)
	x, _ := new(big.Int).SetString("161803398874989484820", 10)
	y, _ := new(big.Int).SetString("999999999999999999999", 10)
	answer, _ := wythoff.ClosedForm(g, x, y)
	fmt.Println(answer.Outcome, answer.Winning)
	// Output: N [(161803398874989484820,261803398874989484820)]
}

func ExampleSlopes() {
	g, _ := wythoff.NewGDWN(1, 2)
	beams, _ := wythoff.Slopes(context.Background(), g, 100_000, wythoff.DefaultGap)
	for _, beam := range beams {
		fmt.Printf("%.3f\n", beam.Mean)
	}
	// Output:
	// 1.478
	// 2.248
}
