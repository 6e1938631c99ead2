package prove

import (
	"encoding/json"
	"math/big"
	"math/bits"
	"slices"
	"strings"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/arith"
	"github.com/heapc/heapc/internal/checker"
	"github.com/heapc/heapc/verify/instance"
)

// statement returns a certificate with no proof yet, but with the finest frame in which the games repeat.
func statement(instances ...*instance.Instance) *checker.Certificate {
	c, e := &checker.Certificate{Format: checker.Format}, instances[0].Embedding
	along := checker.Sparse(e.PerCell)
	if len(along) != 1 {
		giveUp("a proof needs the cells of a step to lie along one heap, but per_cell is %v", e.PerCell)
	}
	heap, perCell := along[0][0], along[0][1]
	c.Proof.Idle = idleHeaps(instances, heap)
	var stated []*checker.Instance
	modulus := 1
	for _, in := range instances {
		s := stateInstance(in, c.Proof.Idle)
		stated, modulus = append(stated, s), arith.LCM(modulus, len(s.Game.Sets))
	}
	c.Instance = stated[0]
	if len(stated) == 2 {
		c.Instance, c.A, c.B = nil, stated[0], stated[1]
	}

	// A period is the fewest steps that move whole cells along that heap, and keep the residue.
	fewest := func(each, multiple int) int {
		if each == 0 {
			return 1
		}
		return arith.LCM(abs(each), abs(multiple)) / abs(each)
	}
	cells, steps := fewest(perCell, modulus), fewest(e.PerStep[heap], perCell)
	if heap != 1 {
		cells, steps = 1, arith.LCM(steps, fewest(e.PerStep[1], modulus))
	}
	drift := steps * e.PerStep[heap] / perCell
	c.Proof.Frame = checker.Frame{Cells: cells * perCell / abs(perCell), Steps: steps, Drift: drift}
	return c
}

func abs(n int) int { return max(n, -n) }

// idleHeaps lists the heaps that no move changes and that a proof must ignore: all in
// a pair, and else those that the steps add to. The cells and the steps keep one each.
func idleHeaps(instances []*instance.Instance, along int) (idle []int) {
	perStep := instances[0].Embedding.PerStep
	used := make([]bool, len(perStep))
	for _, in := range instances {
		g, ok := in.Game.(*heapgame.Invariant)
		if !ok {
			return nil
		}
		for _, f := range g.Families() {
			used[0] = used[0] || slices.ContainsFunc(f.Steps, func(s heapgame.Step) bool { return s.DX != 0 })
			used[1] = used[1] || slices.ContainsFunc(f.Steps, func(s heapgame.Step) bool { return s.DY != 0 })
			for _, c := range f.Changes {
				used[c.Heap] = true
			}
		}
	}
	timed := false
	for heap, matches := range perStep {
		timed = timed || heap != along && matches != 0 && used[heap]
	}
	for heap, matches := range perStep {
		switch {
		case heap == along || used[heap]:
		case matches != 0 && !timed:
			timed = true
		case matches != 0 || len(instances) == 2:
			idle = append(idle, heap)
		}
	}
	return idle
}

// stateInstance is what the checker would read from the instance's file, but with crowd moves by rule.
func stateInstance(in *instance.Instance, idle []int) *checker.Instance {
	s, e := &checker.Instance{Format: "heapc-instance/1"}, in.Embedding
	data, err := in.Source.MarshalJSON()
	if err == nil {
		err = json.Unmarshal(data, &s.Source)
	}
	if err != nil {
		giveUp("%v", err)
	}
	s.Embedding.Origins = map[string][]int{}
	for track, origin := range e.Origins {
		s.Embedding.Origins[track] = origin
	}
	s.Embedding.PerCell, s.Embedding.PerStep = e.PerCell, e.PerStep
	s.Embedding.Inverted, s.Embedding.NarrowCone = e.Inverted, e.NarrowCone
	if in.Alarm != nil {
		s.Alarm.Pattern, s.Alarm.Origin = string(in.Alarm.Pattern), in.Alarm.Origin
	}

	s.Game = checker.Game{Kind: instance.GameKind(in.Game), Heaps: in.Game.Heaps()}
	switch g := in.Game.(type) {
	case *heapgame.Modular:
		for j := range g.Modulus() {
			s.Game.Sets = append(s.Game.Sets, movesOf(heapgame.Family{Steps: g.Set(j)}))
		}
	case *heapgame.Invariant:
		families := g.Families()
		if !slices.ContainsFunc(slices.Concat(e.PerCell[2:], e.PerStep[2:]), func(n int) bool { return n != 0 }) {
			s.Game.Crowd, families = crowdRule(g, idle)
		}
		s.Game.Sets = [][]checker.Vector{movesOf(families...)}
	default:
		giveUp("only modular and invariant games can be proved, and this one is %s", s.Game.Kind)
	}
	return s
}

