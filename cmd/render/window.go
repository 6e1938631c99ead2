package render

import (
	"github.com/heapc/heapc/ca/turing"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/verify/instance"
)

// Window is the part of a space-time diagram that is drawn, and how.
type Window struct {
	First, Last int // cells
	From, Steps int // the first and the last step
	// Ether fades the cells around which a row is rule 110's ether, so that gliders show.
	Ether bool
}

// Frame returns the window in which something happens up to a step: the light
// cone of an automaton's word, or the cells that a machine visits until it halts.
func Frame(src instance.Source, steps int) (Window, error) {
	w := Window{Steps: steps}
	if err := w.check(); err != nil {
		return w, err
	}
	if m := src.Machine; m != nil {
		run := turing.NewRun(m)
		for more := steps > 0; more; {
			more = applyRule(m, run) && run.Steps() < steps
		}
		if w.Steps = run.Steps(); !m.Final(run.State()) {
			w.Steps = min(w.Steps+1, steps) // the halt track rises a step after a missing rule
		}
		first, last := run.Extent()
		w.First, w.Last = first-1, last+1
		return w, nil
	}
	left, right := src.Automaton.Rule().Neighbourhood()
	for _, start := range src.Automaton.Starts() {
		w.Last = max(w.Last, len(start.Word)-1)
	}
	w.First, w.Last = -right*steps, w.Last+left*steps
	return w, nil
}

// applyRule takes a step if the machine has a rule for it.
func applyRule(m *turing.Machine, run *turing.Run) bool {
	_, ok := m.Rule(run.State(), run.Symbol(run.Head()))
	return ok && run.Step()
}

func (w Window) width() int { return w.Last - w.First + 1 }

func (w Window) check() error {
	switch {
	case w.Steps < 0 || w.Steps > maxSteps:
		return refuse.Errorf("steps: %d is not from 0 to the limit of %d", w.Steps, maxSteps)
	case w.From < 0 || w.From > w.Steps:
		return refuse.Errorf("the first step, %d, is not from 0 to the last, %d", w.From, w.Steps)
	case w.First > w.Last || w.First < -maxSide || w.Last > maxSide:
		return refuse.Errorf("the cells %d to %d are none, or past the limit of %d to each side", w.First, w.Last, maxSide)
	}
	return checkArea(w.width(), w.Steps-w.From+1)
}

func (w Window) plot(title string, inks []ink, rows stream[[]uint8]) *Plot {
	return &Plot{title: title, x: axis{"cell", w.First, w.width()}, y: axis{"step", w.From, w.Steps - w.From + 1}, inks: inks, rows: rows}
}
