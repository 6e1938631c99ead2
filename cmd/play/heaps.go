package play

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/catalog"
)

// New starts a match at a position, or at a small one of the game's own for nil.
func New(ctx context.Context, g *catalog.Game, start catalog.Position) (*Match, error) {
	m, solved := &Match{title: g.String(), convention: g.Convention()}, g
	m.rules = "A move adds one of the game's vectors, and leaves no heap negative."
	if entry, err := catalog.Find(g.Name); err == nil {
		m.rules = entry.Rules + "\nA position: " + entry.Position + "."
	}
	if at, ok := g.Quarto(); ok {
		return m.newQuarto(at, start != nil)
	}
	sum, at, err := newSplitSum(ctx, g, start)
	if err != nil {
		return nil, err
	} else if sum != nil {
		m.board, m.rules = sum, "Move in exactly one of several games.\nA position: theirs, with | between them."
		return m.begin(ctx, at)
	}
	if start != nil {
		if solved, err = sized(g, start); err != nil {
			return nil, err
		}
	}
	table, err := solved.Play(ctx, start)
	if err != nil {
		return nil, err
	}
	m.board = heaps{table}
	if solved.Name == g.Name {
		m.title = solved.String()
	}
	return m.begin(ctx, table.Start)
}

// begin solves the start, so that one past the solver's limits is refused now and not in mid-play.
func (m *Match) begin(ctx context.Context, start heapgame.Vector) (*Match, error) {
	if err := m.arrive(start, 1); err != nil {
		return nil, err
	} else if _, err := m.board.Outcome(ctx, start); err != nil {
		return nil, err
	}
	return m, nil
}

// sized returns the game that start is a position of. Several heaps of a
// subtraction game are a sum of as many copies.
func sized(g *catalog.Game, start catalog.Position) (*catalog.Game, error) {
	if g.Name != "subtraction" && g.Name != "21" || len(g.Columns()) > 1 || len(start) < 2 {
		return g.For(start)
	}
	// A term of a sum holds no semicolon, and its parameter no space.
	words := strings.Fields(strings.ReplaceAll(cmp.Or(g.Params["moves"], "1,2"), ";", ","))
	amounts := strings.NewReplacer(",..,", "..", ",..", "..", "..,", "..").Replace(strings.Join(words, ","))
	sum, err := catalog.Open("sum", "games="+strings.Repeat("subtraction moves="+amounts+";", len(start)))
	if err != nil || g.Convention() != catalog.Misere {
		return sum, err
	}
	return sum.Misere()
}

// heaps is the board of a game of the catalogue.
type heaps struct{ *catalog.Table }

func (h heaps) Options(p heapgame.Vector) []heapgame.Vector {
	options, entries := []heapgame.Vector{}, 0
	for option := range h.Rules.Options(p) {
		entries += len(option) + 3
		if entries > maxEntries { // a slice's header is three numbers
			return nil
		}
		options = append(options, slices.Clone(option))
	}
	slices.SortFunc(options, slices.Compare)
	return slices.CompactFunc(options, slices.Equal)
}

func (heaps) name(p heapgame.Vector) string { return p.String() }

// Heaps returns the heaps of matches in the present position, or nil if it is not made of those.
func (m *Match) Heaps() heapgame.Vector {
	if h, ok := m.board.(heaps); ok {
		return slices.Clone(h.Heaps(m.now().at))
	}
	return nil
}
