package render

import (
	"context"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/ca/turing"
	"github.com/heapc/heapc/internal/bitrow"
	"github.com/heapc/heapc/internal/evolve"
	"github.com/heapc/heapc/internal/formula"
	"github.com/heapc/heapc/internal/kernel"
	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/verify/instance"
)

// track is one track at one step. Bit 0 is the window's first cell, and only the
// bits from lo to hi − 1 mean anything: the others are off the board.
type track struct {
	bits   bitrow.Row
	lo, hi int
}

func newTracks(n int, w Window) []track {
	tracks := make([]track, n)
	for i := range tracks {
		tracks[i] = track{bitrow.New(w.width()), 0, w.width()}
	}
	return tracks
}

// running is the steps of a window, by the source's own rules.
func running(src instance.Source, w Window) stream[[]track] {
	return func(ctx context.Context, yield func([]track) bool) error {
		tracks := newTracks(len(src.Tracks()), w)
		var r runner
		if src.Machine != nil {
			r = &machineRunner{Window: w, machine: src.Machine, run: turing.NewRun(src.Machine)}
		} else if frame, err := newFrameRunner(src.Automaton, w); err == nil {
			r = frame
		} else {
			return err
		}
		for step := 0; step <= w.Steps && ctx.Err() == nil; step++ {
			if step >= w.From {
				if r.read(tracks); !yield(tracks) {
					break
				}
			}
			r.step()
		}
		return ctx.Err()
	}
}

type runner interface {
	read(into []track)
	step()
}

type frameRunner struct {
	frame         *evolve.Frame
	column, drift int // where the window begins in the frame, and how far that moves in a step
}

func newFrameRunner(a *ca.Automaton, w Window) (*frameRunner, error) {
	circuit, err := formula.Parse(text.File{Name: "rule", Data: []byte(a.Rule().Formula())})
	if err != nil {
		return nil, err
	}
	k, err := kernel.Select("")
	if err != nil {
		return nil, err
	}
	starts := make([]evolve.Start, len(a.Starts()))
	for i, s := range a.Starts() {
		starts[i] = evolve.Start{Left: string(s.Left), Word: string(s.Word), Right: string(s.Right)}
	}
	r := &frameRunner{column: max(w.First, 0), drift: circuit.Right}
	r.frame, err = evolve.New(circuit, starts, evolve.Window{
		Origin: r.column - w.First, Drift: r.drift, Width: r.column + w.width() + r.drift*w.Steps, Steps: w.Steps,
	}, k)
	return r, err
}

func (r *frameRunner) read(into []track) {
	for i, t := range into {
		t.bits.Copy(0, r.frame.Row(i), r.column, t.hi)
	}
}

func (r *frameRunner) step() {
	r.frame.Step()
	r.column += r.drift
}

// machineRunner gives the tracks that instance.Source defines.
type machineRunner struct {
	Window
	machine *turing.Machine
	run     *turing.Run
	stopped bool // the step before was the last with a state
}

func (r *machineRunner) read(into []track) {
	for _, t := range into {
		clear(t.bits)
	}
	lo, hi := r.run.Extent()
	for cell := max(lo, r.First); cell <= min(hi, r.Last); cell++ {
		if symbol := r.run.Symbol(cell); symbol > 0 {
			into[symbol-1].bits.Set(cell - r.First)
		}
	}
	head, halt := r.run.Head(), len(into)-1
	if head < r.First || head > r.Last {
		return
	}
	if !r.stopped {
		into[halt-len(r.machine.States())+r.run.State()].bits.Set(head - r.First)
	}
	if r.stopped || r.machine.Final(r.run.State()) {
		into[halt].bits.Set(head - r.First)
	}
}

func (r *machineRunner) step() { r.stopped = !applyRule(r.machine, r.run) }
