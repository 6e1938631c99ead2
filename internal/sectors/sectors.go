// Package sectors guesses how the P-positions of a game on two heaps repeat far out, and has
// the checker confirm it. Nothing here is trusted: a Proof exists only once the checker has accepted it.
package sectors

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"time"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/arith"
	"github.com/heapc/heapc/internal/checker"
	"github.com/heapc/heapc/internal/kernel"
	"github.com/heapc/heapc/internal/moveset"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

// The budget of a search. The positions up to a total of 2^16 take 256 MiB.
const (
	DefaultHorizon = 1 << 15
	MaxHorizon     = 1 << 16
	DefaultTimeout = 10 * time.Second

	firstTotal = 128
)

// Unknown is the reason why there is no proof.
type Unknown string

func (u Unknown) Error() string { return string(u) }

// size is that of the larger entry, which is the negative one.
func size(s heapgame.Step) int { return -min(s.DX, s.DY) }

// longest is the greatest size of a move of g, among those up to a limit.
func longest(g heapgame.Game, limit int) (most int) {
	for _, step := range slices.Concat(moveset.Steps(g)...) {
		if size(step) <= limit {
			most = max(most, size(step))
		}
	}
	return most
}

// Proof is a description that the checker has accepted for the short moves of some games.
type Proof struct {
	*Description
	// Departures has, for each game, the least position at which its long moves make it leave the description, or nil.
	Departures []*Point

	plane plane
}

// Search seeks one description for the short moves of one game or two.
type Search struct {
	Games  []heapgame.Game
	Kernel kernel.Kernel
	// Horizon, the greatest total that is solved for a guess, and Timeout have their defaults if they are 0.
	Horizon int
	Timeout time.Duration
	// Hint, if set, is tried before any guess.
	Hint *Description

	last   *Description // not worth checking again
	reason Unknown
}

// Spend runs work until the timeout, which it reports as Unknown. So it does a solver's limit.
func (s *Search) Spend(ctx context.Context, work func(context.Context) error) error {
	if s.Horizon < 0 || s.Horizon > MaxHorizon {
		return refuse.Errorf("sectors are sought up to a total of at most %s, not %s",
			text.Grouped(MaxHorizon), text.Grouped(s.Horizon))
	}
	if s.Timeout < 0 {
		return refuse.Errorf("the timeout %v is negative", s.Timeout)
	}
	timeout := cmp.Or(s.Timeout, DefaultTimeout)
	timed, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	err := work(timed)
	switch {
	case errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil:
		return Unknown(fmt.Sprintf("the time of %v ran out", timeout))
	case refuse.IsLimit(err):
		return Unknown(err.Error())
	}
	return err
}

// Totals are those at which a search stops to guess, doubling up to the horizon.
func (s *Search) Totals() (totals []int) {
	horizon := cmp.Or(s.Horizon, DefaultHorizon)
	for total := firstTotal; total < horizon; total *= 2 {
		totals = append(totals, total)
	}
	return append(totals, horizon)
}

// Find tries each of the totals, until there is a proof or an error other than Unknown.
func (s *Search) Find(ctx context.Context) (p *Proof, err error) {
	for _, total := range s.Totals() {
		p, err = s.Try(ctx, total)
		if !errors.As(err, new(Unknown)) {
			break
		}
	}
	return p, err
}

// Try solves the first game to a total, and has the checker judge what that suggests. It returns Unknown
// unless no game departs from the description, or two depart from it at different positions.
func (s *Search) Try(ctx context.Context, total int) (*Proof, error) {
	d, err := s.guess(ctx, total)
	if err != nil {
		return nil, err
	}
	if reflect.DeepEqual(d, s.last) {
		return nil, s.reason
	}
	p, err := s.Confirm(ctx, d)
	if err == nil && p.Departures[0] != nil && reflect.DeepEqual(p.Departures[0], p.Departures[len(s.Games)-1]) {
		p, err = nil, Unknown(fmt.Sprintf("the moves with entries up to %s in size settle into sectors, "+
			"but a longer one breaks those at %v", text.Grouped(d.Short), p.Departures[0]))
	}
	if errors.As(err, &s.reason) {
		s.last = d
	}
	return p, err
}

// guess takes as short the moves that have had room to show their effect by the total.
func (s *Search) guess(ctx context.Context, total int) (*Description, error) {
	if hint := s.Hint; hint != nil {
		s.Hint = nil
		return new(*hint), nil
	}
	short, modulus := 1, 1
	for _, g := range s.Games {
		short, modulus = max(short, longest(g, total/4)), arith.LCM(modulus, moveset.Modulus(g))
	}
	solved, err := solveTo(ctx, s.Games[0], short, total, s.Kernel)
	if err != nil {
		return nil, err
	}
	d := solved.guess(modulus)
	if d == nil {
		return nil, Unknown("no sectors show up to the total " + text.Grouped(total))
	}
	d.Short = short
	return d, nil
}

// Confirm gives the checker the certificate of a description, and returns Unknown if that is rejected.
// If the long moves leave the description as it is, they become short ones, so that the checker sees them too.
func (s *Search) Confirm(ctx context.Context, d *Description) (p *Proof, err error) {
	p = &Proof{Description: d, Departures: make([]*Point, len(s.Games))}
	if err = check(ctx, Certificate(d, s.Games...)); err != nil {
		return nil, cmp.Or[error](ctx.Err(), Unknown("the checker rejects the sectors that were guessed: "+err.Error()))
	}
	if p.plane, err = solveTo(ctx, s.Games[0], d.Short, d.settled(0), s.Kernel); err != nil {
		return nil, err
	}
	whole, departs := *d, false
	for j, g := range s.Games {
		if p.Departures[j], err = p.departure(ctx, g, s.Kernel); err != nil {
			return nil, err
		}
		departs = departs || p.Departures[j] != nil
		whole.Short = max(whole.Short, longest(g, math.MaxInt))
	}
	if departs || whole.Short == d.Short {
		return p, nil
	}
	p.Description = &whole
	if check(ctx, Certificate(&whole, s.Games...)) != nil {
		return nil, cmp.Or[error](ctx.Err(), Unknown(fmt.Sprintf("no move was found to change the sectors, "+
			"but one of size %s is too long for the checker to confirm that", text.Grouped(whole.Short))))
	}
	return p, nil
}

func check(ctx context.Context, certificate []byte) error {
	c, err := checker.Read(certificate)
	if err == nil {
		_, err = checker.Check(c, func() {
			if ctx.Err() != nil {
				checker.Reject("interrupted")
			}
		})
	}
	return err
}

// Certificate is the file that claims that the short moves of the games have the P-positions of the description.
func Certificate(d *Description, games ...heapgame.Game) []byte {
	var stated []any
	for _, g := range games {
		var sets [][]Point
		for _, set := range moveset.Steps(g) {
			moves := []Point{}
			for _, step := range set {
				if size(step) <= d.Short {
					moves = append(moves, Point{step.DX, step.DY})
				}
			}
			sets = append(sets, moves)
		}
		game := map[string]any{"kind": "invariant", "heaps": 2, "moves": sets[0]}
		if _, ok := g.(*heapgame.Modular); ok {
			game = map[string]any{"kind": "modular", "moves": sets}
		}
		stated = append(stated, game)
	}
	sectors := map[string]any{"core": d.Core, "rays": d.Rays, "lattices": d.Lattices}
	file, _ := json.Marshal(map[string]any{"format": checker.Format, "games": stated, "sectors": sectors}) // plain data
	return append(file, '\n')
}
