package reduce_test

import (
	"context"
	"fmt"
	"log"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/reduce"
	"github.com/heapc/heapc/verify/instance"
	"github.com/heapc/heapc/verify/prove"
)

func ExampleOptimize() {
	automaton, err := ca.New(ca.Elementary(124), ca.StepStart())
	if err != nil {
		log.Fatal(err)
	}
	proved := func(ctx context.Context, in *instance.Instance) (bool, error) {
		report, err := prove.Instance(ctx, in, prove.Options{})
		return err == nil && report.Verdict == prove.Proved, err
	}
	_, search, err := reduce.Optimize(context.Background(), instance.Source{Automaton: automaton}, reduce.OptimizeOptions{Check: proved})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(search)
	// Output:
	// modulus 4, 9 moves (without optimising: modulus 5, 9 moves)
	//   least modulus, then fewest moves, among step-start games whose period is a NOR circuit within a 4-cell window
}
