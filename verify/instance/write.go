package instance

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"strconv"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/jsonfile"
	"github.com/heapc/heapc/internal/moveset"
	"github.com/heapc/heapc/internal/must"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

// maxWritten bounds moves × heaps in a file. A game may be far larger in memory,
// where its moves are sparse and share their steps.
const maxWritten = 1 << 26

// layout is the white space of a file: what goes before a field, before a row
// of moves, and after the last field.
type layout struct{ field, row, last string }

var (
	compact  = layout{}
	indented = layout{"\n  ", "\n    ", "\n"}
)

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

func checkWritable(g heapgame.Game) error {
	if familyOf(g) == nil {
		return errNoGame
	}
	if moves := moveset.Count(g); moves > maxWritten/g.Heaps() {
		return refuse.Errorf("the game has %d moves on %s; a file is limited to %d numbers",
			moves, text.Count(g.Heaps(), "heap"), maxWritten)
	}
	return nil
}

// writable is checked before the first byte is written.
func (in *Instance) writable() error {
	if err := in.Check(); err != nil {
		return err
	}
	return checkWritable(in.Game)
}

func (l layout) instance(w *bufio.Writer, in *Instance) error {
	if err := in.writable(); err != nil {
		return err
	}
	source, err := in.Source.MarshalJSON()
	if err != nil {
		return err
	}
	field := func(name string, value []byte) {
		w.WriteString("," + l.field + `"` + name + `":`)
		w.Write(value)
	}
	w.WriteString("{" + l.field + `"format":"` + format + `"`)
	field("source", source)
	field("game", nil)
	familyOf(in.Game).write(w, l)
	field("embedding", must.Get(jsonfile.Marshal(in.Embedding)))
	if in.Alarm != nil {
		field("alarm", must.Get(jsonfile.Marshal(in.Alarm)))
	}
	w.WriteString(l.last + "}" + l.last)
	return w.Flush()
}

// WriteJSON writes the instance file, with a line for each set or vector of moves.
func (in *Instance) WriteJSON(w io.Writer) error { return indented.instance(bufio.NewWriter(w), in) }

// MarshalJSON is the canonical form: the file with no white space.
func (in *Instance) MarshalJSON() ([]byte, error) {
	var b bytes.Buffer
	// A buffer that grows by doubling would take three times the room of a long form.
	if moveset.Count(in.Game) > 1<<16 {
		var n counter
		if err := compact.instance(bufio.NewWriter(&n), in); err != nil {
			return nil, err
		}
		b.Grow(int(n))
	}
	err := compact.instance(bufio.NewWriterSize(&b, 512), in)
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
	if err := compact.instance(bufio.NewWriter(h), in); err != nil {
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
	familyOf(g).write(w, compact)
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
	if !moveset.Listed(in.Game) {
		return refuse.Errorf("the moves of a %s game depend on the position, "+
			"so there are no move sets to print; write it as JSON", GameKind(in.Game))
	}
	if err := in.writeHeader(w, comment); err != nil {
		return err
	}
	return write(w, in.Game)
}
