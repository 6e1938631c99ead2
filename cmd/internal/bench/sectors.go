package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/catalog"
	"github.com/heapc/heapc/internal/arith"
	"github.com/heapc/heapc/internal/kernel"
	"github.com/heapc/heapc/internal/must"
	"github.com/heapc/heapc/internal/solve"
	"github.com/heapc/heapc/verify/equiv"
)

// sectorGame is a random game on two heaps, as another program labelled it.
type sectorGame struct {
	Moves   []heapgame.Vector
	Settled bool
	Far     []struct {
		At      []string
		Outcome heapgame.Outcome
	}
	Keeps   heapgame.Vector
	Changes struct {
		Move  heapgame.Vector
		Total int
	}
}

func (s sectorGame) with(more ...heapgame.Vector) heapgame.Game {
	return must.Get(heapgame.NewInvariant(2, slices.Concat(s.Moves, more)))
}

// labels says of each label of a game whether heapc agrees.
func (s sectorGame) labels(ctx context.Context) (agree []bool) {
	for _, far := range s.Far {
		at := must.Get(catalog.ParsePosition(strings.Join(far.At, ",")))
		agree = append(agree, must.Get(catalog.FromGame("", s.with()).At(ctx, at)).Outcome == far.Outcome)
	}
	if s.Keeps != nil {
		p := must.Get(equiv.Prove(ctx, s.with(), s.with(s.Keeps), equiv.ProofOptions{}))
		agree = append(agree, p.Verdict == equiv.Equivalent)
	}
	if s.Changes.Move != nil {
		p := must.Get(equiv.Prove(ctx, s.with(), s.with(s.Changes.Move), equiv.ProofOptions{}))
		agree = append(agree, arith.Total(p.Position) == s.Changes.Total)
	}
	return agree
}

func sectorProofs(b *bench) {
	data, err := os.ReadFile("../shared/data/two-heap-sectors.jsonl")
	if err != nil {
		b.skip(err.Error())
		return
	}
	ctx := context.Background()
	var ratios []float64
	var settled, late, unknown, labels, wrong, longest float64
	for line := range bytes.Lines(data) {
		s := fromJSON[sectorGame](line)
		var proof *equiv.Proof
		proving := seconds(1, func() { proof = must.Get(equiv.Periodic(ctx, s.with(), equiv.ProofOptions{})) })
		longest = max(longest, proving)
		if s.Settled {
			settled++
		}
		switch {
		case proof.Verdict != equiv.Proved:
			unknown++
			continue
		case s.Settled:
			solving := seconds(3, func() { solveTriangle(ctx, s.with(), 20_000) })
			ratios = append(ratios, proving/solving)
		default:
			late++
		}
		for _, agrees := range s.labels(ctx) {
			labels++
			if !agrees {
				wrong++
			}
		}
	}
	if len(ratios) == 0 {
		failf("no game was proved")
	}
	slices.Sort(ratios)
	percent := 100 * float64(len(ratios)) / settled
	b.atLeast(fmt.Sprintf("percent proved of the %v games labelled as settled", settled), percent, 90)
	b.note("other games proved", late, fmt.Sprintf("and %v unknown", unknown))
	b.atMost(fmt.Sprintf("disagreements with their %v labels", labels), wrong, 0)
	b.atMost("median time of a proof / that of solving to total 20,000", ratios[len(ratios)/2], 1)
	b.atMost("seconds of the longest search, whatever its verdict", longest, 11)
}

// solveTriangle solves every position up to a total.
func solveTriangle(ctx context.Context, g heapgame.Game, total int) {
	region := solve.Region{Further: slices.Values([]heapgame.Vector{{0, 0}}), MaxX: total, MaxY: total, MaxTotal: total}
	d := must.Get(solve.NewDiagonals(ctx, g, region, must.Get(kernel.Select(""))))
	for more := true; more; {
		more = d.Step()
	}
}
