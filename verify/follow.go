package verify

import (
	"cmp"
	"context"
	"slices"

	"github.com/heapc/heapc/internal/solve"
	"github.com/heapc/heapc/internal/source"
)

// isBlank reports whether the game shows 0 wherever d lists no mark, as in the
// cells that come over the edge with each step.
func (r *pairedRows) isBlank(d *solve.Delta) bool {
	for track := range r.tracks {
		if d.Background(track) != r.Embedding.Inverted {
			return false
		}
	}
	return true
}

// follow compares the remaining steps by their changes. The game and the machine
// agree on the whole tape now, so they agree after a step iff it changes the
// same cells of the same tracks in both.
func (r *pairedRows) follow(ctx context.Context, game *solve.Delta, machine *source.Tape) (*Mismatch, error) {
	var odd []source.Mark // the marks that have been toggled an odd number of times
	toggle := func(m source.Mark) {
		if i := slices.Index(odd, m); i >= 0 {
			odd[i], odd = odd[len(odd)-1], odd[:len(odd)-1]
		} else {
			odd = append(odd, m)
		}
	}
	buffer := make([]source.Mark, 0, 8)
	for r.step < r.last {
		for _, m := range machine.StepChanges(buffer) {
			toggle(m)
		}

		r.step++
		r.count(1)
		end := r.cell(r.width)
		for _, f := range game.Step() {
			if cell := f.Place - r.window.Origin; cell < end {
				toggle(source.Mark{Track: f.Origin, Cell: cell})
			}
		}
		if r.isDue(r.step) {
			if err := game.Audit(r.sampleRows()); err != nil {
				return nil, err
			}
		}
		if len(odd) > 0 {
			wrong := slices.MinFunc(odd, func(a, b source.Mark) int { return cmp.Or(a.Cell-b.Cell, a.Track-b.Track) })
			m := r.mismatch(r.step, wrong.Cell, wrong.Track, slices.Contains(machine.MarksAt(nil, wrong.Cell), wrong))
			m.WinningMove = game.WinningMove(wrong.Track, wrong.Cell+r.window.Origin)
			return m, nil
		}
		if err := game.Commit(); err != nil {
			return nil, err
		}

		if r.step >= r.last-1 {
			r.observer.See(r.step, func(track int) (cells []int) {
				for place := range game.Marks(track) {
					if cell := place - r.window.Origin; cell < end {
						cells = append(cells, cell)
					}
				}
				return cells
			})
		}
		if r.step%4096 == 0 {
			r.progress(r.step, r.last)
			if ctx.Err() != nil {
				return nil, ctx.Err()
			}
		}
	}
	return nil, nil
}
