package corpus

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/verify"
	"github.com/heapc/heapc/verify/repetition"
)

// Repetition makes the record of a report that repetition.Check has just given
// for the claim. It refuses one of a search that gave up.
func Repetition(c repetition.Claim, report *repetition.Report) (Record, error) {
	return banClaims.recordWith("verify", c, report)
}

var banClaims = subjectType{
	name: "repetition",
	parse: func(name string, document []byte) (json.Marshaler, error) {
		return repetition.ReadClaim(name, bytes.NewReader(document))
	},
	describe: func(subject any) description {
		c := subject.(repetition.Claim)
		title := "I wins iff k is in " + brief(c.Set.String()) + ", on " + text.Count(len(c.Game.Positions()), "position")
		return description{source: "set", game: "graph", title: title}
	},
}

func readBanReport(r repetition.Report) (finding, error) {
	end := r.UpTo
	if r.Mismatch != nil {
		end = r.Mismatch.K
	}
	return finding{string(r.Verdict), fmt.Sprintf(`{"k":%d}`, r.UpTo), int64(len(r.Word))}, cmp.Or(
		checkVerdict(r.Verdict, r.Mismatch != nil),
		demand(r.Word != "" && strings.Trim(r.Word, "12") == "" && r.States >= 1, "no winner was found"),
		demand(len(r.Word) == end && end <= r.UpTo, "the winner word does not end at the bound or the mismatch"))
}

func checkBanAgain(ctx context.Context, c repetition.Claim, r repetition.Report, _ verify.Options) (any, error) {
	fresh, err := repetition.Check(ctx, c, repetition.Options{UpTo: r.UpTo, States: r.States})
	if fresh != nil && fresh.Verdict == repetition.Unknown {
		// Another version may search in another order, so this rules nothing.
		return nil, refuse.Errorf("%w", err)
	}
	return fresh, err
}
