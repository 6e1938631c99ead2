package main

import (
	"context"
	"fmt"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/dynamic"
	"github.com/heapc/heapc/internal/must"
	"github.com/heapc/heapc/reduce"
	"github.com/heapc/heapc/verify"
)

// The sides of the boxes of tokens and matches. The naive solver's cost for each
// position grows with the side, so its small box flatters it.
const (
	dynamicSide      = 4096
	naiveDynamicSide = 48
)

// rangesRate is the pairs (X, Y) that are solved in a second. Each is solved for
// every p, but counts once.
func rangesRate(game *dynamic.Game, side int) float64 {
	elapsed := seconds(1, func() {
		check(game.Rows(context.Background(), side, side, func(int, *dynamic.Row) bool { return true }))
	})
	return float64((side+1)*(side+1)) / elapsed
}

// naiveDynamicRate is the same for p = 1 alone. It also holds the two solvers to one answer.
func naiveDynamicRate(game *dynamic.Game) float64 {
	const side = naiveDynamicSide + 1
	naive, outcomes := heapgame.NewNaive(game, 1<<30), make([]heapgame.Outcome, side*side)
	elapsed := seconds(1, func() {
		for i := range outcomes {
			outcomes[i] = must.Get(naive.Outcome(heapgame.Vector{i % side, i / side, 1}))
		}
	})
	check(game.Rows(context.Background(), side-1, side-1, func(y int, row *dynamic.Row) bool {
		for x := range side {
			if row.Outcome(x, 1) != outcomes[y*side+x] {
				failf("the solvers disagree on %v", game)
			}
		}
		return true
	}))
	return side * side / elapsed
}

func dynamicGames(b *bench) {
	for g, name := range []string{"rule 60 game", "rule 110 game"} {
		game := must.Get(dynamic.New(g, 0, dynamic.Colouring{Repeat: string(randomCells(4 * dynamicSide))}))
		rates := fastest(2,
			func() float64 { return naiveDynamicRate(game) },
			func() float64 { return rangesRate(game, dynamicSide) },
			func() float64 { return rangesRate(game, 4*dynamicSide) })
		b.note(fmt.Sprintf("%s: naive, %d tokens by as many matches", name, naiveDynamicSide), rates[0], "pairs/s")
		b.note(fmt.Sprintf("%s: by ranges, %d by as many", name, dynamicSide), rates[1], "pairs/s")
		b.note(fmt.Sprintf("%s: by ranges, %d by as many", name, 4*dynamicSide), rates[2], "pairs/s")
		b.atLeast(fmt.Sprintf("%s: ranges at %d over naive", name, dynamicSide), rates[1]/rates[0], 1000)
	}
	in := compiled(110, ca.Start{Left: randomCells(211), Word: randomCells(dynamicSide), Right: "0"}, reduce.Dynamic)
	rate := verified(in, verify.Options{Steps: dynamicSide - 1, Width: dynamicSide + 1})
	b.note(fmt.Sprintf("rule 110 game: verified both ways, %d by as many", dynamicSide), rate, "cells/s")
}
