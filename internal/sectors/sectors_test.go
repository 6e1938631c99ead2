package sectors

import (
	"errors"
	"flag"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/checker"
	"github.com/heapc/heapc/internal/kernel"
	"github.com/heapc/heapc/internal/moveset"
	"github.com/heapc/heapc/internal/must"
)

var rounds = flag.Int("rounds", 1, "multiply the number of random games")

// table is a game solved by the definition, by total and then by heap 0.
type table [][]bool

func define(g heapgame.Game, last int) (t table) {
	sets := moveset.Steps(g)
	for total := range last + 1 {
		row := make([]bool, total+1)
		for x := range row {
			wins := func(s heapgame.Step) bool { return t.isP(Point{x + s.DX, total - x + s.DY}) }
			row[x] = !slices.ContainsFunc(sets[(total-x)%len(sets)], wins)
		}
		t = append(t, row)
	}
	return t
}

func (t table) isP(p Point) bool { return min(p[0], p[1]) >= 0 && t[p.Total()][p[0]] }

// least is the least position that has a property, or nil.
func (t table) least(has func(Point) bool) *Point {
	for total, row := range t {
		for x := range row {
			if p := (Point{x, total - x}); has(p) {
				return new(p)
			}
		}
	}
	return nil
}

func randomMove(random *rand.Rand, size int) heapgame.Step {
	for {
		if s := (heapgame.Step{DX: random.IntN(2*size+1) - size, DY: random.IntN(2*size+1) - size}); s.DX+s.DY < 0 {
			return s
		}
	}
}

// settledGames visits random games with their proofs. A third of them have a modulus above 1.
func settledGames(t *testing.T, seed uint64, count int, visit func(*rand.Rand, *heapgame.Modular, *Proof)) {
	random := rand.New(rand.NewPCG(seed, 2))
	for count *= *rounds; count > 0; {
		sets := make([][]heapgame.Step, max(random.IntN(6)-2, 1))
		for j := range sets {
			for range 2 + random.IntN(5) {
				sets[j] = append(sets[j], randomMove(random, 4))
			}
		}
		g := must.Get(heapgame.NewModular(sets))
		search := Search{Games: []heapgame.Game{g}, Kernel: must.Get(kernel.Select("")), Horizon: 256}
		p, err := search.Find(t.Context())
		if errors.As(err, new(Unknown)) {
			continue
		} else if err != nil {
			t.Fatal(err)
		}
		visit(random, g, p)
		count--
	}
}

func plus(g *heapgame.Modular, residue int, move heapgame.Step) *heapgame.Modular {
	sets := moveset.Steps(g)
	sets[residue] = append(slices.Clone(sets[residue]), move)
	return must.Get(heapgame.NewModular(sets))
}

func TestFarOutcomesAreThoseOfTheDefinition(t *testing.T) {
	settledGames(t, 1, 20, func(random *rand.Rand, g *heapgame.Modular, p *Proof) {
		const last = 700
		truth := define(g, last)
		for range 500 {
			x := min(max(random.IntN(last+100)-50, 0), last) // often on an axis
			y := max(last-x-random.IntN(50), 0)
			if p.IsP(Far{big.NewInt(int64(x)), big.NewInt(int64(y))}) != truth.isP(Point{x, y}) {
				t.Fatalf("%v: (%d,%d) is wrong by\n%v", g, x, y, p.Description)
			}
		}
	})
}

