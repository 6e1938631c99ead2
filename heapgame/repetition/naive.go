package repetition

import (
	"context"
	"encoding/binary"
)

// Naive is the slow twin of Solve. It follows the definition and cuts nothing
// off, so the states of its result are all that a play can reach.
func (g *Game) Naive(ctx context.Context, k, states int) (Result, error) {
	b, err := newBudget(ctx, k, states)
	if err != nil {
		return Result{}, err
	}
	moves, known := g.moves(), map[string]Player{}
	entries := make([]byte, 2*len(moves)) // 16 bits for each turn
	var winner func(t turn, depth int) Player
	winner = func(t turn, depth int) Player {
		state := string(binary.BigEndian.AppendUint32(entries, uint32(t)))
		if known[state] != Nobody || !b.visit(depth) {
			return known[state]
		}
		b.memory += len(state) + 48
		w := t.mover().Opponent()
		for _, to := range moves[t] {
			if n := binary.BigEndian.Uint16(entries[2*to:]); int(n) < k && b.err == nil {
				binary.BigEndian.PutUint16(entries[2*to:], n+1)
				if winner(to, depth+1) == t.mover() {
					w = t.mover()
				}
				binary.BigEndian.PutUint16(entries[2*to:], n)
			}
		}
		known[state] = w
		return w
	}
	return b.result(winner(g.turn(g.start, I), 0))
}
