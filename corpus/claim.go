package corpus

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/heapc/heapc/heapgame/repetition"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/verify"
	"github.com/heapc/heapc/verify/claim"
)

// Claim makes the record of a report that claim.Check has just given.
func Claim(report *claim.Report) (Record, error) {
	if report == nil {
		return Record{}, refuse.Errorf("there is no report")
	}
	subject := &namedClaim{Format: claimFormat, Name: report.Claim, Games: map[string]string{}}
	for name, g := range report.Games {
		subject.Games[name] = g.String()
	}
	return namedClaims.recordWith("claim", subject, report)
}

const claimFormat = "heapc-claim/1"

// A namedClaim is a row of the table of claims. The store builds no games, so any
// that the check was handed are part of the subject, as edge lists.
type namedClaim struct {
	Format string            `json:"format"`
	Name   string            `json:"name"`
	Games  map[string]string `json:"games,omitempty"`
}

func (c *namedClaim) MarshalJSON() ([]byte, error) {
	type fields namedClaim
	return json.Marshal((*fields)(c))
}

var namedClaims = subjectType{
	name: "claim",
	parse: func(name string, document []byte) (json.Marshaler, error) {
		c := &namedClaim{}
		switch err := json.Unmarshal(document, c); {
		case err != nil:
			return nil, refuse.Errorf("%s: %w", name, err)
		case c.Format != claimFormat:
			return nil, refuse.Errorf("%s: %w", name, otherFormat(c.Format, claimFormat))
		case c.Name == "":
			return nil, refuse.Errorf("%s: the claim has no name", name)
		}
		return c, nil
	},
	describe: func(subject any) description {
		c := subject.(*namedClaim)
		d := description{game: "claim", title: fmt.Sprintf("%.80s", c.Name)}
		if len(c.Games) > 0 {
			d.title += ", on " + text.Count(len(c.Games), "stored game")
		}
		return d
	},
}

// readClaim takes the bound for the extent. Cases need not grow with it, where a fixed number of games is sampled.
func readClaim(r claim.Report) (finding, error) {
	return finding{string(r.Verdict), fmt.Sprintf(`{"upto":%d}`, r.Upto), int64(r.Upto)}, cmp.Or(
		demand(oneOf(r.Verdict, claim.Verified, claim.Refuted, claim.Observed, claim.Unknown),
			"the verdict is not verified, refuted, observed or unknown"),
		demand((r.Verdict == claim.Refuted) == (r.Counterexample != nil),
			"a refutation has a counterexample, and nothing else has"),
		demand(r.Cases >= 1 && r.Upto >= 1, "no case was compared"))
}

func claimAgain(ctx context.Context, c *namedClaim, r claim.Report, _ verify.Options) (any, error) {
	stored := func(wanted claim.Construction) (*repetition.Game, error) {
		edges, ok := c.Games[wanted.String()]
		if !ok {
			return nil, refuse.Errorf("the game %v was not stored", wanted)
		}
		return repetition.Read(wanted.String(), strings.NewReader(edges))
	}
	return claim.Check(ctx, c.Name, claim.Options{Upto: r.Upto, Construct: stored})
}
