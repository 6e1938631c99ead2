package prove

import (
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/source"
	"github.com/heapc/heapc/verify/instance"
)

// staysOnBoard refuses an embedding that hides part of the word's light cone at any step.
// From step 1 on, each heap of either end changes by the same amount at each step.
func staysOnBoard(in *instance.Instance) error {
	if err := in.CheckCone(1); err != nil {
		return err
	}
	cone := source.Of(in.Source).Cone(in.Embedding.NarrowCone)
	end := func(side, step int) int {
		first, last := cone.At(step)
		return []int{first, last}[side]
	}
	for _, track := range in.Source.Tracks() {
		for side := range 2 {
			p := in.Embedding.Position(track, end(side, 1), 1)
			for heap, fall := range p.Plus(-1, in.Embedding.Position(track, end(side, 2), 2)) {
				if fall > 0 {
					step := 2 + p[heap]/fall
					return refuse.Errorf("embedding: cell %d of step %d is in the word's light cone, "+
						"but its position is off the board: heap %d is negative", end(side, step), step, heap)
				}
			}
		}
	}
	return nil
}
