package ca

import (
	"strings"
	"testing"

	"github.com/heapc/heapc/internal/refuse"
)

var wordFiles = map[string]Word{
	"0110": "0110",
	"\ufeff# a glider\r\n\r\n01 10 # two\r\n1,1\r\n": "011011",
	"####\n# ruled off\n####\n01":                    "01",
	"#..#":                                           "1001",
	"# a glider\n##\n.#\n":                           "1101",
	"# . # #":                                        "1011",
	"!Name: glider\n.OO.*\n":                         "01101",
	"#C made by Golly\n#CXRLE Pos=-3,0\nx = 7, y = 1, rule = W110\nb2o\nbo!\ntrailing words": "0110100",
	"X = 12, Y = 1\n1\n1O$!": "111111111110",
	"2bo!":                   "001",
	"3o!":                    "111",
}

func TestReadWord(t *testing.T) {
	for in, want := range wordFiles {
		if got, err := ReadWord("f", strings.NewReader(in)); got != want || err != nil {
			t.Errorf("%q: got %q, %v; want %s", in, got, err, want)
		}
	}
}

func TestReadWordErrors(t *testing.T) {
	for in, want := range map[string]string{
		"":                            "f:1:1: no cells",
		"# only a comment":            "no cells",
		"01\n02":                      "f:2:2: '2' is not a cell",
		"01.#":                        "f:1:3: '.' is not a cell",
		".#1":                         "f:1:3: '1' is not a cell",
		"x = 3, y = 2\nobo$o!":        "f:2:5: the pattern has a second row",
		"x = 3, y = 1\nob":            "cut short",
		"x = 2, y = 1\n3o!":           "the header says x = 2",
		"x = 3, y = 1\n2C!":           "f:2:2: 'C' is not two-state RLE",
		"99999999999999999999999o!":   "more than the limit",
		"x = 99999999999, y = 1\no!":  "past the limit",
		"x = three, y = 1\no!":        "expected an RLE header",
		"x = 3, y = 1, rule = W0\n3!": "a count stands before !",
	} {
		if _, err := ReadWord("f", strings.NewReader(in)); !refuse.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", in, err, want)
		}
	}
}

func FuzzReadWord(f *testing.F) {
	for in := range wordFiles {
		f.Add(in)
	}
	f.Fuzz(func(t *testing.T, s string) {
		w, err := ReadWord("f", strings.NewReader(s))
		if err != nil && !refuse.Is(err) || err == nil && Finite(w).check() != nil {
			t.Fatalf("got %.40q, %v", w, err)
		}
	})
}

func FuzzParseRule(f *testing.F) {
	f.Add("rule 110", 1)
	f.Add("0xfeed", 2)
	f.Fuzz(func(t *testing.T, s string, radius int) {
		rule, err := ParseRule(s, radius)
		if err != nil {
			return
		}
		number, _ := rule.Number()
		if again, err := ParseRule(number.String(), radius); err != nil || again.Formula() != rule.Formula() {
			t.Fatalf("%v reads back as %v, %v", rule, again, err)
		}
	})
}
