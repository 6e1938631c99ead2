package ca

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/shared"
)

func mustNew(t testing.TB, rule *Rule, starts ...Start) *Automaton {
	t.Helper()
	a, err := New(rule, starts...)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func randomWord(r *rand.Rand, n int) Word {
	cells := make([]byte, n)
	for i := range cells {
		cells[i] = '0' + byte(r.IntN(2))
	}
	return Word(cells)
}

func TestParseRule(t *testing.T) {
	for in, want := range map[string]string{
		"110": "rule 110", "W110": "rule 110", " Rule 110 ": "rule 110", "rule w110": "rule 110", "0x6e": "rule 110",
		"030": "rule 30", "0": "rule 0",
		"256": "are 0 to 255", "-1": "are 0 to 255", "": "expected a number", "1e2": "expected a number", "B3/S23": "expected a number",
	} {
		rule, err := ParseRule(in, 1)
		if err == nil && rule.String() != want || err != nil && (!refuse.Is(err) || !strings.Contains(err.Error(), want)) {
			t.Errorf("%q: got %v, %v; want %s", in, rule, err, want)
		}
	}
	if _, err := ParseRule("1", 8); !refuse.Is(err) {
		t.Errorf("radius 8: %v", err)
	}
}

func TestFormulaOfANumberIsTheSameRule(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for n := range 256 + 40 {
		number, radius := big.NewInt(int64(n)), 1
		if n >= 256 {
			radius = n % 4
			number.SetString(string(randomWord(r, 2<<(2*radius))), 2)
		}
		table, err := Wolfram(number, radius)
		if err != nil {
			t.Fatal(err)
		}
		gates, err := ParseFormula(table.Formula())
		if err != nil {
			t.Fatal(err)
		}
		start := Ring(randomWord(r, 1000))
		cell := func(_, i int) bool { return start.Cell(i) }
		if !slices.Equal(table.next(cell, 0, 999)[0], gates.next(cell, 0, 999)[0]) {
			t.Errorf("%v is not %s", table, table.Formula())
		}
	}
}

func TestBadStarts(t *testing.T) {
	for want, start := range map[string]Start{
		"left background is empty":        {"", "1", "0"},
		`word has "2" at cell 1`:          {"0", "121", "0"},
		"right background has 4194305 ce": {"0", "", Word(strings.Repeat("0", maxBackground+1))},
	} {
		if _, err := New(Elementary(110), start); !refuse.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestOEIS(t *testing.T) {
	digits := func(cells string) []string { return strings.Split(cells, "") }
	whole := func(_ int, cone string) []string { return digits(cone) }
	for _, c := range []struct {
		name  string
		rule  uint8
		terms func(step int, cone string) []string
	}{
		{"A075437", 110, whole}, {"A075438", 60, whole}, {"A070886", 90, whole}, {"A265718", 1, whole},
		{"A070887", 110, func(step int, cone string) []string { return digits(cone[:step+1]) }},
		{"A071049", 110, func(_ int, cone string) []string { return []string{fmt.Sprint(strings.Count(cone, "1"))} }},
		{"A051023", 30, func(step int, cone string) []string { return digits(cone[step : step+1]) }},
		{"A110240", 30, func(_ int, cone string) []string {
			n, _ := new(big.Int).SetString(cone, 2)
			return []string{n.String()}
		}},
	} {
		file, err := os.ReadFile(shared.Path(t, "data/sequences/"+c.name+".txt"))
		if err != nil {
			t.Fatal(err)
		}
		var want, got []string
		for line := range strings.Lines(string(file)) {
			if fields := strings.Fields(line); len(fields) == 2 && fields[0] != "#" {
				want = append(want, fields[1])
			}
		}
		steps := len(want)
		for step, rows := range mustNew(t, Elementary(c.rule), Finite("1")).Evolve(-steps, steps, steps) {
			got = append(got, c.terms(step, string(rows[0][steps-step:steps+step+1]))...)
		}
		if len(want) < 20 || !slices.Equal(got[:len(want)], want) {
			t.Errorf("%s: got %v, want %v", c.name, got[:len(want)], want)
		}
	}
}
