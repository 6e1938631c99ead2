package prove_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/heapc/heapc/verify/instance"
	"github.com/heapc/heapc/verify/prove"
)

func ExampleInstance() {
	for _, lastSet := range []string{"[[-1,-4],[0,-4]]", "[[-1,-4],[0,-4],[0,-25004]]"} {
		in, err := instance.Read("rule110.json", strings.NewReader(`{
			"format": "heapc-instance/1",
			"source": {"kind": "elementary", "rule": 110, "left": "0", "word": "", "right": "1"},
			"game": {"kind": "modular", "moves": [[[0,-2],[0,-1]], [[-2,-1]], [[0,-2]], [[-1,-1],[0,-2],[0,-1]], `+lastSet+`]},
			"embedding": {"origins": {"cell": [0,0]}, "per_cell": [1,0], "per_step": [1,5]}
		}`))
		if err != nil {
			log.Fatal(err)
		}
		report, err := prove.Instance(context.Background(), in, prove.Options{})
		if err != nil {
			log.Fatal(err)
		}
		if fmt.Println(report.Verdict); report.Mismatch != nil {
			fmt.Println("at step", report.Mismatch.Step)
		}
	}
	// Output:
	// proved
	// refuted
	// at step 5001
}
