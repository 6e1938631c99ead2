package fuzz_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/verify/fuzz"
	"github.com/heapc/heapc/verify/instance"
)

// compile takes an even elementary rule and a finite word. Each row of its game
// is a NOR gate: a position is P iff none of its options is.
func compile(_ context.Context, source instance.Source) (*instance.Instance, error) {
	if source.Kind() != "elementary" {
		return nil, fmt.Errorf("%w: not an elementary rule", fuzz.ErrDeclined)
	}
	rule, _ := source.Automaton.Rule().Number()
	start := source.Automaton.Starts()[0]
	if rule.Bit(0) == 1 || start != ca.Finite(start.Word) {
		return nil, fmt.Errorf("%w: a background does not stay 0", fuzz.ErrDeclined)
	}

	// The rows of one period. Those from window on are P where the cells spell 0 to 7.
	const one, margin, pulse, window, next, notCell, cell, modulus = 0, 1, 2, 3, 11, 12, 13, 14
	sets := make([][]heapgame.Step, modulus)
	read := func(row, other, left, before int) {
		sets[row] = append(sets[row], heapgame.Step{DX: -left, DY: other - row - before*modulus})
	}
	read(margin, one, 2, 1)
	read(pulse, one, 1, 0)
	read(pulse, one, 0, 1)
	read(next, margin, 0, 0)
	for w := range 8 {
		for left := range 3 {
			read(window+w, cell-(w>>left&1), left, 1)
		}
		if rule.Bit(w) == 0 {
			read(next, window+w, 0, 0)
		}
	}
	read(notCell, next, 0, 0)
	for i := range len(start.Word) {
		if start.Cell(i) {
			read(notCell, pulse, 2+i, 0)
		}
	}
	read(cell, notCell, 0, 0)

	game, err := heapgame.NewModular(sets)
	return &instance.Instance{Source: source, Game: game, Embedding: instance.Embedding{
		Origins: map[string]heapgame.Vector{"cell": {2, cell}},
		PerCell: heapgame.Vector{1, 0}, PerStep: heapgame.Vector{1, modulus},
	}}, err
}

func ExampleRun() {
	report, err := fuzz.Run(context.Background(), []fuzz.Target{{Name: "mine", Compile: compile}},
		fuzz.Options{Seed: 1, Cases: 30, Kinds: []string{"elementary"}, Starts: []string{"finite"}})
	if err != nil {
		panic(err)
	}
	fmt.Println(report.Verdict, "with", report.Failures, "failures in", report.Cases, "cases")
	// Output: passed with 0 failures in 30 cases
}

// A failure comes back shrunk.
func ExampleRun_failure() {
	offByOne := func(ctx context.Context, source instance.Source) (*instance.Instance, error) {
		in, err := compile(ctx, source)
		if err == nil {
			in.Embedding.Origins["cell"][0]++
		}
		return in, err
	}
	report, err := fuzz.Run(context.Background(), []fuzz.Target{{Name: "mine", Compile: offByOne}}, fuzz.Options{Seed: 1, Cases: 100})
	if err != nil {
		panic(err)
	}
	fmt.Println(report.Found[0])
	// Output:
	// mine failed on rule 0 from (0)1(0), to step 0
	//   mismatch: step 0, cell -1 is 0, so (2,13) should be N; it is P, since no move leads to a P-position
}

// FuzzCompile lets "go test -fuzz" choose the seeds, one case to each.
func FuzzCompile(f *testing.F) {
	for seed := range uint64(8) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		report, err := fuzz.Run(t.Context(), []fuzz.Target{{Name: "mine", Compile: compile}},
			fuzz.Options{Seed: seed, Cases: 1, Kinds: []string{"elementary"}, Starts: []string{"finite"}})
		switch {
		case err != nil:
			t.Fatal(err)
		case report.Verdict == fuzz.Failed:
			t.Fatal(report.Found[0])
		case report.Verdict != fuzz.Passed:
			t.Skip(report.Reason)
		}
	})
}
