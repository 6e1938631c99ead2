package corpus

import (
	"context"
	"encoding/json"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/verify"
	"github.com/heapc/heapc/verify/instance"
	"github.com/heapc/heapc/verify/prove"
)

// Proof makes the record of a report that prove.Instance has just given for the instance.
func Proof(in *instance.Instance, report *prove.Report) (Record, error) {
	return newRecord(findKind("prove", instances.name), in, report)
}

// PairProof is Proof for prove.Pair. The subject is that of PairComparison.
func PairProof(a, b *instance.Instance, report *prove.Report) (Record, error) {
	if a.Alarm == nil || b.Alarm == nil {
		return Record{}, refuse.Errorf("the instances have no alarm, so they are not a pair")
	}
	subject := &comparison{[]heapgame.Game{a.Game, b.Game}, []*instance.Instance{a, b}}
	return newRecord(findKind("prove", comparisons.name), subject, report)
}

func readProof(report []byte) (finding, error) {
	var r prove.Report
	switch err := json.Unmarshal(report, &r); {
	case err != nil:
		return finding{}, refuse.Errorf("report: %w", err)
	case r.Verdict != prove.Proved && r.Verdict != prove.Refuted && r.Verdict != prove.Unknown:
		return finding{}, refuse.Errorf("report: the verdict is not proved, refuted or unknown")
	case (r.Verdict == prove.Refuted) != (r.Mismatch != nil || r.Difference != nil):
		return finding{}, refuse.Errorf("report: a refutation has a mismatch or a difference, and nothing else has")
	case (r.Verdict == prove.Unknown) != (r.Reason != ""):
		return finding{}, refuse.Errorf("report: the verdict unknown has a reason, and no other has")
	case r.Verdict == prove.Proved && (r.Obligations < 1 || r.Cases < 1):
		return finding{}, refuse.Errorf("report: no case was decided")
	}
	return finding{verdict: string(r.Verdict), bounds: "{}"}, nil
}

func proveAgain(ctx context.Context, subject any, _ []byte, run verify.Options) (any, error) {
	return prove.Instance(ctx, subject.(*instance.Instance), prove.Options{Jobs: run.Jobs})
}

func provePairAgain(ctx context.Context, subject any, _ []byte, run verify.Options) (any, error) {
	pair := subject.(*comparison).pair
	if pair == nil {
		return nil, refuse.Errorf("the result is on a pair, but the subject is games without a source")
	}
	return prove.Pair(ctx, pair[0], pair[1], prove.Options{Jobs: run.Jobs})
}