// Most long moves join two P-positions as soon as they are legal. The moves that try the check are those that do so late or never.
func TestDeparturesAreTheLeast(t *testing.T) {
	var late, never int
	settledGames(t, 2, 20, func(random *rand.Rand, g *heapgame.Modular, p *Proof) {
		const last = 700
		truth := define(g, last)
		for tries, kept, absorbed := 0, 0, false; tries < 60 && kept < 3; tries++ {
			move, residue := randomMove(random, 200), random.IntN(g.Modulus())
			if size(move) <= p.Short {
				continue
			}
			want := truth.least(func(q Point) bool {
				return truth.isP(q) && q[1]%g.Modulus() == residue && truth.isP(q.Plus(1, Point{move.DX, move.DY}))
			})
			delayed := want != nil && want.Total() > max(-move.DX, 0)+max(-move.DY, 0)+40
			if !delayed && (want == nil && absorbed || want != nil && tries > 0) {
				continue
			}
			got := must.Get(p.departure(t.Context(), plus(g, residue, move), must.Get(kernel.Select(""))))
			if got != nil && got.Total() > last {
				got = nil
			}
			if (got == nil) != (want == nil) || want != nil && *got != *want {
				t.Fatalf("%v with %v in set %d departs at %v, not %v", g, move, residue, got, want)
			}
			if kept++; delayed {
				late++
			} else if want == nil {
				never, absorbed = never+1, true
			}
		}
	})
	if late < 5 || never < 5 {
		t.Errorf("only %d moves joined late, and %d never", late, never)
	}
}

// alter changes a description or the second game in one place.
func alter(random *rand.Rand, d *Description, g *heapgame.Modular) *heapgame.Modular {
	nudge := func(n *int) {
		*n = []int{*n + 1, *n - 1, *n / 2, *n * 2, 0, -*n, *n + random.IntN(21) - 10, 1 << random.IntN(63)}[random.IntN(8)]
	}
	i, j := random.IntN(len(d.Rays)), random.IntN(len(d.Lattices))
	residue := random.IntN(g.Modulus())
	switch random.IntN(10) {
	case 0:
		nudge(&d.Core)
	case 1:
		nudge(&d.Rays[i].Vector[random.IntN(2)])
	case 2:
		nudge([]*int{&d.Rays[i].From, &d.Rays[i].To}[random.IntN(2)])
	case 3:
		nudge(&d.Lattices[j][random.IntN(2)][random.IntN(2)])
	case 4:
		k := 2 + random.IntN(2)
		d.Rays[i] = Ray{Point{d.Rays[i].Vector[0] / k, d.Rays[i].Vector[1] / k}, d.Rays[i].From / k, d.Rays[i].To / k}
	case 5:
		if len(d.Lattices) > 1 {
			d.Rays, d.Lattices = slices.Delete(d.Rays, i, i+1), slices.Delete(d.Lattices, j, j+1)
		}
	case 6:
		sets := moveset.Steps(g)
		if n := len(sets[residue]); n > 0 {
			k := random.IntN(n)
			sets[residue] = slices.Delete(slices.Clone(sets[residue]), k, k+1)
		}
		return must.Get(heapgame.NewModular(sets))
	case 7:
		d.Core = 0
	default:
		return plus(g, residue, randomMove(random, 4<<random.IntN(5)))
	}
	return g
}

// falsehood is the least position at which a game does not repeat as described, or nil.
func falsehood(d *Description, truth table) *Point {
	between := func(p Point, before, after int) bool {
		return min(p[0], p[1]) >= 0 && p.Total() > d.Core && p.Total() < len(truth) &&
			(before < 0 || d.Rays[before].Vector.Cross(p) > d.Rays[before].To) &&
			(after == len(d.Rays) || d.Rays[after].Vector.Cross(p) < d.Rays[after].From)
	}
	return truth.least(func(p Point) bool {
		breaks := func(v Point, before, after int) bool {
			q := p.Plus(1, v)
			return between(p, before, after) && between(q, before, after) && truth.isP(p) != truth.isP(q)
		}
		for i, ray := range d.Rays {
			if breaks(ray.Vector, i-1, i+1) || i > 0 && (breaks(d.Lattices[i-1][0], i-1, i) || breaks(d.Lattices[i-1][1], i-1, i)) {
				return true
			}
		}
		return false
	})
}

