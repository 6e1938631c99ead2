package prove

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/checker"
	"github.com/heapc/heapc/verify/instance"
)

// Certificate is a proof that the checker has accepted. Only one goroutine may use it at a time.
type Certificate struct {
	instances []*instance.Instance
	stated    *checker.Certificate
	draft     *draft
	claim     string
}

// Check is the command heapc-check. It confirms the certificate in a file's contents, and returns
// its claim in words. An error gives the reason why it does not.
func Check(file []byte) (claim string, err error) {
	c, err := checker.Read(file)
	if err != nil {
		return "", err
	}
	return checker.Check(c, nil)
}

// WriteJSON writes the certificate's file. A game too large for a file is refused before anything is written.
func (c *Certificate) WriteJSON(out io.Writer) error {
	names, stated := []string{"instance"}, []*checker.Instance{c.stated.Instance}
	if len(c.instances) == 2 {
		names, stated = []string{"a", "b"}, []*checker.Instance{c.stated.A, c.stated.B}
	}
	files := make([][]byte, len(names))
	for i, in := range c.instances {
		var err error
		if files[i], err = marshalInstance(in, stated[i].Game.Crowd, c.stated.Proof.Idle); err != nil {
			return err
		}
	}
	w, p := bufio.NewWriter(out), &c.stated.Proof
	fmt.Fprintf(w, "{\"format\":%q,\n", checker.Format)
	for i, name := range names {
		fmt.Fprintf(w, "%q:%s,\n", name, files[i])
	}
	w.WriteString(`"proof":{`)
	if p.Idle != nil {
		fmt.Fprintf(w, `"idle":%s,`, marshal(p.Idle))
	}
	fmt.Fprintf(w, `"frame":%s,"background":%s,`, lower(p.Frame), lower(p.Background))
	var tables []json.RawMessage
	for _, table := range p.Tables {
		tables = append(tables, lower(table))
	}
	var atoms [][]any
	for _, a := range p.Atoms {
		atoms = append(atoms, []any{checker.KindNames[a.Kind], a.Of, a.X, a.T})
	}
	writeList(w, "rows", p.Rows)
	writeList(w, "tables", tables)
	writeList(w, "classes", p.Classes)
	writeList(w, "atoms", atoms)
	writeList(w, "steps", p.Steps)
	fmt.Fprintf(w, "\n\"goals\":%s}}\n", marshal(p.Goals))
	return w.Flush()
}

// marshal is for the parts of a proof, which are plain data.
func marshal(v any) []byte {
	data, _ := json.Marshal(v)
	return data
}

// lower is marshal for a struct of numbers, whose fields the file has in lower case.
func lower(v any) []byte { return bytes.ToLower(marshal(v)) }

// writeList gives each item a line.
func writeList[T any](w *bufio.Writer, name string, items []T) {
	fmt.Fprintf(w, "\n%q:[", name)
	for i, item := range items {
		if i > 0 {
			w.WriteByte(',')
		}
		fmt.Fprintf(w, "\n %s", marshal(item))
	}
	w.WriteString("],")
}

// marshalInstance is the instance's file, with the crowd moves by rule if they follow one.
func marshalInstance(in *instance.Instance, crowd *checker.Crowd, idle []int) ([]byte, error) {
	if crowd == nil {
		return in.MarshalJSON()
	}
	b := heapgame.InvariantBuilder{Heaps: in.Game.Heaps()}
	_, others := crowdRule(in.Game.(*heapgame.Invariant), idle)
	for _, f := range others {
		if err := b.AddFamily(f); err != nil {
			return nil, err
		}
	}
	listed, err := b.Game()
	if err != nil {
		return nil, err
	}
	game, err := instance.MarshalGame(listed)
	if err != nil {
		return nil, err
	}
	game = fmt.Appendf(game[:len(game)-1], `,"crowd":%s}`, lower(crowd))
	return json.Marshal(struct {
		Format    string             `json:"format"`
		Source    instance.Source    `json:"source"`
		Game      json.RawMessage    `json:"game"`
		Embedding instance.Embedding `json:"embedding"`
		Alarm     *instance.Alarm    `json:"alarm,omitempty"`
	}{"heapc-instance/1", in.Source, game, in.Embedding, in.Alarm})
}
