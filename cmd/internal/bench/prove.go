package main

import (
	"context"
	"fmt"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/internal/must"
	"github.com/heapc/heapc/reduce"
	"github.com/heapc/heapc/verify"
	"github.com/heapc/heapc/verify/instance"
	"github.com/heapc/heapc/verify/prove"
)

// proveRules leaves out the compiling, which both would share. Verifying has all the cores.
func proveRules(b *bench) {
	const steps = 10_000
	ctx := context.Background()
	for _, start := range []ca.Start{ca.Finite("1"), ca.StepStart()} {
		var instances []*instance.Instance
		for number := range 256 {
			instances = append(instances, compiled(uint8(number), start, reduce.Modular))
		}
		timed := func(holds func(*instance.Instance) bool) float64 {
			return seconds(3, func() {
				for _, in := range instances {
					if !holds(in) {
						failf("%v does not hold", in.Source)
					}
				}
			})
		}
		proving := timed(func(in *instance.Instance) bool {
			return must.Get(prove.Instance(ctx, in, prove.Options{})).Verdict == prove.Proved
		})
		verifying := timed(func(in *instance.Instance) bool {
			return must.Get(verify.Check(ctx, in, verify.Options{Steps: steps})).Verdict == verify.Verified
		})
		b.note(fmt.Sprint("proving all 256 rules from ", start), proving, "s")
		b.note(fmt.Sprintf("verifying them to %d steps", steps), verifying, "s")
		b.atMost("proving time / verifying time", proving/verifying, 1)
	}
}
