// Command bench measures heapc against its speed and memory targets. Each is a
// ratio of two things measured in this one run. Name benchmarks to run only those.
package main

import (
	"fmt"
	"os"
	"slices"

	"github.com/spf13/pflag"
)

type benchmark struct {
	name string
	run  func(b *bench)
}

var benchmarks = []benchmark{
	{"rule110", rule110},
	{"released", againstReleased},
	{"golly", golly},
	{"memory", memory},
	{"beaver", beaver},
	{"memo-machines", memoMachines},
	{"memo-trillion", memoTrillion},
	{"memo-glider", memoGlider},
	{"memo-chaos", memoChaos},
	{"cook-reads", cookReads},
	{"cook-collatz", cookCollatz},
	{"cook-one-move", cookOneMove},
	{"cook-two-moves", cookTwoMoves},
	{"prove", proveRules},
	{"search", searchTime},
	{"mutants", searchMutants},
	{"trace", traceMutants},
	{"dynamic", dynamicGames},
	{"sectors", sectorProofs},
	{"wythoff", wythoffColumns},
	{"telescope", telescope},
	{"quarto", emptyQuarto},
	{"star", wythoffStar},
	{"square", invariantSquare},
	{"sweep", sweepRecording},
	{"workers", sweepWorkers},
	{"lookup", corpusLookUp},
}

func main() {
	b := &bench{}
	pflag.StringVar(&b.program, "heapc", "heapc", "the program to measure")
	pflag.StringVar(&b.released, "released", "", "the commit to compare with")
	pflag.Parse()
	if err := b.all(pflag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func (b *bench) all(names []string) (err error) {
	for _, name := range names {
		if !slices.ContainsFunc(benchmarks, func(m benchmark) bool { return m.name == name }) {
			return fmt.Errorf("there is no benchmark %q", name)
		}
	}
	if b.scratch, err = os.MkdirTemp("", "heapc-bench"); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(b.scratch) }()
	for _, m := range benchmarks {
		if len(names) == 0 || slices.Contains(names, m.name) {
			fmt.Printf("%s\n", m.name)
			if err := attempt(func() { m.run(b) }); err != nil {
				return fmt.Errorf("%s: %w", m.name, err)
			}
		}
	}
	fmt.Printf("targets: %d met, %d missed, %d not measured\n", b.met, b.missed, b.skipped)
	return nil
}
