package fuzz

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/heapc/heapc/internal/jsonfile"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/save"
	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/verify"
)

const (
	failureFormat = "heapc-failure/1"
	// maxFailure bounds a failure's file, in bytes: twice what a command may print.
	maxFailure = 2 * maxOutput
	// failureSuffix marks the files of a folder that are failures.
	failureSuffix = ".failure.json"
)

// Problem is a way to fail.
type Problem string

// The problems. The first four leave no answer to judge.
const (
	Crash       Problem = "crash"        // an exit code other than 0, a signal, an error or a panic
	Hang        Problem = "hang"         // no answer within the time limit
	Flood       Problem = "flood"        // too much output
	Malformed   Problem = "malformed"    // neither an instance nor a refusal
	WrongSource Problem = "wrong-source" // an instance of some other source
	Refused     Problem = "refused"      // a claim that the verifier refuses, such as an empty one
	Mismatch    Problem = "mismatch"     // a wrong cell
	WrongPair   Problem = "wrong-pair"   // the games do not differ just where the alarm says
	Encoding    Problem = "encoding"     // the claim of Target.Encode is false
	Verifier    Problem = "verifier"     // the verifier disagrees with itself or with the slow solver
)

var (
	unanswered = []Problem{Crash, Hang, Flood, Malformed}
	answered   = []Problem{WrongSource, Refused, Mismatch, WrongPair, Encoding, Verifier}
)

// Failure is a case on which a target failed. It keeps the target's answer, if there was one.
type Failure struct {
	Target string `json:"target"`
	// Command is that of an exec target. It is a record only: it is never run.
	Command string  `json:"command,omitempty"`
	Problem Problem `json:"problem"`
	Detail  string  `json:"detail"`
	// Stderr is the end of what a command that gave no answer wrote there.
	Stderr string `json:"stderr,omitempty"`
	Case

	answer *answer
}

// failureFields is Failure without its methods.
type failureFields Failure

type failureFile struct {
	Format string `json:"format"`
	*failureFields
	Answer *answer `json:"answer,omitempty"`
}

// MarshalJSON writes the failure's file, with the answer.
func (f *Failure) MarshalJSON() ([]byte, error) {
	return json.Marshal(failureFile{failureFormat, (*failureFields)(f), f.answer})
}

// ReadFailure reads what MarshalJSON writes, with any comments and trailing
// commas. Errors call the file by name.
func ReadFailure(name string, r io.Reader) (*Failure, error) {
	file, err := text.Read(name, r, maxFailure)
	if err != nil {
		return nil, err
	}
	top := jsonfile.Open(file).Fields()
	var format string
	top.Take("format").Decode(&format)
	if top.Err() == nil && !strings.EqualFold(strings.TrimSpace(format), failureFormat) {
		return nil, refuse.Errorf("%s: the format is %s, and that of a failure is %q",
			name, text.Quote(format), failureFormat)
	}
	f := &Failure{Case: Case{Steps: -1}}
	fields := failureFile{failureFields: (*failureFields)(f)}
	top.Fill(&fields)
	if err := top.Err(); err != nil {
		return nil, err
	}
	f.answer = fields.Answer
	if err := f.check(); err != nil {
		return nil, refuse.Errorf("%s: %s", name, err.Error())
	}
	return f, nil
}

func (f *Failure) check() error {
	switch {
	case !targetName.MatchString(f.Target):
		return fmt.Errorf("target: %s is not the name of a target", text.Quote(f.Target))
	case !slices.Contains(unanswered, f.Problem) && !slices.Contains(answered, f.Problem):
		return fmt.Errorf("problem: %s is not one of %v", text.Quote(string(f.Problem)), slices.Concat(unanswered, answered))
	case (f.answer != nil) != slices.Contains(answered, f.Problem):
		return fmt.Errorf("answer: goes with the problems %v, and with no others", answered)
	case f.Steps == -1:
		return errors.New("steps: missing")
	}
	if err := f.Case.check(); err != nil || f.answer == nil {
		return err
	}
	if f.answer.Encoded != nil && !encodable(f.Source) {
		return errors.New("answer.encoded: goes only with a machine")
	}
	return f.answer.check()
}

// Rejudge judges the answer that the failure keeps, without calling any
// compiler. It returns the problem found, or none if the answer is right. A
// failure that left no answer has nothing to judge, and stands as recorded.
func (f *Failure) Rejudge(ctx context.Context) (p Problem, detail string, err error) {
	if f.answer == nil {
		return f.Problem, f.Detail, nil
	}
	err = (&judge{Case: f.Case, verify: verify.Check}).weigh(ctx, f.answer)
	if found, ok := errors.AsType[*fault](err); ok {
		return found.problem, found.detail, nil
	}
	return "", "", err
}

// Name is the target and a hash of the case. Failures of one name are replayed alike.
func (f *Failure) Name() string {
	hash := sha256.Sum256([]byte(spell(f.Case)))
	return fmt.Sprintf("%s-%x", f.Target, hash[:6])
}

// Save writes the failure into a folder, which it makes if need be, and returns the path.
func (f *Failure) Save(dir string) (string, error) {
	data, err := f.MarshalJSON()
	if err == nil {
		err = os.MkdirAll(dir, 0o777)
	}
	if err != nil {
		return "", err
	}
	path := filepath.Join(dir, f.Name()+failureSuffix)
	if old, err := os.ReadFile(path); err == nil && bytes.Equal(bytes.TrimSpace(old), data) {
		return path, nil
	}
	return path, save.File(path, func(w io.Writer) error {
		_, err := w.Write(append(data, '\n'))
		return err
	})
}

// ReadFailures reads what Save has written into a folder, which need not exist.
func ReadFailures(dir string) (failures []*Failure, err error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, refuse.Errorf("%w", err)
	}
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), failureSuffix) || strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		file, err := os.Open(filepath.Join(dir, entry.Name()))
		if err != nil {
			return nil, refuse.Errorf("%w", err)
		}
		f, err := ReadFailure(file.Name(), file)
		if err = errors.Join(err, file.Close()); err != nil {
			return nil, err
		}
		failures = append(failures, f)
	}
	return failures, nil
}

// String gives the problem, the case, and what the command wrote to standard error.
func (f *Failure) String() string {
	lines := []string{fmt.Sprintf("%s failed on %v", f.Target, f.Case), fmt.Sprintf("  %s: %s", f.Problem, f.Detail)}
	lines = append(lines, kindOf(f.Source).details()...)
	for line := range strings.Lines(f.Stderr) {
		lines = append(lines, "  stderr: "+strings.TrimRight(line, "\r\n"))
	}
	for i, line := range lines {
		lines[i] = visible(line)
	}
	return strings.Join(lines, "\n")
}

// visible keeps a compiler's text on one line, and from steering a terminal.
func visible(s string) string {
	var b strings.Builder
	for _, r := range s {
		if unicode.IsPrint(r) {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return b.String()
}
