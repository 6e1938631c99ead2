package instance

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"strconv"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/dynamic"
	"github.com/heapc/heapc/internal/refuse"
)

// maxWritten bounds moves × heaps in a file. A game may be far larger in memory,
// where its moves are sparse and share their steps.
const maxWritten = 1 << 26

type startJSON struct {
	Left  ca.Word `json:"left"`
	Word  ca.Word `json:"word"`
	Right ca.Word `json:"right"`
}

// MarshalJSON writes the source object of an instance file.
func (s Source) MarshalJSON() ([]byte, error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	if s.Machine != nil {
		return s.Machine.MarshalJSON()
	}
	rule, starts := s.Automaton.Rule(), s.Automaton.Starts()
	out := struct {
		Kind    string `json:"kind"`
		Rule    any    `json:"rule,omitempty"`
		Radius  *int   `json:"radius,omitempty"`
		Formula string `json:"formula,omitempty"`
		*startJSON
		Starts map[string]startJSON `json:"starts,omitempty"`
	}{Kind: s.Kind(), Starts: map[string]startJSON{}}
	switch number, radius := rule.Number(); out.Kind {
	case "elementary":
		out.Rule = number
	case "wolfram":
		out.Rule, out.Radius = number.String(), &radius
	default:
		out.Formula = rule.Formula()
	}
	if len(starts) == 1 {
		out.startJSON = (*startJSON)(&starts[0])
	} else {
		for i, track := range rule.Tracks() {
			out.Starts[track] = startJSON(starts[i])
		}
	}
	return marshal(out)
}

// marshal is json.Marshal, but leaves the & of a formula readable.
func marshal(v any) ([]byte, error) {
	var b bytes.Buffer
	e := json.NewEncoder(&b)
	e.SetEscapeHTML(false)
	err := e.Encode(v)
	return bytes.TrimSpace(b.Bytes()), err
}

// layout is the white space of a file: what goes before a field, before a row
// of moves, and after the last field.
type layout struct{ field, row, last string }

var (
	compact  = layout{}
	indented = layout{"\n  ", "\n    ", "\n"}
)

func checkWritable(g heapgame.Game) error {
	if GameKind(g) == "" {
		return errNoGame
	}
	if listed, ok := g.(interface{ NumMoves() int }); ok && listed.NumMoves() > maxWritten/g.Heaps() {
		return refuse.Errorf("the game has %d moves on %d heaps; a file is limited to %d numbers", listed.NumMoves(), g.Heaps(), maxWritten)
	}
	return nil
}

func writeVector(w *bufio.Writer, v ...int) {
	b := append(w.AvailableBuffer(), '[')
	for i, entry := range v {
		if i > 0 {
			b = append(b, ',')
		}
		b = strconv.AppendInt(b, int64(entry), 10)
	}
	w.Write(append(b, ']'))
}

func (l layout) game(w *bufio.Writer, g heapgame.Game) {
	if g, ok := g.(*dynamic.Game); ok {
		writeDynamic(w, g)
		return
	}
	fmt.Fprintf(w, `{"kind":%q,"moves":[`, GameKind(g))
	separator := l.row
	switch g := g.(type) {
	case *heapgame.Modular:
		for j := range g.Modulus() {
			w.WriteString(separator + "[")
			for i, s := range g.Set(j) {
				if i > 0 {
					w.WriteByte(',')
				}
				writeVector(w, s.DX, s.DY)
			}
			w.WriteByte(']')
			separator = "," + l.row
		}
	case *heapgame.Invariant:
		if g.NumMoves() == 0 {
			fmt.Fprintf(w, `],"heaps":%d}`, g.Heaps())
			return
		}
		later := "," + l.row
		for move := range g.Moves() {
			w.WriteString(separator)
			writeVector(w, move...)
			separator = later
		}
	}
	w.WriteString(l.field + "]}")
}

// writable is checked before the first byte is written.
func (in *Instance) writable() error {
	if err := in.Check(); err != nil {
		return err
	}
	return checkWritable(in.Game)
}

func (l layout) instance(out io.Writer, in *Instance) error {
	err := in.writable()
	if err != nil {
		return err
	}
	w := bufio.NewWriter(out)
	field := func(name string, v any) {
		var data []byte
		if err == nil {
			data, err = marshal(v)
		}
		fmt.Fprintf(w, ",%s%q:%s", l.field, name, data)
	}
	fmt.Fprintf(w, `{%s"format":%q`, l.field, format)
	field("source", in.Source)
	fmt.Fprintf(w, `,%s"game":`, l.field)
	l.game(w, in.Game)
	field("embedding", in.Embedding)
	if in.Alarm != nil {
		field("alarm", in.Alarm)
	}
	w.WriteString(l.last + "}" + l.last)
	if err != nil {
		return err
	}
	return w.Flush()
}

// WriteJSON writes the instance file, with a line for each set or vector of moves.
func (in *Instance) WriteJSON(w io.Writer) error { return indented.instance(w, in) }

// MarshalJSON is the canonical form: the file with no white space.
func (in *Instance) MarshalJSON() ([]byte, error) {
	var b bytes.Buffer
	// A buffer that grows by doubling would take three times the room of a long form.
	if g, ok := in.Game.(interface{ NumMoves() int }); ok && g.NumMoves() > 1<<16 {
		var n counter
		if err := compact.instance(&n, in); err != nil {
			return nil, err
		}
		b.Grow(int(n))
	}
	err := compact.instance(&b, in)
	return b.Bytes(), err
}

// counter counts the bytes written to it.
type counter int

func (c *counter) Write(b []byte) (int, error) {
	*c += counter(len(b))
	return len(b), nil
}

// ID is the SHA-256 hash of the canonical form, in hexadecimal. It does not
// depend on the order of the moves or on how the file was laid out.
func (in *Instance) ID() (string, error) {
	h := sha256.New()
	if err := compact.instance(h, in); err != nil {
		return "", err
	}
	return hex.EncodeToString(h.Sum(nil)), nil
}

// MarshalGame is the canonical form of an instance's game object.
func MarshalGame(g heapgame.Game) ([]byte, error) {
	if err := checkWritable(g); err != nil {
		return nil, err
	}
	var b bytes.Buffer
	w := bufio.NewWriter(&b)
	compact.game(w, g)
	err := w.Flush()
	return b.Bytes(), err
}

// WriteText writes the move sets as a paper prints them, under comments that
// give the source and the embedding. ReadGame reads the game back. A dynamic
// game has no such sets, and is refused.
func (in *Instance) WriteText(w io.Writer) error { return in.writeSets(w, "#", heapgame.WriteText) }

// WriteLaTeX is WriteText for LaTeX. The sets need the package amsmath.
func (in *Instance) WriteLaTeX(w io.Writer) error { return in.writeSets(w, "%", heapgame.WriteLaTeX) }

func (in *Instance) writeSets(w io.Writer, comment string, write func(io.Writer, heapgame.Game) error) error {
	if err := in.writable(); err != nil {
		return err
	}
	if _, ok := in.Game.(*dynamic.Game); ok {
		return refuse.Errorf("the moves of a dynamic game depend on the position, so there are no move sets to print; write it as JSON")
	}
	if _, err := fmt.Fprintf(w, "%s %v\n%s %v\n", comment, in.Source, comment, in.Embedding); err != nil {
		return err
	}
	return write(w, in.Game)
}
