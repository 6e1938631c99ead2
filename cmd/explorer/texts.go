package explorer

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/reduce"
)

// pass is the result of one of the compiler's passes.
type pass struct {
	Name string `json:"name"`
	Text string `json:"text"`
	Cut  bool   `json:"cut"`
}

func (s *subject) passes(ctx context.Context, _ struct{}) (passes []pass, err error) {
	if s.target == "" {
		return nil, refuse.Errorf("this game was not compiled here, so it has no passes; choose a source and a compiled game")
	}
	_, err = reduce.Compile(ctx, s.Source, reduce.Options{Target: s.target, Dump: func(name string, form fmt.Stringer) {
		whole := form.String()
		passes = append(passes, pass{name, strings.ToValidUTF8(whole[:min(len(whole), maxText)], ""), len(whole) > maxText})
	}})
	return passes, err
}

// download is the instance file, or its move sets as text or LaTeX.
func (s *subject) download(_ context.Context, format string) ([]byte, error) {
	write, ok := map[string]func(io.Writer) error{"json": s.WriteJSON, "txt": s.WriteText, "tex": s.WriteLaTeX}[format]
	if !ok {
		return nil, refuse.Errorf("%s is not json, txt or tex", text.Quote(format))
	}
	var file bytes.Buffer
	err := write(&file)
	return file.Bytes(), err
}
