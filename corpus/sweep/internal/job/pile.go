package job

import (
	"time"

	"github.com/heapc/heapc/corpus"
)

// Ids are hashes, so a commit rewrites pages all over their index, and a large
// one costs far less for each record. These bound what a crash can lose, and the memory.
const (
	pileAge   = time.Second
	pileBytes = 16 << 20
)

// Pile gathers outcomes for one commit.
type Pile struct {
	Outcomes []*Outcome
	bytes    int
	since    time.Time
}

// Add puts an outcome on the pile.
func (p *Pile) Add(o *Outcome) {
	if p.Outcomes == nil {
		p.since = time.Now()
	}
	p.Outcomes = append(p.Outcomes, o)
	p.bytes += len(o.Job.Data) + corpus.Batch{Records: o.Records}.Size()
}

// Full reports whether the pile should take no more.
func (p *Pile) Full() bool { return p.bytes >= pileBytes }

// Due reports whether it is time to commit.
func (p *Pile) Due() bool {
	return p.Full() || p.Outcomes != nil && time.Since(p.since) >= pileAge
}
