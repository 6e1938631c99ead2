package sweep_test

import (
	"context"
	"fmt"
	"log"

	"github.com/heapc/heapc/corpus/sweep"
)

func ExampleRun() {
	plan := sweep.Plan{Rules: []int{30, 110}, WordBits: []int{1, 2, 3}, Steps: 20}
	summary, err := sweep.Run(context.Background(), plan, sweep.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(summary.Verdict, summary.Verdicts)
	// Output: verified map[verified:28]
}
