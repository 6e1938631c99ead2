package prove

import (
	"bytes"
	"cmp"
	"context"
	"reflect"
	"slices"
	"strings"

	"github.com/heapc/heapc/internal/checker"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/verify/instance"
)

// Pair proves or refutes that a and b are a reduction: both compute their source,
// and among all positions, whatever the heaps hold, they differ just where their
// Alarm says; a heap that no move touches may hold anything there. So they have
// the same P-positions iff the pattern never occurs, or the machine never halts.
// The proof does not need to know which is the case.
//
// The two must have the same source, embedding and alarm.
func Pair(ctx context.Context, a, b *instance.Instance, opts Options) (_ *Report, err error) {
	defer catchCancel(&err)
	p, err := newProver(ctx, opts, a, b)
	if err != nil {
		return nil, err
	}
	if err := checkPair(a, b); err != nil {
		return nil, err
	}
	return p.conclude(p.provePair())
}

// provePair needs one proof, about the first game: the second computes the source because it differs
// only on the alarm. If that fails, it examines each game by itself, to say which claim is at fault.
func (p *prover) provePair() *Report {
	f := p.begin()
	if f != nil && f.suspects == nil && p.first != nil { // no case has failed, and a search of a large pair is slow
		f = p.first.pursue(cheapAttempts, maxFailures, checker.MaxWork)
	}
	var crowds, coverage error
	if d := p.first; d != nil {
		crowds, coverage = checker.Try(d.CheckCrowds), checker.Try(d.CheckCoverage)
	}
	if f == nil && crowds == nil && coverage == nil && p.wrongCell(glance, nil) == nil {
		return &Report{Verdict: Proved}
	}

	var unknown *Report
	for i, in := range p.instances {
		half := &prover{ctx: p.ctx, opts: p.opts, source: p.source, kernel: p.kernel}
		half.Instance, half.instances = in, p.instances[i:i+1]
		r, name := half.prove(), "ab"[i:i+1]
		r.Failed = "game " + name
		if r.Verdict == Refuted {
			r.Instance, p.last = name, half.last
			return r
		}
		if r.Verdict == Unknown && unknown == nil {
			r.Reason, unknown = "instance "+name+", "+strings.TrimSuffix(r.Reason, noWrongCell), r
		}
	}
	if crowds != nil {
		if d := p.searchCrowds(); d != nil {
			return p.different(d)
		}
	}
	if f != nil {
		if d := p.searchClasses(nil, 0); d != nil {
			return p.different(d)
		}
		if unknown == nil {
			f = p.persist(f)
		}
	}
	if f != nil {
		p.gap = f.why
		if d := p.searchClasses(f.suspects, maxCompared); d != nil {
			return p.different(d)
		}
	}
	switch err := cmp.Or(crowds, coverage); {
	case unknown != nil:
	case f != nil && f.role == ofAlarm:
		unknown = &Report{Verdict: Unknown, Failed: "alarm", Reason: f.why}
	case f != nil:
		unknown = &Report{Verdict: Unknown, Failed: "equivalence", Reason: f.why}
	case err != nil:
		unknown = &Report{Verdict: Unknown, Failed: "equivalence", Reason: err.Error()}
	default:
		return &Report{Verdict: Proved}
	}
	unknown.Reason += "; a search found no wrong position"
	return unknown
}

// different blames the alarm for a difference on its rows, and the equivalence for any other.
func (p *prover) different(d *Difference) *Report {
	r := &Report{Verdict: Refuted, Difference: d, Failed: "equivalence"}
	position := slices.Clone(d.Position)
	for _, heap := range p.statement.Proof.Idle {
		position[heap] = p.Alarm.Origin[heap]
	}
	if _, _, onAlarm := p.Embedding.Coordinates(p.Alarm.Origin, position); onAlarm {
		r.Failed = "alarm"
	}
	return r
}

func checkPair(a, b *instance.Instance) error {
	if a.Alarm == nil || b.Alarm == nil {
		return refuse.Errorf("alarm: missing; both instances of a pair must say where their games are to differ")
	}
	sourceA, errA := a.Source.MarshalJSON()
	sourceB, errB := b.Source.MarshalJSON()
	switch {
	case errA != nil || errB != nil:
		return cmp.Or(errA, errB)
	case !bytes.Equal(sourceA, sourceB):
		return refuse.Errorf("source: the two instances of a pair must have the same")
	case !reflect.DeepEqual(a.Embedding, b.Embedding):
		return refuse.Errorf("embedding: the two instances of a pair must have the same")
	case !reflect.DeepEqual(a.Alarm, b.Alarm):
		return refuse.Errorf("alarm: the two instances of a pair must have the same")
	case instance.GameKind(a.Game) != instance.GameKind(b.Game):
		return refuse.Errorf("game: the two games of a pair must be of one kind")
	case !a.Alarm.Origin.OnBoard():
		return refuse.Errorf("alarm.origin: %v is off the board", a.Alarm.Origin)
	}
	return nil
}
