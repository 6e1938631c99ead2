// Package prove shows that a game computes its source at every cell of every
// step, and that two games are a reduction. Like package verify it sees only the
// source, the moves and the embedding, so it can judge anybody's construction.
//
// The moves make the game a network of NOR gates, one for each class of rows.
// The rows that do not depend on the tracks, the drivers, are worked out for all
// columns and periods, since they repeat. That leaves finitely many cases, and
// in each the moves from a track's position must give what the rule gives. Where
// they do not, the game is solved in search of a wrong cell.
//
// Nothing here need be trusted. It writes a certificate, and the verdict is
// Proved only once a separate, small checker has accepted that.
package prove

import (
	"cmp"
	"context"
	"fmt"

	"github.com/heapc/heapc/internal/checker"
	"github.com/heapc/heapc/internal/kernel"
	"github.com/heapc/heapc/internal/moveset"
	"github.com/heapc/heapc/internal/must"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/source"
	"github.com/heapc/heapc/verify/instance"
)

// Instance proves or refutes the claim of in, for all time. It does not look at
// the alarm of one half of a pair. An embedding that puts part of the word's
// light cone off the board, at whatever step, is refused. After an error, which
// includes the end of ctx, nothing has been shown.
func Instance(ctx context.Context, in *instance.Instance, opts Options) (_ *Report, err error) {
	defer catchCancel(&err)
	p, err := newProver(ctx, opts, in)
	if err != nil {
		return nil, err
	}
	return p.conclude(p.prove())
}

// prover is an instance, or a pair, under examination.
type prover struct {
	*instance.Instance // of a pair, the first
	instances          []*instance.Instance
	source             source.Model
	ctx                context.Context
	opts               Options
	kernel             kernel.Kernel

	statement *checker.Certificate
	first     *draft // in the finest frame; nil if there is none
	last      *draft // the whole one, if any is
	gap       string // why the proof has failed, once the long search has begun
	searched  []box
}

func newProver(ctx context.Context, opts Options, instances ...*instance.Instance) (*prover, error) {
	if opts.Jobs < 0 || opts.Jobs > maxJobs {
		return nil, refuse.Errorf("jobs: %d is not from 1 to the limit of %d", opts.Jobs, maxJobs)
	}
	for i, in := range instances {
		if err := in.Check(); err != nil {
			return nil, err
		}
		bare := *in // of a program, the claim is only that the game computes rule 110 from its row
		bare.Source, instances[i] = must.Get(source.Bare(in.Source)), &bare
		if !moveset.Listed(in.Game) {
			continue // it has no proof, and verify judges its cone
		}
		if err := staysOnBoard(in); err != nil {
			return nil, err
		}
	}
	in := instances[0]
	k, err := kernel.Select("")
	p := &prover{Instance: in, instances: instances, source: source.Of(in.Source), ctx: ctx, opts: opts, kernel: k}
	return p, cmp.Or(err, ctx.Err())
}

// prove alternates between proving and searching, the cheap way of each first.
func (p *prover) prove() *Report {
	m := p.wrongCell(glance, nil) // most wrong games are wrong at once
	if m != nil && p.opts.DIMACS == nil {
		return &Report{Verdict: Refuted, Mismatch: m}
	}
	f := p.begin()
	if m == nil && f != nil {
		m = p.searchCell(f.suspects, quickSearch)
	}
	if m == nil && f != nil {
		f = p.persist(f)
	}
	if m == nil && f != nil {
		m = p.searchFar(f)
	}
	switch {
	case m != nil:
		return &Report{Verdict: Refuted, Mismatch: m}
	case f != nil:
		return &Report{Verdict: Unknown, Reason: f.why + noWrongCell}
	}
	return &Report{Verdict: Proved}
}

const noWrongCell = "; a search found no wrong cell"

func (p *prover) newDraft(coarse spot, thorough bool) *draft {
	d := newDraft(*p.statement, coarse, thorough, p.poll)
	d.keep = p.opts.DIMACS != nil || p.opts.Certificate != nil
	return d
}

