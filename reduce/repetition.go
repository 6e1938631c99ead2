package reduce

import (
	"fmt"

	"github.com/heapc/heapc/heapgame/repetition"
	"github.com/heapc/heapc/internal/refuse"
)

// The games of I. Kříž, "Changes of the outcome of combinatorial games with
// differing number of prohibited repetitions", Comment. Math. Univ. Carolinae 26
// (1985). Their edges are reconstructed from the paper's proofs.

// Trap returns TRAP, which is a draw with no ban, and which player I wins under
// the ban for every k.
func Trap() (*repetition.Game, error) {
	var b banGraph
	b.edge(repetition.I, "r", "a")
	b.trap(repetition.I, "")
	return repetition.NewGame("r", b)
}

// Threshold returns F(n), which player I wins under the ban iff k ≤ n.
func Threshold(n int) (*repetition.Game, error) {
	if most := (repetition.MaxPositions - 3) / 7; n < 1 || n > most {
		return nil, refuse.Errorf("F(n) takes n from 1 to %d, not %d", most, n)
	}
	var b banGraph
	b.threshold(repetition.I, n, "g", "")
	return repetition.NewGame("g", b)
}

// BanGame returns G(M), which player I wins under the ban iff k is in m.
//
// Play goes down a chain s1, s2, ..., with a position for each break of m. The
// owner of the i-th, who wins for the k just up to that break, either plays F of
// the break from there, or hands the choice on. The last owner must play.
func BanGame(m repetition.Set) (*repetition.Game, error) {
	breaks, positions := m.Breaks(), 1
	for _, a := range breaks {
		positions += 7*a + 3
		if positions > repetition.MaxPositions {
			return nil, refuse.Errorf("G(M) has 7a + 3 positions for each break a of M, "+
				"which is past the limit of %d at the break %d", repetition.MaxPositions, a)
		}
	}
	var b banGraph
	start, owner := "s1", repetition.I
	if !m.Contains(1) {
		start, owner = "s0", repetition.II
		b.edge(repetition.I, "s0", "s1")
	}
	if len(breaks) == 0 {
		b.edge(owner, "s1", "end")
	}
	for i, a := range breaks {
		s := fmt.Sprint("s", i+1)
		b.threshold(owner, a, s, s+".")
		if i+1 < len(breaks) {
			b.edge(owner, s, fmt.Sprint("s", i+2))
		}
		owner = owner.Opponent()
	}
	return repetition.NewGame(start, b)
}

type banGraph []repetition.Edge

func (b *banGraph) edge(p repetition.Player, from, to string) {
	*b = append(*b, repetition.Edge{Player: p, From: from, To: to})
}

// trap adds TRAP without r. Its owner sends the opponent back to the b that the
// opponent chose first, whose count therefore runs out before that of c.
func (b *banGraph) trap(owner repetition.Player, prefix string) {
	for _, side := range []string{"0", "1"} {
		b.edge(owner.Opponent(), prefix+"a", prefix+"b"+side)
		b.edge(owner, prefix+"b"+side, prefix+"c")
		b.edge(owner, prefix+"d", prefix+"e"+side)
		b.edge(owner.Opponent(), prefix+"e"+side, prefix+"b"+side)
	}
	b.edge(owner.Opponent(), prefix+"c", prefix+"d")
}

// threshold adds F(n) from the position g. A trap holds the opponent only the
// first time that it is used, and each escape from one costs an entry to x.
func (b *banGraph) threshold(owner repetition.Player, n int, g, prefix string) {
	b.edge(owner, g, prefix+"g'")
	b.edge(owner.Opponent(), prefix+"g'", prefix+"x")
	for i := 1; i <= n; i++ {
		trap := fmt.Sprintf("%s%d.", prefix, i)
		b.edge(owner, prefix+"x", trap+"a")
		b.trap(owner, trap)
		b.edge(owner.Opponent(), trap+"c", prefix+"x")
	}
}
