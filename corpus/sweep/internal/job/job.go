// Package job holds a sweep's unit of work, which is the same in this process
// and on another machine.
package job

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"math/big"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/sourcegraph/conc"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/ca/turing"
	"github.com/heapc/heapc/corpus"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/reduce"
	"github.com/heapc/heapc/verify"
	"github.com/heapc/heapc/verify/instance"
	"github.com/heapc/heapc/verify/prove"
)

// Job is a batch of sources, with all that decides their results.
type Job struct {
	Tool         string
	Targets      []reduce.Target
	Prove        bool
	Steps, Width int
	Left, Right  ca.Word
	// Sources are machines' tables, or a rule and a word as "110:0101".
	Sources []string

	Index int    `json:"-"` // its place in the sweep
	Key   string `json:"-"` // the hash of Data
	Data  []byte `json:"-"` // the other fields, as JSON
}

// Seal sets Data and Key. Equal work has equal keys, in whatever sweep.
func (j *Job) Seal() (err error) {
	j.Data, err = json.Marshal(j)
	sum := sha256.Sum256(j.Data)
	j.Key = hex.EncodeToString(sum[:])
	return err
}

// Decode reads the Data of a job.
func Decode(data []byte) (*Job, error) {
	j := new(Job)
	if err := json.Unmarshal(data, j); err != nil {
		return nil, err
	}
	return j, j.Seal()
}

// Size is the number of instances.
func (j *Job) Size() int { return len(j.Sources) * len(j.Targets) }

// Run examines every instance, on so many cores. Its only errors are those of
// ctx: what goes wrong with an instance is counted as that instance's verdict.
func (j *Job) Run(ctx context.Context, cores int, record bool) (*Outcome, error) {
	return j.RunOn(ctx, make(Cores, cores), record)
}

// Cores holds a token for each core that is busy.
type Cores chan struct{}

// RunOn is Run on cores that other jobs share. It takes each as it comes free.
func (j *Job) RunOn(ctx context.Context, cores Cores, record bool) (*Outcome, error) {
	found := make([]examined, j.Size())
	var taken atomic.Int64
	handedOut := make(chan struct{})
	noMore := sync.OnceFunc(func() { close(handedOut) })
	var group conc.WaitGroup
	for range min(cap(cores), len(found)) {
		group.Go(func() {
			select {
			case cores <- struct{}{}:
				defer func() { <-cores }()
			case <-handedOut:
				return
			}
			defer noMore() // so that a finished job waits for no core
			for i := int(taken.Add(1)) - 1; i < len(found) && ctx.Err() == nil; i = int(taken.Add(1)) - 1 {
				found[i] = j.examine(ctx, i, record)
			}
		})
	}
	group.Wait()
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	o := &Outcome{Job: j, Tally: Tally{Verdicts: map[string]int64{}}}
	for i, f := range found {
		o.Verdicts[f.verdict]++
		o.AddCells(big.NewInt(f.cells))
		if f.record.ID() != "" {
			o.Records = append(o.Records, f.record)
		}
		if f.verdict != Verified && f.verdict != Proved && o.Verdicts[f.verdict] <= MaxFindings {
			o.Findings = append(o.Findings, Finding{f.verdict, j.name(i), f.detail})
		}
	}
	return o, nil
}

// SetAside is the outcome of a job that is not to be tried again.
func (j *Job) SetAside(why string) *Outcome { return j.setAside(0, j.Size(), why) }

// setAside gives up n instances, starting with the ith.
func (j *Job) setAside(i, n int, why string) *Outcome {
	what := j.name(i)
	if n > 1 {
		what = fmt.Sprintf("the %d instances from %s to %s", n, what, j.name(i+n-1))
	}
	tally := Tally{Verdicts: map[string]int64{SetAside: int64(n)}, Findings: []Finding{{SetAside, what, why}}}
	return &Outcome{Job: j, Tally: tally}
}

func (j *Job) at(i int) (source string, target reduce.Target) {
	return j.Sources[i/len(j.Targets)], j.Targets[i%len(j.Targets)]
}

// name gives an instance as the flags of the commands verify and prove.
func (j *Job) name(i int) string {
	source, target := j.at(i)
	if rule, word, ok := strings.Cut(source, ":"); ok {
		return fmt.Sprintf("--rule %s --left %s --word '%s' --right %s --to %s", rule, j.Left, word, j.Right, target)
	}
	return fmt.Sprintf("--machine=%s --to %s", source, target)
}

func (j *Job) parse(typed string) (s instance.Source, err error) {
	rule, word, ok := strings.Cut(typed, ":")
	if !ok {
		s.Machine, err = turing.Parse(typed)
		return s, err
	}
	number, err := strconv.ParseUint(rule, 10, 8)
	if err == nil {
		s.Automaton, err = ca.New(ca.Elementary(uint8(number)), ca.Start{Left: j.Left, Word: ca.Word(word), Right: j.Right})
	}
	return s, err
}

// examined is what became of one instance.
type examined struct {
	verdict, detail string
	cells           int64
	record          corpus.Record
}

func (j *Job) examine(ctx context.Context, i int, record bool) (e examined) {
	defer func() {
		if p := recover(); p != nil {
			e = examined{verdict: Failed, detail: fmt.Sprint("internal error: ", p)}
		}
	}()
	text, target := j.at(i)
	source, err := j.parse(text)
	var in *instance.Instance
	if err == nil {
		in, err = reduce.Compile(ctx, source, reduce.Options{Target: target})
	}
	if err == nil {
		e, err = j.judge(ctx, in, record)
	}
	switch {
	case refuse.Is(err):
		return examined{verdict: Refused, detail: err.Error()}
	case err != nil:
		return examined{verdict: Failed, detail: err.Error()}
	}
	return e
}

func (j *Job) judge(ctx context.Context, in *instance.Instance, record bool) (e examined, err error) {
	var mismatch *verify.Mismatch
	var makeRecord func() (corpus.Record, error)
	if j.Prove {
		r, err := prove.Instance(ctx, in, prove.Options{Jobs: 1})
		if err != nil {
			return e, err
		}
		e.verdict, e.detail, mismatch = string(r.Verdict), r.Reason, r.Mismatch
		makeRecord = func() (corpus.Record, error) { return corpus.Proof(in, r) }
	} else {
		r, err := verify.Check(ctx, in, verify.Options{Steps: j.Steps, Width: j.Width, Jobs: 1, Engine: verify.Cells})
		if err != nil {
			return e, err
		}
		e.verdict, e.cells, mismatch = string(r.Verdict), r.Cells, r.Mismatch
		makeRecord = func() (corpus.Record, error) { return corpus.Verification(in, r) }
	}
	if mismatch != nil {
		e.detail = mismatch.String()
	}
	if record {
		e.record, err = makeRecord()
	}
	return e, err
}
