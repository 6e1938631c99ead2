package prove

import (
	"fmt"
	"io"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/verify"
)

// Options say how to run a proof. They do not change its report.
type Options struct {
	// Jobs is the number of cores for the search for a wrong cell; 0 means all.
	Jobs int
	// DIMACS, if set, is called for each obligation, with a file name and a
	// function that writes it as a formula in DIMACS CNF. The formula is
	// unsatisfiable iff the obligation holds.
	DIMACS func(name string, write func(io.Writer) error) error
	// Certificate, if set, is called if the verdict is Proved, with what the checker has accepted.
	Certificate func(*Certificate) error
	// Progress, if set, is called now and then during the long search that follows a
	// failed proof, with the thousandths of it that are done, and 1000.
	Progress func(done, total int)
}

// Verdict is the answer of a proof.
type Verdict string

// The verdicts.
const (
	Proved  Verdict = "proved"  // the claim holds at every cell of every step
	Refuted Verdict = "refuted" // solving the game has shown a place where it does not
	Unknown Verdict = "unknown" // neither was shown
)

// Report says what was shown. It depends on the instance or pair alone.
type Report struct {
	Verdict Verdict `json:"verdict"`
	// Reason says why the verdict is Unknown.
	Reason string `json:"reason,omitempty"`

	// A refutation has a wrong cell or, for a pair, a wrong position instead.
	// The cell is the earliest of those searched, which need not be the earliest of all.
	Mismatch   *verify.Mismatch `json:"mismatch,omitempty"`
	Difference *Difference      `json:"difference,omitempty"`
	// Instance is "a" or "b" if one instance of a pair has the wrong cell.
	Instance string `json:"instance,omitempty"`
	// Failed says which claim of a pair is refuted or unknown: "game a" or "game b", that it computes the source;
	// "alarm", that on the alarm's rows the games differ just where it is due; or "equivalence", that they differ
	// nowhere else, and that the pattern cannot occur unseen.
	Failed string `json:"failed,omitempty"`

	// The size of a proof: the classes of rows that the tracks depend on, the
	// formulas that were shown to be false, their cases, and how many of those
	// needed a long search by the SAT solver.
	Signals     int `json:"signals,omitempty"`
	Obligations int `json:"obligations,omitempty"`
	Cases       int `json:"cases,omitempty"`
	BySAT       int `json:"by_sat,omitempty"`
	// KeepsPhase says of a proved invariant game that, in all play from the
	// tracks, the heaps after the first two decide the time heap's residue.
	KeepsPhase bool `json:"keeps_phase,omitempty"`
}

// Difference is a position at which a pair breaks its claim. Either the two
// outcomes differ where no alarm is due, or they are equal where one is.
type Difference struct {
	Position heapgame.Vector  `json:"position"`
	A        heapgame.Outcome `json:"a"`
	B        heapgame.Outcome `json:"b"`
	// Pattern is what the pair looks for; it is empty for a machine's halt.
	Pattern ca.Word `json:"pattern,omitempty"`
}

// String names the position and both outcomes.
func (d *Difference) String() string {
	event := "the machine's halt"
	if d.Pattern != "" {
		event = "an occurrence of the pattern"
	}
	if d.A == d.B {
		return fmt.Sprintf("%v stands for %s, but is %v in both games", d.Position, event, d.A)
	}
	return fmt.Sprintf("%v is %v in the first game and %v in the second, but does not stand for %s",
		d.Position, d.A, d.B, event)
}
