package lut

import (
	"math/rand/v2"
	"testing"

	"github.com/heapc/heapc/internal/bitrow"
	"github.com/heapc/heapc/internal/kernel"
)

func TestRule110IsOnePass(t *testing.T) {
	var b Builder
	row := b.Register(1)
	r, c, l := b.Past(row, 1), b.Past(row, 1).Shift(1), b.Past(row, 1).Shift(2)
	b.Assign(row, b.And(b.Or(c, r), b.And(b.And(l, c), r).Not()))
	if p := b.Program(); p.Passes() != 1 || p.Rows() != 2 || p.Left != 2 || p.Right != 0 {
		t.Errorf("%d passes on %d rows, looking %d left and %d right", p.Passes(), p.Rows(), p.Left, p.Right)
	}
}

// twin is an expression, and the same function evaluated bit by bit.
type twin struct {
	Expr
	at func(x int) bool
}

func TestFusedProgramsAgreeWithTheirGates(t *testing.T) {
	const lane, steps = 128, 2
	for seed := range uint64(300) {
		r := rand.New(rand.NewPCG(seed, 0))
		k := kernel.Supported()[int(seed)%len(kernel.Supported())]
		var b Builder
		state := []bitrow.Row{bitrow.New(Lanes * lane), bitrow.New(Lanes * lane)}
		var gates []twin
		for i, row := range state {
			for w := range row {
				row[w] = r.Uint64()
			}
			gates = append(gates, twin{b.Past(b.Register(1), 1), func(x int) bool { return state[i].Bit(x) }})
		}
		pick := func() twin {
			g, by, not := gates[r.IntN(len(gates))], r.IntN(5)-2, r.IntN(2) == 0
			if not {
				g.Expr = g.Not()
			}
			return twin{g.Shift(by), func(x int) bool { return g.at(x-by) != not }}
		}
		for range 1 + r.IntN(10) {
			p, q := pick(), pick()
			switch r.IntN(3) {
			case 0:
				gates = append(gates, twin{b.And(p.Expr, q.Expr), func(x int) bool { return p.at(x) && q.at(x) }})
			case 1:
				gates = append(gates, twin{b.Or(p.Expr, q.Expr), func(x int) bool { return p.at(x) || q.at(x) }})
			default:
				gates = append(gates, twin{b.Xor(p.Expr, q.Expr), func(x int) bool { return p.at(x) != q.at(x) }})
			}
		}
		outputs := []twin{gates[len(gates)-1], pick()}
		for i, out := range outputs {
			b.Assign(Register(i), out.Expr)
		}

		p := b.Program()
		flat, tile := NewFlat(p, k, lane), NewTile(p, k, lane, max(p.Left, p.Right))
		tile.Load(state, 0)
		for i, row := range state {
			copy(flat.Row(Register(i)), row)
		}
		for step := 1; step <= steps; step++ {
			flat.Step(lane)
			tile.Step()
			stored := []bitrow.Row{bitrow.New(Lanes * lane), bitrow.New(Lanes * lane)}
			tile.Store(stored, 0, 0, Lanes)
			for i, out := range outputs {
				for x := step * p.Left; x < Lanes*lane-step*p.Right; x++ {
					if want := out.at(x); stored[i].Bit(x) != want || flat.Row(Register(i)).Bit(x) != want {
						t.Fatalf("seed %d: step %d, register %d, cell %d: tile %v, want %v", seed, step, i, x, stored[i].Bit(x), want)
					}
				}
			}
			state = stored
		}
	}
}

func TestTilesAgreeWithFlatRowsThroughEveryPhase(t *testing.T) {
	const lane, steps = 128, 30
	for seed, c := range []struct {
		depths []int
		cyclic bool
	}{{[]int{1}, true}, {[]int{1, 2, 3}, true}, {[]int{2, 4, 6, 10}, false}} {
		for _, k := range kernel.Supported() {
			var b Builder
			for _, depth := range c.depths {
				b.Register(depth)
			}
			for i, depth := range c.depths {
				other := (i + 1) % len(c.depths)
				own := b.Or(b.Past(Register(i), 1).Shift(1), b.Past(Register(i), depth).Shift(2).Not())
				b.Assign(Register(i), b.Xor(own, b.Past(Register(other), c.depths[other])))
			}
			p, r := b.Program(), rand.New(rand.NewPCG(uint64(seed), 1))
			flat, tile := NewFlat(p, k, lane), NewTile(p, k, lane, p.Left)
			var state []bitrow.Row
			for _, row := range p.state() {
				for w := range flat.rows[row] {
					flat.rows[row][w] = r.Uint64()
				}
				state = append(state, flat.rows[row])
			}
			if tile.Load(state, 0); tile.cyclic != c.cyclic {
				t.Fatalf("depths %v: cyclic is %v", c.depths, tile.cyclic)
			}
			for step := 1; step <= steps; step++ {
				flat.Step(lane)
				tile.Step()
				for i := range c.depths {
					for x := range Lanes * lane {
						if tile.Bit(tile.Row(p.Value(Register(i), 0)), x) != flat.Row(Register(i)).Bit(x) {
							t.Fatalf("%v, depths %v: step %d, register %d, cell %d differs", k, c.depths, step, i, x)
						}
					}
				}
			}
		}
	}
}
