package reduce_test

import (
	"context"
	"fmt"
	"log"
	"slices"
	"strings"
	"testing"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/ca/turing"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/reduce"
	"github.com/heapc/heapc/verify"
	"github.com/heapc/heapc/verify/instance"
)

// verifiedDynamic compiles to a dynamic game, which must be verified. It returns only a refusal.
func verifiedDynamic(t *testing.T, rule *ca.Rule, start ca.Start) error {
	t.Helper()
	a, err := ca.New(rule, start)
	if err != nil {
		t.Fatal(err)
	}
	in, err := reduce.Compile(t.Context(), instance.Source{Automaton: a}, reduce.Options{Target: reduce.Dynamic})
	if refuse.Is(err) {
		return err
	} else if err != nil {
		t.Fatal(err)
	}
	for _, steps := range []int{0, 70} {
		if r, err := verify.Check(t.Context(), in, verify.Options{Steps: steps}); err != nil || r.Verdict != verify.Verified || !r.CoversCone {
			t.Fatalf("%v: %+v, %v", a, r, err)
		}
	}
	return nil
}

func TestDynamicTakesFourElementaryRules(t *testing.T) {
	for start, want := range map[ca.Start][]int{
		ca.Finite("1101110010"):                {60, 102, 110, 124},
		{Left: "000", Right: "00"}:             {60, 102, 110, 124},
		ca.StepStart():                         {60, 124},
		{Left: "0", Word: "10", Right: "1101"}: {60, 124},
		{Left: "1101", Word: "10", Right: "0"}: {102, 110},
		{Left: "1", Right: "0"}:                {102, 110},
		ca.Ring("110"):                         nil,
	} {
		var got []int
		for number := range 256 {
			if verifiedDynamic(t, ca.Elementary(uint8(number)), start) == nil {
				got = append(got, number)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("from %v: got %v, want %v", start, got, want)
		}
	}
}

func TestDynamicRecognisesTheFamily(t *testing.T) {
	start := ca.Finite(ca.Word("10110" + strings.Repeat("1", 50) + "001"))
	for _, p := range [][2]int{{0, 1}, {2, 0}, {2, 3}, {20, 9}} {
		rule, err := ca.Dynamic(p[0], p[1])
		if err == nil {
			err = verifiedDynamic(t, rule, start)
		}
		if err != nil {
			t.Errorf("%v: %v", p, err)
		}
	}
	for formula, member := range map[string]bool{
		"l ^ c":                  true,
		"a' = a[0] ^ a[1]":       true,
		"(c | r) & !(l & c & r)": true,
		"(x[0] | x[1]) & !(x[-1] & x[0] & x[1] & x[2] & x[3])": true,
		"(x[0] | x[1]) & !(x[-1] & x[0] & x[1] & x[3])":        false,
		"x[-30] ^ x[0]": false,
		"0":             false,
	} {
		rule, err := ca.ParseFormula(formula)
		if err != nil {
			t.Fatal(err)
		}
		if err := verifiedDynamic(t, rule, start); (err == nil) != member {
			t.Errorf("%s: %v", formula, err)
		}
	}
}

func TestDynamicSaysWhyNot(t *testing.T) {
	machine, err := turing.Parse("1RB1LB_1LA1RZ")
	if err != nil {
		t.Fatal(err)
	}
	_, err = reduce.Compile(t.Context(), instance.Source{Machine: machine}, reduce.Options{Target: reduce.Dynamic})
	for want, err := range map[string]error{
		"one track":                  err,
		"rules 60 and 124":           verifiedDynamic(t, ca.Elementary(30), ca.Finite("1")),
		"right background must be 0": verifiedDynamic(t, ca.Elementary(110), ca.StepStart()),
		"left background must be 0":  verifiedDynamic(t, ca.Elementary(60), ca.Ring("01")),
	} {
		if !refuse.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a refusal with %q", err, want)
		}
	}
}

func ExampleCompile_dynamic() {
	a, err := ca.New(ca.Elementary(110), ca.Start{Left: "001", Word: "1101", Right: "0"})
	if err != nil {
		log.Fatal(err)
	}
	in, err := reduce.Compile(context.Background(), instance.Source{Automaton: a}, reduce.Options{Target: reduce.Dynamic})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(in.Game)
	// Output: the dynamic game with g = 1, G = 0 and the tokens 1011(100)
}