// begin makes the cheap attempts, with work in proportion to the game. It goes
// on past a goal that fails, to learn where else to search.
func (p *prover) begin() *failure {
	err := checker.Try(func() {
		p.statement = statement(p.instances...)
		p.first = p.newDraft(spot{1, 1}, false)
	})
	if err != nil {
		return &failure{why: err.Error()}
	}
	d := p.first
	p.last = d
	return d.pursue(cheapAttempts, maxFailures, 1<<26+4096*(d.moves+d.farthest.x+d.farthest.t)+len(d.goals)<<19)
}

// maxInferring is what a proof from the windows that occur may spend in each frame, beyond its share of the first.
const maxInferring = 1 << 26

// persist proves the goals from the windows that can occur, or by the long shots. The plainest argument comes first.
func (p *prover) persist(cheap *failure) *failure {
	d := p.first
	if d == nil {
		return cheap
	}
	var frames []spot
	_ = checker.Try(func() { frames = d.coarseFrames() }) // there are none past a limit
	spent, few := d.Work, min(len(frames), 2)
	if p.inferring(frames[:few], spent, cheapAttempts) {
		return nil
	}
	f := d.pursue(longShots, 1, checker.MaxWork)
	if f != nil && f.role == ofContested {
		_ = checker.Try(func() { // if it gives up, the failure stands
			p.last = p.newDraft(spot{1, 1}, true)
			f = p.last.pursue(longShots, 1, checker.MaxWork)
		})
	}
	if f == nil || p.inferring(frames[few:], spent, cheapAttempts) || p.inferring(frames[:few], spent, longShots[:3]) {
		return nil
	}
	f.suspects = append(f.suspects, cheap.suspects...)
	return f
}

// inferring reports whether, in one of the frames, the goals follow from the windows that can occur.
func (p *prover) inferring(frames []spot, spent int, attempts []attempt) (whole bool) {
	images := map[int]int{}
	for _, coarse := range frames {
		_ = checker.Try(func() { // the failure in the finest frame says the most
			d := p.newDraft(coarse, false)
			d.Limit = min(d.Limit, d.Work+maxInferring+coarse.x*coarse.t*spent)
			whole = d.inferWindows(images) && d.pursue(attempts, 1, checker.MaxWork) == nil
			if whole {
				p.last, d.Limit = d, checker.MaxWork
			}
		})
		if whole {
			break
		}
	}
	return whole
}

// conclude has a proof checked and measures it. It hands out the obligations whatever the verdict.
func (p *prover) conclude(r *Report) (*Report, error) {
	var obligations []*goal
	if p.last != nil {
		obligations = p.last.goals
	}
	var c *Certificate
	if r.Verdict == Proved {
		c = &Certificate{instances: p.instances, stated: p.last.certificate(), draft: p.last}
		var err error
		if c.claim, err = checker.Check(c.stated, p.poll); err != nil {
			reason := "the checker did not accept the proof: " + err.Error()
			return &Report{Verdict: Unknown, Reason: reason}, nil //nolint:nilerr // it is a verdict
		}
		r.Signals, r.KeepsPhase = len(p.first.signals), len(p.first.Gadget()) > 0 && p.first.keepsPhase(p.first.signals)
		for _, g := range obligations {
			r.Obligations, r.Cases, r.BySAT = r.Obligations+1, r.Cases+max(g.cases, 1), r.BySAT+g.bySAT
		}
	}
	for i, g := range obligations {
		if p.opts.DIMACS != nil && g.last != nil {
			if err := p.opts.DIMACS(fmt.Sprintf("obligation-%04d.cnf", i+1), g.last.writeDIMACS); err != nil {
				return nil, err
			}
		}
	}
	if c != nil && p.opts.Certificate != nil {
		p.ctx = context.WithoutCancel(p.ctx) // the draft outlives it
		if err := p.opts.Certificate(c); err != nil {
			return nil, err
		}
	}
	return r, nil
}
