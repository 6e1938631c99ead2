package main

import (
	"fmt"
	"strings"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/dynamic"
	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/verify"
	"github.com/heapc/heapc/verify/instance"
)

// gameSummary is a game's kind and size.
type gameSummary struct {
	Kind    string `json:"kind"`
	Heaps   int    `json:"heaps"`
	Modulus int    `json:"modulus,omitempty"`
	Moves   int    `json:"moves"`
	// Parameters are g and G of a dynamic game, whose moves are not listed.
	Parameters []int `json:"parameters,omitempty"`
}

func summarise(g heapgame.Game) gameSummary {
	s := gameSummary{Kind: instance.GameKind(g), Heaps: g.Heaps()}
	switch g := g.(type) {
	case *heapgame.Modular:
		s.Modulus, s.Moves = g.Modulus(), g.NumMoves()
	case *heapgame.Invariant:
		s.Moves = g.NumMoves()
	case *dynamic.Game:
		small, big := g.Parameters()
		s.Parameters = []int{small, big}
	}
	return s
}

func (s gameSummary) String() string {
	if s.Parameters != nil {
		return fmt.Sprintf("the %s game (g = %d, G = %d)", s.Kind, s.Parameters[0], s.Parameters[1])
	}
	size := text.Count(s.Heaps, "heap")
	if s.Modulus > 0 {
		size = fmt.Sprint("modulus ", s.Modulus)
	}
	return fmt.Sprintf("the %s game (%s, %s)", s.Kind, size, counted(s.Moves, "move"))
}

// verification is what verify prints of one instance.
type verification struct {
	*verify.Report
	Source    string              `json:"source"`
	Game      gameSummary         `json:"game"`
	Embedding *instance.Embedding `json:"embedding,omitempty"`
	Fit       verify.Fit          `json:"fit,omitempty"`
	Kernel    string              `json:"kernel"`
	receipt
}

// shownTape is the longest tape that the text gives in full.
const shownTape = 200

func (v *verification) String() string {
	var b strings.Builder
	verb := "agree"
	if v.Cells == 1 {
		verb = "agrees"
	}
	agree := verb + ", on tape heaps"
	if v.Game.Parameters != nil {
		agree = "read back " + verb + ", and so does every position, on token heaps"
	}
	if v.Mismatch != nil {
		fmt.Fprintf(&b, "refuted: %v does not compute %s\n  %s", v.Game, v.Source, v.Mismatch)
	} else {
		fmt.Fprintf(&b, "verified to step %s: %v computes %s\n  %s %s 0 to %s",
			grouped(v.Steps), v.Game, v.Source, counted(v.Cells, "cell"), agree, grouped(v.Width-1))
		if !v.CoversCone {
			b.WriteString(", which leave out part of the word's light cone")
		}
	}
	if r := v.Reading; r != nil {
		end := "still running"
		if r.HaltedAt != nil {
			end = "halted at step " + grouped(*r.HaltedAt)
		}
		tape := []rune(r.Tape)
		if len(tape) > shownTape {
			tape = append(tape[:shownTape/4], []rune("... (--json has it all)")...)
		}
		fmt.Fprintf(&b, "\n  read from the game: %s in state %s, with %s not blank", end, plain(r.State), counted(r.Ones, "cell"))
		if len(tape) > 0 {
			b.WriteString("\n  tape: " + plain(string(tape)))
		}
	}
	if v.Embedding != nil {
		b.WriteString(embeddingLines(*v.Embedding, v.Fit))
	}
	return b.String() + v.line()
}

// verifications sums up several: the most steps, all the cells, and the first mismatch.
type verifications struct {
	Verdict  verify.Verdict   `json:"verdict"`
	Steps    int              `json:"steps"`
	Cells    int64            `json:"cells"`
	Mismatch *verify.Mismatch `json:"mismatch,omitempty"`
	Refuted  int              `json:"refuted"`
	Results  []*verification  `json:"results"`
}

func (all *verifications) add(v *verification) {
	all.Results, all.Steps, all.Cells = append(all.Results, v), max(all.Steps, v.Steps), all.Cells+v.Cells
	if v.Mismatch != nil {
		if all.Refuted++; all.Mismatch == nil {
			all.Verdict, all.Mismatch = verify.Refuted, v.Mismatch
		}
	}
}

func (all verifications) String() string {
	return fmt.Sprintf("%s verified, %s refuted", grouped(len(all.Results)-all.Refuted), grouped(all.Refuted))
}
