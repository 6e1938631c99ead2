package program

import (
	"fmt"
	"strings"

	"github.com/heapc/heapc/ca/cook"
	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/verify"
)

// The verdicts beside verify.Verified, and verify.Refuted for a game with a wrong cell.
const (
	// Wrecked says that rule 110 does not run the program from this row. There is no answer.
	Wrecked verify.Verdict = "wrecked"
	// Unchecked has the answer that rule 110 gives, but no game is known to give it.
	Unchecked verify.Verdict = "unchecked"
)

// What an answer is decoded from.
const (
	FromGame      = "game"      // its own outcomes
	FromAutomaton = "automaton" // a memoised run of rule 110
)

// Report says what was decoded, from what, and what that rests on.
type Report struct {
	Verdict verify.Verdict `json:"verdict"`
	// Reason says why the verdict is Wrecked or Unchecked.
	Reason string `json:"reason,omitempty"`
	// Answer is as decoded. After a wreck or a refutation it has only the steps that were asked for.
	cook.Answer
	DecodedFrom string `json:"decoded_from,omitempty"`
	Row         Row    `json:"row"`

	// Cells counts only those that were compared with the game one by one, within Compared.
	Cells    int64            `json:"cells"`
	Compared *Box             `json:"compared,omitempty"`
	Proved   bool             `json:"proved"` // the game computes rule 110 at every step
	Mismatch *verify.Mismatch `json:"mismatch,omitempty"`
}

// Row says how the program is run in rule 110.
type Row struct {
	Reads       int `json:"reads"` // of the normal form
	Spacing     int `json:"spacing"`
	SafeSpacing int `json:"safe_spacing"`
	Step        int `json:"step"` // that is decoded
}

// Box is steps 0 to Steps of rule 110, on the tape heaps below Width.
type Box struct {
	Steps int `json:"steps"`
	Width int `json:"width"`
}

// Summary has the verdict, the program's steps, the cells and the mismatch,
// for lists that mix programs with other sources.
func (r *Report) Summary() *verify.Report {
	return &verify.Report{Verdict: r.Verdict, Steps: r.Steps, Cells: r.Cells, Mismatch: r.Mismatch}
}

// Describe words the report, given the names of the game and of the source.
func (r *Report) Describe(game fmt.Stringer, source string) string {
	if r.Mismatch != nil {
		return fmt.Sprintf("refuted: %v does not compute rule 110 from the row of %s\n  %v",
			game, strings.TrimSuffix(source, " through rule 110"), r.Mismatch)
	}
	from := "the game's outcomes"
	if r.DecodedFrom == FromAutomaton {
		from = "a memoised run of the automaton"
	}
	s := fmt.Sprintf("verified: %v runs %s", game, source)
	if r.Verdict == Unchecked {
		s = fmt.Sprintf("unchecked: %s was run, but no game was checked", source)
		if r.Cells > 0 {
			s += " that far"
		}
		s += "\n  " + r.Reason
	}
	if r.Verdict == Wrecked {
		s = fmt.Sprintf("wrecked: %s has no answer in %s\n  %s", source, from, r.Reason)
	} else {
		s += fmt.Sprintf("\n  %v\n  decoded from %s at step %s of rule 110; the direct run agrees",
			r.Answer, from, text.Grouped(r.Row.Step))
	}
	s += fmt.Sprintf("\n  the row is built for %s, with the spacing %s",
		text.Counted(r.Row.Reads, "read"), text.Grouped(r.Row.Spacing))
	if r.Row.Spacing < r.Row.SafeSpacing {
		s += "; the safe one is " + text.Grouped(r.Row.SafeSpacing)
	}
	if r.Proved {
		s += "\n  the game is proved to compute rule 110 from that row, and the checker accepted the certificate"
	}
	if r.Compared != nil {
		s += fmt.Sprintf("\n  %s agree, to step %s on tape heaps 0 to %s",
			text.Counted(r.Cells, "cell"), text.Grouped(r.Compared.Steps), text.Grouped(r.Compared.Width-1))
	}
	return s
}
