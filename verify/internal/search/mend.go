package search

import (
	"cmp"
	"context"
	"iter"
	"maps"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/bitrow"
	"github.com/heapc/heapc/internal/further"
)

const (
	mendAhead = 16 // steps after the wrong cell that a change must get right before it is judged
	judgeCost = maxWork >> 9
)

// Mending is a change to the moves of one gate. Drop or Add may be nil.
type Mending struct {
	Set       int // as in verify.Repair
	Drop, Add heapgame.Vector

	rank []int // the trials that it fails, its size, and how much longer it makes a move
}

// Mendings is what Mend found.
type Mendings struct {
	Found  []Mending // the smallest first
	Tried  int
	Capped bool // the budget ran out
}

// mender tries changes on a corner of one network.
type mender struct {
	*repairs
	*fit
	net       *network
	broken, c *corner // c is a copy, except while a change is tried
	confirm   Confirm
}

// Confirm reports whether the game is right after a change.
type Confirm func(Mending) (bool, error)

// Mend looks for the changes of one move with which a game, under the whole embedding in
// the hint, is right past a fault or up to the last step, and which confirm accepts.
// It goes on to changes of a less likely sort only if it has found none.
func Mend(ctx context.Context, p Problem, fault Fault, last int, confirm Confirm) (Mendings, error) {
	s, err := newSearch(ctx, p)
	if err != nil || len(s.all) == 0 {
		return Mendings{}, err
	}
	menders := s.menders(fault, min(max(fault.Step+mendAhead, repairSteps), last), confirm)
	var found []Mending
	sorts := []func(*repairs, *network) iter.Seq[change]{(*repairs).near, (*repairs).far, (*repairs).replaced}
	for _, sort := range sorts {
		for _, m := range menders {
			found = append(found, m.try(sort(m.repairs, m.net))...)
		}
		if found != nil {
			break
		}
	}
	slices.SortStableFunc(found, func(a, b Mending) int { return slices.Compare(a.rank, b.rank) })
	return Mendings{found, s.mended, s.skipped > 0}, cmp.Or(ctx.Err(), s.err)
}

// replaced yields the changes that put any near move in the place of another.
func (r *repairs) replaced(net *network) iter.Seq[change] { return r.add(net, net.drops, false) }

// menders has one for each layout that holds the embedding, and leaves out at most one move.
func (s *search) menders(fault Fault, steps int, confirm Confirm) (all []*mender) {
	b := s.all[0]
	s.axes = b.Axes
	at := slant{s.Hint.PerCell[b.Tape], s.Hint.PerStep[b.Tape]}
	word := abs(at.spacing) * s.wide.Length
	margin := s.hintedMargin(word * count(at.spacing < 0))
	columns := max(fault.Position[b.Tape], margin+min(word, repairWord)+2*at.drift*min(steps, repairSteps))
	p := s.newProbe(extent{steps: steps, words: bitrow.Words(columns + mendAhead*(at.drift+1)), margin: margin, delay: 1})
	if p == nil {
		return nil
	}
	// A wrong move on no cycle shifts the residues behind it, so try them in the order of the heaps too.
	if len(b.phasings) > 0 {
		inOrder := phasing{period: s.hintedStride()}
		for _, heap := range b.gadget.heaps {
			inOrder.residues = append(inOrder.residues, heap-2)
		}
		b.phasings = append([]phasing{inOrder}, b.phasings...)
	}
	for l := range b.layouts(s.hintedStride()) {
		covers := func(m *mender) bool { return m.period > l.period || maps.Equal(m.net.index, l.index) }
		if l.pooled || l.stride%l.period != 0 || l.twoPhases() || slices.ContainsFunc(all, covers) {
			continue
		}
		net := newNetwork(l, 64*p.words)
		if !s.spend(lookUpCost * net.size) {
			break
		}
		if len(net.strays) > 1 {
			continue
		}
		if p.periods(l)*len(l.signals) > maxWords/(2*len(all)+2)/(p.words+1) {
			s.skipped++
			break
		}
		m := &mender{
			repairs: &repairs{probe: p, widest: abs(at.spacing)}, fit: &fit{layout: l, slant: at, inverted: s.Hint.Inverted},
			net: net, broken: net.corner(p.periods(l), p.words), confirm: confirm,
		}
		for track, origin := range s.origins {
			row, _ := l.row(signal{further.Of(l.Apply(origin)), origin[l.Time]})
			x, _ := s.hintedColumn(at.spacing, track)
			m.places, m.options = append(m.places, place{row, x}), append(m.options, []place{{row, x}})
		}
		net.run(m.broken, nil)
		m.c = &corner{l, m.broken.words, slices.Clone(m.broken.bits)}
		all = append(all, m)
	}
	return all
}

