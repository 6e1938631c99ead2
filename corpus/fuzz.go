package corpus

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/heapc/heapc/verify"
	"github.com/heapc/heapc/verify/fuzz"
	"github.com/heapc/heapc/verify/instance"
)

var fuzzFailures = subjectType{
	name: "failure",
	parse: func(name string, document []byte) (json.Marshaler, error) {
		return fuzz.ReadFailure(name, bytes.NewReader(document))
	},
	describe: func(subject any) description {
		f := subject.(*fuzz.Failure)
		d := instances.describe(&instance.Instance{Source: f.Source})
		d.title = fmt.Sprintf("%s of %s on %v", f.Problem, f.Target, f.Source)
		return d
	},
}

// fuzzReport is the judgement of the answer that a failure keeps.
type fuzzReport struct {
	Verdict fuzz.Verdict `json:"verdict"`
	Problem fuzz.Problem `json:"problem,omitempty"`
	Detail  string       `json:"detail,omitempty"`
	Steps   int          `json:"steps"`
}

func readFuzzReport(r fuzzReport) (finding, error) {
	return finding{string(r.Verdict), fmt.Sprintf(`{"steps":%d}`, r.Steps), int64(r.Steps)}, cmp.Or(
		demand(oneOf(r.Verdict, fuzz.Failed, fuzz.Passed), "the verdict is neither failed nor passed"),
		demand((r.Verdict == fuzz.Failed) == (r.Problem != ""), "a failure has a problem, and nothing else has"))
}

// fuzzAgain runs no compiler: a corpus may be anybody's, and so may the commands in it.
func fuzzAgain(ctx context.Context, f *fuzz.Failure, _ fuzzReport, _ verify.Options) (any, error) {
	problem, detail, err := f.Rejudge(ctx)
	if problem == "" {
		return fuzzReport{Verdict: fuzz.Passed, Steps: f.Steps}, err
	}
	return fuzzReport{fuzz.Failed, problem, detail, f.Steps}, err
}

// FuzzFailure makes the record of a failure that fuzz.Run has just found.
func FuzzFailure(f *fuzz.Failure) (Record, error) {
	return fuzzFailures.recordWith("fuzz", f, fuzzReport{fuzz.Failed, f.Problem, f.Detail, f.Steps})
}

// FuzzFailures returns the stored failures, oldest first, for fuzz.Options.Known.
// It leaves out those that are damaged, which Check reports.
func (c *Corpus) FuzzFailures(ctx context.Context) (failures []*fuzz.Failure, err error) {
	err = c.eachLine(ctx, Filter{Type: fuzzFailures.name}, func(l line) error {
		if f, err := fuzz.ReadFailure(l.ID, bytes.NewReader(l.Document)); err == nil {
			failures = append(failures, f)
		}
		return nil
	})
	if errors.Is(err, errDamaged) {
		err = nil
	}
	return failures, err
}
