package main

import (
	"context"
	"fmt"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/reduce"
	"github.com/heapc/heapc/verify"
	"github.com/heapc/heapc/verify/instance"
	"github.com/heapc/heapc/verify/prove"
)

// proveRules leaves out the compiling, which both would share. Verifying has all the cores.
func proveRules(b *bench) error {
	const steps = 10_000
	ctx := context.Background()
	for _, start := range []ca.Start{ca.Finite("1"), ca.StepStart()} {
		var instances []*instance.Instance
		for number := range 256 {
			a, err := ca.New(ca.Elementary(uint8(number)), start)
			if err != nil {
				return err
			}
			in, err := reduce.Compile(ctx, instance.Source{Automaton: a}, reduce.Options{})
			if err != nil {
				return err
			}
			instances = append(instances, in)
		}
		timed := func(holds func(*instance.Instance) (bool, error)) (float64, error) {
			return seconds(3, func() error {
				for _, in := range instances {
					if ok, err := holds(in); err != nil {
						return err
					} else if !ok {
						return fmt.Errorf("%v does not hold", in.Source)
					}
				}
				return nil
			})
		}
		proving, err := timed(func(in *instance.Instance) (bool, error) {
			r, err := prove.Instance(ctx, in, prove.Options{})
			return err == nil && r.Verdict == prove.Proved, err
		})
		if err != nil {
			return err
		}
		verifying, err := timed(func(in *instance.Instance) (bool, error) {
			r, err := verify.Check(ctx, in, verify.Options{Steps: steps})
			return err == nil && r.Verdict == verify.Verified, err
		})
		if err != nil {
			return err
		}
		b.note(fmt.Sprint("proving all 256 rules from ", start), proving, "s")
		b.note(fmt.Sprintf("verifying them to %d steps", steps), verifying, "s")
		b.atMost("proving time / verifying time", proving/verifying, 1)
	}
	return nil
}
