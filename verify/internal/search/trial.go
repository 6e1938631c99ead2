package search

import (
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/heapc/heapc/internal/bitrow"
)

const (
	trialStep  = 2   // the step that a trial overwrites: by then the start has been written
	noiseCells = 192 // random cells after the scenes, where there is no head to keep single
)

// trials tells apart the rows of tracks that the probe leaves open, such as a
// state that a machine enters after a million steps, or never.
//
// It does not wait for the run to get there. It writes small scenes into the
// rows of the tracks that it knows, lets the network take one step, and keeps
// for each track the rows that then show what the rule says. A track that lights
// up is known from then on, so the scenes spread over all that the rule can reach.
type trials struct {
	*probe
	*fit
	net      *network
	known    []bool
	quiet    []place // those of a blank track that no scene has lit
	staged   map[scene]bool
	failed   int // how often a track had no row that showed the rule
	finished bool
}

// scene is a head track and another track that are 1 at one cell, among cells of a third. Each may be −1.
type scene struct{ head, under, around int }

// settle runs the trials, and chooses again among the options that they leave.
func (p *probe) settle(f *fit, net *network) *proposal {
	t := trials{probe: p, fit: f, net: net, known: make([]bool, len(p.tracks)), staged: map[scene]bool{}}
	for track := range t.known {
		t.known[track] = !p.strip(f.spacing, track).blank
		if !t.known[track] && p.origins[track] == nil {
			t.quiet = f.options[track]
		}
	}
	before := *f
	f.options = slices.Clone(f.options)
	for f.stride%f.period == 0 && t.round() {
		continue
	}
	for track, known := range t.known {
		if !known && len(t.quiet) > 0 && p.origins[track] == nil {
			f.options[track] = t.quiet
		}
	}
	if !f.choose(f.places[f.lead]) {
		*f = before
		clear(t.known)
	}
	r := &proposal{fit: f, failed: t.failed + count(!t.finished)}
	for track, known := range t.known {
		r.guessed = append(r.guessed, len(p.tracks) > 1 && !known && p.strip(f.spacing, track).blank)
	}
	return r
}

// scenes lists those of known tracks that have not been staged.
func (t *trials) scenes() (scenes []scene) {
	heads, cells := []int{-1}, []int{-1}
	for track, known := range t.known {
		if known && track >= len(t.known)-t.Source.HeadTracks() {
			heads = append(heads, track)
		} else if known {
			cells = append(cells, track)
		}
	}
	for _, head := range heads {
		for _, under := range cells {
			for _, around := range cells[:min(len(cells), 2)] {
				if s := (scene{head, under, around}); !t.staged[s] {
					scenes, t.staged[s] = append(scenes, s), true
				}
			}
		}
	}
	return scenes
}

// round stages the new scenes side by side, and reports whether there were any.
func (t *trials) round() bool {
	scenes, reach := t.scenes(), max(t.rule.Left, t.rule.Right, 1)
	// The scenes keep clear of the edge and of the word, and are compared only where they see nothing else.
	first := t.wide.Length + (trialStep+3)*reach
	pitch, spacing := 4*reach+1, abs(t.spacing)
	noise := first + len(scenes)*pitch
	cells := noise + noiseCells*count(t.Source.HeadTracks() == 0) + 2*reach
	words := bitrow.Words(t.margin + spacing*cells + (trialStep+1)*t.drift)
	periods := t.fit.periods(trialStep+2) + t.height(t.highest())/t.period
	t.finished = len(scenes) == 0
	if t.finished || periods*len(t.signals) > maxWords/words ||
		!t.spend((periods*t.net.size+len(t.rule.Gates))*words) {
		return false
	}

	before := make([]bitrow.Row, len(t.known))
	for track := range before {
		before[track] = bitrow.New(cells)
	}
	mark := func(track, cell int) {
		if track >= 0 {
			before[track].Set(cell)
		}
	}
	for i, s := range scenes {
		centre := first + i*pitch + 2*reach
		mark(s.head, centre)
		mark(s.under, centre)
		for d := 1; d <= reach; d++ {
			mark(s.around, centre-d)
			mark(s.around, centre+d)
		}
	}
	dice := rand.New(rand.NewPCG(1, 1))
	for track, known := range t.known {
		for cell := noise; known && cell < cells-2*reach; cell++ {
			if dice.IntN(2) == 0 {
				mark(track, cell)
			}
		}
	}
	c := t.net.corner(periods, words)
	t.net.run(c, t.forcing(before, words))

	t.learn(c, next(t.rule, before, t.spacing < 0), first, cells-reach)
	return true
}

// learn keeps the options that show the cells from first to before end as the rule has them.
func (t *trials) learn(c *corner, after []bitrow.Row, first, end int) {
	spacing := abs(t.spacing)
	compared := bitrow.New(end)
	compared.SetFrom(first)
	compared.ClearFrom(end)
	compared = spread(compared, spacing)
	showing := func(options []place, cells bitrow.Row) []place {
		want := spread(cells, spacing)
		return slices.DeleteFunc(slices.Clone(options), func(at place) bool {
			row, x := c.at(t.climb(at.row, trialStep+1)), at.x+(trialStep+1)*t.drift
			for w, mask := range compared {
				if (row.At(x+64*w)^bitrow.Spread(t.inverted)^want.At(64*w))&mask != 0 {
					return true
				}
			}
			return false
		})
	}
	failed, moved := 0, false
	for track, cells := range after {
		if !t.known[track] && cells.Next(first, true) >= end {
			continue
		}
		kept := showing(t.options[track], cells)
		if len(kept) == 0 { // the game is wrong here, or the scene cannot occur
			failed++
			continue
		}
		if t.known[track] && kept[0] != t.options[track][0] { // it was written into the wrong row
			maps.DeleteFunc(t.staged, func(s scene, _ bool) bool { return s.head == track || s.under == track })
			moved = true
		}
		t.options[track], t.known[track] = kept, true
	}
	if !moved {
		t.failed += failed
	}
	t.quiet = showing(t.quiet, nil)
}

// highest is the top row among the options.
func (t *trials) highest() (row int) {
	for _, options := range append(slices.Clip(t.options), t.quiet) {
		if len(options) > 0 {
			row = max(row, options[len(options)-1].row)
		}
	}
	return row
}

// forcing writes the known tracks into their lowest options, from which the
// others are computed. A row that only negates another is written in that one too.
func (t *trials) forcing(tracks []bitrow.Row, words int) func(r int, row bitrow.Row) {
	type writing struct {
		*strip
		x        int
		inverted bool
	}
	writings := map[int][]writing{}
	for track, known := range t.known {
		if !known {
			continue
		}
		at, cells := t.options[track][0], make(bitrow.Row, words)
		copy(cells, tracks[track])
		r := t.climb(at.row, trialStep)
		w := writing{newStrip([]bitrow.Row{cells}, abs(t.spacing), 0), at.x + trialStep*t.drift, t.inverted}
		writings[r] = append(writings[r], w)
		j := r % len(t.signals)
		if reads := t.net.reads[j]; len(reads) == 1 && reads[0].back == 0 && reads[0].shift == 0 {
			r, w.inverted = r-j+reads[0].from, !w.inverted
			writings[r] = append(writings[r], w)
		}
	}
	return func(r int, row bitrow.Row) {
		for _, w := range writings[r] {
			for i := range row {
				want, cells := w.word(0, w.x, i)
				row[i] = row[i]&^cells | (want^bitrow.Spread(w.inverted))&cells
			}
		}
	}
}
