package examine

import (
	"context"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/heapc/heapc/corpus"
	ban "github.com/heapc/heapc/heapgame/repetition"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/reduce"
	"github.com/heapc/heapc/verify/claim"
	"github.com/heapc/heapc/verify/repetition"
)

func construct(c claim.Construction) (*ban.Game, error) {
	switch {
	case c.M != nil:
		return reduce.BanGame(*c.M)
	case c.N > 0:
		return reduce.Threshold(c.N)
	}
	return reduce.Trap()
}

var thresholdPattern = regexp.MustCompile(`(?i)^f ?\(? ?(\d{1,9}) ?\)?$`)

// BanClaim claims a set of g: TRAP, F(n), or what ParseSet reads. If g is nil, the game
// is the construction for that set.
func BanClaim(set string, g *ban.Game) (c repetition.Claim, err error) {
	set = strings.TrimSpace(set)
	wanted := claim.Construction{M: &c.Set}
	if parts := thresholdPattern.FindStringSubmatch(set); parts != nil {
		n, _ := strconv.Atoi(parts[1])
		if n == 0 {
			return c, refuse.Errorf("F(n) takes n from 1 on")
		}
		set, wanted = "1.."+parts[1], claim.Construction{N: n}
	} else if strings.EqualFold(set, "trap") {
		set, wanted = "all", claim.Construction{}
	}
	c.Game = g
	c.Set, err = ban.ParseSet(set)
	if err == nil && g == nil {
		c.Game, err = construct(wanted)
	}
	return c, err
}

// BanResult is a report on a game under the repetition ban, and where it went.
type BanResult struct {
	*repetition.Report
	Set       ban.Set    `json:"set"`
	Positions int        `json:"positions"`
	Edges     int        `json:"edges"`
	Unbanned  ban.Player `json:"unbanned_winner"`
	corpus.Receipt
}

// Ban is repetition.Check. A search that gives up has a result too, which is not recorded.
func Ban(ctx context.Context, c *corpus.Corpus, claimed repetition.Claim, opts repetition.Options) (*BanResult, error) {
	report, err := repetition.Check(ctx, claimed, opts)
	if report == nil {
		return nil, err
	}
	g := claimed.Game
	r := &BanResult{Report: report, Set: claimed.Set, Unbanned: g.Unbanned()}
	r.Positions, r.Edges = len(g.Positions()), len(g.Edges())
	if err == nil {
		r.Receipt, err = c.Keep(ctx, func() (corpus.Record, error) { return corpus.Repetition(claimed, report) })
	}
	return r, err
}

// String gives the verdict, the winners and the size of the game.
func (r *BanResult) String() string {
	s := fmt.Sprintf("verified: for k from 1 to %d, player I wins exactly when k is in %v", r.UpTo, r.Set)
	if m := r.Mismatch; m != nil {
		relation := map[ban.Player]string{ban.I: "is not", ban.II: "is"}[m.Winner]
		s = fmt.Sprintf("refuted: player %v wins at k = %d, which %s in %v", m.Winner, m.K, relation, r.Set)
	} else if r.Verdict == repetition.Unknown {
		s = fmt.Sprintf("unknown: the search gave up at k = %d, with no mismatch before it", len(r.Word)+1)
	}
	if r.Word != "" {
		s += "\n  winners from k = 1: " + r.Word
	}
	return fmt.Sprintf("%s\n  positions: %s; edges: %s; with no ban %v wins%s",
		s, text.Grouped(r.Positions), text.Grouped(r.Edges), r.Unbanned, r.Line())
}
