package turing_test

import (
	"fmt"
	"log"
	"strings"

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

func ExampleRead() {
	const file = `; Flip every bit.
0 0 1 r 0
0 1 0 r 0
0 _ _ * halt`
	entries, err := turing.Read("flip.txt", strings.NewReader(file))
	if err != nil {
		log.Fatal(err)
	}
	m, err := entries[0].Machine.WithInput("1101")
	if err != nil {
		log.Fatal(err)
	}
	r := turing.NewRun(m)
	for !r.Halted() {
		r.Step()
	}
	fmt.Println(m.Spell(r.Tape()), "after", r.Steps(), "steps")

	_, err = turing.Read("flip.txt", strings.NewReader(file+"\n0 1 1 l 0"))
	fmt.Println(err)
	// Output:
	// 0010 after 5 steps
	// flip.txt:5:1: nondeterministic machine: state "0" has another rule for symbol "1" on line 3
}

func ExampleNew() {
	m, err := turing.New(turing.Table{
		States:      []string{"erase"},
		Symbols:     []string{"blank", "mark"},
		Transitions: []turing.Transition{{State: 0, Symbol: 1, Rule: turing.Rule{Write: 0, Move: 1, Next: 0}}},
		Input:       []int{1, 1},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m)
	// Output:
	//                blank  mark
	// erase (start)  ---    blank R erase
	// input: mark mark
}
