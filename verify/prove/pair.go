package prove

import (
	"bytes"
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/heapc/heapc/internal/arith"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/verify/instance"
	"github.com/heapc/heapc/verify/prove/internal/logic"
)

// Pair proves or refutes that a and b are a reduction: both compute their source,
// and among all positions, whatever the heaps hold, they differ just where their
// Alarm says. So they have the same P-positions iff the pattern never occurs, or
// the machine never halts. The proof does not need to know which is the case.
//
// The two must have the same source, embedding and alarm.
func Pair(ctx context.Context, a, b *instance.Instance, opts Options) (_ *Report, err error) {
	defer catchCancel(&err)
	var halves [2]*prover
	for i, in := range []*instance.Instance{a, b} {
		var r *Report
		if halves[i], r, err = newProver(ctx, in, opts); halves[i] == nil {
			return r, err
		}
	}
	if err := checkPair(a, b); err != nil {
		return nil, err
	}

	p := &pair{prover: halves[0], other: halves[1]}
	var r *Report
	for i, half := range halves {
		name := "ab"[i : i+1]
		own, obligations := half.prove()
		for _, o := range obligations {
			o.name = "instance " + name + ", " + o.name
		}
		p.obligations = append(p.obligations, obligations...)
		switch {
		case own.Verdict == Refuted:
			own.Instance = name
			return own.conclude(p.obligations, opts)
		case own.Verdict == Unknown && p.why == "":
			p.why = gap("instance " + name + ", " + strings.TrimSuffix(own.Reason, noWrongCell))
		case i == 0:
			r = own
		}
	}
	if d := p.compare(); d != nil {
		r = &Report{Verdict: Refuted, Difference: d}
	} else if p.why != "" {
		r = &Report{Verdict: Unknown, Reason: string(p.why) + "; a search found no wrong position"}
	}
	return r.conclude(p.obligations, opts)
}

func checkPair(a, b *instance.Instance) error {
	if a.Alarm == nil || b.Alarm == nil {
		return refuse.Errorf("alarm: missing; both instances of a pair must say where their games are to differ")
	}
	var sources [2][]byte
	for i, in := range []*instance.Instance{a, b} {
		var err error
		if sources[i], err = in.Source.MarshalJSON(); err != nil {
			return err
		}
	}
	switch {
	case !bytes.Equal(sources[0], sources[1]):
		return refuse.Errorf("source: the two instances of a pair must have the same")
	case !reflect.DeepEqual(a.Embedding, b.Embedding):
		return refuse.Errorf("embedding: the two instances of a pair must have the same")
	case !reflect.DeepEqual(a.Alarm, b.Alarm):
		return refuse.Errorf("alarm: the two instances of a pair must have the same")
	case instance.GameKind(a.Game) != instance.GameKind(b.Game):
		return refuse.Errorf("game: the two games of a pair must be of one kind")
	case a.Source.Automaton != nil && len(a.Source.Tracks()) > 1:
		return refuse.Errorf("alarm: a pattern is looked for in an automaton of one track, but this one has %d", len(a.Source.Tracks()))
	case !a.Alarm.Origin.OnBoard():
		return refuse.Errorf("alarm.origin: %v is off the board", a.Alarm.Origin)
	}
	return nil
}

// pair compares two games on the network of the first.
//
// Where the gadget holds at most one match, the classes of rows are finitely
// many. A class is contested if it is the alarm's, or reads that one, or has other
// moves in the second game. Each of those gets a twin signal with the second
// game's moves. If the twins agree with their classes, but for the alarm's, then
// so do the two games on all the other classes, by induction on the matches.
type pair struct {
	*prover
	other *prover
	outcome

	alarm     int
	origin    spot
	contested []int
	twins     map[int]int
}

// blindAttempts serve out of phase, where nothing is known of the tracks and the
// interlock alone must keep the games alike.
var blindAttempts = []attempt{{blind: true, reach: 2}, {blind: true, reach: 4}, {blind: true, reach: 16}}

func (p *pair) fail(why gap) {
	if p.why == "" {
		p.why = why
	}
}

// compare returns a position that breaks the claim, or else leaves a gap unless it is proved.
func (p *pair) compare() (d *Difference) {
	if !p.liesInRows() || !p.other.liesInRows() {
		return nil // and neither half is proved
	}
	crowdGap := try(p.checkCrowds)
	if p.fail(crowdGap); crowdGap != "" {
		if d := p.searchCrowds(); d != nil {
			return d
		}
	}
	if why := try(p.contest); why != "" {
		p.fail(why)
		return nil
	}
	if p.why == "" {
		p.fail(try(func() { d = p.settleContest() }))
	}
	if d == nil && p.why != "" {
		d = p.searchClasses(p.boxes(p.suspects, maxCompared/len(p.contested)))
	}
	if d == nil && p.why == "" {
		p.fail(try(p.checkCoverage))
	}
	return d
}