func TestAlteredCertificatesAreRejectedOrTrue(t *testing.T) {
	var accepted, rejected int
	settledGames(t, 3, 16, func(random *rand.Rand, g *heapgame.Modular, p *Proof) {
		const last = 400
		truth := define(g, last)
		for range 25 {
			d, other := &Description{p.Short, p.Core, slices.Clone(p.Rays), slices.Clone(p.Lattices)}, g
			for range 1 + random.IntN(2) {
				other = alter(random, d, other)
			}
			for _, step := range slices.Concat(moveset.Steps(other)...) {
				d.Short = max(d.Short, size(step))
			}
			if d.Core > last || p.settled(d.Short) > 4*last { // slow to check, and beyond the table
				continue
			}
			file := Certificate(d, g, other)
			if _, err := checker.Check(must.Get(checker.Read(file)), nil); err != nil {
				rejected++
				continue
			}
			accepted++
			if at := falsehood(d, truth); at != nil {
				t.Fatalf("accepted, but false at %v: %s", at, file)
			}
			if other != g && !slices.EqualFunc(truth, define(other, last), slices.Equal) {
				t.Fatalf("accepted, but the games differ: %s", file)
			}
		}
	})
	if t.Logf("%d accepted, %d rejected", accepted, rejected); accepted < 50 || rejected < 200 {
		t.Error("too few of one kind")
	}
}

func TestMalformedCertificatesAreRejectedByCause(t *testing.T) {
	const (
		game = `{"kind":"invariant","moves":[[-1,0],[0,-1]]}`
		file = `{"format":"heapc-certificate/1","games":[` + game + `],"sectors":{"core":0,` +
			`"rays":[{"vector":[2,0],"from":0,"to":0},{"vector":[0,2],"from":0,"to":0}],"lattices":[[[1,1],[2,0]]]}}`
	)
	check := func(file string) error {
		c, err := checker.Read([]byte(file))
		if err == nil {
			_, err = checker.Check(c, nil)
		}
		return err
	}
	if err := check(file); err != nil {
		t.Fatal(err)
	}
	for _, c := range [][3]string{
		{game, ``, "one game or two"},
		{game, `{"kind":"modular","moves":[]}`, "two heaps"},
		{game, `{"kind":"invariant","moves":[[-1,0,0]]}`, "two heaps"},
		{game, `{"kind":"modular","moves":[[[-1,0],[0,-1]],[[-1,0],[0,-1]],[[-1,0],[0,-1]]]}`, "residue"},
		{game, game + `,{"kind":"invariant","moves":[[-1,0]]}`, "other outcomes at total 1"},
		{`"kind":"invariant"`, `"kind":"invariant","crowd":{}`, "two heaps"},
		{`[0,-1]`, `[0,-1],[1,-1]`, "does not lower"},
		{`[0,-1]`, `[0,-1],[-9223372036854775808,-1]`, "past the limit"},
		{`[0,-1]`, `[0,-1],[-1000000,-2]`, "out of range"},
		{`[0,-1]`, `[0,-1],[-16000,-1]`, "limit of 16384"},
		{`[0,-1]`, `[0,-1],[-100,-2]`, "does not repeat"},
		{`"games"`, `"instance":{},"games"`, "no instance"},
		{`"core":0`, `"core":-1`, "out of range"},
		{`"vector":[2,0]`, `"vector":[1,0]`, "does not repeat"},
		{`"vector":[2,0]`, `"vector":[0,0]`, "no area"},
		{`"vector":[2,0]`, `"vector":[2,2]`, "axis to axis"},
		{`"to":0`, `"to":-1`, "does not hold its ray"},
		{`"to":0`, `"to":9`, "overlap"},
		{`[1,1]`, `[1,2]`, "lattice is wrong"},
		{`[1,1]`, `[4,0]`, "no area"},
	} {
		if err := check(strings.Replace(file, c[0], c[1], 1)); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("with %s for %s: %v, not %q", c[1], c[0], err, c[2])
		}
	}
}
