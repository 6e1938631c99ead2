package main

import (
	"fmt"

	"github.com/spf13/pflag"

	"github.com/heapc/heapc/corpus"
)

// recorder is the corpus that a command's results go into, unless --no-record is given.
type recorder struct {
	path   *string
	skip   *bool
	corpus *corpus.Corpus
}

func corpusFlag(flags *pflag.FlagSet) *string {
	return flags.String("corpus", "", "the corpus `FILE` (default $HEAPC_CORPUS, else one in the user's data folder)")
}

func addRecorder(flags *pflag.FlagSet) *recorder {
	return &recorder{path: corpusFlag(flags), skip: flags.Bool("no-record", false, "leave the corpus alone")}
}

// open comes before the work, so that a bad corpus costs none.
func (r *recorder) open(e *env) (err error) {
	if !*r.skip {
		r.corpus, err = corpus.Open(e.ctx, *r.path, corpus.Create)
	}
	return err
}

// close cannot lose anything: what add has acknowledged is on the disk.
func (r *recorder) close() {
	if r.corpus != nil {
		_ = r.corpus.Close()
	}
}

// receipt says where a result went. It is empty if it was not recorded.
type receipt struct {
	ID     string `json:"id,omitempty"`
	Corpus string `json:"corpus,omitempty"`
}

// line is a further line of a verdict, or nothing.
func (r receipt) line() string {
	if r.Corpus == "" {
		return ""
	}
	return fmt.Sprintf("\n  recorded as %.12s in %s", r.ID, plain(r.Corpus))
}

// add records a result, which is made only if there is a corpus to take it.
// After an error the caller still prints the result, so that it is not lost.
func (r *recorder) add(e *env, result func() (corpus.Record, error)) (receipt, error) {
	if r.corpus == nil {
		return receipt{}, nil
	}
	record, err := result()
	if err == nil {
		_, err = r.corpus.Add(e.ctx, record)
	}
	if err != nil {
		// The work has been done, so this is no refusal, whatever its cause.
		return receipt{}, fmt.Errorf("the result was not recorded: %s", err.Error())
	}
	return receipt{record.ID(), r.corpus.Path()}, nil
}