// twoPhases reports whether a given row has a heap of the gadget at another residue than the layout does.
func (l *layout) twoPhases() bool {
	return slices.ContainsFunc(l.given, func(g signal) bool {
		elsewhere := func(s signal) bool { return s.y != g.y%l.period && slices.Equal(s.state, g.state) }
		return g.state != nil && slices.ContainsFunc(l.signals, elsewhere)
	})
}

func (m *mender) try(changes iter.Seq[change]) (found []Mending) {
	for c := range changes {
		if m.spent() || m.err != nil {
			break
		}
		if len(m.net.strays) > 0 && c.j != m.net.strays[0].j {
			continue
		}
		m.mended++
		changed := m.net.with(c)
		if !m.passes(changed, c.j) {
			continue
		}
		mending := m.mending(c)
		outdone := func(f Mending) bool { return f.Set == mending.Set && slices.Compare(f.rank, mending.rank) <= 0 }
		if slices.ContainsFunc(found, outdone) {
			continue
		}
		m.work += judgeCost
		ok, err := m.confirm(mending)
		m.err = cmp.Or(m.err, err)
		if !ok {
			continue
		}
		mending.rank[0] = m.settle(new(*m.fit), changed).failed
		found = append(found, mending)
		if len(m.net.strays) > 0 && mending.Add == nil {
			break // any other change would drop that move too
		}
	}
	return found
}

// passes reports whether the corner shows the probe after a change to signal j. Most changes
// do nothing or go wrong at once, so it solves only from the first row that changes to the first that is wrong.
func (m *mender) passes(changed *network, j int) bool {
	k, first := len(m.signals), 0
	for ; first < m.c.rows() && !slices.Equal(changed.reads[j], m.net.reads[j]); first += k {
		m.work += (len(changed.reads[j]) + 1) * m.c.words
		changed.gate(m.c, first, j)
		if !slices.Equal(m.c.at(first+j), m.broken.at(first+j)) {
			break
		}
	}
	if first == m.c.rows() {
		return false
	}
	base, right := first, true
	for ; base < m.c.rows() && right; base += k {
		m.work += m.net.size * m.c.words
		changed.runPeriod(m.c, base, nil)
		right = m.shown(base)
	}
	copy(m.c.bits[first*m.c.words:base*m.c.words], m.broken.bits[first*m.c.words:])
	return right
}

// shown reports whether the tracks' rows in the period that begins at row base are right.
func (m *mender) shown(base int) bool {
	k, jump := len(m.signals), m.jumps[0]
	for track, at := range m.places {
		row := base + at.row%k
		step := (row - at.row) / jump
		if row < at.row || (row-at.row)%jump != 0 || step > m.extent.steps {
			continue
		}
		if m.strip(m.spacing, track).wrong(m.c.at(row)[:m.words], step, at.x+m.drift*step, m.inverted) > 0 {
			return false
		}
	}
	return true
}

// mending puts a change into moves. Its size is 0 for a drop, the distance for a shift, and more for a new move.
func (m *mender) mending(c change) Mending {
	only := func(these, others []read) heapgame.Vector {
		i := slices.IndexFunc(these, func(r read) bool { return !slices.Contains(others, r) })
		if i < 0 {
			return nil
		}
		return m.net.move(m.net.arc(c.j, these[i]))
	}
	old := m.net.reads[c.j]
	mending := Mending{Set: m.signals[c.j].y, Drop: only(old, c.reads), Add: only(c.reads, old)}
	for _, stray := range m.net.strays {
		mending.Drop = m.net.move(stray)
	}
	length := func(v heapgame.Vector) (n int) {
		for _, entry := range v {
			n += abs(entry)
		}
		return n
	}
	if state := m.signals[c.j].state; state != nil {
		mending.Set = state[0].Heap - 2
	}
	if mending.Add == nil && len(mending.Drop) > 2 && further.Of(m.Apply(mending.Drop)) == nil {
		mending.Set = -1
	}
	switch {
	case mending.Add == nil:
		mending.rank = []int{0, 0, 0}
	case mending.Drop == nil:
		mending.rank = []int{0, 2, length(mending.Add)}
	default:
		mending.rank = []int{0, 2*length(mending.Add.Plus(-1, mending.Drop)) - 1, length(mending.Add) - length(mending.Drop)}
	}
	return mending
}
