package mutants

import (
	"math/rand/v2"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/moveset"
)

// mutate changes one move, and returns its set. A shift adds or takes a match on the tape heap or the time heap.
func mutate(dice *rand.Rand, game heapgame.Game, change Change) (_ heapgame.Game, set int, err error) {
	var moves []moveset.Move
	for residue, set := range moveset.Vectors(game) {
		for _, v := range set {
			moves = append(moves, moveset.Move{Residue: residue, Vector: v})
		}
	}
	var drop, add moveset.Move
	changed := newMove(dice, game)
	if change == "added" || len(moves) == 0 {
		add = changed
	} else {
		changed = moves[dice.IntN(len(moves))]
		drop = changed
	}
	if change == "shifted" && drop.Vector != nil {
		add = moveset.Move{Residue: drop.Residue, Vector: slices.Clone(drop.Vector)}
		add.Vector[dice.IntN(2)] += 2*dice.IntN(2) - 1
	}
	set = changed.Residue
	if game.Heaps() > 2 {
		set = slices.Index(changed.Vector[2:], -1)
	}
	game, err = moveset.Edit(game, drop, add)
	return game, set, err
}

// newMove goes up to two columns left and two periods back.
func newMove(dice *rand.Rand, game heapgame.Game) moveset.Move {
	if g, ok := game.(*heapgame.Modular); ok {
		k := g.Modulus()
		return moveset.Move{Vector: heapgame.Vector{-dice.IntN(3), -1 - dice.IntN(2*k)}, Residue: dice.IntN(k)}
	}
	// It carries the match between any two heaps, and half of the time keeps to their residues.
	heaps, added := game.Heaps()-2, make(heapgame.Vector, game.Heaps())
	from, to := dice.IntN(heaps), dice.IntN(heaps)
	added[0], added[1] = -dice.IntN(3), -1-dice.IntN(2*heaps)
	if dice.IntN(2) == 0 {
		added[1] = to - from - heaps*dice.IntN(2)
	}
	added[2+from]--
	added[2+to]++
	return moveset.Move{Vector: added}
}
