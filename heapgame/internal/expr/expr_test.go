package expr

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/heapc/heapc/internal/refuse"
)

func TestValues(t *testing.T) {
	for source, want := range map[string]int{ // at j = 7, x = 2
		"2j": 14, "2*J + 1": 15, "3(j+1)": 24, "j x": 14, "2j^2": 98, "-x^2": -4, "x^3^2": 512, "x**3": 8,
		"3j/2": 10, "1.5j": 10, "j/2*2": 7, "j//2*2": 6, "-j//2": -4, "-j % 3": 2, "ceil(j/2)": 4, "floor(j/2)": 3,
		"j − x": 5, "j-x-1": 4, "010": 10, "8 x^-2": 2, "isqrt(2j^2)": 9, "abs(x-j)": 5, "min(j,x,3)": 2, "MAX(j)": 7,
		"x <= 2 ? 2 : 1": 2, "if(x > 2, 1/0, 5)": 5, "x == 2 && j != 7": 0, "x ≥ 2 || 1/0": 1, "10^30/10^29": 10,
	} {
		e, err := Parse(source, "j", "x")
		if err != nil {
			t.Errorf("%s: %v", source, err)
		} else if got, err := e.Eval(7, 2); got != want || err != nil {
			t.Errorf("%s = %d, %v; want %d", source, got, err, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for source, want := range map[string]string{
		"":                        "column 1: expected a number",
		"2*":                      "column 3: expected a number",
		"2k":                      `column 2: "k" is not a variable; use j`,
		"(j":                      "column 3: expected ')'",
		"j 2":                     "column 3: expected an operator",
		"j\x00":                   "column 2: expected an operator",
		"1.2.3":                   "column 1: \"1.2.3\" is not a number",
		"1<j<3":                   "column 4: comparisons do not chain",
		"sqrt(j)":                 "column 1: sqrt is not exact",
		"log(j)":                  "not one of the functions",
		"abs(j,j)":                "abs has 2 arguments, but takes 1",
		"1/(j-7)":                 "column 2: division by zero at j = 7",
		"j^30":                    "column 2: the value overflows 64 bits",
		"j^j^j^j":                 "past the limit of 65536 bits",
		"j^0.5":                   "not whole",
		"isqrt(-j)":               "negative",
		strings.Repeat("(", 1001): "limit of 1000 characters",
	} {
		e, err := Parse(source, "j")
		if err == nil {
			_, err = e.Eval(7)
		}
		if !refuse.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20s: %v; want %s", source, err, want)
		}
	}
}

func TestQuickAgreesWithExact(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	forms := strings.Fields("(%s+%s) (%s-%s) (%s*%s) (%s/%s) (%s//%s) (%s%%%s) (%s^%s) (%s<%s) (%s>=%s) (%s&&%s) (%s||%s) min(%s,%s) abs(%s-%s) if(%s,%s,a)")
	var random func(depth int) string
	random = func(depth int) string {
		if depth == 0 {
			return []string{"a", "b", "0", "2", "3"}[r.IntN(5)]
		}
		return fmt.Sprintf(forms[r.IntN(len(forms))], random(r.IntN(depth)), random(r.IntN(depth)))
	}
	edges, compared := []int{0, 1, -1, 2, -7, 63, math.MaxInt, math.MinInt, math.MaxInt / 2, math.MaxInt32}, 0
	for range 30000 {
		e, err := Parse(random(3), "a", "b")
		if err != nil {
			t.Fatal(err)
		}
		a, b := edges[r.IntN(len(edges))], edges[r.IntN(len(edges))]
		if got, ok := e.root.quick([]int{a, b}); ok {
			compared++
			if want, err := e.EvalBig(big.NewInt(int64(a)), big.NewInt(int64(b))); err != nil || want.Cmp(big.NewInt(int64(got))) != 0 {
				t.Fatalf("%v at %d, %d: %d, want %v, %v", e, a, b, got, want, err)
			}
		}
	}
	if compared < 10000 {
		t.Errorf("only %d values compared", compared)
	}
}

func TestIncreasing(t *testing.T) {
	for source, want := range map[string]bool{
		"j": true, "2j-1": true, "j*3/2": true, "3j//2": true, "ceil(1.5j)+4": true, "j^2": true, "j/2+j/2": true,
		"5": false, "j/2": false, "2*(j//2)": false, "9-j": false, "2j-j^2": false, "j*(0-1)": false, "j%5": false, "j^-1": false,
	} {
		if e, err := Parse(source, "j"); err != nil || e.Increasing() != want {
			t.Errorf("%s: want %v (%v)", source, want, err)
		}
	}
}
