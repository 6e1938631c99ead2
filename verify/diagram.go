package verify

import (
	"github.com/heapc/heapc/internal/bitrow"
	"github.com/heapc/heapc/internal/evolve"
	"github.com/heapc/heapc/internal/formula"
	"github.com/heapc/heapc/internal/kernel"
	"github.com/heapc/heapc/internal/tracks"
	"github.com/heapc/heapc/verify/instance"
)

// diagram is a running source, seen through an evolve.Window.
type diagram interface {
	Step()
	// Row is a track from column 0 on, and 0 where it stops short of the window.
	Row(track int) bitrow.Row
}

func newDiagram(s instance.Source, rule *formula.Circuit, w evolve.Window, k kernel.Kernel) (diagram, error) {
	if s.Machine != nil {
		return tracks.NewMachine(s.Machine, w), nil
	}
	return evolve.New(rule, tracks.Starts(s.Automaton), w, k)
}

// holding returns a window that holds cells first to last at every step up to steps.
func (c cone) holding(first, last, steps int) evolve.Window {
	origin := max(-first, 0)
	return evolve.Window{Origin: origin, Drift: c.right, Width: origin + max(last, 0) + 1 + c.right*steps, Steps: steps}
}

// column is where a window shows a cell.
func column(w evolve.Window, cell, step int) int { return w.Origin + cell + w.Drift*step }
