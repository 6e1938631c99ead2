package corpus

import (
	"cmp"
	"context"
	"fmt"

	"github.com/heapc/heapc/verify"
	"github.com/heapc/heapc/verify/instance"
	"github.com/heapc/heapc/verify/program"
)

// ProgramRun makes the record of a report that program.Check has just given for the instance.
func ProgramRun(in *instance.Instance, report *program.Report) (Record, error) {
	return instances.recordWith("program", in, report)
}

func readProgramRun(r program.Report) (finding, error) {
	return finding{string(r.Verdict), fmt.Sprintf(`{"steps":%d}`, r.Steps), int64(r.Row.Step)}, cmp.Or(
		demand(oneOf(r.Verdict, verify.Verified, verify.Refuted, program.Wrecked, program.Unchecked),
			"the verdict is not verified, refuted, wrecked or unchecked"),
		demand((r.Verdict == verify.Refuted) == (r.Mismatch != nil), onlyRefutedMismatch),
		demand(r.Cells >= 1 && r.Steps >= 0, "no cell was compared"))
}

func runProgramAgain(ctx context.Context, in *instance.Instance, r program.Report, run verify.Options) (any, error) {
	run.Steps, run.Engine = r.Steps, verify.Memo
	if r.DecodedFrom == program.FromGame {
		run.Engine = verify.Cells
	}
	return program.Check(ctx, in, run)
}
