package play

import (
	"context"
	"math/big"
	"slices"
	"strings"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/catalog"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

// splitSum is the board of a sum that holds a game whose heaps split, so that the
// positions of its terms cannot lie end to end. A position is, for each term, a
// length and so many entries.
type splitSum struct {
	plain
	terms []heaps
}

// newSplitSum returns nil if g is no such sum.
func newSplitSum(ctx context.Context, g *catalog.Game, start catalog.Position) (*splitSum, heapgame.Vector, error) {
	if g.Name != "sum" || g.Convention() != catalog.Normal {
		return nil, nil, nil
	} else if n := len(g.Columns()); start != nil && len(start) != n {
		return nil, nil, refuse.Errorf("a position of this sum has %s, not %d", text.Count(n, "entry"), len(start))
	}
	s := &splitSum{}
	var parts []heapgame.Vector
	for typed := range strings.SplitSeq(g.Params["games"], ";") {
		words := strings.Fields(typed)
		if len(words) == 0 {
			continue
		}
		term, err := catalog.Open(words[0], words[1:]...)
		if err != nil {
			return nil, nil, err
		}
		term.States = g.States
		table, err := term.Play(ctx, nil)
		if err == nil && start != nil {
			n := len(table.Start)
			table, err = term.Play(ctx, start[:n])
			start = start[n:]
		}
		if err != nil {
			return nil, nil, err
		}
		s.terms, parts = append(s.terms, heaps{table}), append(parts, table.Start)
	}
	if !slices.ContainsFunc(s.terms, func(t heaps) bool { return t.Rules.Heaps() == 0 }) {
		return nil, nil, nil
	}
	return s, join(parts), nil
}

func join(parts []heapgame.Vector) (p heapgame.Vector) {
	for _, part := range parts {
		p = append(append(p, len(part)), part...)
	}
	return p
}

func split(p heapgame.Vector) (parts []heapgame.Vector) {
	for ; len(p) > 0; p = p[1+p[0]:] {
		parts = append(parts, p[1:1+p[0]])
	}
	return parts
}

// moved is p after a move in one term.
func moved(p heapgame.Vector, term int, to heapgame.Vector) heapgame.Vector {
	parts := split(p)
	parts[term] = to
	return join(parts)
}

func (s *splitSum) Options(p heapgame.Vector) []heapgame.Vector {
	options := []heapgame.Vector{}
	for i, part := range split(p) {
		own := s.terms[i].Options(part)
		if own == nil || len(options)+len(own) > maxEntries/(len(p)+3) {
			return nil
		}
		for _, to := range own {
			options = append(options, moved(p, i, to))
		}
	}
	return options
}

// Outcome is P iff the Grundy values of the terms cancel.
func (s *splitSum) Outcome(ctx context.Context, p heapgame.Vector) (heapgame.Outcome, error) {
	total := new(big.Int)
	for i, part := range split(p) {
		at := catalog.Position{}
		for _, entry := range part {
			at = append(at, big.NewInt(int64(entry)))
		}
		answer, err := s.terms[i].Game().GrundyAt(ctx, at)
		if err != nil {
			return heapgame.N, err
		}
		total.Xor(total, answer.Grundy)
	}
	return total.Sign() == 0, nil
}

func (*splitSum) name(p heapgame.Vector) string {
	var names []string
	for _, part := range split(p) {
		names = append(names, part.String())
	}
	return strings.Join(names, "|")
}

func (*splitSum) Draw(heapgame.Vector) string { return "" }

func (s *splitSum) Find(p heapgame.Vector, options []heapgame.Vector, typed string) (int, error) {
	parts, entries := split(p), strings.Split(typed, "|")
	if len(entries) != len(parts) {
		return 0, refuse.Errorf("give a position of each game, with | between them, as in %s", s.name(p))
	}
	var changed []int
	for i, entry := range entries {
		v, err := heapgame.ParseVector(entry)
		if err != nil && strings.Trim(entry, "()[] \t") != "" || !slices.Equal(v, parts[i]) {
			changed = append(changed, i)
		}
	}
	if len(changed) != 1 {
		return 0, refuse.Errorf("a move changes one of the games, and this changes %d", len(changed))
	}
	i := changed[0]
	own := s.terms[i].Options(parts[i])
	if len(own) == 0 {
		return 0, refuse.Errorf("game %d has no move at %v", i+1, parts[i])
	}
	n, err := s.terms[i].Find(parts[i], own, strings.TrimSpace(entries[i]))
	if err != nil {
		return 0, err
	}
	to := moved(p, i, own[n])
	return slices.IndexFunc(options, func(option heapgame.Vector) bool { return slices.Equal(option, to) }), nil
}
