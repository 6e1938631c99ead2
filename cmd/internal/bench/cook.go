package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/heapc/heapc/internal/must"
	"github.com/heapc/heapc/verify"
	"github.com/heapc/heapc/verify/program"
)

// runProgram verifies a program, which must end with that verdict and be decoded from there.
func (b *bench) runProgram(verdict verify.Verdict, from string, args ...string) (process, program.Report) {
	p, err := b.try(slices.Concat([]string{"verify", "--json"}, args)...)
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 3 || verdict != program.Unchecked {
		check(err)
	}
	r := fromJSON[program.Report](p.stdout)
	if r.Verdict != verdict || r.DecodedFrom != from {
		failf("%q was to be %s, and decoded from the %s: %.300s", args, verdict, from, p.stdout)
	}
	return p, r
}

// cookReads sets a program that is decoded from the game's outcomes against the same cells, only compared.
func cookReads(b *bench) {
	source := []string{"--cyclic-tag=YNYYNY", "--input=YN", "--steps=20"}
	decoded, r := b.runProgram(verify.Verified, program.FromGame, source...)
	// The instance in a certificate has no program.
	path := filepath.Join(b.scratch, "reads.json")
	b.heapc(slices.Concat([]string{"prove", "--certificate", path}, source)...)
	certificate := fromJSON[struct{ Instance json.RawMessage }](must.Get(os.ReadFile(path)))
	alone := b.heapc("verify", b.file("bare.json", string(certificate.Instance)), "--engine=cells",
		"--steps", strconv.Itoa(r.Compared.Steps), "--width", strconv.Itoa(r.Compared.Width))
	b.note("YNYYNY on YN, 20 reads, decoded from the game's outcomes", decoded.seconds, "s")
	b.note("peak memory", decoded.megabytes, "MB")
	b.note("the same cells, verified alone", alone.seconds, "s")
	b.atMost("decoded time / that", decoded.seconds/alone.seconds, 5)
}

// cookRun is the benchmark of a program that must halt after so many of its steps.
func cookRun(verdict verify.Verdict, halt int, seconds, megabytes float64, args ...string) func(*bench) {
	return func(b *bench) {
		p, r := b.runProgram(verdict, program.FromAutomaton, args...)
		if r.HaltedAt == nil || *r.HaltedAt != halt {
			failf("%q was to halt after %d steps: %.300s", args, halt, p.stdout)
		}
		label := fmt.Sprintf("%s, %.1e steps of rule 110, %s: seconds", args[0], float64(r.Row.Step), r.Verdict)
		b.atMost(label, p.seconds, seconds)
		b.peakAtMost(p, megabytes)
	}
}

var (
	cookCollatz  = cookRun(verify.Verified, 24, 60, 2000, "--tag=a:bc,b:a,c:aaa", "--input=aaa")
	cookOneMove  = cookRun(program.Unchecked, 1, 60, 2000, "--machine=1RZ---", "--via=cook")
	cookTwoMoves = cookRun(program.Unchecked, 2, 300, 4000, "--machine=1RB---_1RZ---", "--via=cook")
)
