package equiv

import (
	"bytes"
	"context"
	"errors"
	"slices"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/internal/arith"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/verify/instance"
)

// Alarm puts a comparison in the terms of a pair's source, as the pair's
// instance.Alarm claims. The source itself is not run.
type Alarm struct {
	// Pattern is empty if the alarm follows the track "halt" of a machine.
	Pattern ca.Word `json:"pattern"`
	// Steps counts the steps, from 0 on, whose alarm has its time heap and its
	// further heaps within the bounds.
	Steps int `json:"steps"`
	// Step and Cell are where the difference puts the start of the pattern, or the
	// halt. They are nil if there is no difference, and also if it is at no
	// position of the alarm, which refutes the pair's claim.
	Step *int `json:"step,omitempty"`
	Cell *int `json:"cell,omitempty"`
}

// IsPair reports whether two instances, in either order, have one source and one
// alarm, in which each step has a row of its own and cells lie along the tape heap.
func IsPair(a, b *instance.Instance) bool {
	if a == nil || b == nil || a.Alarm == nil || b.Alarm == nil || errors.Join(a.Check(), b.Check()) != nil {
		return false
	}
	sourceA, errA := a.Source.MarshalJSON()
	sourceB, errB := b.Source.MarshalJSON()
	perCell, perStep := a.Embedding.PerCell, a.Embedding.PerStep
	isSet := func(entry int) bool { return entry != 0 }
	return errA == nil && errB == nil && bytes.Equal(sourceA, sourceB) &&
		a.Alarm.Pattern == b.Alarm.Pattern && slices.Equal(a.Alarm.Origin, b.Alarm.Origin) &&
		slices.Equal(perCell, b.Embedding.PerCell) && slices.Equal(perStep, b.Embedding.PerStep) &&
		!slices.ContainsFunc(perCell[1:], isSet) && !slices.ContainsFunc(perStep[2:], isSet) && perStep[1] > 0
}

// ComparePair compares the games of a pair, and adds the report's Alarm.
func ComparePair(ctx context.Context, a, b *instance.Instance, o Options) (*Report, error) {
	if !IsPair(a, b) {
		return nil, refuse.Errorf("the two instances are not a pair: they need one source and one alarm")
	}
	r, err := Compare(ctx, a.Game, b.Game, o)
	if err != nil {
		return nil, err
	}
	origin, e := a.Alarm.Origin, a.Embedding
	r.Alarm = &Alarm{Pattern: a.Alarm.Pattern}
	if origin[1] <= r.Upto && arith.Total(origin[2:]) <= r.Further {
		r.Alarm.Steps = (r.Upto-origin[1])/e.PerStep[1] + 1
	}
	if r.Verdict == Different {
		if cell, step, ok := e.Coordinates(origin, r.Position); ok {
			r.Alarm.Step, r.Alarm.Cell = &step, &cell
		}
	}
	return r, nil
}
