package examine

import (
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/heapc/heapc/corpus"
	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/verify/fuzz"
)

// DefaultCases is what Fuzz draws if it is given neither cases nor a duration.
const DefaultCases = 100

// FuzzOptions add to the fuzzer's own options what to test, and where to keep what fails.
// Fuzz sets Known and Found itself.
type FuzzOptions struct {
	fuzz.Options
	// Targets names some of Targets(); none stands for all. Command, if set, is tested
	// in their place: as a pair compiler if Targets is "pair".
	Targets []string
	Command string
	// Dir keeps the failures' files. They are replayed first, and so are those
	// failures in the corpus that are of the same Command.
	Dir string
	// Replay, if set, is the only case to run. ReplayFile is where it is kept already, if anywhere.
	Replay     *fuzz.Failure
	ReplayFile string
}

// Fuzzing is the fuzzer's report, with where each failure went.
type Fuzzing struct {
	*fuzz.Report
	Found []Find `json:"found"`
}

// Fuzz is fuzz.Run, with each failure saved, recorded and then shown. Show may be nil.
func Fuzz(ctx context.Context, c *corpus.Corpus, o FuzzOptions, show func(Find)) (*Fuzzing, error) {
	targets, err := o.targets()
	if err != nil {
		return nil, err
	}
	o.Kinds = o.kinds()
	var stored []*fuzz.Failure
	if c != nil {
		if stored, err = c.FuzzFailures(ctx); err != nil {
			return nil, err
		}
		stored = slices.DeleteFunc(stored, func(f *fuzz.Failure) bool { return f.Command != o.Command })
	}
	if o.Replay != nil {
		f := *o.Replay
		f.Target = targets[0].Name
		o.Known, o.Mutate, o.Cases, o.Duration = []*fuzz.Failure{&f}, f.Mutation != 0, 0, 0
	} else {
		if o.Known, err = fuzz.ReadFailures(o.Dir); err != nil {
			return nil, err
		}
		o.Known = append(o.Known, stored...)
		if o.Cases == 0 && o.Duration == 0 {
			o.Cases = DefaultCases
		}
	}

	result := &Fuzzing{Found: []Find{}}
	o.Found = func(f *fuzz.Failure) error {
		find, errSave := o.save(f)
		var errRecord error
		// A command's messages may differ from run to run, and would then make a new subject each time.
		isOld := func(old *fuzz.Failure) bool { return old.Name() == f.Name() && old.Problem == f.Problem }
		if !slices.ContainsFunc(stored, isOld) {
			record := func() (corpus.Record, error) { return corpus.FuzzFailure(f) }
			find.Receipt, errRecord = c.Keep(context.WithoutCancel(ctx), record) // also after an interrupt
		}
		result.Found = append(result.Found, find)
		if show != nil {
			show(find)
		}
		return errors.Join(errSave, errRecord)
	}
	result.Report, err = fuzz.Run(ctx, targets, o.Options)
	if result.Report == nil {
		return nil, err
	}
	return result, err
}

// WriteJUnit is that of the report, with where each failure went.
func (r *Fuzzing) WriteJUnit(w io.Writer) error {
	describe := func(f *fuzz.Failure) string { return r.Found[slices.Index(r.Report.Found, f)].String() }
	return r.Report.WriteJUnit(w, describe)
}

// Find is a failure, where it went, and the command that replays it.
type Find struct {
	*failureFields
	File   string `json:"file,omitempty"`
	Replay string `json:"replay,omitempty"`
	corpus.Receipt
}

// failureFields is a failure without its methods, and so without its answer, which is in the file.
type failureFields fuzz.Failure

// save returns a Find whatever goes wrong.
func (o FuzzOptions) save(f *fuzz.Failure) (find Find, err error) {
	find.failureFields = (*failureFields)(f)
	file := o.ReplayFile
	if file == "" || file == "-" {
		if file, err = f.Save(o.Dir); err != nil {
			return find, fmt.Errorf("the failure was not saved: %w", err)
		}
	}
	find.File, find.Replay = file, "heapc fuzz --replay "+shellWord(file)
	if o.Command != "" {
		find.Replay += " --exec " + shellWord(o.Command)
	}
	if o.Timeout != 0 && o.Timeout != fuzz.DefaultTimeout {
		find.Replay += " --timeout " + o.Timeout.String()
	}
	return find, nil
}

// String gives the failure, and then where it went.
func (f Find) String() string {
	s := (*fuzz.Failure)(f.failureFields).String() + f.Line()
	if f.File != "" {
		s += "\n  saved in " + text.Plain(f.File) + "\n  replay: " + f.Replay
	}
	return s
}

var bareWord = regexp.MustCompile(`^[\w./:,+@%-]+$`)

// shellWord makes a text one word of a POSIX shell.
func shellWord(s string) string {
	if bareWord.MatchString(s) {
		return s
	}
	return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
}
