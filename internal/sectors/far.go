package sectors

import (
	"context"
	"math/big"
	"math/bits"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/kernel"
	"github.com/heapc/heapc/internal/moveset"
)

// Far is a position with heaps of any size.
type Far [2]*big.Int

// form is a·x + b·y + c.
func (f Far) form(a, b, c int) *big.Int {
	sum := big.NewInt(int64(c))
	sum.Add(sum, new(big.Int).Mul(big.NewInt(int64(a)), f[0]))
	return sum.Add(sum, new(big.Int).Mul(big.NewInt(int64(b)), f[1]))
}

// IsP reports whether a position is on the board and P by the description. It takes
// each ray's vector from it as often as that is a period, until it is among those solved.
func (p *Proof) IsP(f Far) bool {
	if f[0].Sign() < 0 || f[1].Sign() < 0 {
		return false
	}
	for i := 0; f.form(1, 1, -p.plane.last()).Sign() > 0; i = (i + 1) % len(p.Rays) {
		r := p.Rays[i].Vector
		within := func(a, b, c int) *big.Int { // how often, for the form to stay positive
			room := f.form(a, b, c-1)
			return room.Div(room, big.NewInt(int64(a*r[0]+b*r[1])))
		}
		rooms := []*big.Int{within(1, 1, -p.Core)}
		if i > 0 {
			before := p.Rays[i-1]
			rooms = append(rooms, within(-before.Vector[1], before.Vector[0], -before.To))
		}
		if i+1 < len(p.Rays) {
			after := p.Rays[i+1]
			rooms = append(rooms, within(after.Vector[1], -after.Vector[0], after.From))
		}
		if n := slices.MinFunc(rooms, (*big.Int).Cmp); n.Sign() > 0 {
			f = Far{Far{f[0], n}.form(1, -r[0], 0), Far{f[1], n}.form(1, -r[1], 0)}
		}
	}
	return p.plane.isP(Point{int(f[0].Int64()), int(f[1].Int64())})
}

// Winning lists, in order, the moves of g that lead from a position to one that is P by the description.
func (p *Proof) Winning(g heapgame.Game, from Far) (moves []heapgame.Step) {
	sets := moveset.Steps(g)
	residue := new(big.Int).Mod(from[1], big.NewInt(int64(len(sets))))
	for _, step := range sets[residue.Int64()] {
		if p.IsP(from.After(step)) {
			moves = append(moves, step)
		}
	}
	return moves
}

// After is the position that a move leads to.
func (f Far) After(s heapgame.Step) Far { return Far{f.form(1, 0, s.DX), f.form(0, 1, s.DY)} }

// Joins solves g far enough to tell of each move with entries within ±reach whether it joins two
// P-positions. The test that it returns takes the move, and the residue that it is played from.
func (p *Proof) Joins(ctx context.Context, g heapgame.Game, reach int, k kernel.Kernel) (func(Point, int) bool, error) {
	last, modulus := min(p.settled(max(reach, p.Short)), DefaultHorizon), moveset.Modulus(g)
	solved, err := solveTo(ctx, g, p.Short, last, k)
	return func(move Point, residue int) bool {
		for total := -move.Total(); total <= last; total++ {
			row, earlier := solved[total], solved[total+move.Total()]
			for x := 0; x <= total; x += 64 {
				for both := row.At(x) & earlier.At(x+move[0]); both != 0; both &= both - 1 {
					if (total-x-bits.TrailingZeros64(both))%modulus == residue {
						return true
					}
				}
			}
		}
		return false
	}, err
}
