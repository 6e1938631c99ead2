package nim

import (
	"context"
	"iter"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

const (
	maxSweep = 1 << 31 // positions × heaps
	maxLines = 1 << 26 // 256 MB of counts
)

// Blocking is Nim in which the player who has just moved may forbid some options
// for one turn. So a position is P iff at most Blocked of its options are P, and
// impartial.Blocking(g, g.Blocked, budget) solves it by the definition.
type Blocking struct {
	Game
	Blocked int
	// ByPosition makes the options the distinct sorted results, so that (1,1)
	// has one. Otherwise an option is a heap and an amount, and (1,1) has two.
	ByPosition bool
}

// Options yields the options, any Blocked of which may be forbidden.
func (g Blocking) Options(p heapgame.Vector) iter.Seq[heapgame.Vector] {
	return options(p, g.ByPosition)
}

// Sweep visits the P-positions with ascending heaps up to upto, in lexicographic
// order, until visit returns false. The vector is reused. It uses no closed form.
//
// The options that lower one heap lie on a line, named by the other heaps. The
// sweep meets a line's positions in order, so one count for each line is enough.
func (g Blocking) Sweep(ctx context.Context, upto int, visit func(heapgame.Vector) bool) error {
	k := g.Heaps()
	if err := checkListing(k, upto); err != nil {
		return err
	}
	lines, most := multisets(k-1, upto, maxLines), maxSweep/int64(k)
	switch {
	case g.Blocked < 0:
		return refuse.Errorf("the number of blocked options, %d, is negative", g.Blocked)
	case lines > maxLines || multisets(k, upto, most) > most:
		return refuse.Errorf("%s up to %d are past the limit of %d positions on %d lines",
			text.Count(k, "heap"), upto, most, maxLines)
	}
	// A line's number is the sum of rank[i][h] over its heaps, h being the i-th.
	rank := make([][]int, k-1)
	for i := range rank {
		rank[i] = make([]int, upto+1)
		for h := 1; h <= upto; h++ {
			rank[i][h] = int(multisets(i+1, h-1, maxLines))
		}
	}
	count, through, visited := make([]int32, lines), make([]int, k), 0
	for p := range ascending(k, upto) {
		visited++
		if visited%4096 == 1 && ctx.Err() != nil {
			return ctx.Err()
		}
		line, options := 0, 0
		for i, heap := range p[1:] {
			line += rank[i][heap]
		}
		for i := range p {
			if i > 0 {
				line += rank[i-1][p[i-1]] - rank[i-1][p[i]]
			}
			through[i] = line
			if !g.ByPosition || i == 0 || p[i] != p[i-1] {
				options += int(count[line])
			}
		}
		if options > g.Blocked {
			continue
		}
		for i, line := range through {
			if i == 0 || p[i] != p[i-1] {
				count[line]++
			}
		}
		if !visit(p) {
			break
		}
	}
	return nil
}
