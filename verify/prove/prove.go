// Package prove shows that a game computes its source at every cell of every
// step, and that two games are a reduction. Like package verify it sees only the
// source, the moves and the embedding, so it can judge anybody's construction.
//
// The moves make the game a network of NOR gates, one for each class of rows.
// The rows that do not depend on the tracks, the drivers, are worked out for all
// columns and periods, since they repeat. That leaves finitely many cases, and
// in each the moves from a track's position must give what the rule gives, on
// every window. Where they do not, the game is solved in search of a wrong cell.
package prove

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/verify/instance"
)

// Instance proves or refutes the claim of in, for all time. It does not look at
// the alarm of one half of a pair. An embedding that puts part of the word's
// light cone off the board, at whatever step, is refused. After an error, which
// includes the end of ctx, nothing has been shown.
func Instance(ctx context.Context, in *instance.Instance, opts Options) (_ *Report, err error) {
	defer catchCancel(&err)
	p, r, err := newProver(ctx, in, opts)
	if p == nil {
		return r, err
	}
	r, obligations := p.prove()
	return r.conclude(obligations, opts)
}

// prover is an instance under examination.
type prover struct {
	*instance.Instance
	opts   Options
	tracks []string
	source *source
	cone   cone
	net    *network

	margin   int // columns before the word of which facts are kept
	facts    map[int]*facts
	searched []box
	negated  bool       // some track only negates another signal
	proof    *induction // the one that succeeded
}

// newProver returns a report instead for a kind of game that it cannot examine.
func newProver(ctx context.Context, in *instance.Instance, opts Options) (p *prover, r *Report, err error) {
	if opts.Jobs < 0 || opts.Jobs > maxJobs {
		return nil, nil, refuse.Errorf("jobs: %d is not from 1 to the limit of %d", opts.Jobs, maxJobs)
	}
	if err := in.Check(); err != nil {
		return nil, nil, err
	}
	if err := ctx.Err(); err != nil {
		return nil, nil, err
	}
	switch in.Game.(type) {
	case *heapgame.Modular, *heapgame.Invariant:
	default:
		return nil, &Report{Verdict: Unknown, Reason: fmt.Sprintf("only modular and invariant games can be proved, and this one is %s", instance.GameKind(in.Game))}, nil
	}
	p = &prover{Instance: in, opts: opts, tracks: in.Source.Tracks(), facts: map[int]*facts{}}
	if p.source, err = sourceOf(in); err != nil {
		return nil, nil, err
	}
	p.cone = coneOf(in, p.source)
	if err := p.cone.staysOnBoard(in.Embedding, p.tracks); err != nil {
		return nil, nil, err
	}
	p.net = &network{rows: newRows(&meter{ctx: ctx, limit: maxWork}), moves: movesOf(in.Game), stride: in.Embedding.PerStep[1], classes: map[class]int{}}
	for _, origin := range in.Embedding.Origins {
		p.margin = max(p.margin, origin[0])
	}
	if in.Alarm != nil {
		p.margin = max(p.margin, in.Alarm.Origin[0])
	}
	p.margin += p.source.rule.Left + p.source.drift
	return p, nil, nil
}

func (p *prover) factsTo(column int) *facts {
	if p.facts[column] == nil {
		p.facts[column] = p.source.facts(p.net.rows, p.margin, column)
	}
	return p.facts[column]
}

// liesInRows reports whether each step of each track is a row of one signal.
func (p *prover) liesInRows() bool {
	e := p.Embedding
	nonZero := func(entry int) bool { return entry != 0 }
	return e.PerCell[0] == 1 && !slices.ContainsFunc(e.PerCell[1:], nonZero) && !slices.ContainsFunc(e.PerStep[2:], nonZero) &&
		e.PerStep[1] > 0 && e.PerStep[1]%p.net.moves.modulus() == 0
}

const noWrongCell = "; a search found no wrong cell"

// prove alternates between proving and searching, the cheap way of each first.
func (p *prover) prove() (*Report, []*obligation) {
	m := p.wrongCell(glance) // most wrong games are wrong at once
	if m != nil && p.opts.DIMACS == nil {
		return &Report{Verdict: Refuted, Mismatch: m}, nil
	}
	out := outcome{why: "a proof needs each step to be a row: per_cell must be one match on the tape heap, and per_step whole periods of the time heap and nothing on further heaps"}
	if p.liesInRows() {
		if out = p.induce(true, attempts[:cheapAttempts]); m == nil && out.why != "" {
			m = p.searchCell(out.suspects, quickSearch)
		}
		for _, negations := range []bool{true, false} {
			if m == nil && out.why != "" && (negations || p.negated) {
				if again := p.induce(negations, attempts); again.why == "" || negations {
					again.suspects = append(again.suspects, out.suspects...)
					out = again
				}
			}
		}
	}
	if m == nil && out.why == "" {
		signals := p.proof.signals
		return &Report{Verdict: Proved, Signals: len(signals), KeepsPhase: p.Game.Heaps() > 2 && p.net.keepsPhase(signals)}, out.obligations
	}
	if m == nil {
		m = p.searchCell(out.suspects, maxSearched)
	}
	if m != nil {
		return &Report{Verdict: Refuted, Mismatch: m}, out.obligations
	}
	return &Report{Verdict: Unknown, Reason: string(out.why) + noWrongCell}, out.obligations
}

// induce has proved the claims if the outcome has no gap. A round of the cheap
// attempts alone gets work in proportion to the game, and goes on past a goal
// that fails, to learn where else to search.
func (p *prover) induce(negations bool, attempts []attempt) (out outcome) {
	var in *induction
	if out.why = try(func() { in = p.newInduction(negations) }); out.why != "" {
		return out
	}
	p.negated = p.negated || len(in.claims) > len(p.tracks)
	allowance, failures := maxWork, 1
	if n := p.net; len(attempts) == cheapAttempts {
		allowance, failures = 1<<24+1024*(n.reads+n.farthest.x+n.farthest.t), maxFailures
	}
	stopped := p.net.tryWithin(allowance, func() {
		for i := 0; i < len(in.goals) && failures > 0; i++ {
			if !in.pursue(in.goals[i], attempts, &out) {
				failures--
			}
		}
	})
	if out.why = cmp.Or(out.why, stopped); out.why == "" {
		p.proof = in
	}
	return out
}
