package ca_test

import (
	"fmt"

	"github.com/heapc/heapc/ca"
)

func ExampleAutomaton_Evolve() {
	a, err := ca.New(ca.Elementary(110), ca.Finite("1"))
	if err != nil {
		panic(err)
	}
	for step, tracks := range a.Evolve(-4, 1, 4) {
		fmt.Println(step, tracks[0])
	}
	// Output:
	// 0 000010
	// 1 000110
	// 2 001110
	// 3 011010
	// 4 111110
}

func ExampleParseFormula() {
	rule, err := ca.ParseFormula("now' = now[-1] xor now[1] xor before; before' = now")
	if err != nil {
		panic(err)
	}
	fmt.Println(rule.Tracks())
	fmt.Println(rule.Neighbourhood())
	// Output:
	// [now before]
	// 1 1
}
