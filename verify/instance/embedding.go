package instance

import (
	"cmp"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

// maxEntry keeps every position of a run within 63 bits.
const maxEntry = 1 << 30

// Embedding gives cell i of a track at step t the position
// Origins[track] + i·PerCell + t·PerStep.
type Embedding struct {
	Origins map[string]heapgame.Vector `json:"origins"`
	PerCell heapgame.Vector            `json:"per_cell"`
	PerStep heapgame.Vector            `json:"per_step"`
	// Inverted makes the cells that are 1 the N-positions.
	Inverted bool `json:"inverted,omitempty"`
	// NarrowCone measures the word's light cone, which must stay on the board,
	// by the cells on which the rule depends and not by its radius. Rule 60
	// ignores its right neighbour, so its narrow cone does not spread left.
	NarrowCone bool `json:"narrow_cone,omitempty"`
	// Runs is set for a dynamic game, whose positions stand for runs of cells:
	// (X, Y, p) is P iff the cells of (X − j, Y, 1) are 1 for every j from 0 to
	// p + g + G. DynamicEmbedding makes such an embedding.
	Runs bool `json:"runs,omitempty"`
}

// Position is the position of a cell. It may be off the board.
func (e Embedding) Position(track string, cell, step int) heapgame.Vector {
	p := e.Origins[track].Plus(cell, e.PerCell)
	for heap, entry := range e.PerStep {
		p[heap] += step * entry
	}
	return p
}

// String gives the formula, and the origin of each track if there are several.
func (e Embedding) String() string {
	origin, outcome := "origin", heapgame.Outcome(!e.Inverted)
	var origins []string
	for _, track := range slices.Sorted(maps.Keys(e.Origins)) {
		if len(e.Origins) == 1 {
			origin = e.Origins[track].String()
		} else {
			origins = append(origins, fmt.Sprintf("; %q at %v", track, e.Origins[track]))
		}
	}
	position := fmt.Sprintf("%s + i*%v + t*%v", origin, e.PerCell, e.PerStep)
	if e.Runs {
		return "cell i of step t is at " + position +
			", and (X,Y,p) is P iff the cells at (X-p-g-G,Y,1) to (X,Y,1) are all 1"
	}
	return fmt.Sprintf("cell i of step t is 1 iff %s is %v%s", position, outcome, strings.Join(origins, ""))
}

func checkVector(name string, v heapgame.Vector, heaps int) error {
	if len(v) != heaps {
		return refuse.Errorf("%s: has %s, but the game has %s", name, text.Count(len(v), "entry"), text.Count(heaps, "heap"))
	}
	if slices.Min(v) < -maxEntry || slices.Max(v) > maxEntry {
		return refuse.Errorf("%s: %v has an entry past the limit of ±%d", name, v, maxEntry)
	}
	return nil
}

func (e Embedding) check(heaps int) error {
	tracks := slices.Sorted(maps.Keys(e.Origins))
	perCell := checkVector("embedding.per_cell", e.PerCell, heaps)
	if err := cmp.Or(perCell, checkVector("embedding.per_step", e.PerStep, heaps)); err != nil {
		return err
	}
	for _, track := range tracks {
		if origin := e.Origins[track]; checkVector("", origin, heaps) != nil { // the name is costly to spell
			return checkVector("embedding.origins["+text.Quote(track)+"]", origin, heaps)
		}
	}

	a, b, independent := e.pivots()
	if !independent {
		return refuse.Errorf("embedding: per_cell %v and per_step %v lie on one line, so two cells get one position",
			e.PerCell, e.PerStep)
	}
	if len(tracks) == 1 {
		return nil
	}
	seen := map[string]string{}
	for _, track := range tracks {
		class := e.class(e.Origins[track], a, b)
		if other, ok := seen[class]; ok {
			return refuse.Errorf("embedding.origins: the tracks %s and %s get the same positions",
				text.Quote(other), text.Quote(track))
		}
		seen[class] = track
	}
	return nil
}

// pivots finds two heaps on which PerCell and PerStep are independent.
func (e Embedding) pivots() (a, b int, ok bool) {
	a = slices.IndexFunc(e.PerCell, func(entry int) bool { return entry != 0 })
	for b := range e.PerCell {
		if a >= 0 && e.PerCell[a]*e.PerStep[b] != e.PerCell[b]*e.PerStep[a] {
			return a, b, true
		}
	}
	return 0, 0, false
}

// class names the coset of v modulo the lattice of PerCell and PerStep: it takes
// off v's whole cells and steps, found by Cramer's rule on the pivots.
func (e Embedding) class(v heapgame.Vector, a, b int) string {
	det := func(u, w heapgame.Vector) *big.Int { return big.NewInt(int64(u[a]*w[b] - u[b]*w[a])) }
	whole := det(e.PerCell, e.PerStep)
	cells, steps := det(v, e.PerStep), det(e.PerCell, v)
	cells.Div(cells, whole)
	steps.Div(steps, whole)
	var class []byte
	var sum, term big.Int
	for i, entry := range v {
		sum.SetInt64(int64(entry))
		sum.Sub(&sum, term.Mul(cells, term.SetInt64(int64(e.PerCell[i]))))
		sum.Sub(&sum, term.Mul(steps, term.SetInt64(int64(e.PerStep[i]))))
		class = append(sum.Append(class, 10), ',')
	}
	return string(class)
}
