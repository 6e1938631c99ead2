package equiv

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"time"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/kernel"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/sectors"
	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/verify/instance"
)

// The verdicts that speak of all positions. Prove also gives Different.
const (
	Proved     Verdict = "proved"     // of Periodic and Absorbs
	Equivalent Verdict = "equivalent" // of Prove
	Unknown    Verdict = "unknown"
)

// ProofOptions are the budget of a proof. The zero value has the defaults.
type ProofOptions struct {
	// Horizon is the greatest total that is solved to guess the sectors: by default 2^15, at most 2^16.
	Horizon int
	// Timeout is ten seconds by default.
	Timeout time.Duration
	// Kernel is as in verify.Options.
	Kernel string
	// Earlier, if set, is a proof whose sectors are put to the checker before any are guessed.
	Earlier *Proof
}

// Proof says what holds at all positions of one game or two, on two heaps.
type Proof struct {
	Verdict Verdict `json:"verdict"`
	// Reason goes with Unknown.
	Reason string `json:"reason,omitempty"`
	// Sectors are those that the checker has accepted. A difference that solving showed has none.
	Sectors *sectors.Description `json:"sectors,omitempty"`

	// Position, Outcomes and WinningMove go with Different, and are as in a Report.
	Position    heapgame.Vector    `json:"position,omitempty"`
	Outcomes    []heapgame.Outcome `json:"outcomes,omitempty"`
	WinningMove heapgame.Vector    `json:"winning_move,omitempty"`

	// Absorbs tries every new move with entries from −Size to Size, and lists in Moves those that change nothing.
	// In a modular game, Sets has the set that each of them is added to.
	Size  int               `json:"upto,omitempty"`
	Tried int               `json:"tried,omitempty"`
	Moves []heapgame.Vector `json:"moves,omitzero"`
	Sets  []int             `json:"sets,omitempty"`

	games []heapgame.Game
}

// Certificate is the file for heapc-check. It is nil unless the verdict is Proved or Equivalent.
func (p *Proof) Certificate() []byte {
	if p.games == nil || p.Verdict != Proved && p.Verdict != Equivalent {
		return nil
	}
	return sectors.Certificate(p.Sectors, p.games...)
}

// prover is the work on one Proof.
type prover struct {
	*Proof
	sectors.Search
}

// run makes a proof of what work shows, or of why it could not.
func (o ProofOptions) run(
	ctx context.Context, work func(*prover, context.Context) error, games ...heapgame.Game,
) (*Proof, error) {
	for _, g := range games {
		if err := checkGame(g); err != nil {
			return nil, err
		}
		if g.Heaps() != 2 {
			return nil, refuse.Errorf("sectors are proved for games on two heaps, not for %v", instance.Summarise(g))
		}
	}
	k, err := kernel.Select(o.Kernel)
	if err != nil {
		return nil, err
	}
	p := &prover{&Proof{}, sectors.Search{Games: games, Kernel: k, Horizon: o.Horizon, Timeout: o.Timeout}}
	if o.Earlier != nil {
		p.Hint = o.Earlier.Sectors
	}
	err = p.Spend(ctx, func(ctx context.Context) error { return work(p, ctx) })
	if reason, ok := errors.AsType[sectors.Unknown](err); ok {
		return &Proof{Verdict: Unknown, Reason: string(reason), Size: p.Size}, nil
	} else if err != nil {
		return nil, err
	}
	p.games = p.Games
	return p.Proof, nil
}

// Periodic proves that the P-positions of a game settle into sectors, or says Unknown.
func Periodic(ctx context.Context, g heapgame.Game, o ProofOptions) (*Proof, error) {
	return o.run(ctx, (*prover).periodic, g)
}

func (p *prover) periodic(ctx context.Context) error {
	found, err := p.Find(ctx)
	if err == nil {
		p.Verdict, p.Sectors = Proved, found.Description
	}
	return err
}

// Prove says whether two games are Equivalent, that is, have the same P-positions everywhere.
// If they are Different, it gives the least position of all. Otherwise it says Unknown.
func Prove(ctx context.Context, a, b heapgame.Game, o ProofOptions) (*Proof, error) {
	return o.run(ctx, (*prover).equivalent, a, b)
}

func (p *prover) equivalent(ctx context.Context) (err error) {
	var total int
	for _, total = range p.Totals() {
		near := box{Bounds: Bounds{Upto: total}, heaps: 2, maxY: total, maxTotal: total, kernel: p.Kernel}
		r, failed := near.compare(ctx, p.Games...)
		if failed != nil {
			return failed
		}
		if r.Verdict == Different {
			p.Verdict, p.Position, p.Outcomes, p.WinningMove = Different, r.Position, r.Outcomes, r.WinningMove
			return nil
		}
		var found *sectors.Proof
		found, err = p.Try(ctx, total)
		if err == nil {
			p.conclude(found)
		}
		if !errors.As(err, new(sectors.Unknown)) {
			return err
		}
	}
	return sectors.Unknown(fmt.Sprintf("%v; the games agree up to the total %s", err, text.Grouped(total)))
}

// conclude takes the first departure from the sectors as the least difference: up to it both games keep to them.
func (p *prover) conclude(found *sectors.Proof) {
	p.Verdict, p.Sectors = Equivalent, found.Description
	first, other := found.Departures[0], found.Departures[1]
	departing := 0
	if first == nil || other != nil && other.Before(*first) {
		first, departing = other, 1
	}
	if first == nil {
		return
	}
	from := sectors.Far{big.NewInt(int64(first[0])), big.NewInt(int64(first[1]))}
	step := found.Winning(p.Games[departing], from)[0]
	p.Verdict, p.Position, p.WinningMove = Different, first[:], heapgame.Vector{step.DX, step.DY}
	p.Outcomes = []heapgame.Outcome{departing != 0, departing != 1}
}

// Absorbs lists the new moves with entries from −size to size that leave the P-positions of a game
// as they are, or says Unknown. They do so each on its own and all together. Every other new move
// of that size joins two P-positions, and so changes them.
func Absorbs(ctx context.Context, g heapgame.Game, size int, o ProofOptions) (*Proof, error) {
	return o.run(ctx, func(p *prover, ctx context.Context) error { return p.absorbs(ctx, size) }, g)
}

func (p *prover) absorbs(ctx context.Context, size int) error {
	g := p.Games[0]
	candidates, err := lacking(g, size)
	if err != nil {
		return err
	}
	p.Size, p.Tried, p.Moves = size, len(candidates), []heapgame.Vector{}
	found, err := p.Find(ctx)
	if err != nil {
		return err
	}
	joins, err := found.Joins(ctx, g, size, p.Kernel)
	if err != nil {
		return err
	}
	absorbed := slices.DeleteFunc(candidates, func(a Addition) bool {
		return ctx.Err() != nil || joins(sectors.Point(a.Move), a.residue())
	})
	if err := ctx.Err(); err != nil {
		return err
	}
	for _, a := range absorbed {
		p.Moves = append(p.Moves, a.Move)
		if a.Set != nil {
			p.Sets = append(p.Sets, *a.Set)
		}
		found.Short = max(found.Short, -slices.Min(a.Move))
	}
	larger, err := with(g, absorbed...)
	if err != nil {
		return err
	}
	p.Games = []heapgame.Game{g, larger}
	if found, err = p.Confirm(ctx, found.Description); err != nil {
		return err
	}
	if found.Departures[0] != nil || found.Departures[1] != nil {
		return refuse.Fault("a long move of the game joins two P-positions after all")
	}
	p.Verdict, p.Sectors = Proved, found.Description
	return nil
}
