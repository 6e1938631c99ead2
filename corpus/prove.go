package corpus

import (
	"cmp"
	"context"
	"reflect"

	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/verify"
	"github.com/heapc/heapc/verify/instance"
	"github.com/heapc/heapc/verify/prove"
)

// Proof makes the record of a report that prove.Instance has just given for the instance.
func Proof(in *instance.Instance, report *prove.Report) (Record, error) {
	return instances.recordWith("prove", in, report)
}

// PairProof is Proof for prove.Pair. The subject is that of PairComparison.
func PairProof(a, b *instance.Instance, report *prove.Report) (Record, error) {
	if a.Alarm == nil || b.Alarm == nil {
		return Record{}, refuse.Errorf("the instances have no alarm, so they are not a pair")
	}
	return comparisons.recordWith("prove", pairOf(a, b), report)
}

func readProof(r prove.Report) (finding, error) {
	return finding{verdict: string(r.Verdict), bounds: "{}"}, cmp.Or(
		demand(oneOf(r.Verdict, prove.Proved, prove.Refuted, prove.Unknown), "the verdict is not proved, refuted or unknown"),
		demand((r.Verdict == prove.Refuted) == (r.Mismatch != nil || r.Difference != nil),
			"a refutation has a mismatch or a difference, and nothing else has"),
		demand((r.Verdict == prove.Unknown) == (r.Reason != ""), "the verdict unknown has a reason, and no other has"),
		demand(r.Verdict != prove.Proved || r.Obligations >= 1 && r.Cases >= 1, "no case was decided"))
}

func proveAgain(ctx context.Context, in *instance.Instance, stored prove.Report, run verify.Options) (any, error) {
	if showsMismatch(ctx, in, stored.Mismatch, run) {
		return stored, nil
	}
	fresh, err := prove.Instance(ctx, in, prove.Options{Jobs: run.Jobs})
	return upheld(stored, fresh), err
}

func provePairAgain(ctx context.Context, subject *comparison, stored prove.Report, run verify.Options) (any, error) {
	pair := subject.pair
	if pair == nil {
		return nil, refuse.Errorf("the result is on a pair, but the subject is games without a source")
	}
	if half := map[string]*instance.Instance{"a": pair[0], "b": pair[1]}[stored.Instance]; half != nil {
		if showsMismatch(ctx, half, stored.Mismatch, run) {
			return stored, nil
		}
	}
	fresh, err := prove.Pair(ctx, pair[0], pair[1], prove.Options{Jobs: run.Jobs})
	return upheld(stored, fresh), err
}

// showsMismatch solves the game as far as a wrong cell, which another version's search need not come upon.
func showsMismatch(ctx context.Context, in *instance.Instance, m *verify.Mismatch, run verify.Options) bool {
	if m == nil || len(m.Position) == 0 {
		return false
	}
	run.Steps, run.Width = m.Step, m.Position[0]+1
	r, err := verify.Check(ctx, in, run)
	return err == nil && reflect.DeepEqual(r.Mismatch, m)
}

// upheld is the stored report if the fresh one bears it out, and else the fresh one. The size of
// a proof and the wording of a gap change with the prover, and the verdict unknown claims nothing.
func upheld(stored prove.Report, fresh *prove.Report) *prove.Report {
	same := fresh != nil && fresh.Verdict == stored.Verdict && fresh.Instance == stored.Instance &&
		reflect.DeepEqual(fresh.Mismatch, stored.Mismatch) && reflect.DeepEqual(fresh.Difference, stored.Difference)
	if same || stored.Verdict == prove.Unknown {
		return &stored
	}
	return fresh
}
