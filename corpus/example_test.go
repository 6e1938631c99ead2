//go:build cgo

package corpus_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/heapc/heapc/corpus"
	"github.com/heapc/heapc/verify"
	"github.com/heapc/heapc/verify/instance"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func Example() {
	ctx := context.Background()
	dir := must(os.MkdirTemp("", "example"))
	defer func() { _ = os.RemoveAll(dir) }()
	c := must(corpus.Open(ctx, filepath.Join(dir, "corpus.db"), corpus.Create))
	defer func() { _ = c.Close() }()

	in := must(instance.Read("rule110.json", strings.NewReader(`{"format": "heapc-instance/1",
		"source": {"kind": "elementary", "rule": 110, "left": "0", "word": "", "right": "1"},
		"game": {"kind": "modular", "moves": [[[0,-2],[0,-1]], [[-2,-1]], [[0,-2]], [[-1,-1],[0,-2],[0,-1]], [[-1,-4],[0,-4]]]},
		"embedding": {"origins": {"cell": [0,0]}, "per_cell": [1,0], "per_step": [1,5]}}`)))
	report := must(verify.Check(ctx, in, verify.Options{Steps: 20, Width: 64}))
	must(c.Add(ctx, must(corpus.Verification(in, report))))

	for _, e := range must(c.List(ctx, corpus.Filter{Rule: "110"}, 10)) {
		fmt.Println(e.Verdict, e.Game, string(e.Bounds))
	}
	fmt.Println(must(c.Check(ctx, corpus.CheckOptions{})))
	// Output:
	// verified modular {"steps":20,"width":64}
	// sound: reproduced 1 of 1 result on 1 subject
}
