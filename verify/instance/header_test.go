package instance_test

import (
	"bytes"
	"io"
	"reflect"
	"strings"
	"testing"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/ca/turing"
	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/must"
	"github.com/heapc/heapc/verify/instance"
)

func TestAGameFileGivesBackItsEmbedding(t *testing.T) {
	// The names of these states look like parts of the header.
	table := "start state: 'a\"; \"b\" at (1,1)'\nblank: _\ntable:\n  'a\"; \"b\" at (1,1)':\n    _: {write: é, R: 'z\\'}\n  'z\\':\n"
	sources := []instance.Source{
		{Automaton: must.Get(ca.New(ca.Elementary(30), ca.Finite("11")))},
		{Machine: must.Get(turing.Read("m.yaml", strings.NewReader(table)))[0].Machine},
	}
	writers := []func(*instance.Instance, io.Writer) error{
		(*instance.Instance).WriteJSON, (*instance.Instance).WriteText, (*instance.Instance).WriteLaTeX,
	}
	for i, source := range sources {
		e := instance.Embedding{
			Origins: map[string]heapgame.Vector{}, PerCell: heapgame.Vector{-2, 0}, PerStep: heapgame.Vector{3, 9}, Inverted: i == 0,
		}
		for row, track := range source.Tracks() {
			e.Origins[track] = heapgame.Vector{-1, row}
		}
		in := &instance.Instance{Source: source, Game: must.Get(heapgame.Parse("M0 = {(0,-1)}")), Embedding: e}
		for format, write := range writers {
			var b bytes.Buffer
			if err := write(in, &b); err != nil {
				t.Fatal(err)
			}
			saved := "\ufeff" + strings.ReplaceAll(b.String(), "\n", "\r\n")
			file := must.Get(instance.ReadGameFile("game", strings.NewReader(saved)))
			want := e
			if format > 0 && len(e.Origins) == 1 {
				want.Origins = map[string]heapgame.Vector{"": e.Origins["cell"]}
			}
			if !reflect.DeepEqual(file.Embedding, &want) || file.Source != source.String() {
				t.Errorf("got %v of %q from\n%s", file.Embedding, file.Source, &b)
			}
		}
	}
}

func TestOnlyAnExactHeaderIsAnEmbedding(t *testing.T) {
	const claim, sets = "# cell i of step t is 1 iff ", "\nM0 = {(0,-1)}\n"
	for file, want := range map[string]bool{
		"# rule 110 from (0)1(0)\n" + claim + "(2,5) + i*(1,0) + t*(1,6) is P" + sets: true,
		claim + "(2,5) + i*(1,0) + t*(1,006) is P" + sets:                             true,
		claim + "(2,5) + i*(1,0) + t*(1,6) is P, I think" + sets:                      false,
		claim + "(2,99999999999999999999) + i*(1,0) + t*(1,6) is P" + sets:            false,
		claim + "origin + i*(1,0) + t*(1,6) is P" + sets:                              false,
		claim + `origin + i*(1,0) + t*(1,6) is P; "a" at (0,0); "a" at (0,1)` + sets:  false,
		sets + claim + "(2,5) + i*(1,0) + t*(1,6) is P":                               false,
		`{"game": {"kind": "modular", "moves": [[]]}, "embedding": "see the paper"}`:  false,
	} {
		got, err := instance.ReadGameFile("game", strings.NewReader(file))
		if err != nil || got.Game == nil || (got.Embedding != nil) != want {
			t.Errorf("%q: got %v, %v", file, got.Embedding, err)
		}
	}
}
