package examine

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/heapc/heapc/corpus"
	"github.com/heapc/heapc/internal/jsonfile"
	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/verify"
	"github.com/heapc/heapc/verify/instance"
	"github.com/heapc/heapc/verify/program"
)

// Verification is a report, with what it is about and where it went.
type Verification struct {
	*verify.Report
	Source string               `json:"source"`
	Game   instance.GameSummary `json:"game"`
	// Embedding and Fit are there for a game that came without an instance.
	Embedding *instance.Embedding `json:"embedding,omitempty"`
	Fit       verify.Fit          `json:"fit,omitempty"`
	Tried     string              `json:"tried,omitempty"` // by a search that found no embedding
	Engine    string              `json:"engine"`
	Kernel    string              `json:"kernel"`
	Trail     *verify.Trail       `json:"trail,omitempty"` // of a refutation that was to be explained
	corpus.Receipt
	// Program is there if the source has one. Report is then its Summary.
	Program *program.Report `json:"-"`
	// Instance is what was checked. Of several tasks, it is let go once it has been shown.
	// A program that is too large for a game has none.
	Instance *instance.Instance `json:"-"`
}

func (v *Verification) setGame(f *verify.Finding) {
	v.Instance, v.Game, v.Fit = f.Instance, instance.Summarise(f.Instance.Game), f.Fit
	if f.Fit != "" {
		v.Embedding = new(f.Instance.Embedding)
	}
}

// MarshalJSON gives the cells exactly, also where the report's own field saturates.
func (v *Verification) MarshalJSON() ([]byte, error) { return jsonfile.Marshal(v.form().fields()) }

// A form is the part of a verification that differs between a check of cells and the run of a program.
type form interface {
	verdict() string
	record() (corpus.Record, error)
	fields() any // for JSON
}

type cellForm Verification

func (v *cellForm) record() (corpus.Record, error) { return corpus.Verification(v.Instance, v.Report) }

func (v *cellForm) fields() any {
	if v.Report == nil || v.ExactCells == "" {
		return v
	}
	return struct {
		*cellForm
		Cells *big.Int `json:"cells"`
	}{v, v.CellCount()}
}

func (v *cellForm) verdict() string {
	if v.Mismatch != nil {
		return v.Fit.Refutation(v.Game, v.Source, v.Mismatch)
	}
	return fmt.Sprintf("verified to step %s: %v computes %s\n  %s", text.Grouped(v.Steps), v.Game, v.Source, v.extent())
}

// reference is the Engine and the Kernel of a check by the reference verifier, which uses none.
const reference = "reference"

// String begins with the verdict, and says exactly what was compared.
func (v *Verification) String() string {
	s := v.form().verdict() + trailLines(v.Trail)
	if v.Kernel == reference {
		s += "\n  by the reference verifier"
	}
	if v.Memoised {
		s += "\n  by the memoised engine, which compares each distinct block once"
	}
	if v.Reading != nil {
		s += readingLines(v.Reading)
	}
	if v.Embedding != nil {
		s += v.Fit.Lines(*v.Embedding, v.Tried)
	}
	return s + v.Line()
}

func trailLines(t *verify.Trail) string {
	if t == nil {
		return ""
	}
	return strings.ReplaceAll("\n"+t.String(), "\n", "\n    ")
}

func (v *cellForm) extent() string {
	format, verb := "%s %s, on tape heaps 0 to %s", "agree"
	if v.Game.Parameters != nil {
		format = "%s read back %s, and so does every position, on token heaps 0 to %s"
	}
	if v.Cells == 1 {
		verb = "agrees"
	}
	if !v.CoversCone {
		format += ", which leave out part of the word's light cone"
	}
	cells := text.GroupedDigits(v.CellCount().String()) + " " + text.Noun(v.Cells, "cell")
	return fmt.Sprintf(format, cells, verb, text.Grouped(v.Width-1))
}

// shownTape is the longest tape that the text gives in full.
const shownTape = 200

func readingLines(r *verify.Reading) string {
	end := "still running"
	if r.HaltedAt != nil {
		end = "halted at step " + text.Grouped(*r.HaltedAt)
	}
	lines := fmt.Sprintf("\n  read from the game: %s in state %s, with %s not blank",
		end, text.Plain(r.State), text.Counted(r.Ones, "cell"))
	tape := []rune(r.Tape)
	if len(tape) > shownTape {
		tape = append(tape[:shownTape/4], []rune("... (--json has it all)")...)
	}
	if len(tape) > 0 {
		lines += "\n  tape: " + text.Plain(string(tape))
	}
	return lines
}

// Verifications sums up several: the most steps, all the cells, and the first mismatch.
// With no results it has no verdict.
type Verifications struct {
	Verdict  verify.Verdict   `json:"verdict"`
	Steps    int              `json:"steps"`
	Cells    big.Int          `json:"cells"`
	Mismatch *verify.Mismatch `json:"mismatch,omitempty"`
	Refuted  int              `json:"refuted"`
	Results  []*Verification  `json:"results"`
}

// worstLast orders the verdicts. Those in the middle are for programs alone.
var worstLast = []verify.Verdict{verify.Verified, program.Unchecked, program.Wrecked, verify.Refuted}

func (all *Verifications) add(v *Verification) {
	all.Results = append(all.Results, v)
	all.Steps = max(all.Steps, v.Steps)
	all.Cells.Add(&all.Cells, v.CellCount())
	if slices.Index(worstLast, v.Verdict) > slices.Index(worstLast, all.Verdict) {
		all.Verdict, all.Mismatch = v.Verdict, v.Mismatch
	}
	if v.Mismatch != nil {
		all.Refuted++
	}
}

// String counts the verdicts.
func (all *Verifications) String() string {
	counts := map[verify.Verdict]int{}
	for _, v := range all.Results {
		counts[v.Verdict]++
	}
	var parts []string
	for _, verdict := range worstLast {
		if counts[verdict] > 0 || verdict == verify.Verified || verdict == verify.Refuted {
			parts = append(parts, fmt.Sprint(text.Grouped(counts[verdict]), " ", verdict))
		}
	}
	return strings.Join(parts, ", ")
}
