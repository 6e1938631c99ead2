package verify

import (
	"cmp"
	"context"
	"slices"

	"github.com/heapc/heapc/internal/solve"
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
func (r *pairedRows) follow(ctx context.Context, game *solve.Delta, machine *machineDiagram) (*Mismatch, error) {
	var odd []mark // the marks that have been toggled an odd number of times
	toggle := func(m mark) {
		if i := slices.Index(odd, m); i >= 0 {
			odd[i], odd = odd[len(odd)-1], odd[:len(odd)-1]
		} else {
			odd = append(odd, m)
		}
	}
	buffer := make([]mark, 0, 8)
	for r.step < r.last {
		// A step changes only the cell under the head and the one it moves to,
		// where it leaves the symbol alone.
		from := machine.run.Head()
		odd = machine.marksAt(odd, from)
		machine.Step()
		marks := machine.marksAt(buffer, from)
		if to := machine.run.Head(); to != from {
			for _, m := range machine.marksAt(marks[len(marks):], to) {
				if m.track >= machine.states {
					marks = append(marks, m)
				}
			}
		}
		for _, m := range marks {
			toggle(m)
		}

		r.step++
		r.count(1)
		end := r.cell(r.width)
		for _, f := range game.Step() {
			if cell := f.Place - r.window.Origin; cell < end {
				toggle(mark{f.Origin, cell})
			}
		}
		if len(odd) > 0 {
			wrong := slices.MinFunc(odd, func(a, b mark) int { return cmp.Or(a.cell-b.cell, a.track-b.track) })
			m := r.mismatch(r.step, wrong.cell, wrong.track, slices.Contains(machine.marksAt(nil, wrong.cell), wrong))
			m.WinningMove = game.WinningMove(wrong.track, wrong.cell+r.window.Origin)
			return m, nil
		}
		if err := game.Commit(); err != nil {
			return nil, err
		}

		if r.step >= r.last-1 {
			r.observe(r.step, func(track int) (cells []int) {
				for place := range game.Marks(track) {
					if cell := place - r.window.Origin; cell < end {
						cells = append(cells, cell)
					}
				}
				return cells
			})
		}
		if r.step%4096 == 0 {
			if r.progress(r.step, r.last); ctx.Err() != nil {
				return nil, ctx.Err()
			}
		}
	}
	return nil, nil
}
