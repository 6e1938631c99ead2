package fuzz

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/heapc/heapc/internal/text"
)

// Verdict is the answer of a run. Only Passed is success.
type Verdict string

// The verdicts of Run.
const (
	Passed Verdict = "passed" // nothing failed, every answer was judged, and there was at least one
	Failed Verdict = "failed"
	// Inconclusive is any other run. Report.Reason says why.
	Inconclusive Verdict = "inconclusive"
)

// Report says what a run did.
type Report struct {
	Verdict Verdict `json:"verdict"`
	Reason  string  `json:"reason,omitempty"`
	Seed    uint64  `json:"seed"`
	// Cases counts the cases drawn, and Checked those that some target got right.
	Cases   int `json:"cases"`
	Checked int `json:"checked"`
	// Known counts the known failures that were replayed.
	Known int `json:"known"`
	// Failures counts the times that a target failed, on known cases too.
	Failures int     `json:"failures"`
	Targets  []Tally `json:"targets"`
	// Coverage is of the cases, known ones included, that some target passed or failed.
	Coverage Coverage `json:"coverage"`
	// Score is there if the run mutated.
	Score *Score `json:"score,omitempty"`
	// Found has the failures after shrinking, which may make several into one.
	Found []*Failure `json:"found"`

	undecided string // the first answer that could not be judged
	elapsed   time.Duration
	spent     map[string]time.Duration // by the name of a target, or of a failure
}

// Tally is what one target did with the cases, known ones included.
type Tally struct {
	Target string `json:"target"`
	Passed int    `json:"passed"`
	// Proved counts those of Passed that were proved. They add no Cells.
	Proved   int `json:"proved,omitempty"`
	Declined int `json:"declined"`
	Failed   int `json:"failed"`
	// Undecided counts the answers on which the verifier ran out of time or of its budget.
	Undecided int `json:"undecided"`
	// Cells counts those of the answers that passed, each once.
	Cells int64 `json:"cells"`
	// FirstDeclined is the first reason that the target gave.
	FirstDeclined string `json:"first_declined,omitempty"`
}

func newReport(o Options, targets []Target) *Report {
	r := &Report{Seed: o.Seed, Coverage: newCoverage(), Found: []*Failure{}, spent: map[string]time.Duration{}}
	for _, t := range targets {
		r.Targets = append(r.Targets, Tally{Target: t.Name})
	}
	if o.Mutate {
		r.Score = new(Score)
	}
	return r
}

// add counts a trial, and reports whether it is a failure that the report did not have.
func (r *Report) add(t trial, c Case) (isNew bool) {
	tally := &r.Targets[t.target]
	r.spent[tally.Target] += t.spent
	if r.Score != nil {
		r.Score.add(t.score)
	}
	switch {
	case t.failure != nil:
		tally.Failed++
		r.Failures++
		name := t.failure.Name()
		r.spent[name] += t.spent
		isNew = !slices.ContainsFunc(r.Found, func(f *Failure) bool { return f.Name() == name })
		if isNew {
			r.Found = append(r.Found, t.failure)
		}
	case errors.Is(t.err, ErrDeclined):
		tally.Declined++
		reason := strings.TrimPrefix(t.err.Error(), "declined: ")
		tally.FirstDeclined = cmp.Or(tally.FirstDeclined, fmt.Sprintf("%.200s", reason))
	case t.err != nil:
		tally.Undecided++
		reason := fmt.Sprintf("the answer of %s for %v could not be judged: %v", tally.Target, c, t.err)
		r.undecided = cmp.Or(r.undecided, reason)
	default:
		tally.Passed++
		tally.Cells += t.cells
		if c.Prove {
			tally.Proved++
		}
	}
	return isNew
}

// cover notes a case, unless no target's answer was judged.
func (r *Report) cover(c Case, trials []trial) {
	if slices.ContainsFunc(trials, func(t trial) bool { return t.err == nil }) {
		r.Coverage.Kinds[kindOf(c.Source).name()]++
		kindOf(c.Source).cover(&r.Coverage)
	}
}

func (r *Report) conclude(o Options, err error) {
	passed := slices.ContainsFunc(r.Targets, func(t Tally) bool { return t.Passed > 0 })
	r.Verdict = Inconclusive
	switch {
	case r.Failures > 0:
		r.Verdict = Failed
	case err != nil:
		r.Reason = "the run was cut short"
	case r.undecided != "":
		r.Reason = r.undecided
	case !slices.ContainsFunc(r.Targets, func(t Tally) bool { return t.Passed+t.Declined > 0 }):
		r.Reason = "there was no case for any target"
	case !passed || o.draws() && r.Checked == 0:
		r.Reason = "every source was declined"
	case r.Score != nil && r.Score.Wrong == 0:
		r.Reason = "no mutant was wrong, so the verifier was not measured"
	default:
		r.Verdict = Passed
	}
}

// String is one line.
func (t Tally) String() string {
	extent := text.Count(t.Cells, "cell")
	if t.Proved > 0 {
		extent = fmt.Sprint(t.Proved, " proved")
	}
	line := fmt.Sprintf("%s: %d passed (%s), %d declined, %d failed", t.Target, t.Passed, extent, t.Declined, t.Failed)
	if t.Undecided > 0 {
		line += fmt.Sprintf(", %d undecided", t.Undecided)
	}
	if t.Passed == 0 && t.Declined > 0 {
		line += "; the first reason: " + visible(t.FirstDeclined)
	}
	return line
}

// String gives the verdict and each target's tally, but not the failures themselves.
func (r *Report) String() string {
	counts := fmt.Sprintf("cases %d, checked %d, known %d, failures %d", r.Cases, r.Checked, r.Known, r.Failures)
	if r.Cases > 0 {
		counts = fmt.Sprintf("seed %d, %s", r.Seed, counts)
	}
	lines := []string{string(r.Verdict) + ": " + counts}
	if r.Reason != "" {
		lines = append(lines, visible(r.Reason))
	}
	for _, t := range r.Targets {
		lines = append(lines, t.String())
	}
	if r.Score != nil {
		lines = append(lines, r.Score.String())
	}
	return strings.Join(append(lines, r.Coverage.String()), "\n  ")
}
