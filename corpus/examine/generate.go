package examine

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/ca/glider"
	"github.com/heapc/heapc/corpus"
	"github.com/heapc/heapc/corpus/generate"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/reduce"
	"github.com/heapc/heapc/verify"
	"github.com/heapc/heapc/verify/instance"
)

// PatternText is starts for rule 110, as people ask for them.
type PatternText struct {
	// Random is "words", "collisions" or "programs". If it is "", the one start is that of
	// Description: gliders, @FILE, or - for the file of that name.
	Random, Description string
	Count, Bits         int
	// Background is that of random words: cells, @FILE or "ether".
	Background string
	File       Files
}

// Patterns reads or draws them, for a run of so many steps.
func (t PatternText) Patterns(seed uint64, steps int) ([]generate.Pattern, error) {
	switch {
	case t.Random == "":
		d, err := glider.Parse(t.Description)
		if path, ok := strings.CutPrefix(t.Description, "@"); ok || path == "-" {
			d, err = text.FromFile(t.File, path, glider.Read)
		}
		return []generate.Pattern{{Description: d.String(), Start: d.Start()}}, err
	case t.Random == "collisions":
		return generate.Collisions(seed, t.Count, steps)
	case t.Random == "programs":
		return generate.Programs(seed, t.Count, steps)
	case t.Random != "words":
		return nil, refuse.Errorf("--random: %s is not words, collisions or programs", text.Quote(t.Random))
	case strings.EqualFold(t.Background, "ether"):
		return generate.Words(seed, t.Count, t.Bits, glider.Ether)
	}
	background, err := text.OrFile(t.File, "--background", t.Background, ca.ReadWord)
	if err != nil {
		return nil, err
	}
	return generate.Words(seed, t.Count, t.Bits, background)
}

// itemVerdict also says how long a padding holds.
func itemVerdict(item *generate.Item, v *Verification) string {
	v.Source, v.Game = item.Instance.Source.String(), instance.Summarise(item.Instance.Game)
	if item.Description != "" {
		v.Source = "rule 110 from " + item.Description
	}
	if item.HoldsFor == 0 {
		return v.String()
	}
	return fmt.Sprintf("%v\n  the right background is a finite padding: it holds for %s in the word's light cone",
		v, text.Counted(item.HoldsFor, "step"))
}

// Batch is a job for generate.Batch, and where its items are written as they come. Any writer may be nil.
type Batch struct {
	Patterns []generate.Pattern
	Targets  []reduce.Target
	verify.Options
	// Lines gets each item as a line of JSON, and Array all of them as one value.
	Lines, Array io.Writer
	// Verdicts gets the verdicts and their count; with Quiet, only the refutations and the count.
	Verdicts io.Writer
	Quiet    bool
	// Each, if set, gets the items that were verified.
	Each func(*generate.Item) error
}

// Generate makes and records the items. It returns how many were not verified.
func Generate(ctx context.Context, c *corpus.Corpus, b Batch) (refuted int, err error) {
	made, verdicts := 0, cmp.Or(b.Verdicts, io.Discard)
	err = generate.Batch(ctx, b.Patterns, b.Targets, b.Options, func(item *generate.Item) error {
		v := &Verification{Report: item.Report, Program: item.Run, Instance: item.Instance}
		receipt, unrecorded := c.Keep(ctx, v.form().record)
		v.Receipt = receipt
		before := ","
		if made == 0 {
			before = "["
		}
		made++
		verified := item.Report.Verdict == verify.Verified
		if !verified {
			refuted++
		}
		var unshown error
		if !b.Quiet || !verified {
			_, unshown = fmt.Fprintln(verdicts, itemVerdict(item, v))
		}
		err := errors.Join(unrecorded, cmp.Or(writeItem(b.Lines, "", item), writeItem(b.Array, before, item), unshown))
		if err != nil || b.Each == nil || !verified {
			return err
		}
		return b.Each(item)
	})
	if b.Array != nil && made > 0 {
		fmt.Fprintln(b.Array, "]")
	}
	if made > 1 && err == nil {
		fmt.Fprintf(verdicts, "%s verified, %s refuted\n", text.Grouped(made-refuted), text.Grouped(refuted))
	}
	return refuted, err
}

func writeItem(w io.Writer, before string, item *generate.Item) error {
	if w == nil {
		return nil
	}
	fmt.Fprint(w, before)
	return json.NewEncoder(w).Encode(item)
}
