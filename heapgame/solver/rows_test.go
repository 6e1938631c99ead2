package solver

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/heapc/heapc/internal/kernel"
)

func TestRowsAgreeWithTheDefinition(t *testing.T) {
	random, kernels := rand.New(rand.NewPCG(6, 2)), kernel.Supported()
	games := map[string]int{
		"{(0,-1)}": 130, "{(0,-3), (-1,-40)}": 130, "{(0,-64), (-70,-1)}": 200, "{(0,-1), (0,-9), (-9,0)}": 8,
		"{(-1,-1)}": 0, "{(-1,0), (0,-2), (-3,-1), (-2,-5), (-4,-4)}": 520,
	}
	for len(games) < 60 {
		moves := randomSet(random, 2, 0)
		if _, ok := asRows(mustParse(t, moves), 70); ok {
			games[moves] = 70
		}
	}
	for moves, bound := range games {
		g := mustParse(t, moves)
		if _, ok := asRows(g, bound); !ok {
			t.Errorf("%s is not solved by rows", moves)
		}
		want := byDefinition(t, g, bound)
		for _, k := range kernels {
			if t.Setenv(kernel.Env, k.String()); !slices.EqualFunc(listed(t, g, bound), want, slices.Equal) {
				t.Errorf("%s up to %d differs with the kernel %v", moves, bound, k)
			}
		}
	}
}
