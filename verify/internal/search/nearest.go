package search

import (
	"math"

	"github.com/heapc/heapc/internal/bitrow"
)

// The embeddings among which the nearest is picked.
const (
	nearCorners    = 8
	nearColumns    = 32
	nearCandidates = 1024
	nearCells      = 128 // of each step that is scored
)

// candidate is a fit in which only the lead track has been placed.
type candidate struct {
	*corner
	*fit
	first place
}

// nearest picks the embedding that the author most likely meant, when none
// fits. Agreement with the diagram is no guide, since one wrong cell spoils all
// that follow. It asks instead that the lead track begin as right as it can, and
// that each step follow by the rule from the game's own step before.
// The fit is nil if no corner has a row for each track.
func (p *probe) nearest(corners []*corner) (best *fit, grounds Grounds) {
	var most obedience
	for _, c := range p.candidates(corners) {
		if best != nil && p.spent() {
			break
		}
		if !p.approach(c) {
			continue
		}
		if o := p.obedience(c); best == nil || o.score() > most.score() {
			best, most = c.fit, o
		}
	}
	if !most.started || most.broken > most.atEdge {
		return best, Nearest
	}
	// Empty rows keep most rules, so the game must also keep this one on cells that it has not chosen.
	for _, at := range best.places {
		best.options = append(best.options, []place{at})
	}
	p.work = 0
	if p.settle(best, newNetwork(best.layout, maxMargin)).failed > 0 {
		return best, Nearest
	}
	return best, Follows
}

// candidates lists the places at which the lead track's telling step has the fewest wrong cells, plainest first.
func (p *probe) candidates(corners []*corner) (all []candidate) {
	lead, least := p.lead(), math.MaxInt
	for _, c := range corners {
		for _, inverted := range p.polarities() {
			for _, spacing := range p.hintedSpacings(c.spacings()) {
				strip, columns := p.strip(spacing, lead), p.columns(spacing, lead)
				for _, drift := range p.drifts(spacing) {
					for _, x := range columns[:min(len(columns), nearColumns)] {
						for row := 0; row < p.floor(c.layout)*len(c.signals) && (all == nil || !p.spent()); row++ {
							if c.climb(row, p.steps) < 0 || !p.allowed(c.layout, lead, row) {
								continue
							}
							p.work += p.words
							shown := c.at(c.climb(row, strip.telling))
							wrong := strip.wrong(shown, strip.telling, x+drift*strip.telling, inverted)
							if wrong < least {
								least, all = wrong, all[:0]
							}
							if wrong == least && len(all) < nearCandidates {
								f := &fit{layout: c.layout, slant: slant{spacing, drift}, inverted: inverted, lead: lead}
								all = append(all, candidate{c, f, place{row, x}})
							}
						}
					}
				}
			}
		}
	}
	p.work = 0
	return all
}

// approach gives each other track the free row, in the lead's column, that shows it best.
func (p *probe) approach(c candidate) bool {
	c.places = make([]place, len(p.tracks))
	c.places[c.lead] = c.first
	taken := map[class]bool{c.classOf(c.first): true}
	for track := range p.tracks {
		if track == c.lead {
			continue
		}
		x, given := p.hintedColumn(c.spacing, track)
		if !given {
			x = c.first.x
		}
		least, strip := math.Inf(1), p.strip(c.spacing, track)
		for row := 0; row < p.floor(c.fit.layout)*len(c.fit.signals) && least > 0; row++ {
			at := place{row, x}
			if d := p.distance(c, strip, at, least); d < least && p.allowed(c.fit.layout, track, row) && !taken[c.classOf(at)] {
				least, c.places[track] = d, at
			}
		}
		if math.IsInf(least, 1) {
			return false
		}
		taken[c.classOf(c.places[track])] = true
	}
	return true
}

// distance weighs the wrong cells of a track, each step a quarter of the last, until they come to enough.
func (p *probe) distance(c candidate, strip *strip, at place, enough float64) (d float64) {
	for step, weight := 0, 1.0; step <= p.steps && d < enough; step, weight = step+1, weight/4 {
		r := c.fit.climb(at.row, step)
		p.work += p.words + lookUpCost
		if r < 0 {
			return math.Inf(1)
		}
		d += weight * float64(strip.wrong(c.at(r), step, at.x+c.drift*step, c.inverted))
	}
	return d
}

// obedience is how well the steps that a game shows follow from one another.
type obedience struct {
	started        bool // step 0 is right
	broken, atEdge int  // cells that break the rule, and those of them that look off the board
	borders        int  // cells that keep it and differ from their neighbour: empty rows keep most rules
}

func (o obedience) score() int { return o.borders - 2*o.broken }

func (p *probe) obedience(c candidate) obedience {
	rule := p.rule
	spacing, reach := abs(c.spacing), max(rule.Left, rule.Right)
	// Bit i of a row is the cell i − behind, counted from the word's near end away from the edge.
	behind := min(p.behind, c.first.x/spacing+p.steps*(c.drift/spacing+1))
	cells := min(behind+nearCells, behind+(64*p.words-c.first.x)/spacing)
	shown := func(step int) (rows []bitrow.Row) {
		for track, at := range c.places {
			row, game := bitrow.New(cells), c.at(c.fit.climb(at.row, step))
			for i := range cells {
				x := at.x + c.drift*step + spacing*(i-behind)
				if x >= 0 && game.Bit(x) != c.inverted || x < 0 && p.draw(c.spacing < 0)[track][step].Bit(p.behind+i-behind) {
					row.Set(i)
				}
			}
			rows = append(rows, row)
		}
		return rows
	}

	o := obedience{started: true}
	for track, at := range c.places {
		o.started = o.started && p.strip(c.spacing, track).wrong(c.at(at.row), 0, at.x, c.inverted) == 0
	}
	before := shown(0)
	for step := 1; step <= p.steps; step++ {
		now := shown(step)
		for track, want := range next(rule, before, c.spacing < 0) {
			for i := reach; i < cells-reach; i++ {
				x := c.places[track].x + c.drift*step + spacing*(i-behind)
				switch {
				case x < 0 || x+spacing*reach >= 64*p.words:
				case want.Bit(i) != now[track].Bit(i):
					o.broken++
					o.atEdge += count(x < c.drift+spacing*reach)
				case want.Bit(i) != now[track].Bit(i-1):
					o.borders++
				}
			}
		}
		before, p.work = now, p.work+2*cells*len(now)+len(rule.Gates)*lookUpCost
	}
	return o
}
