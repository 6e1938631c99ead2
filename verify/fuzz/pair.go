package fuzz

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/arith"
	"github.com/heapc/heapc/internal/diagram"
	"github.com/heapc/heapc/internal/kernel"
	"github.com/heapc/heapc/internal/moveset"
	"github.com/heapc/heapc/internal/must"
	"github.com/heapc/heapc/internal/source"
	"github.com/heapc/heapc/verify/equiv"
	"github.com/heapc/heapc/verify/instance"
)

// A pair's positions grow with the square of the steps, and by a factor of the
// number of heaps with each match in the further heaps. So it is compared twice:
// far, with as many matches there as the alarm has, and near, with one more.
const (
	farSteps  = 24
	nearSteps = 2
	maxUpto   = 1 << 13
	// nearWork bounds moves × matches in the near comparison, where every move is played.
	nearWork = 1 << 20
)

// checkAlarm demands that two instances claim to be the pair that was asked for.
func (j *judge) checkAlarm(a, b *instance.Instance) error {
	switch {
	case !moveset.Listed(a.Game) || !moveset.Listed(b.Game):
		return faultf(WrongPair, "the games of a pair are modular or invariant")
	case !equiv.IsPair(a, b):
		return faultf(WrongPair,
			"the two instances need one alarm, with the cells along the tape heap and a row for each step")
	case a.Alarm.Pattern != j.Pattern:
		return faultf(WrongSource, "the alarm is for another pattern: %.64s", a.Alarm.Pattern)
	}
	return nil
}

// checkPair holds the least difference of two games against the source's own run.
func (j *judge) checkPair(ctx context.Context, a, b *instance.Instance) error {
	for more, steps := range []int{farSteps, nearSteps} {
		last := a.Alarm.Origin.Plus(min(j.Steps, steps), a.Embedding.PerStep)
		bounds := equiv.Bounds{Upto: max(last[0]+alarmColumns, last[1]), Further: arith.Total(last[2:]) + more}
		if !last.OnBoard() {
			return faultf(WrongPair, "the alarm's position %v is off the board", last)
		} else if bounds.Upto > maxUpto {
			return faultf(Refused, "the alarm's position %v is past the limit of %d matches in a heap", last, maxUpto)
		}
		kernels := kernel.Supported()
		if more > 0 {
			moves := max(moveset.Count(b.Game), 1)
			bounds.Upto, kernels = min(bounds.Upto, max(nearWork/moves, 1)), kernels[len(kernels)-1:]
		}
		var first *equiv.Report // every kernel must give this one
		for _, k := range kernels {
			report, err := equiv.Compare(ctx, a.Game, b.Game, equiv.Options{Bounds: bounds, Kernel: k.String()})
			if err != nil {
				return blame(ctx, err)
			}
			first = cmp.Or(first, report)
			if want, got := spell(first), spell(report); got != want {
				return faultf(Verifier, "the portable kernel compares the games as %s, but %v as %s", want, k, got)
			}
		}
		if err := explain(a, first, bounds); err != nil {
			return err
		}
	}
	return nil
}

// alarmColumns is the least number of cells, from cell 0 on, whose alarm is looked at.
const alarmColumns = 32

// before is the order in which package equiv looks for a difference.
func before(p, q heapgame.Vector) bool {
	return cmp.Or(arith.Total(p)-arith.Total(q), slices.Compare(p, q)) < 0
}

// explain demands that the least difference is the alarm of an occurrence, and
// that no occurrence has an earlier one. An occurrence whose first cell is off
// the board may go unnoticed.
func explain(in *instance.Instance, report *equiv.Report, bounds equiv.Bounds) error {
	e, alarm, tracks := in.Embedding, in.Alarm, in.Source.Tracks()
	pattern, event := must.Get(source.Watch(source.Of(in.Source), alarm.Pattern)), fmt.Sprint(alarm.Pattern, " occurs")
	if alarm.Pattern == "" {
		event = "the machine has halted"
	}
	steps := max((bounds.Upto-alarm.Origin[1])/e.PerStep[1], 0)
	far := bounds.Upto + abs(alarm.Origin[0]) + steps*abs(e.PerStep[0])
	if steps > maxUpto || far > 4*maxUpto {
		return faultf(Refused, "the alarm's origin %v is too far from the board", alarm.Origin)
	}
	isOne := diagram.Defined(in.Source, -far, far+pattern.Length, steps)

	explained := report.Position == nil
	for step := range steps + 1 {
		row := func(track, cell int) bool { return isOne(step, track, cell) }
		for cell := -far; cell <= far; cell++ {
			if !pattern.StartsAt(row, cell) {
				continue
			}
			p := alarm.Origin.Plus(cell, e.PerCell).Plus(step, e.PerStep)
			explained = explained || slices.Equal(p, report.Position)
			inBounds := max(p[0], p[1]) <= bounds.Upto && arith.Total(p[2:]) <= bounds.Further
			due := inBounds && e.Position(tracks[pattern.Wants[0].Track], cell, step).OnBoard()
			if due && (report.Position == nil || before(p, report.Position)) {
				return faultf(WrongPair, "%s at cell %d of step %d, but the games do not differ at %v", event, cell, step, p)
			}
		}
	}
	if !explained {
		return faultf(WrongPair, "the games differ at %v, which is not the alarm of a cell at which %s",
			report.Position, event)
	}
	return nil
}

func abs(n int) int { return max(n, -n) }
