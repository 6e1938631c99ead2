package moveset

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/further"
	"github.com/heapc/heapc/internal/must"
)

func drawMove(dice *rand.Rand, heaps int) heapgame.Vector {
	for {
		move := make(heapgame.Vector, heaps)
		for i := range move {
			move[i] = dice.IntN(4) - 2
		}
		if heapgame.CheckMove(move) == nil {
			return move
		}
	}
}

// Every view of a game's moves is held to the options that the game itself lists.
func TestEditedGamesHaveTheOptionsOfTheirSets(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	for round := range 400 {
		var kind heapgame.Game = must.Get(heapgame.NewInvariant(2+round%3, nil))
		sets := make([][]heapgame.Vector, 1)
		if round%2 == 0 {
			kind, sets = must.Get(heapgame.NewModular(make([][]heapgame.Step, 1))), make([][]heapgame.Vector, 3)
		}
		for range 12 {
			j := dice.IntN(len(sets))
			sets[j] = append(sets[j], drawMove(dice, kind.Heaps()))
		}
		before := must.Get(Like(kind, sets))
		written := fmt.Sprint(before)
		j := dice.IntN(len(sets))
		drop, add := drawMove(dice, kind.Heaps()), drawMove(dice, kind.Heaps())
		g := must.Get(Edit(before, Move{j, drop}, Move{j, add}, Move{}))
		if fmt.Sprint(before) != written {
			t.Fatalf("editing changed %s to %v", written, before)
		}
		sets[j] = append(slices.DeleteFunc(sets[j], func(v heapgame.Vector) bool { return slices.Equal(v, drop) }), add)
		same := func(what string, got, want []heapgame.Vector) {
			t.Helper()
			slices.SortFunc(got, slices.Compare)
			slices.SortFunc(want, slices.Compare)
			if fmt.Sprint(got) != fmt.Sprint(slices.CompactFunc(want, slices.Equal)) {
				t.Fatalf("%s of %v: %v, want %v", what, g, got, want)
			}
		}
		same("vectors", Vectors(g)[j], slices.Clone(sets[j]))
		if !Has(g, j, add) || Has(g, j, drop) != slices.Equal(drop, add) {
			t.Fatalf("%v, less %v and with %v in set %d", g, drop, add, j)
		}

		p := heapgame.Vector{9, 9 + j, dice.IntN(3), dice.IntN(3)}[:g.Heaps()]
		var options []heapgame.Vector
		for to, steps := range NewIndex(g).From(further.Of(p), p[1]) {
			for _, s := range steps {
				options = append(options, to.Position(p[0]+s.DX, p[1]+s.DY, g.Heaps()))
			}
		}
		same("options", options, slices.Collect(g.Options(p)))
	}
}

func TestARefusedGameIsNil(t *testing.T) {
	modular, invariant := must.Get(heapgame.NewModular([][]heapgame.Step{nil})), must.Get(heapgame.NewInvariant(2, nil))
	for _, kind := range []heapgame.Game{modular, invariant} {
		if g, err := Like(kind, [][]heapgame.Vector{{{1, 0}}}); g != nil || err == nil {
			t.Errorf("a move that adds a match gave %v, %v", g, err)
		}
	}
}
