package fuzz

import (
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/moveset"
	"github.com/heapc/heapc/verify/instance"
)

// A mutation changes a copy of an instance, and says how. If the result is no
// game, it leaves Game nil.
type mutation func(dice, *instance.Instance) string

var mutations = []mutation{ofMove(dropMove), ofMove(addMove), ofMove(shiftMove), changeModulus, changeEmbedding}

// mutants yields changed copies of an instance, each with what was changed.
func (d dice) mutants(in *instance.Instance) iter.Seq2[string, instance.Instance] {
	return func(yield func(string, instance.Instance) bool) {
		for i := range mutantsPerCase {
			mutant := *in
			how := mutations[i%len(mutations)](d, &mutant)
			if !yield(how, mutant) {
				return
			}
		}
		for _, v := range kindOf(in.Source).variants(d) {
			mutant := *in
			mutant.Source = v.source
			if !yield(v.how, mutant) {
				return
			}
		}
	}
}

// ofMove is the mutation that applies an edit to one set, at one of its moves.
func ofMove(edit func(d dice, set []heapgame.Vector, i int) ([]heapgame.Vector, string)) mutation {
	return func(d dice, in *instance.Instance) (how string) {
		sets := moveset.Vectors(in.Game)
		j := d.IntN(len(sets))
		if len(sets[j]) == 0 {
			in.Game = nil
			return ""
		}
		sets[j], how = edit(d, sets[j], d.IntN(len(sets[j])))
		in.Game, _ = moveset.Like(in.Game, sets)
		if len(sets) > 1 {
			how += fmt.Sprint(" in set ", j)
		}
		return how
	}
}

// nudged changes the tape heap or the time heap, or now and then moves an entry
// to another of the further heaps. It keeps their total: a move that raised it
// would let play reach more fillings of them than either solver can hold.
func (d dice) nudged(v heapgame.Vector) heapgame.Vector {
	v = slices.Clone(v)
	if further := v[2:]; len(further) > 1 && slices.Max(further) > 0 && d.oneIn(4) {
		i := slices.Index(further, slices.Max(further))
		j := (i + d.between(1, len(further)-1)) % len(further)
		further[i], further[j] = further[j], further[i]
	} else {
		v[d.IntN(2)] += pick(d, -2, -1, -1, 1, 1, 2)
	}
	return v
}

func dropMove(_ dice, set []heapgame.Vector, i int) ([]heapgame.Vector, string) {
	how := fmt.Sprint("drop the move ", set[i])
	return slices.Delete(set, i, i+1), how
}

func addMove(d dice, set []heapgame.Vector, i int) ([]heapgame.Vector, string) {
	move := d.nudged(d.nudged(set[i]))
	return append(set, move), fmt.Sprint("add the move ", move)
}

func shiftMove(d dice, set []heapgame.Vector, i int) ([]heapgame.Vector, string) {
	old := set[i]
	set[i] = d.nudged(old)
	return set, fmt.Sprint("shift the move ", old, " to ", set[i])
}

func changeModulus(d dice, in *instance.Instance) (how string) {
	if _, ok := in.Game.(*heapgame.Modular); !ok {
		in.Game = nil
		return ""
	}
	sets := moveset.Vectors(in.Game)
	if j := d.IntN(len(sets)); d.oneIn(2) {
		sets, how = slices.Delete(sets, j, j+1), fmt.Sprint("remove set ", j)
	} else {
		sets, how = slices.Insert(sets, j, sets[j]), fmt.Sprint("repeat set ", j)
	}
	in.Game, _ = moveset.Like(in.Game, sets)
	return how
}

func changeEmbedding(d dice, in *instance.Instance) string {
	switch e := &in.Embedding; d.IntN(6) {
	case 0:
		e.Inverted = !e.Inverted
		return "invert the embedding"
	case 1:
		e.PerCell = d.nudged(e.PerCell)
		return fmt.Sprint("make per_cell ", e.PerCell)
	case 2:
		e.PerStep = d.nudged(e.PerStep)
		return fmt.Sprint("make per_step ", e.PerStep)
	default:
		track := pick(d, in.Source.Tracks()...)
		e.Origins = maps.Clone(e.Origins)
		e.Origins[track] = d.nudged(e.Origins[track])
		return fmt.Sprintf("put the origin of %q at %v", track, e.Origins[track])
	}
}
