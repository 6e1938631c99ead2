package corpus

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/verify"
	"github.com/heapc/heapc/verify/equiv"
)

// SectorProof makes the record of what equiv.Periodic or equiv.Absorbs has just given for
// one game, or equiv.Prove for two. The subject is that of Additions or of Comparison.
func SectorProof(proof *equiv.Proof, games ...heapgame.Game) (Record, error) {
	if proof == nil || len(games) == 0 || len(games) > 2 {
		return Record{}, refuse.Errorf("a proof by sectors is of one game or two")
	}
	return comparisons.recordWith("sectors", &comparison{games: games}, proof)
}

// readSectors counts an equivalence as proved, like every claim about all positions.
func readSectors(p equiv.Proof) (finding, error) {
	proved := oneOf(p.Verdict, equiv.Proved, equiv.Equivalent)
	f := finding{verdict: string(p.Verdict), bounds: "{}", extent: int64(p.Size)}
	if proved {
		f.verdict = string(equiv.Proved)
	}
	if p.Size != 0 {
		f.bounds = fmt.Sprintf(`{"size":%d}`, p.Size)
	}
	return f, cmp.Or(
		demand(proved || oneOf(p.Verdict, equiv.Different, equiv.Unknown),
			"the verdict is not proved, equivalent, different or unknown"),
		demand(!proved || p.Sectors != nil, "the proof has no sectors"),
		demand((p.Verdict == equiv.Different) == (len(p.Position) == 2), "a difference has a position, and nothing else has"),
		demand((p.Verdict == equiv.Unknown) == (p.Reason != ""), "the verdict unknown has a reason, and no other has"))
}

// sectorsAgain gives the stored sectors to the checker, so the result does not depend on this version's guesses.
// Nor does it on the machine's speed, since the horizon and the checker's own limit end the work.
func sectorsAgain(ctx context.Context, c *comparison, stored equiv.Proof, run verify.Options) (any, error) {
	const widest = 1 << 16
	o := equiv.ProofOptions{Horizon: widest, Timeout: 24 * time.Hour, Kernel: run.Kernel, Earlier: &stored}
	switch {
	case stored.Verdict == equiv.Unknown: // which claims nothing
		return stored, nil
	case len(c.games) == 1 && stored.Size != 0:
		return equiv.Absorbs(ctx, c.games[0], stored.Size, o)
	case len(c.games) == 1:
		return equiv.Periodic(ctx, c.games[0], o)
	}
	fresh, err := equiv.Prove(ctx, c.games[0], c.games[1], o)
	if err == nil && fresh.Verdict == equiv.Different {
		fresh.Sectors = stored.Sectors // a difference is the same whether solving or sectors showed it
	}
	return fresh, err
}
