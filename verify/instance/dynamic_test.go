package instance_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/verify/instance"
)

const (
	dynamicGame = `{"kind":"dynamic","g":1,"big_g":0,"tokens":"1011(100)"}`
	dynamicFile = `{"format":"heapc-instance/1","source":{"kind":"elementary","rule":110,"left":"001","word":"1101","right":"0"},` +
		`"game":` + dynamicGame + `,"embedding":{"origins":{"cell":[4,1,1]},"per_cell":[-1,0,0],"per_step":[1,1,0],"runs":true}}`
)

func TestDynamicRoundTrip(t *testing.T) {
	in, err := instance.Read("file", strings.NewReader(dynamicFile))
	if err != nil {
		t.Fatal(err)
	}
	var indented, sets bytes.Buffer
	if err := in.WriteJSON(&indented); err != nil {
		t.Fatal(err)
	}
	if in, err = instance.Read("file", &indented); err != nil {
		t.Fatal(err)
	}
	if got, err := in.MarshalJSON(); err != nil || string(got) != dynamicFile {
		t.Errorf("got %s, %v", got, err)
	}
	for _, err := range []error{in.WriteText(&sets), in.WriteLaTeX(&sets)} {
		if !refuse.Is(err) || sets.Len() > 0 {
			t.Errorf("as move sets: %q, %v", &sets, err)
		}
	}
	for _, file := range []string{dynamicFile, dynamicGame, `{"Tokens": "10 11 (100)", "KIND": "Dynamic", "g": 1.0, "big_G": 0,}`} {
		game, err := instance.ReadGame("file", strings.NewReader(file))
		if err != nil {
			t.Fatal(err)
		}
		if got, err := instance.MarshalGame(game); err != nil || string(got) != dynamicGame {
			t.Errorf("%s: got %s, %v", file, got, err)
		}
	}
}

func TestMalformedDynamic(t *testing.T) {
	for _, c := range []struct{ old, changed, want string }{
		{`"g":1,`, ``, "game.g: missing"},
		{`"g":1`, `"g":-1`, "g = -1"},
		{`"g":1`, `"g":2`, "per_step is (2,1,0)"},
		{`"g":1`, `"g":1,"moves":[]`, "game.moves: unknown field"},
		{`1011(100)`, `1011`, "colours every token"},
		{`1011(100)`, `10x1(0)`, `token 3 is "x"`},
		{`"1011(100)"`, `1011`, "game.tokens: expected a string"},
		{`,"runs":true`, ``, "embedding.runs"},
		{dynamicGame, `{"kind":"invariant","moves":[[-1,0,0]]}`, "embedding.runs"},
		{`"runs":true`, `"runs":true,"inverted":true`, "not inverted"},
		{`"embedding"`, `"alarm":{"pattern":"101","origin":[0,0,0]},"embedding"`, "no alarm"},
		{`[4,1,1]`, `[4,2,1]`, "the origin is (X,1,1)"},
		{`[4,1,1]`, `[4,1]`, "has 2 entries"},
		{`[-1,0,0]`, `[2,0,0]`, "per_cell is"},
	} {
		_, err := instance.Read("file", strings.NewReader(strings.Replace(dynamicFile, c.old, c.changed, 1)))
		if !refuse.Is(err) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s for %s: got %v, want a refusal with %q", c.changed, c.old, err, c.want)
		}
	}
}
