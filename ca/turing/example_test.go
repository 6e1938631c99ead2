package turing_test

import (
	"fmt"
	"log"

	"github.com/heapc/heapc/ca/turing"
)

func ExampleParse() {
	m, err := turing.Parse("1RB1LB_1LA1RZ")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m)
	// Output:
	//            0      1
	// A (start)  1 R B  1 L B
	// B          1 L A  1 R Z
	// Z          final  final
}

func ExampleRun() {
	m, err := turing.Parse("1RB1LB_1LA0LC_1RZ1LD_1RD0RA")
	if err != nil {
		log.Fatal(err)
	}
	r := turing.NewRun(m)
	for !r.Halted() && r.Steps() < 1000 {
		r.Step()
	}
	fmt.Println(r.Steps(), m.States()[r.State()], r.NonBlank(), m.Spell(r.Tape()))
	// Output: 107 Z 13 1_111111111111
}
