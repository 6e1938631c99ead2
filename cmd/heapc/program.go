package main

import (
	"strings"

	"github.com/heapc/heapc/cmd/internal/cli"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/verify/instance"
)

var programFlagNames = strings.Fields("tag cyclic-tag machine via input deletion spacing")

const programSteps = "; for a program, a cap on its own steps (default: to a halt within 1000, else 20)"

// addProgramSteps gives --steps to a command in which nothing else has steps.
func addProgramSteps(flags cli.Flags) {
	flags.Count(new(int), "steps", 0, "how far the row is built"+programSteps)
}

// isProgram reports whether the flags name a source that runs through Cook's chain.
func isProgram(e *cli.Env) bool { return e.Any("tag cyclic-tag via") }

// checkSteps refuses --steps where no row is built for them.
func checkSteps(e *cli.Env) error {
	return e.GoesWith("steps", "--tag, --cyclic-tag or --via cook", isProgram(e))
}

// leaveStepsToProgram keeps --steps from bounding the picture of a program, since they are the program's own.
func (r *renderFlags) leaveStepsToProgram(e *cli.Env, s instance.Source) error {
	switch {
	case s.Program == nil || !e.Changed("steps"):
	case !e.Any(sourceFlags) || e.Changed("source"):
		return refuse.Errorf("--steps: the file's row is built for %s", text.Counted(s.Program.Steps(), "step"))
	case !e.Changed("upto"):
		r.Reach = nil
	}
	return nil
}
