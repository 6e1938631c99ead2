package corpus

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/source"
	"github.com/heapc/heapc/verify"
	"github.com/heapc/heapc/verify/instance"
)

// kinds is all that the package knows of what it stores. A name may appear once
// for each type of subject. Whatever is not here is still listed, exported and
// imported, but cannot be checked.
var kinds = []kind{
	kindOf("verify", &instances, readVerification, verifyAgain),
	kindOf("verify", &banClaims, readBanReport, checkBanAgain),
	kindOf("program", &instances, readProgramRun, runProgramAgain),
	kindOf("prove", &instances, readProof, proveAgain),
	kindOf("prove", &comparisons, readProof, provePairAgain),
	kindOf("equiv", &comparisons, readComparison, compareAgain),
	kindOf("additions", &comparisons, readAdditions, addAgain),
	kindOf("sectors", &comparisons, readSectors, sectorsAgain),
	kindOf("claim", &namedClaims, readClaim, claimAgain),
	kindOf("fuzz", &fuzzFailures, readFuzzReport, fuzzAgain),
}

// A kind is a way to examine one type of subject.
type kind struct {
	name    string
	subject *subjectType
	// read sums up a report, and refuses one that shows nothing.
	read func(report []byte) (finding, error)
	// again computes a report anew, from the parsed subject and the bounds of the
	// stored report. The options say how to run, not how far.
	again func(ctx context.Context, subject any, report []byte, run verify.Options) (any, error)
}

// kindOf makes a kind of functions on the parsed subject S and the parsed report R.
func kindOf[S, R any](
	name string, t *subjectType, read func(R) (finding, error),
	again func(context.Context, S, R, verify.Options) (any, error),
) kind {
	k := kind{name: name, subject: t}
	k.read = func(report []byte) (f finding, err error) {
		var r R
		err = json.Unmarshal(report, &r)
		if err == nil {
			f, err = read(r)
		}
		if err != nil {
			return f, refuse.Errorf("report: %w", err)
		}
		return f, nil
	}
	k.again = func(ctx context.Context, subject any, report []byte, run verify.Options) (any, error) {
		var r R
		if err := json.Unmarshal(report, &r); err != nil {
			return nil, err
		}
		return again(ctx, subject.(S), r, run)
	}
	return k
}

// A subjectType is a type of document. A parsed one marshals to its canonical JSON.
type subjectType struct {
	name     string
	parse    func(name string, document []byte) (json.Marshaler, error)
	describe func(subject any) description
}

// A description holds what lists show of a subject, and filter it by.
type description struct{ typ, source, rule, game, title string }

// A finding sums up a report. Among findings with one verdict, the one of the
// greatest extent says the most.
type finding struct {
	verdict string
	bounds  string // a JSON object
	extent  int64
}

// strength orders the verdicts of one subject. A counterexample outweighs all else, and a proof
// any bounded check. A difference is no counterexample to a pair's proof, but its alarm going off.
// A verdict that is not here has strength 0.
var strength = map[string]int{
	"refuted": 4, "failed": 4,
	"proved":    3,
	"different": 2, "wrecked": 2,
	"verified": 1, "same": 1, "passed": 1,
	listed: 0, "unchecked": 0,
	"unknown":  -1,
	Unverified: -2,
}

func findKind(name, typ string) *kind {
	for i, k := range kinds {
		if k.name == name && k.subject.name == typ {
			return &kinds[i]
		}
	}
	return nil
}

func findType(name string) *subjectType {
	for _, k := range kinds {
		if k.subject.name == name {
			return k.subject
		}
	}
	return nil
}

var instances = subjectType{
	name: "instance",
	parse: func(name string, document []byte) (json.Marshaler, error) {
		return instance.Read(name, bytes.NewReader(document))
	},
	describe: func(subject any) description {
		in := subject.(*instance.Instance)
		model, game := source.Of(in.Source), instance.GameKind(in.Game)
		return description{source: model.Kind(), rule: model.Number(), game: game, title: model.String()}
	},
}

// demand complains of a report unless something holds of it.
func demand(holds bool, complaint string) error {
	if holds {
		return nil
	}
	return errors.New(complaint)
}

func oneOf[V comparable](v V, known ...V) bool { return slices.Contains(known, v) }

const onlyRefutedMismatch = "a refutation has a mismatch, and nothing else has"

func checkVerdict(v verify.Verdict, hasMismatch bool) error {
	return cmp.Or(
		demand(oneOf(v, verify.Verified, verify.Refuted), "the verdict is neither verified nor refuted"),
		demand((v == verify.Refuted) == hasMismatch, onlyRefutedMismatch))
}

func readVerification(r verify.Report) (finding, error) {
	return finding{string(r.Verdict), fmt.Sprintf(`{"steps":%d,"width":%d}`, r.Steps, r.Width), r.Cells}, cmp.Or(
		checkVerdict(r.Verdict, r.Mismatch != nil),
		demand(r.Cells >= 1 && r.Steps >= 0 && r.Width >= 0, "no cell was compared"))
}

func verifyAgain(ctx context.Context, in *instance.Instance, r verify.Report, run verify.Options) (any, error) {
	run.Steps, run.Width = r.Steps, r.Width
	if r.Memoised {
		run.Engine = verify.Memo
	}
	fresh, err := verify.Check(ctx, in, run)
	if err != nil {
		return nil, err
	}
	fresh.Memoised = r.Memoised // what was found cell by cell is reproduced by either engine
	// A stored tape may have its symbols of several characters run together.
	joined := func(tape string) string { return strings.ReplaceAll(tape, " ", "") }
	if fresh.Reading != nil && r.Reading != nil && len(r.Tape) < len(fresh.Tape) && joined(r.Tape) == joined(fresh.Tape) {
		fresh.Tape = r.Tape
	}
	return fresh, nil
}
