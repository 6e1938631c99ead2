package glider_test

import (
	"fmt"
	"log"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/ca/glider"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/shared"
)

func parse(t *testing.T, s string) glider.Description {
	t.Helper()
	d, err := glider.Parse(s)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestSpellings(t *testing.T) {
	for typed, want := range map[string]string{
		"3e-A(f1_1)-2e-B(f1_1)-3e":       "3e-A(f1_1)-2e-B(f1_1)-3e",
		"4A":                             "4A(f1_1)",
		"4_A(f2_1)-010e":                 "4A(f2_1)-10e",
		"E-(B,f2_1)-B-(C,f3_1)-B^":       "E-(B,f2_1)-B-(C,f3_1)-B^(A,f1_1)",
		"E-3e-E--3e-E-":                  "E(A,f1_1)-3e-E-(A,f1_1)-3e-E-(A,f1_1)",
		"B-B--B-e-2B- (A, f4_1)":         "B(f1_1)-B-(A,f1_1)-B(f1_1)-e-2B-(A,f4_1)",
		"Ebar-E-bar-Ē-B\u0304":           "E-(A,f1_1)-E-(A,f1_1)-E-(A,f1_1)-B-(A,f1_1)",
		"B-hat-bhat-B-Bbar":              "B^(A,f1_1)-B^(A,f1_1)-B(f1_1)-B-(A,f1_1)",
		"gun(b2,F3)-c1(a,f_2_1)":         "Gun(B2,f3_1)-C1(A,f2_1)",
		"e*-e(f1_1)-e^+-2 e+":            "0e-e-e-2e",
		"e–E−(A,f1_1)–e":                 "e-E-(A,f1_1)-e",
		"\ufeff# two\r\nA - # one\r\nB ": "A(f1_1)-B(f1_1)",
	} {
		d := parse(t, typed)
		if again := parse(t, d.String()); d.String() != want || again.String() != want || again.Start() != d.Start() {
			t.Errorf("%q: got %v and then %v, want %s", typed, d, again, want)
		}
	}
	if got := parse(t, "4A-e").Start().Word; got != "111110111110111110111110"+glider.Ether {
		t.Errorf("4A-e is %s", got)
	}
}

func TestRefusals(t *testing.T) {
	for typed, want := range map[string]string{
		"":                         "1:1: expected e or a glider",
		"3e-":                      "1:4: expected e or a glider",
		"3e--A":                    "1:4: expected e or a glider",
		"e-(A,f1_1)":               "1:3: expected e or a glider",
		"e-\n2Z(f1_1)":             `2:2: unknown glider "Z"; the names are e (the ether), A, B, B-, B^, C1, C2, C3, D1, D2, E, E-, F, G, H, Gun`,
		"A-(f1_1)":                 `unknown glider "A-"`,
		"A(f5_1)":                  `1:2: A has no phase "(f5_1)"; its phases are (f1_1) (f2_1) (f3_1) (f4_1)`,
		"E-(f1_1)":                 "its phases are (A,f1_1) (A,f2_1)",
		"e(A,f1_1)":                "its phases are (f1_1)",
		"A(f1_1-B(f1_1)":           "1:2: this bracket is not closed",
		"A B":                      `1:3: expected "-" before the next term, found "B"`,
		"A-599187e":                "1:3: the description passes the limit",
		"99999999999999999999999e": "passes the limit",
	} {
		if _, err := glider.Parse(typed); !refuse.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want a refusal with %q", typed, err, want)
		}
	}
}

func TestAPhaseForEveryStep(t *testing.T) {
	for _, g := range glider.All() {
		rows := map[ca.Word]bool{}
		for _, p := range g.Phases {
			if rows[p.Cells] = true; strings.Trim(string(p.Cells), "01") != "" || parse(t, g.Name+"("+p.Name+")").Start().Word != p.Cells {
				t.Errorf("%s(%s) has the cells %s", g.Name, p.Name, p.Cells)
			}
		}
		if len(rows) != g.Period {
			t.Errorf("%s has %d rows and the period %d", g.Name, len(rows), g.Period)
		}
	}
}

func TestAgainstThePublishedList(t *testing.T) {
	entry, seen := regexp.MustCompile(`(?m)^(\[[01]+\]|\S+\)) = (\S+\))`), map[string]bool{}
	for _, name := range []string{"glider-phases.txt", "glider-phases-2.txt"} {
		list, err := os.ReadFile(shared.Path(t, "data/rule110/"+name))
		if err != nil {
			t.Fatal(err)
		}
		for _, m := range entry.FindAllStringSubmatch(string(list), -1) {
			phase, want := strings.Replace(m[2], "B(A,", "B-(A,", 1), ca.Word(strings.Trim(m[1], "[]"))
			if m[1][0] != '[' {
				phase, want = m[1], parse(t, m[2]).Start().Word
			}
			if seen[phase] = true; (parse(t, phase).Start().Word != want) != (phase == "Gun(B3,f1_1)") {
				t.Errorf("%s: the list has %s", phase, want)
			}
		}
	}
	total := 1 // the ether
	for _, g := range glider.All() {
		total += len(g.Phases)
	}
	if len(seen) != total {
		t.Errorf("the list has %d phases, and the catalogue %d", len(seen), total)
	}
}

func ExampleParse() {
	d, err := glider.Parse("2A-e-Ebar")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(d)
	fmt.Println(d.Start().Word)
	// Output:
	// 2A(f1_1)-e-E-(A,f1_1)
	// 11111011111011111000100110111110000100011111010
}
