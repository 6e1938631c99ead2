package search

import (
	"cmp"
	"slices"
)

// place is where a track begins: the row of step 0, and the column of the word's near end.
type place struct{ row, x int }

// fit is an embedding in a layout.
type fit struct {
	*layout
	slant
	inverted bool
	lead     int       // the track by which it was found
	places   []place   // by track
	options  [][]place // by track: every place that fits as well, from the bottom up
}

// usualColumn leaves room for the cells that cell 0 and its neighbours look at.
func (s *search) usualColumn(spacing int) int { return abs(spacing) * (s.wide.Left + s.wide.Right) }

// columns lists those in which a track may begin, the usual one first.
func (p *probe) columns(spacing, track int) []int {
	if x, given := p.hintedColumn(spacing, track); given {
		return []int{x}[:count(x >= 0 && x < p.margin)]
	}
	columns := upTo(p.margin)
	if usual := p.usualColumn(spacing); usual < p.margin {
		copy(columns[1:], columns[:usual])
		columns[0] = usual
	}
	return columns
}

// shows reports whether a corner shows a track at a place, at every step of the probe.
func (p *probe) shows(c *corner, strip *strip, at place, drift int, inverted bool) bool {
	for i := range p.steps + 1 {
		step := (strip.telling + i) % (p.steps + 1)
		r := c.climb(at.row, step)
		p.work += p.words + lookUpCost
		if r < 0 || strip.wrong(c.at(r)[:p.words], step, at.x+drift*step, inverted) > 0 {
			return false
		}
	}
	return true
}

// lead is the track that tells most: the first to show both a 0 and a 1.
func (p *probe) lead() int {
	if p.leader < 0 {
		p.leader = slices.MinFunc(upTo(len(p.tracks)), func(a, b int) int {
			s, t := p.strip(1, a), p.strip(1, b)
			return cmp.Or(count(s.blank)-count(t.blank), s.telling-t.telling)
		})
	}
	return p.leader
}

// match returns the plainest embedding under which a corner shows the whole probe, or nil.
func (p *probe) match(c *corner, spacings []int) *fit {
	lead := p.lead()
	for _, inverted := range p.polarities() {
		for _, spacing := range spacings {
			if p.stubborn >= 0 && !p.anywhere(c, p.stubborn, spacing, inverted) {
				continue
			}
			var fits []*fit
			p.locate(c, indexKey{slant{spacing, -1}, lead}, inverted, func(drift int, at place) {
				fits = append(fits, &fit{layout: c.layout, slant: slant{spacing, drift}, inverted: inverted, places: []place{at}})
			})
			slices.SortStableFunc(fits, func(a, b *fit) int { return slices.Compare(p.rank(a), p.rank(b)) })
			for _, f := range fits[:min(len(fits), maxLeads)] {
				f.lead = lead
				if p.complete(c, f, f.places[0], true) {
					return f
				}
			}
		}
	}
	return nil
}

// anywhere reports whether a corner shows a track at all.
func (p *probe) anywhere(c *corner, track, spacing int, inverted bool) (shown bool) {
	p.locate(c, indexKey{slant{spacing, -1}, track}, inverted, func(int, place) { shown = true })
	return shown
}

// form orders embeddings by how plain they are: upright, then close, then soon.
func (p *probe) form(f *fit) []int {
	return []int{
		count(f.inverted), abs(f.spacing), count(f.spacing < 0),
		slices.Index(p.drifts(f.spacing), f.drift), f.height(f.places[f.lead].row) / f.stride,
	}
}

// rank breaks the ties of form.
func (p *probe) rank(f *fit) []int {
	at := f.places[f.lead]
	return append(p.form(f), count(at.x != p.usualColumn(f.spacing)), at.x, at.row)
}

// complete places the other tracks: in the lead's column, within a step of its
// row, or else wherever they show. If the lead fits in the column of such a
// track too, and may move, all start over there.
func (p *probe) complete(c *corner, f *fit, lead place, mayMove bool) bool {
	f.options = make([][]place, len(p.tracks))
	var blank []place // for every track without a 1
	for track := range p.tracks {
		strip := p.strip(f.spacing, track)
		_, given := p.hintedColumn(f.spacing, track)
		switch {
		case len(p.tracks) == 1:
			f.options[track] = []place{lead}
		case given: // in a column of its own
		case strip.blank && blank != nil:
			f.options[track] = blank
		case strip.blank:
			blank = p.beside(c, f, strip, lead)
			f.options[track] = blank
		default:
			f.options[track] = p.beside(c, f, strip, lead)
		}
		if len(f.options[track]) > 0 {
			continue
		}
		p.locate(c, indexKey{f.slant, track}, f.inverted, func(_ int, at place) {
			f.options[track] = append(f.options[track], at)
		})
		if len(f.options[track]) == 0 {
			p.stubborn = track
			return false
		}
		moved := place{lead.row, f.options[track][0].x}
		if mayMove && moved != lead && p.shows(c, p.strip(f.spacing, f.lead), moved, f.drift, f.inverted) {
			return p.complete(c, f, moved, false)
		}
	}
	return f.choose(lead)
}

// beside lists the places that show a track near the lead. Only spaced cells leave room in neighbouring columns.
func (p *probe) beside(c *corner, f *fit, strip *strip, lead place) (places []place) {
	n, periods := len(c.signals), c.periods(1)
	first := max(lead.row/n-periods, 0) * n
	for row := first; row < min(lead.row/n+periods+1, p.floor(c.layout))*n; row++ {
		for x := lead.x; x < min(lead.x+strip.spacing, p.margin); x++ {
			if p.shows(c, strip, place{row, x}, f.drift, f.inverted) {
				places = append(places, place{row, x})
			}
		}
	}
	return places
}
