package turing_test

import (
	"strings"
	"testing"

	"github.com/heapc/heapc/ca/turing"
)

// checkUsable takes what a reader returned: a refusal, or a machine that
// survives JSON and runs.
func checkUsable(t *testing.T, m *turing.Machine, err error) {
	t.Helper()
	if err != nil {
		checkRefusal(t, err, "")
		return
	}
	checkRoundTrip(t, m)
	if r := run(m, 50); r.Halted() == r.Step() {
		t.Errorf("Halted and Step disagree on\n%v", m)
	}
}

func FuzzRead(f *testing.F) {
	for _, source := range champions {
		f.Add(source, "1")
	}
	f.Add("* * * r *\n0 a b * halt !\n; $INITIAL_TAPE: a*b", "x *y")
	f.Add("synonyms: {s: &a {R}}\n"+yamlHead+"    [a,b]: s\n    c,d: *a", "abc")
	f.Add(jff(initialA, arrow(0, 0, "!a", "~", "L")), "b")
	f.Fuzz(func(t *testing.T, source, input string) {
		entries, err := turing.Read("m", strings.NewReader(source))
		if len(entries) == 0 {
			checkRefusal(t, err, "m:")
		}
		for _, e := range entries {
			checkUsable(t, e.Machine, err)
			m, err := e.Machine.WithInput(input)
			checkUsable(t, m, err)
		}
	})
}

func FuzzParse(f *testing.F) {
	f.Add("1RB2LB1RZ_2LA---1LB")
	f.Fuzz(func(t *testing.T, table string) {
		m, err := turing.Parse(table)
		checkUsable(t, m, err)
	})
}

func FuzzUnmarshalJSON(f *testing.F) {
	f.Add([]byte(sourceJSON))
	f.Fuzz(func(t *testing.T, data []byte) {
		m := new(turing.Machine)
		checkUsable(t, m, m.UnmarshalJSON(data))
	})
}