// contest finds the contested classes and makes their twins.
func (p *pair) contest() {
	n := p.net
	if p.alarm, p.origin = n.locate(p.Alarm.Origin); n.signals[p.alarm].gadget.Matches() > 1 {
		giveUp("the alarm has more than one match in the gadget")
	}
	alarm := n.signals[p.alarm]
	same := func(a, b edge) bool { return slices.Equal(a.to, b.to) && slices.Equal(a.steps, b.steps) }
	p.contested = []int{p.alarm}
	for heap := 1; heap < p.Game.Heaps(); heap++ {
		var g gadget
		if heap > 1 {
			g = gadget{{Heap: heap, By: 1}}
		}
		for residue := range n.stride {
			edges := p.other.net.moves.from(g, residue)
			contested := !slices.EqualFunc(n.moves.from(g, residue), edges, same)
			n.spend(64)
			for _, e := range edges {
				if n.spend(len(e.steps)); slices.Equal(e.to, alarm.gadget) {
					for _, step := range e.steps {
						contested = contested || arith.Mod(residue+step.DY, n.stride) == alarm.residue
					}
				}
			}
			if contested && n.find(g, residue) != p.alarm {
				p.contested = append(p.contested, n.find(g, residue))
			}
		}
	}

	p.twins = map[int]int{}
	for _, j := range p.contested {
		s := n.signals[j]
		twin := &signal{gadget: s.gadget, residue: s.residue, explored: true}
		p.twins[j], twin.inputs = n.add(twin), n.wire(s.residue, p.other.net.moves.from(s.gadget, s.residue))
		for _, reads := range twin.inputs {
			for i := range reads {
				if reads[i].signal == p.alarm {
					reads[i].signal = p.twins[p.alarm]
				}
			}
		}
	}
}

// settleContest pursues the goal of each contested class.
func (p *pair) settleContest() *Difference {
	looked, failures := false, 0
	for _, j := range p.contested {
		g := p.goal(j)
		if j != p.alarm {
			var blind outcome
			if p.proof.pursue(g, blindAttempts, &blind) {
				p.obligations = append(p.obligations, blind.obligations...)
				continue
			}
			if !looked { // since what follows costs more
				if d := p.searchClasses([]box{{32, 256}}); d != nil {
					p.obligations = append(p.obligations, blind.obligations...)
					return d
				}
				looked = true
			}
		}
		p.proof.survey(j, p.twins[j])
		if !p.proof.pursue(g, attempts, &p.outcome) {
			if failures++; failures == maxFailures {
				break
			}
		}
	}
	return nil
}

func (p *pair) goal(j int) goal {
	s := p.net.signals[j]
	name := fmt.Sprintf("the rows with time heap %d modulo %d", s.residue, p.net.stride)
	if len(s.gadget) > 0 {
		name += fmt.Sprint(" and a match in heap ", s.gadget[0].Heap)
	}
	if j == p.alarm {
		name = "the alarm"
	}
	return goal{name: name, top: p.origin.t, breach: func(w *window) logic.Lit {
		differ := w.Xor(w.value(read{signal: j}), w.value(read{signal: p.twins[j]}))
		if j != p.alarm {
			return differ
		}
		track, pattern := p.sought()
		due := []logic.Lit{w.since(p.origin.t)}
		for i := range len(pattern) {
			due = append(due, w.cell(cell{track, i - p.origin.x, p.origin.t}).Flip(pattern[i] == '0'))
		}
		return w.Xor(differ, w.And(due...))
	}}
}

// sought is what sounds the alarm: a pattern on a track.
func (p *pair) sought() (track int, pattern string) {
	if p.source.machine != nil {
		return len(p.tracks) - 1, "1"
	}
	return 0, string(p.Alarm.Pattern)
}

// checkCoverage sees that the pattern cannot occur only where its alarm is off the
// board. All such places must lie wholly in the left background. Then either a
// whole period of that has its alarms on the board, or it never holds the pattern.
func (p *pair) checkCoverage() {
	_, pattern := p.sought()
	left := p.source.starts[0].Left
	period := 1 + strings.Index(left[1:]+left, left)
	spare := p.origin.x - (len(pattern) - 1)
	if p.source.machine != nil || spare >= period {
		return
	}
	hidden := spare < 0
	frame, cells := p.source.frame(0, 0), make([]byte, period+len(pattern))
	for step, steps := 0, p.source.orbit(p.net.meter).length(); step < steps && !hidden; step++ {
		p.net.spend(4 * len(cells))
		for i := range cells {
			cells[i] = '0' + bit(shown(frame, 0, i-len(cells)))
		}
		hidden = bytes.Contains(cells, []byte(pattern))
		frame.Step()
	}
	if hidden {
		giveUp("the pattern may occur only where its alarm is off the board; alarm.origin needs a tape heap of %d or more", len(pattern)-1+period)
	}
}
