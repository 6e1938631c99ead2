package main

import (
	"testing"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/reduce"
	"github.com/heapc/heapc/verify/instance"
	"github.com/heapc/heapc/verify/prove"
)

func TestProveAllRules(t *testing.T) {
	for _, start := range []ca.Start{ca.StepStart(), ca.Finite("1011"), {Left: "011", Word: "1", Right: "01"}, ca.Ring("11111000100110")} {
		for number := range 256 {
			a, err := ca.New(ca.Elementary(uint8(number)), start)
			if err != nil {
				t.Fatal(err)
			}
			for _, target := range []reduce.Target{reduce.Modular, reduce.Invariant} {
				in, err := reduce.Compile(t.Context(), instance.Source{Automaton: a}, reduce.Options{Target: target})
				if err != nil {
					t.Fatal(err)
				}
				if r, err := prove.Instance(t.Context(), in, prove.Options{}); err != nil || r.Verdict != prove.Proved {
					t.Errorf("%v as a %s game: %+v, %v", a, target, r, err)
				}
			}
		}
	}
}
