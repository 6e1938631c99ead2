package job

import (
	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/reduce"
)

// Sifting goes through a job that was set aside, one instance at a time, so that
// only those that kill workers are left out. Each of them costs a worker, so
// after some it gives up the rest.
type Sifting struct {
	// Outcome is that of the whole job, once Next has returned nil.
	Outcome
	done, culprits, limit int
}

// Sift starts a sifting that ends at the limit of instances set aside.
func (j *Job) Sift(limit int) *Sifting {
	return &Sifting{Outcome: Outcome{Job: j, Tally: Tally{Verdicts: map[string]int64{}}}, limit: limit}
}

// Next is a job of the first instance that has no verdict, or nil if none is left.
func (s *Sifting) Next() (*Job, error) {
	if s.done == s.Job.Size() {
		return nil, nil
	}
	one := *s.Job
	source, target := s.Job.at(s.done)
	one.Sources, one.Targets = []string{source}, []reduce.Target{target}
	return &one, one.Seal()
}

// Add takes the outcome of the job that Next gave.
func (s *Sifting) Add(o *Outcome) {
	if o.Verdicts[SetAside] > 0 {
		s.culprits++
		o = s.Job.setAside(s.done, 1, "no worker finished its batch, nor this instance alone")
	}
	s.merge(o)
	s.done++
	if s.culprits == s.limit && s.done < s.Job.Size() {
		why := "not tried alone, since the batch has had " + text.Count(s.culprits, "other") + " set aside"
		s.merge(s.Job.setAside(s.done, s.Job.Size()-s.done, why))
		s.done = s.Job.Size()
	}
}

func (s *Sifting) merge(o *Outcome) {
	for _, f := range o.Findings {
		if s.Verdicts[f.Verdict] < MaxFindings {
			s.Findings = append(s.Findings, f)
		}
	}
	for verdict, n := range o.Verdicts {
		s.Verdicts[verdict] += n
	}
	s.AddCells(o.Cells)
	s.Records = append(s.Records, o.Records...)
}
