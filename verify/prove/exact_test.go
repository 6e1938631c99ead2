package prove

import (
	"math/rand/v2"
	"testing"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/solver"
)

// A plane claims to know a signal everywhere, so it is held against the solver
// far beyond where it was seen to repeat.
func TestPlanesAgreeWithTheSolver(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	periodic := 0
	for range 150 {
		k := 1 + random.IntN(5)
		sets := make([][]heapgame.Step, k)
		for j := range sets {
			for range random.IntN(4) {
				s := heapgame.Step{DX: -random.IntN(9), DY: -random.IntN(j + 1)}
				switch random.IntN(8) {
				case 0, 1, 2:
					s = heapgame.Step{DY: -random.IntN(6 * k)}
				case 3:
					s = heapgame.Step{DX: random.IntN(5) - 2, DY: 2 - random.IntN(3*k)}
				}
				if s.DX+s.DY < 0 {
					sets[j] = append(sets[j], s)
				}
			}
		}
		game, err := heapgame.NewModular(sets)
		if err != nil {
			t.Fatal(err)
		}
		n := &network{rows: newRows(&meter{ctx: t.Context(), limit: maxWork}), moves: movesOf(game), stride: k, classes: map[class]int{}}
		planes := make([]*plane, k)
		for j := range planes {
			n.tryWithin(1<<20, func() { planes[j] = n.exact(n.find(nil, j)) })
			if p := planes[j]; p != nil && p.period() > 1 {
				periodic++
			}
		}
		const size = 200
		err = solver.Rows(t.Context(), game, heapgame.Vector{size, size * k}, func(y int, row solver.Row) bool {
			for x := 0; x <= size && planes[y%k] != nil; x++ {
				if got := n.bits[planes[y%k].at(y/k)].at(x); got != bit(bool(row.Outcome(x))) {
					t.Fatalf("%v\n(%d,%d) is %v, but the plane has %d", game, x, y, row.Outcome(x), got)
				}
			}
			return true
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if periodic < 50 {
		t.Errorf("only %d planes had a period in time", periodic)
	}
}
