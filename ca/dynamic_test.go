package ca_test

import (
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/internal/refuse"
)

func TestDynamicOnEveryWindow(t *testing.T) {
	for i := range 16 {
		g, bigG := i%4, i/4
		rule, err := ca.Dynamic(g, bigG)
		if err != nil {
			t.Fatal(err)
		}
		for number := range 4 << (g + bigG) {
			window := fmt.Sprintf("%0*b", g+bigG+2, number)
			a, err := ca.New(rule, ca.Finite(ca.Word(window)))
			if err != nil {
				t.Fatal(err)
			}
			zero := window[bigG:bigG+2] == "00" || !strings.Contains(window, "0")
			for step, row := range a.Evolve(bigG+1, bigG+1, 1) {
				if step == 1 && (row[0] == "0") != zero {
					t.Errorf("g = %d, G = %d: %s gives %s", g, bigG, window, row[0])
				}
			}
		}
	}
	for _, bad := range [][2]int{{-1, 0}, {0, -1}, {1025, 0}} {
		if _, err := ca.Dynamic(bad[0], bad[1]); !refuse.Is(err) {
			t.Errorf("%v: got %v, want a refusal", bad, err)
		}
	}
}

func ExampleDynamic() {
	for _, p := range [][2]int{{0, 0}, {1, 0}, {1, 1}} {
		rule, err := ca.Dynamic(p[0], p[1])
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(rule)
	}
	// Output:
	// rule 60
	// rule 124
	// (x[-1] | x[0]) & !(x[-2] & x[-1] & x[0] & x[1])
}
