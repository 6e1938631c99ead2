package examine

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/heapc/heapc/corpus"
	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/verify"
	"github.com/heapc/heapc/verify/instance"
	"github.com/heapc/heapc/verify/prove"
)

// Proof is a report on an instance or a pair, with what it is about and where it went.
type Proof struct {
	*prove.Report
	Source string                `json:"source"`
	Game   instance.GameSummary  `json:"game"`
	Second *instance.GameSummary `json:"second_game,omitempty"`
	Alarm  *instance.Alarm       `json:"alarm,omitempty"`
	// Embedding and Fit are there for a game that came without an instance.
	Embedding *instance.Embedding `json:"embedding,omitempty"`
	Fit       verify.Fit          `json:"fit,omitempty"`
	Tried     string              `json:"tried,omitempty"`
	Trail     *verify.Trail       `json:"trail,omitempty"` // of a wrong cell that was to be explained
	// Certificate and DIMACS name the files that were written.
	Certificate string   `json:"certificate,omitempty"`
	DIMACS      []string `json:"dimacs,omitempty"`
	Explanation string   `json:"explanation,omitempty"`
	// Lean names the Lean file, and LeanNative says that it uses native_decide.
	Lean       string `json:"lean,omitempty"`
	LeanNative bool   `json:"lean_native_decide,omitempty"`
	corpus.Receipt

	found *verify.Finding
	latex bool // the explanation is
}

// String begins with the verdict. Before an explanation in LaTeX, that is a comment.
func (p *Proof) String() string {
	s := p.verdict() + trailLines(p.Trail)
	if p.Embedding != nil {
		s += p.Fit.Lines(*p.Embedding, p.Tried)
	}
	if p.Certificate != "" {
		s += "\n  wrote the certificate " + text.Plain(p.Certificate)
	}
	if len(p.DIMACS) > 0 {
		s += "\n  wrote " + text.Counted(len(p.DIMACS), "DIMACS file") + " in " + text.Plain(filepath.Dir(p.DIMACS[0]))
	}
	s += p.leanLine() + p.Line()
	if p.latex {
		s = "% " + strings.ReplaceAll(s, "\n", "\n% ")
	}
	if p.Explanation != "" {
		s += "\n\n" + strings.TrimSuffix(p.Explanation, "\n")
	}
	return s
}

func (p *Proof) verdict() string {
	claim, scope := fmt.Sprintf("%v computes %s", p.Game, p.Source), "every cell of every step"
	if p.Alarm != nil {
		event := fmt.Sprintf("%.40s never occurs in %s", p.Alarm.Pattern, p.Source)
		if p.Alarm.Pattern == "" {
			event = p.Source + " never halts"
		}
		claim = fmt.Sprintf("%v and %v have the same P-positions iff %s", p.Game, p.Second, event)
		scope = "every position of both games"
	}
	switch {
	case p.Verdict == prove.Proved:
		s := fmt.Sprintf("proved: %s\n  %s: %s in %s, %s of them by SAT", claim, scope,
			text.Counted(p.Obligations, "obligation"), text.Counted(p.Cases, "case"), text.Grouped(p.BySAT))
		if p.KeepsPhase {
			s += "; the gadget keeps phase"
		}
		return s + "\n  the checker accepted the certificate"
	case p.Verdict == prove.Unknown && p.Failed != "":
		return fmt.Sprintf("unknown: whether %s\n  not shown for %s: %s", claim, p.part(), p.Reason)
	case p.Verdict == prove.Unknown:
		return fmt.Sprintf("unknown: whether %s\n  %s", claim, p.Reason)
	case p.Difference != nil:
		return fmt.Sprintf("refuted: the pair for %s does not differ just where its alarm says\n  %s fails: %v",
			p.Source, p.part(), p.Difference)
	case p.Instance != "":
		return fmt.Sprintf("refuted: game %s of the pair does not compute %s\n  %v", p.Instance, p.Source, p.Mismatch)
	}
	return p.Fit.Refutation(p.Game, p.Source, p.Mismatch)
}

// part is the claim of a pair that failed.
func (p *Proof) part() string {
	if strings.HasPrefix(p.Failed, "game") {
		return p.Failed
	}
	return "the " + p.Failed
}

// Proofs sums up several. One refutation decides the verdict, and else one unknown. With no results it has none.
type Proofs struct {
	Verdict prove.Verdict `json:"verdict"`
	Proved  int           `json:"proved"`
	Refuted int           `json:"refuted"`
	Unknown int           `json:"unknown"`
	Results []*Proof      `json:"results"`
}

var worstProofLast = []prove.Verdict{prove.Proved, prove.Unknown, prove.Refuted}

func (all *Proofs) add(p *Proof) {
	all.Results = append(all.Results, p)
	switch p.Verdict {
	case prove.Proved:
		all.Proved++
	case prove.Refuted:
		all.Refuted++
	default:
		all.Unknown++
	}
	if slices.Index(worstProofLast, p.Verdict) > slices.Index(worstProofLast, all.Verdict) {
		all.Verdict = p.Verdict
	}
}

// String counts the verdicts.
func (all *Proofs) String() string {
	return fmt.Sprintf("%s proved, %s refuted, %s unknown",
		text.Grouped(all.Proved), text.Grouped(all.Refuted), text.Grouped(all.Unknown))
}
