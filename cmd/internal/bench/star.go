package main

import (
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/solver"
	"github.com/heapc/heapc/heapgame/star"
	"github.com/heapc/heapc/internal/must"
)

// starChild makes this program compute P((Wythoff Nim)*) and nothing else, so
// that its peak memory is that of the computation.
const starChild = "HEAPC_BENCH_STAR"

func init() {
	if os.Getenv(starChild) != "" {
		if err := attempt(solveWythoffStar); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		os.Exit(0)
	}
}

// solveWythoffStar takes the moves of (Wythoff Nim)* from Wythoff's theorem, and
// prints how many P-positions it has. They must be symmetric, and begin as those
// that the definition gives.
func solveWythoffStar() {
	const side, corner = 50_000, 60
	moves := must.Get(star.Beatty(must.Get(star.ParseQuadratic("phi")), side))
	p := must.Get(moves.Star(context.Background()))
	for v := range p.All() {
		if !p.Contains(heapgame.Vector{v[1], v[0]}) {
			failf("%v is P, but not its mirror image", v)
		}
	}
	naive := heapgame.NewNaive(moves, corner*corner)
	for i := 1; i < corner*corner; i++ {
		v := heapgame.Vector{i / corner, i % corner}
		if outcome := must.Get(naive.Outcome(v)); bool(outcome) != p.Contains(v) {
			failf("%v is %v by the definition", v, outcome)
		}
	}
	fmt.Print(p.Len() + 1)
}

func wythoffStar(b *bench) {
	p := must.Get(execute([]string{starChild + "=1"}, must.Get(os.Executable())))
	b.note(fmt.Sprintf("(Wythoff Nim)* on a 50,000 square: %s P-positions", p.stdout), p.seconds, "s")
	b.peakAtMost(p, 1000)
}

// plainSquare counts, for each x, the P-positions of a square, one position and
// one move at a time. It goes by x + y, keeps only the diagonals that a move
// reaches, and leaves the square only if a heap can grow.
func plainSquare(moves []heapgame.Step, side int) []int {
	depth, reach := 1, side
	for _, m := range moves {
		for depth <= -m.DX-m.DY {
			depth *= 2
		}
		if m.DX > 0 || m.DY > 0 {
			reach = 2 * side
		}
	}
	diagonals, counts := make([][]bool, depth), make([]int, side+1)
	for i := range diagonals {
		diagonals[i] = make([]bool, reach+1)
	}
	for total := 0; total <= 2*side; total++ {
		isP := diagonals[total&(depth-1)]
		for x := max(total-reach, 0); x <= min(total, reach); x++ {
			y, p := total-x, true
			for _, m := range moves {
				if i, j := x+m.DX, y+m.DY; i >= 0 && j >= 0 && diagonals[(i+j)&(depth-1)][i] {
					p = false
					break
				}
			}
			isP[x] = p
			if p && x <= side && y <= side {
				counts[x]++
			}
		}
	}
	return counts
}

func invariantSquare(b *bench) {
	const side = 20_000
	for _, game := range []struct{ name, moves string }{
		{"5 moves that subtract", "{(-1,0), (0,-2), (-3,-1), (-2,-5), (-4,-4)}"},
		{"6 that subtract, 2 along a row", "{(-1,0), (0,-2), (0,-3), (-3,-1), (-2,-5), (-4,-4)}"},
		{"ABC", "{(2,-3), (-3,2), (-1,-1)}"},
		{"Larsson's M", "{(0,-2), (-2,0), (2,-3), (-3,2), (-5,4), (-5,-2), (-4,-3)}"},
	} {
		g := must.Get(heapgame.Parse(game.moves))
		var want, got []int
		plain := seconds(1, func() { want = plainSquare(g.(*heapgame.Invariant).Families()[0].Steps, side) })
		fast := seconds(9, func() {
			got = got[:0]
			check(solver.Box(context.Background(), g, side, func(_ heapgame.Vector, row solver.Row) bool {
				got = append(got, row.Count())
				return true
			}))
		})
		if !slices.Equal(got, want) {
			failf("%s: the solver and the plain loop disagree", game.name)
		}
		b.note(game.name+", 20,000 square: plain loop", plain, "s")
		b.note("the same, solved and put in lexicographic order", fast, "s")
		b.atLeast("plain loop's time / the solver's", plain/fast, 50)
	}
}
