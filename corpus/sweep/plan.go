package sweep

import (
	"cmp"
	"context"
	"io"
	"slices"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/corpus/sweep/internal/job"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/version"
	"github.com/heapc/heapc/reduce"
	"github.com/heapc/heapc/verify"
	"github.com/heapc/heapc/verify/instance"
)

// Limits on a plan. The last three keep a job well within a NATS message of 1 MiB.
const (
	maxWordBits   = 40
	maxSources    = 1 << 40 // a year's work at 35,000 a second
	maxBatch      = 1 << 12
	maxBatchBytes = 1 << 18
	maxBackground = 1 << 12
)

// Plan says what to sweep. Its instances are each source with each target.
type Plan struct {
	// Rules are elementary rules. Each starts from every word whose length is in
	// WordBits, between the backgrounds Left and Right, which are 0 if empty.
	Rules       []int
	WordBits    []int
	Left, Right ca.Word
	// Classes and Lists give machines, which start on the blank tape.
	Classes []Class
	Lists   []List

	// Targets is reduce.Modular alone if it is empty.
	Targets []reduce.Target
	// Prove asks for proofs for all time. Otherwise each instance is verified
	// within Steps and Width, which are as in verify.Options.
	Prove        bool
	Steps, Width int

	// Shard, from 1 to Shards, takes every Shards-th source. Both 0 take all.
	Shard, Shards int
	// Batch is the sources in a job, the unit that is recorded, resumed and sent
	// to workers. If it is 0, it is chosen from the rest of the plan.
	Batch int
}

// Class is all machines of so many states and symbols. Each entry of the table
// writes, moves and enters a state, or is the halt 1RZ, so there are
// (2·States·Symbols + 1)^(States·Symbols) of them. None is left out for symmetry.
type Class struct{ States, Symbols int }

// List is a file of machines in the bbchallenge format, one to a line, of any length.
type List struct {
	Name string // for errors
	Text io.Reader
}

// distinct drops repeats, so that no instance is counted twice.
func distinct[T comparable](values []T) (kept []T) {
	for _, v := range values {
		if !slices.Contains(kept, v) {
			kept = append(kept, v)
		}
	}
	return kept
}

// settle fills in the defaults, and refuses a plan that is wrong as a whole.
func (p *Plan) settle(cores int) error {
	p.Rules, p.WordBits = distinct(p.Rules), distinct(p.WordBits)
	p.Classes, p.Targets = distinct(p.Classes), distinct(p.Targets)
	if p.Shard == 0 && p.Shards == 0 {
		p.Shard, p.Shards = 1, 1
	}
	if p.Targets == nil {
		p.Targets = []reduce.Target{reduce.Modular}
	}
	switch {
	case p.Rules == nil && p.Classes == nil && len(p.Lists) == 0:
		return refuse.Errorf("nothing to sweep: give rules, a class of machines or a list")
	case (p.Rules == nil) != (p.WordBits == nil):
		return refuse.Errorf("rules and word lengths go together")
	case p.Rules == nil && p.Left+p.Right != "":
		return refuse.Errorf("backgrounds go with rules, not with machines")
	case max(len(p.Left), len(p.Right)) > maxBackground:
		return refuse.Errorf("a background is longer than a sweep's limit of %d cells", maxBackground)
	case p.Prove && (p.Steps != 0 || p.Width != 0):
		return refuse.Errorf("a proof is for all steps and cells, so it takes no bounds")
	case p.Shard < 1 || p.Shard > p.Shards:
		return refuse.Errorf("shard %d/%d: shards are numbered from 1/n to n/n", p.Shard, p.Shards)
	case p.Batch < 0 || p.Batch > maxBatch:
		return refuse.Errorf("batch: %d is not from 1 to the limit of %d", p.Batch, maxBatch)
	}
	for _, rule := range p.Rules {
		if rule < 0 || rule > 255 {
			return refuse.Errorf("rule %d: elementary rules are 0 to 255", rule)
		}
	}
	for _, bits := range p.WordBits {
		if bits < 0 || bits > maxWordBits {
			return refuse.Errorf("word length: %d is not from 0 to the limit of %d", bits, maxWordBits)
		}
	}
	p.Left, p.Right = cmp.Or(p.Left, "0"), cmp.Or(p.Right, "0")
	if p.Batch == 0 {
		p.Batch = p.fittingBatch()
	}
	return p.probe(cores)
}

// fittingBatch aims at jobs of well under a second. It must not depend on the
// machine, or a sweep resumed elsewhere would not know its batches again.
func (p *Plan) fittingBatch() int {
	most := 256
	if p.Prove || p.Classes != nil || len(p.Lists) > 0 {
		most = 32
	}
	return min(max((1<<16)/(max(p.Steps, 1)), 1), most)
}

// probe has the compiler and the verifier refuse, once, what they would refuse
// for every instance. Both look at their options before they look at the context.
func (p *Plan) probe(cores int) error {
	a, err := ca.New(ca.Elementary(0), ca.Start{Left: p.Left, Right: p.Right})
	if err != nil {
		return err
	}
	source := instance.Source{Automaton: a}
	ended, cancel := context.WithCancel(context.Background())
	cancel()
	for _, target := range p.Targets {
		if _, err := reduce.Compile(ended, source, reduce.Options{Target: cmp.Or(target, " ")}); refuse.Is(err) {
			return err
		}
	}
	in, err := reduce.Compile(context.Background(), source, reduce.Options{})
	if err != nil {
		return err
	}
	opts := verify.Options{Steps: p.Steps, Width: cmp.Or(p.Width, 1), Jobs: cores, Engine: verify.Cells}
	if _, err := verify.Check(ended, in, opts); refuse.Is(err) {
		return err
	}
	return nil
}

func (p *Plan) newJob(index int) *job.Job {
	return &job.Job{
		Tool: version.Exact(), Index: index,
		Targets: p.Targets, Prove: p.Prove, Steps: p.Steps, Width: p.Width, Left: p.Left, Right: p.Right,
	}
}