func movesOf(families ...heapgame.Family) (moves []checker.Vector) {
	count := 0
	for _, f := range families {
		count += len(f.Steps)
	}
	if count > maxListed {
		giveUp("the game has more than the limit of %d moves, beside crowd moves that follow the usual rule", maxListed)
	}
	moves = make([]checker.Vector, 0, count)
	for _, f := range families {
		for _, s := range f.Steps {
			move := slices.Grow(checker.Sparse([]int{s.DX, s.DY}), len(f.Changes))
			for _, c := range f.Changes {
				move = append(move, [2]int{c.Heap, c.By})
			}
			moves = append(moves, move)
		}
	}
	return moves
}

// crowdRule takes the crowd moves out of a game, if it has all that the checker's rule gives.
func crowdRule(g *heapgame.Invariant, idle []int) (*checker.Crowd, []heapgame.Family) {
	crowd := &checker.Crowd{}
	for heap := 2; heap < g.Heaps(); heap++ {
		if !slices.Contains(idle, heap) {
			crowd.Heaps = append(crowd.Heaps, heap)
		}
	}
	n := len(crowd.Heaps)
	if n < 3 || len(g.Families()) < n*(n+1)/2 {
		return nil, g.Families()
	}
	var steps []heapgame.Step
	others := slices.DeleteFunc(slices.Clone(g.Families()), func(f heapgame.Family) bool {
		if !gathers(f.Changes, crowd.Heaps) {
			return false
		}
		if steps == nil {
			steps = f.Steps
		}
		return len(f.Steps) == len(steps) && (&f.Steps[0] == &steps[0] || slices.Equal(f.Steps, steps))
	})
	if len(g.Families())-len(others) != n*(n+1)/2 {
		return nil, g.Families()
	}
	for _, s := range steps {
		crowd.Steps = append(crowd.Steps, []int{s.DX, s.DY})
	}
	return crowd, others
}

// gathers reports whether the changes take two matches, and put them on the first of the heaps that gave none.
func gathers(changes []heapgame.Change, heaps []int) bool {
	taken, given, to := 0, 0, 0
	for _, c := range changes {
		taken, given = taken-min(c.By, 0), given+max(c.By, 0)
		if c.By < 0 && to < 2 && c.Heap == heaps[to] {
			to++
		}
	}
	return taken == 2 && given == 2 && slices.Contains(changes, heapgame.Change{Heap: heaps[to], By: 2})
}

// primitive is the length of the shortest word of which this one is a power.
func primitive(word string) int { return 1 + strings.Index(word[1:]+word, word) }

// widthOf is the least period of the left backgrounds together, or of the right ones.
func widthOf(c *checker.Circuit, left bool) int {
	shape := constant
	for _, start := range c.Starts {
		background := start.Right
		if left {
			background = start.Left
		}
		shape = shape.With(checker.Shape{Period: primitive(background)}, 0)
	}
	return shape.Period
}

// findBackground runs the background that faces the edge until it recurs, perhaps shifted, by Brent's method.
func findBackground(s *checker.System) checker.Background {
	b := checker.Background{Width: widthOf(s.Circuit, s.Cells > 0)}
	next := func(r checker.Ring) checker.Ring { return s.Circuit.Next(r, b.Width) }
	first := s.FirstRing(b.Width)
	mark, ring, found := first, first, false
	for step := 1; !found; step++ {
		if step > 4*maxOrbit {
			giveUp("the background does not repeat within the limit of %d steps", maxOrbit)
		}
		ring, b.Period = next(ring), b.Period+1
		b.Shift, found = shiftBetween(s.Meter, mark, ring, b.Width)
		if !found && step&(step-1) == 0 {
			mark, b.Period = ring, 0
		}
	}
	mark, ring = first, first
	for range b.Period {
		ring = next(ring)
	}
	for !mark.Becomes(ring, b.Width, b.Shift) {
		mark, ring, b.Transient = next(mark), next(ring), b.Transient+1
	}
	return b
}

// shiftBetween finds how far right one ring must move to become the other.
func shiftBetween(m *checker.Meter, from, to checker.Ring, width int) (shift int, ok bool) {
	ones := func(track *big.Int) (n int) {
		for _, word := range track.Bits() {
			n += bits.OnesCount(uint(word))
		}
		return n
	}
	if !slices.EqualFunc(from, to, func(a, b *big.Int) bool { return ones(a) == ones(b) }) {
		return 0, false
	}
	spell := func(r checker.Ring) string {
		m.Spend(width * len(r))
		cells := make([]byte, 0, width*(len(r)+1))
		for i := range width {
			for _, track := range r {
				cells = append(cells, byte(track.Bit(i)))
			}
			cells = append(cells, ',')
		}
		return string(cells)
	}
	at := strings.Index(strings.Repeat(spell(to), 2), spell(from))
	return at / (len(from) + 1), at >= 0
}
