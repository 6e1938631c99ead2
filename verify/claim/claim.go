// Package claim checks what has been stated of impartial games: theorems,
// conjectures, correspondences, and statements that are false as printed. Each is
// compared, up to a bound, with a solver that works from the moves and does not use it.
//
// A counterexample settles a claim. Agreement is evidence up to the bound and no
// further. A claim about a limit gets neither verdict, only a note of what was seen.
package claim

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/repetition"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

// Status is what was known of a claim before it is checked. It never decides a
// refutation, which only a counterexample does.
type Status string

// The statuses.
const (
	Theorem    Status = "theorem"    // proved in the literature
	Conjecture Status = "conjecture" // stated there without proof
	Computed   Status = "computed"   // known only from computation
	Doubtful   Status = "doubtful"   // printed, but against the evidence, and about a limit
	False      Status = "false"      // has a finite counterexample
)

// Claim is a statement with a check, whose size is set by one bound N.
type Claim struct {
	Name      string `json:"name"`
	Status    Status `json:"status"`
	Statement string `json:"statement"`
	// Range says what is checked, in terms of N.
	Range   string `json:"range"`
	Default int    `json:"default_upto"`
	Max     int    `json:"max_upto"`
	check   func(r *run)
}

// All returns every claim, family by family.
func All() []Claim { return slices.Clone(table) }

// List is claims that print with their statements and bounds.
type List []Claim

func (l List) String() string {
	var lines []string
	for _, c := range l {
		lines = append(lines, fmt.Sprintf("%s (%s)\n  %s\n  %s; N = %s, at most %s",
			c.Name, c.Status, c.Statement, c.Range, text.Grouped(c.Default), text.Grouped(c.Max)))
	}
	return strings.Join(lines, "\n")
}

// Find returns the claim of this name, in either letter case.
func Find(name string) (Claim, error) {
	wanted := strings.ReplaceAll(strings.ToLower(strings.TrimSpace(name)), "_", "-")
	var near []string
	for _, c := range table {
		if c.Name == wanted {
			return c, nil
		}
		if family, _, _ := strings.Cut(wanted, "-"); len(family) > 2 && strings.Contains(c.Name, family) {
			near = append(near, c.Name)
		}
	}
	if near != nil {
		return Claim{}, refuse.Errorf("there is no claim %s; there are %s", text.Quote(name), strings.Join(near, ", "))
	}
	return Claim{}, refuse.Errorf("there is no claim %s", text.Quote(name))
}

// Verdict is what a check showed.
type Verdict string

// The verdicts.
const (
	Verified Verdict = "verified" // every case within the bound agrees
	Refuted  Verdict = "refuted"  // there is a counterexample
	Observed Verdict = "observed" // no finite run decides the claim
	Unknown  Verdict = "unknown"  // the claim is false, but the bound falls short of a counterexample
)

// Report is the result of a check. It depends only on the claim, the bound and Games.
type Report struct {
	Claim   string  `json:"claim"`
	Verdict Verdict `json:"verdict"`
	Upto    int     `json:"upto"`
	// Cases counts the comparisons made, or the positions behind the observations. It is never 0.
	Cases          int64           `json:"cases"`
	Counterexample *Counterexample `json:"counterexample,omitempty"`
	Observations   []string        `json:"observations,omitempty"`
	// Games are those that Options.Construct gave, by name.
	Games map[string]*repetition.Game `json:"-"`
}

// Counterexample is the first case in which a claim fails.
type Counterexample struct {
	Game string `json:"game"`
	// At names the case, such as "(1,1)" or "k = 5". Position is set if it is one.
	At       string          `json:"at"`
	Position heapgame.Vector `json:"position,omitempty"`
	Claimed  string          `json:"claimed"`
	Found    string          `json:"found"`
}

// String is "in Nim, at (1,1): claimed N, found P".
func (c *Counterexample) String() string {
	return fmt.Sprintf("in %s, at %s: claimed %s, found %s", c.Game, c.At, c.Claimed, c.Found)
}

// Options say how far to check, and supply the games that this package may not build.
type Options struct {
	// Upto is the bound N, or 0 for the claim's default.
	Upto int
	// Construct is needed by the claims on Kříž's games.
	Construct func(Construction) (*repetition.Game, error)
}

// Construction names one of Kříž's games, which package reduce builds: G(M) if M
// is set, else F(N) if N is positive, else TRAP.
type Construction struct {
	N int
	M *repetition.Set
}

// String is "TRAP", "F(2)" or "G({1,3..})".
func (c Construction) String() string {
	switch {
	case c.M != nil:
		return fmt.Sprintf("G(%v)", c.M)
	case c.N > 0:
		return fmt.Sprintf("F(%d)", c.N)
	}
	return "TRAP"
}

// Check checks the claim of this name. It refuses a bound that is past the
// claim's Max, or so small that nothing is compared.
func Check(ctx context.Context, name string, o Options) (*Report, error) {
	c, err := Find(name)
	if err != nil {
		return nil, err
	}
	return c.run(ctx, o)
}

func (c Claim) run(ctx context.Context, o Options) (*Report, error) {
	o.Upto = cmp.Or(o.Upto, c.Default)
	if o.Upto < 1 || o.Upto > c.Max {
		return nil, refuse.Errorf("%s is checked for %s, with N from 1 to the limit of %d; not %d",
			c.Name, c.Range, c.Max, o.Upto)
	}
	r := &run{ctx: ctx, n: o.Upto, construct: o.Construct, report: Report{Claim: c.Name, Upto: o.Upto}}
	if err := r.do(c.check); err != nil {
		return nil, fmt.Errorf("%s: %w", c.Name, err)
	}
	report := &r.report
	switch {
	case report.Cases == 0:
		return nil, refuse.Errorf("%s has no case with N = %d; its default is %d", c.Name, o.Upto, c.Default)
	case report.Counterexample != nil:
		report.Verdict = Refuted
	case report.Observations != nil:
		report.Verdict = Observed
	case c.Status == False:
		report.Verdict = Unknown
	default:
		report.Verdict = Verified
	}
	return report, nil
}
