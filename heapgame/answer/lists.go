package answer

import (
	"context"
	"fmt"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/catalog"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

// pPositions writes the P-positions with every heap up to upto or, with columns,
// those of g.ByColumns.
func (w Writer) pPositions(ctx context.Context, g *catalog.Game, upto int, columns bool) error {
	l := w.listing(g, upto, "p_positions", "P-position")
	list := g.PPositions
	if columns || w.Format == BFile && g.HasColumns() {
		list, l.about = g.ByColumns, fmt.Sprintf("of %v with x <= y and x <= %d", g, upto)
		l.head = append(l.head, field("columns", true))
	} else if w.Format == BFile && !g.ListsInSequence() {
		return noSequence("P-positions", g)
	}
	return l.stream(ctx, func() error { return list(ctx, upto, l.position) })
}

// grundy writes the positions with every heap up to upto, and their values. A b-file
// holds only the values, and those of two heaps by antidiagonals.
func (w Writer) grundy(ctx context.Context, g *catalog.Game, upto int) error {
	l := w.listing(g, upto, "grundy", "Grundy value")
	l.valued = true
	switch {
	case w.Format != BFile || len(l.columns) < 2:
		return l.stream(ctx, func() error { return g.Grundy(ctx, upto, l.row) })
	case len(l.columns) > 2:
		return refuse.Errorf("a b-file holds the Grundy values of one heap or two; use --format csv")
	}
	l.about = fmt.Sprintf("of %v by antidiagonals x + y <= %d, with x rising", g, upto)
	return l.stream(ctx, func() error {
		values := map[[2]int]int{}
		err := g.Grundy(ctx, upto, func(p heapgame.Vector, value int) bool {
			values[[2]int{p[0], p[1]}] = value
			if g.Symmetric() {
				values[[2]int{p[1], p[0]}] = value
			}
			return true
		})
		for total := 0; err == nil && total <= upto; total++ {
			for x := range total + 1 {
				if value, ok := values[[2]int{x, total - x}]; ok {
					l.row(nil, value)
				}
			}
		}
		return err
	})
}

// noSequence refuses a b-file whose terms would be numbered otherwise under a greater bound.
func noSequence(what string, g *catalog.Game) error {
	return refuse.Errorf("a b-file of the %s of %v could skip terms, since those past the bound "+
		"may come before those within it; use --format csv", what, g)
}

var setNames = map[catalog.Operator]string{
	catalog.Moves: "M", catalog.Star: "M*", catalog.StarStar: "M**", catalog.Limit: "the limit game",
}

func (w Writer) apply(ctx context.Context, g *catalog.Game, op catalog.Operator, upto int) error {
	if setNames[op] == "" {
		return refuse.Errorf("the operator %s is not moves, star, star-star, limit, reflexive or absorbs",
			text.Quote(string(op)))
	}
	if w.Format == BFile && len(g.Columns()) > 1 {
		return noSequence("sets of moves", g)
	}
	l := w.listing(g, upto, "moves", "vector")
	l.head = append(l.head, field("operator", op), field("exact_upto", upto))
	l.about = fmt.Sprintf("that %s subtracts, where M is %v; exact for heaps up to %d", setNames[op], g, upto)
	l.game = nil
	return l.stream(ctx, func() error {
		set, rounds, err := g.Apply(ctx, op, upto)
		if err != nil {
			return err
		}
		if op == catalog.Limit {
			l.head = append(l.head, field("rounds", rounds))
			l.about += fmt.Sprint("; rounds of ** that changed it: ", rounds)
		}
		set.All()(l.position)
		return nil
	})
}

func (w Writer) bits(ctx context.Context, g *catalog.Game, length int) error {
	bits, stopped, err := g.Bits(ctx, length)
	if err != nil {
		return err
	}
	if w.only("bits") == nil {
		lines := bits
		if stopped {
			lines += fmt.Sprintf("\nthe process stops after %s: no word matches", text.Counted(len(bits), "bit"))
		}
		return w.write(lines, field("game", g.Name), field("bits", bits), field("stopped", stopped))
	}
	l := &listing{Writer: w, noun: "bit", about: fmt.Sprint("of ", g), columns: []string{"index", "bit"}}
	l.valued = w.Format == BFile
	return l.stream(ctx, func() error {
		for i, bit := range []byte(bits) {
			l.row(heapgame.Vector{i, int(bit - '0')}, int(bit-'0'))
		}
		return nil
	})
}
