package corpus

import (
	"fmt"
	"slices"
	"strings"

	"github.com/heapc/heapc/internal/text"
)

// Health is the answer of Check. Only Sound is success.
type Health string

// The answers of Check. The first that applies is given.
const (
	Faulty     Health = "faulty"     // there are problems
	Incomplete Health = "incomplete" // something could not be checked by this build
	Empty      Health = "empty"      // there was no result to check
	Sound      Health = "sound"      // every result, and at least one, was reproduced
)

// CheckReport says what Check did and found.
type CheckReport struct {
	Verdict Health `json:"verdict"`
	Counts
	// Reproduced counts the results that came out the same. Promoted counts those
	// of them that were Unverified, and no longer are.
	Reproduced int `json:"reproduced"`
	Promoted   int `json:"promoted"`
	// Bare counts the subjects that have no result, of which nothing was shown.
	Bare int `json:"bare"`
	// ReadOnly says that nothing found could be written to the corpus.
	ReadOnly     bool      `json:"read_only,omitempty"`
	Problems     []Problem `json:"problems"`
	NotCheckable []Problem `json:"not_checkable"`
}

// Problem is something wrong with a subject, or with the file if ID is empty.
type Problem struct {
	ID string `json:"id,omitempty"`
	// Result is a place in the subject's History, from 1, or 0 for the subject itself.
	Result int    `json:"result,omitempty"`
	Cause  string `json:"cause"`
}

// String is one line.
func (p Problem) String() string {
	switch {
	case p.ID == "":
		return text.Printable(p.Cause)
	case p.Result == 0:
		return text.Printable(fmt.Sprintf("%.12s: %s", p.ID, p.Cause))
	}
	return text.Printable(fmt.Sprintf("%.12s, result %d: %s", p.ID, p.Result, p.Cause))
}

// String has a line for each problem, and one for the verdict.
func (r *CheckReport) String() string {
	var b strings.Builder
	for _, p := range slices.Concat(r.Problems, r.NotCheckable) {
		fmt.Fprintln(&b, p)
	}
	fmt.Fprintf(&b, "%s: reproduced %d of %s on %s",
		r.Verdict, r.Reproduced, text.Count(r.Results, "result"), text.Count(r.Subjects, "subject"))
	note := func(applies bool, a ...any) {
		if applies {
			fmt.Fprint(&b, "; ", fmt.Sprint(a...))
		}
	}
	note(r.Promoted > 0, r.Promoted, " no longer unverified")
	note(len(r.Problems) > 0, text.Count(len(r.Problems), "problem"))
	note(len(r.NotCheckable) > 0, len(r.NotCheckable), " not checkable")
	note(r.Bare > 0, text.Count(r.Bare, "subject"), " without a result")
	note(r.ReadOnly && r.Results > 0, "the corpus is read-only, and was not updated")
	return b.String()
}

func (r *CheckReport) health() Health {
	switch {
	case len(r.Problems) > 0:
		return Faulty
	case len(r.NotCheckable) > 0:
		return Incomplete
	case r.Reproduced == 0:
		return Empty
	}
	return Sound
}
