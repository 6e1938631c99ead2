package repetition

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/heapc/heapc/heapgame"
	ban "github.com/heapc/heapc/heapgame/repetition"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/verify"
)

// Options say how far to check.
type Options struct {
	// UpTo is the greatest k. If it is 0, it is 3 past the last break of the set.
	UpTo int
	// States is the limit of the search for each k. If it is 0, it is the solver's default.
	States int
	// Progress, if set, is called after each k.
	Progress func(done, total int)
}

// Unknown is the verdict of a search that gave up.
const Unknown verify.Verdict = "unknown"

// Report says what Check showed. It says nothing of any k past UpTo.
type Report struct {
	Verdict verify.Verdict `json:"verdict"`
	// UpTo and States are the bounds. Checking again with them gives this report again.
	UpTo   int `json:"upto"`
	States int `json:"state_limit"`
	// Word holds the winners, 1 or 2, from k = 1 to UpTo, to the mismatch, or to
	// the last k that was solved.
	Word string `json:"word"`
	// Mismatch is the least k at which the claim fails.
	Mismatch *Mismatch `json:"mismatch,omitempty"`
}

// Mismatch is a k whose winner is the opponent of the one claimed.
type Mismatch struct {
	K      int        `json:"k"`
	Winner ban.Player `json:"winner"`
}

// Check solves the game for k = 1, 2, ... and holds each winner against the set.
// If a search gives up, the error is heapgame.ErrBudget, and comes with a report
// of the verdict Unknown.
func Check(ctx context.Context, c Claim, o Options) (*Report, error) {
	if c.Game == nil {
		return nil, errNoGame
	}
	last := 0
	if breaks := c.Set.Breaks(); len(breaks) > 0 {
		last = breaks[len(breaks)-1]
	}
	r := &Report{Verdict: verify.Verified, UpTo: cmp.Or(o.UpTo, last+3), States: cmp.Or(o.States, ban.DefaultStates)}
	if r.UpTo < 1 || r.UpTo > ban.MaxK {
		return nil, refuse.Errorf("the bound on k is 1 to %d, not %d", ban.MaxK, r.UpTo)
	}
	for k := 1; k <= r.UpTo; k++ {
		result, err := c.Game.Solve(ctx, k, r.States)
		if errors.Is(err, heapgame.ErrBudget) {
			r.Verdict = Unknown
			return r, err
		} else if err != nil {
			return nil, err
		}
		r.Word += fmt.Sprintf("%d", result.Winner)
		if (result.Winner == ban.I) != c.Set.Contains(k) {
			r.Verdict, r.Mismatch = verify.Refuted, &Mismatch{k, result.Winner}
			break
		}
		if o.Progress != nil {
			o.Progress(k, r.UpTo)
		}
	}
	return r, nil
}
