package generate

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/dynamic"
	"github.com/heapc/heapc/internal/bitrow"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/reduce"
	"github.com/heapc/heapc/verify/instance"
)

const (
	maxPadded   = 1 << 20 // the steps that a padding is made for
	maxPrevious = 8       // the greatest p that is drawn, so a byte holds them all
)

// Padded is the dynamic game that Make would check to a step.
func Padded(ctx context.Context, s ca.Start, steps int) (*instance.Instance, error) {
	in, _, err := compile(ctx, s, reduce.Dynamic, steps)
	return in, err
}

// automatonFor is rule 110 from a start. A dynamic game needs a blank right background, so any other is padded.
func automatonFor(target reduce.Target, s ca.Start, steps int) (a *ca.Automaton, holdsFor int, err error) {
	a, err = ca.New(ca.Elementary(110), s)
	if err == nil && target == reduce.Dynamic && strings.Contains(string(s.Right), "1") {
		return pad(s, steps)
	}
	return a, 0, err
}

// pad moves whole periods of the right background into the word, and leaves zeros
// after them. The word's light cone grows by a cell a step, and so does the damage
// from the cut, so they stay apart for half as many steps as the padding has cells.
func pad(s ca.Start, steps int) (a *ca.Automaton, holdsFor int, err error) {
	if steps > maxPadded {
		return nil, 0, refuse.Errorf("steps: %d is past the limit of %d for a padded background", steps, maxPadded)
	}
	periods := (2*max(steps, 1)-1)/len(s.Right) + 1
	padding := ca.Word(strings.Repeat(string(s.Right), periods))
	a, err = ca.New(ca.Elementary(110), ca.Start{Left: s.Left, Word: s.Word + padding, Right: "0"})
	return a, len(padding) / 2, err
}

// sweeper gives a board the sweep and the perMatch of its kind of game.
func (b *board) sweeper() (_ sweep, perMatch int) {
	if _, ok := b.game.(*dynamic.Game); ok {
		return b.sweepDynamic, maxPrevious
	}
	return b.sweepRows, 1
}

func (b *board) sweepDynamic(ctx context.Context, visit func(line) error) (err error) {
	game := b.game.(*dynamic.Game)
	g, _ := game.Parameters()
	rowsErr := game.Rows(ctx, b.size, b.size, func(y int, row *dynamic.Row) bool {
		least := g*y + 1
		number, drawn := slices.BinarySearch(b.rows, y)
		if !drawn || least > b.size {
			return true
		}
		l := line{number: number, count: (b.size + 1 - least) * maxPrevious}
		l.isP = func() bitrow.Row {
			bits := bitrow.New(l.count)
			for i := 0; i < l.count; i += maxPrevious {
				bits[i/64] |= (1<<min(row.Threshold(least+i/maxPrevious), maxPrevious) - 1) << (i % 64)
			}
			return bits
		}
		l.label = func(i int) (p heapgame.Vector, winning []heapgame.Vector, _ error) {
			p = heapgame.Vector{least + i/maxPrevious, y, 1 + i%maxPrevious}
			for _, move := range row.WinningMoves(p[0], p[2]) {
				winning = append(winning, move.From(p).Plus(-1, p))
			}
			return p, winning, nil
		}
		err = visit(l)
		return err == nil
	})
	return errors.Join(rowsErr, err)
}
