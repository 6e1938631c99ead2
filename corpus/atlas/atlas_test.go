package atlas_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/heapc/heapc/corpus"
	"github.com/heapc/heapc/corpus/atlas"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/verify"
)

// grid is the table of the manual: modulus/moves for every other rule.
func grid(a *atlas.Atlas, parity int) string {
	var b strings.Builder
	b.WriteString("| |")
	for column := parity; column < 32; column += 2 {
		fmt.Fprintf(&b, " +%d |", column)
	}
	b.WriteString("\n|" + strings.Repeat("---|", 17))
	for rule := parity; rule < 256; rule += 2 {
		if rule%32 == parity {
			fmt.Fprintf(&b, "\n| **%d** |", rule-parity)
		}
		fmt.Fprintf(&b, " %d/%d |", a.Rules[rule].Modulus, a.Rules[rule].Moves)
	}
	return b.String()
}

func TestTheManualShowsTheAtlas(t *testing.T) {
	if testing.Short() {
		t.Skip("the whole search takes some seconds")
	}
	a, err := atlas.Build(t.Context(), atlas.Options{})
	if err != nil {
		t.Fatal(err)
	}
	manual, err := os.ReadFile(filepath.Join("..", "..", "docs", "smallest-games.md"))
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{grid(a, 0), grid(a, 1), fmt.Sprintf("sum to %d for the even rules and %d for the odd", a.EvenSum, a.OddSum)} {
		if !strings.Contains(strings.ReplaceAll(string(manual), "\r", ""), want) {
			t.Errorf("docs/smallest-games.md lacks\n%s", want)
		}
	}
	for rule, e := range a.Rules {
		var shown []string
		for _, c := range e.Claims {
			shown = append(shown, fmt.Sprint(c.Window, c.LeastModulus, c.FewestMoves))
		}
		want := []string{"4 true true", ""}[rule%2]
		if rule == 150 {
			want = "3 true true, 4 true false"
		}
		if strings.Join(shown, ", ") != want || e.Rule != rule || e.Rejected > 0 {
			t.Errorf("rule %d, with %d games rejected: %v", rule, e.Rejected, &e.Search)
		}
		// The verifier shares no reasoning with the prover.
		if r, err := verify.Check(t.Context(), e.Instance, verify.Options{Steps: 200}); err != nil || r.Verdict != verify.Verified {
			t.Errorf("rule %d: %+v, %v", rule, r, err)
		}
	}
}

func TestJobsChangeNothing(t *testing.T) {
	var tables []string
	for _, jobs := range []int{1, 5} {
		a, err := atlas.Build(t.Context(), atlas.Options{Budget: 20_000, Jobs: jobs})
		if err != nil {
			t.Fatal(err)
		}
		tables = append(tables, a.String())
	}
	if tables[0] != tables[1] {
		t.Errorf("one job gives\n%s\nand five give\n%s", tables[0], tables[1])
	}
}

func TestAnInterruptKeepsWhatWasProved(t *testing.T) {
	c, err := corpus.Open(t.Context(), filepath.Join(t.TempDir(), "atlas.db"), corpus.Create)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = c.Close() }()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	a, err := atlas.Build(ctx, atlas.Options{Budget: 1000, Corpus: c, Progress: func(done, _ int) {
		if done == 7 {
			cancel()
		}
	}})
	if a != nil || !errors.Is(err, context.Canceled) {
		t.Fatalf("got the error %v", err)
	}
	if proved, err := c.List(t.Context(), corpus.Filter{Verdict: "proved"}, 0); err != nil || len(proved) != 7 || proved[0].Rule != "6" {
		t.Errorf("the corpus has %v, %v; want the rules up to 6", proved, err)
	}
}

func TestRefusals(t *testing.T) {
	for _, opts := range []atlas.Options{{Jobs: -1}, {Budget: -1}} {
		if _, err := atlas.Build(t.Context(), opts); !refuse.Is(err) {
			t.Errorf("%+v: got the error %v", opts, err)
		}
	}
}

func ExampleBuild() {
	a, err := atlas.Build(context.Background(), atlas.Options{Budget: 100_000})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(a.Rules[60].Verdict, "with", a.Rules[60].Size)
	// Output: proved with modulus 4, 7 moves
}
