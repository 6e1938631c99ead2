package checker

import (
	"fmt"
	"slices"
)

// Sectors says that the P-positions repeat beyond the total Core: along each ray between its
// neighbours' strips, and between two strips by a lattice. docs/sectors.md has the argument.
type Sectors struct {
	Core     int
	Rays     []Ray
	Lattices [][2]Point

	meter *Meter
	table [][]bool // P, by total and then by heap 0
}

// Ray has a strip: the positions p with From ≤ Vector × p ≤ To.
type Ray struct {
	Vector   Point
	From, To int
}

// Point is a position or a vector on two heaps.
type Point [2]int

func (p Point) total() int                { return p[0] + p[1] }
func (p Point) cross(q Point) int         { return p[0]*q[1] - p[1]*q[0] }
func (p Point) plus(k int, q Point) Point { return Point{p[0] + k*q[0], p[1] + k*q[1]} }

// check rejects unless s describes every game.
func (s *Sectors) check(games []Game, poll func()) (claim string) {
	subject := map[int]string{1: "the game has", 2: "both games have the same"}[len(games)]
	require(subject != "", "sectors describe one game or two")
	s.meter, s.table = &Meter{Limit: MaxWork, poll: poll}, nil
	for _, g := range games {
		require(len(g.Sets) > 0 && g.Heaps == 2 && g.Crowd == nil, "sectors are for games on two heaps")
		s.solve(g.Sets)
	}
	for i, b := range s.Lattices {
		r, t := s.Rays[i].Vector, s.Rays[i+1].Vector
		deep, height := Point{}.plus(maxNumber, r.plus(1, t)), gcd(r[1], t[1])
		for n := range r.cross(t) { // a position of the sector in each class modulo its rays
			p := deep.plus(1, Point{n / height, n % height})
			require(s.isP(p) == s.isP(p.plus(1, b[0])) && s.isP(p) == s.isP(p.plus(1, b[1])), "a lattice is wrong")
		}
	}
	return fmt.Sprintf("%s P-positions, which repeat beyond the total %d\n  along the rays {vector from to} %v\n"+
		"  and between their strips by the lattices %v", subject, s.Core, s.Rays, s.Lattices)
}

// settled checks the rays, and derives a total past which a position and all within reach repeat along one ray.
func (s *Sectors) settled(reach int) (total int) {
	n := len(s.Lattices)
	require(n > 0 && len(s.Rays) == n+1 && s.Rays[0].Vector[1] == 0 && s.Rays[n].Vector[0] == 0,
		"the rays do not run from axis to axis, with a lattice between each two")
	for i, lattice := range s.Lattices {
		a, b := s.Rays[i], s.Rays[i+1]
		r, t, area := a.Vector.total(), b.Vector.total(), a.Vector.cross(b.Vector)
		numbers := slices.Concat(a.Vector[:], b.Vector[:], []int{s.Core, reach - 1}, lattice[0][:], lattice[1][:])
		require(slices.Min(numbers[:6]) >= 0 && max(-1-slices.Min(numbers), slices.Max(numbers)) < maxTotal,
			"a number of sector %d is out of range", i)
		bounded(a.From, a.To, b.From, b.To)
		require(area > 0 && lattice[0].cross(lattice[1]) != 0, "sector %d or its lattice has no area", i)
		require(max(a.From, b.From) <= 0 && min(a.To, b.To) >= 0, "a strip does not hold its ray")
		require(a.To*t-b.From*r <= s.Core*area, "strips %d and %d overlap beyond the core", i, i+1)
		total = max(total, s.Core+r+t+2*reach*r*t/area)
	}
	require(total <= maxTotal, "the check would go past the limit of %d matches", maxTotal)
	return total
}

// solve fills the table by the definition, or sees that it fits these moves too.
func (s *Sectors) solve(vectors [][]Vector) {
	sets, reach := make([][]Point, len(vectors)), 1
	for j, set := range vectors {
		for _, v := range set {
			move := Point{v.At(0), v.At(1)}
			bounded(move[:]...)
			require(move.total() < 0, "a move does not lower the number of matches")
			sets[j], reach = append(sets[j], move), max(reach, -move[0], -move[1])
		}
	}
	changesResidue := func(r Ray) bool { return r.Vector[1]%len(sets) != 0 }
	require(!slices.ContainsFunc(s.Rays, changesResidue), "a ray changes the residue")
	for total := range s.settled(reach) + 1 {
		row := make([]bool, total+1)
		for x := range row {
			p, moves := Point{x, total - x}, sets[(total-x)%len(sets)]
			s.meter.Spend(len(moves) + 4*len(s.Rays))
			row[x] = !slices.ContainsFunc(moves, func(move Point) bool { return s.isP(p.plus(1, move)) })
			for i, ray := range s.Rays {
				if total > s.Core && row[x] != s.isP(p.plus(-1, ray.Vector)) && s.descent(p, i) > 0 {
					Reject("the position %v does not repeat along ray %d", p, i)
				}
			}
		}
		if total == len(s.table) {
			s.table = append(s.table, row)
		}
		require(slices.Equal(row, s.table[total]), "the games have other outcomes at total %d", total)
	}
}

// descent is how often ray i can be taken from p without entering the core or the strip of a neighbour.
func (s *Sectors) descent(p Point, i int) int {
	r := s.Rays[i].Vector
	n := (p.total() - s.Core - 1) / r.total()
	if i > 0 {
		n = min(n, (s.Rays[i-1].Vector.cross(p)-s.Rays[i-1].To-1)/s.Rays[i-1].Vector.cross(r))
	}
	if i+1 < len(s.Rays) {
		n = min(n, (s.Rays[i+1].Vector.cross(p)-s.Rays[i+1].From+1)/s.Rays[i+1].Vector.cross(r))
	}
	return max(n, 0)
}

func (s *Sectors) isP(p Point) bool {
	for i := 0; min(p[0], p[1]) >= 0 && p.total() >= len(s.table); i = (i + 1) % len(s.Rays) {
		s.meter.Spend(16)
		p = p.plus(-s.descent(p, i), s.Rays[i].Vector)
	}
	return min(p[0], p[1]) >= 0 && s.table[p.total()][p[0]]
}
