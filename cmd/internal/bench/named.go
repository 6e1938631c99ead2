package main

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"runtime/debug"

	"github.com/heapc/heapc/heapgame/quarto"
	"github.com/heapc/heapc/heapgame/wythoff"
	"github.com/heapc/heapc/internal/must"
)

// emptyQuarto searches the whole game, from the first piece that is handed over.
func emptyQuarto(b *bench) {
	empty := must.Get(quarto.Parse("..../..../..../....", ""))
	var solver quarto.Solver
	took := seconds(1, func() {
		outcome, _, err := solver.Solve(context.Background(), empty)
		check(err)
		if outcome != quarto.Draw {
			failf("the empty board came out as a %v, and is known to be a draw", outcome)
		}
	})
	b.note("the empty board is a draw; positions searched", float64(solver.Nodes)/1e6, "million")
	b.atMost("seconds for the search", took, 600)
}

func telescope(b *bench) {
	for _, jump := range []wythoff.Pair{{X: 1, Y: 2}, {X: 2, Y: 3}} {
		g := must.Get(wythoff.NewMaharaja(jump.X, jump.Y))
		var took [2]float64
		for i, digits := range []int64{1000, 4000} {
			x := new(big.Int).Exp(big.NewInt(10), big.NewInt(digits), nil)
			took[i] = seconds(3, func() {
				t := must.Get(wythoff.NewTelescope(context.Background(), g, 1<<20))
				must.Get(t.At(context.Background(), x, new(big.Int).Lsh(x, 1)))
			})
		}
		b.note(fmt.Sprintf("%v, heaps of a thousand digits", g), took[0], "s")
		b.atMost("exponent of the time in the digits, from 1,000 to 4,000", math.Log2(took[1]/took[0])/2, 2)
	}
}

func wythoffColumns(b *bench) {
	for _, g := range []wythoff.Game{must.Get(wythoff.New(1, 1)), must.Get(wythoff.NewMaharaja(1, 2))} {
		one, _ := timeColumns(g, 1e6)
		ten, _ := timeColumns(g, 1e7)
		b.note(fmt.Sprintf("%v, ten million columns", g), ten, "s")
		b.atMost("time of ten million columns / that of one million", ten/one, 15)
	}
	gdwn := must.Get(wythoff.NewGDWN(1, 2))
	took, last := timeColumns(gdwn, 1e6)
	b.note(fmt.Sprintf("%v, a million columns, to %v", gdwn, last), took, "s")
	b.atLeast("millions of columns reached, to the nearest thousand", float64((last.X+500)/1000)/1000, 1)
}

// timeColumns is the best of five runs. Each starts with no memory in hand, or
// the short runs alone would be spared the cost of fresh pages.
func timeColumns(g wythoff.Game, columns int) (best float64, last wythoff.Pair) {
	best = math.Inf(1)
	for range 5 {
		debug.FreeOSMemory()
		best = min(best, seconds(1, func() {
			pairs := must.Get(wythoff.Columns(context.Background(), g, columns))
			last = pairs[len(pairs)-1]
		}))
	}
	return best, last
}
