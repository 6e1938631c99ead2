package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/heapc/heapc/corpus"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/save"
)

// Env is what a command runs in.
type Env struct {
	Flags          // of the command that runs
	JSON      bool // --json was given
	Ctx       context.Context
	Stdout    *output
	StdinUsed bool
	Root      *cobra.Command
	Corpus    *corpus.Corpus // once it is open
}

// output keeps its first error, which main turns into exit code 3. It takes the meter
// off the screen before it writes.
type output struct {
	w      io.Writer
	err    error
	failed func(error) // if set, calls off the work
	Meter  Meter
}

func (o *output) Write(b []byte) (n int, err error) {
	o.Meter.Clear()
	if o.err == nil {
		n, o.err = o.w.Write(b)
	}
	if o.err != nil && o.failed != nil {
		o.failed(o.err)
	}
	return n, o.err
}

// OpenCorpus opens the corpus that the flags name.
func (e *Env) OpenCorpus(mode corpus.Mode) (err error) {
	e.Corpus, err = corpus.Open(e.Ctx, e.Value("corpus"), mode)
	return err
}

// Record opens the corpus for results, unless --no-record is given. It comes before the work,
// so that a bad corpus costs none.
func (e *Env) Record() error {
	if e.Asked("no-record") {
		return nil
	}
	return e.OpenCorpus(corpus.Create)
}

// end tidies up after a command. Closing the corpus cannot lose anything.
func (e *Env) end(err error) error {
	e.Stdout.Meter.Clear()
	switch {
	case e.Corpus == nil:
	case refuse.Is(err):
		_ = e.Corpus.Abandon()
	default:
		_ = e.Corpus.Close()
	}
	return cmp.Or(e.Stdout.err, err)
}

// Conclude prints a result, also after an error. Otherwise it returns the error for its verdict.
func Conclude[V ~string](e *Env, result any, verdict V, err error) error {
	return cmp.Or(errors.Join(err, e.Print(result)), Verdicts[string(verdict)])
}

// Verdicts are those that are not success.
var Verdicts = map[string]error{
	"refuted": ErrRefuted, "different": ErrRefuted, "failed": ErrRefuted, "faulty": ErrRefuted,
	"fails": ErrRefuted, "none": ErrRefuted, "wrecked": ErrRefuted, "unchecked": ErrUnfinished,
	"inconclusive": ErrUnfinished, "incomplete": ErrUnfinished, "empty": ErrUnfinished, "unknown": ErrUnfinished,
}

// Open opens a file, or standard input for "-".
func (e *Env) Open(path string) (name string, f *os.File, err error) {
	switch {
	case path == "-" && e.StdinUsed:
		return "", nil, refuse.Errorf("standard input can be read only once")
	case path == "-":
		e.StdinUsed = true
		return "stdin", os.Stdin, nil
	}
	if f, err = os.Open(path); err != nil {
		return "", nil, refuse.Errorf("%w", err)
	}
	return path, f, nil
}

// File hands what Open gives to a reader. It is a text.Files.
func (e *Env) File(path string, read func(name string, r io.Reader) error) error {
	name, f, err := e.Open(path)
	if err != nil {
		return err
	}
	if f != os.Stdin {
		defer func() { _ = f.Close() }()
	}
	return read(name, f)
}

// WriteFile writes to a file, or to standard output for "" and "-".
func (e *Env) WriteFile(path string, write func(io.Writer) error) error {
	if IsStdout(path) {
		return write(e.Stdout)
	}
	return save.File(path, write)
}

// Print writes a result as JSON, or else as its String.
func (e *Env) Print(result any) error { return PrintTo(e.Stdout, e.JSON, result) }

// Text is where text goes that --json replaces.
func (e *Env) Text() io.Writer {
	if e.JSON {
		return io.Discard
	}
	return e.Stdout
}

// PrintTo is Print for another writer.
func PrintTo(w io.Writer, asJSON bool, result any) error {
	if !asJSON {
		_, err := fmt.Fprintln(w, result)
		return err
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(result)
}
