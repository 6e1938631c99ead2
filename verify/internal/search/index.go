package search

import "github.com/heapc/heapc/internal/bitrow"

// maxAlike bounds the columns that an index keeps for one look and one drift. More arise only from a periodic start.
const maxAlike = 4

// index tells, from the hash of a few of a game's rows, at which offsets a track
// would look like that. So a row costs one look-up, however many origins there may be.
// It also has the hash after each row but the last, with no offsets.
type index map[uint64][]offset

type offset struct{ drift, x int }

// indexKey names an index. A drift of −1 stands for all.
type indexKey struct {
	slant
	track int
}

func mix(hash, word uint64) uint64 {
	hash = (hash + word + 1) * 0x9e3779b97f4a7c15
	return hash ^ hash>>32
}

// hashedSteps are those of a strip that an index goes by.
func (p *probe) hashedSteps(s *strip) [3]int {
	return [3]int{s.telling, min(s.telling+1, p.steps), p.steps}
}

func (p *probe) index(key indexKey) index {
	if p.indices[key] != nil {
		return p.indices[key]
	}
	strip, in, drifts := p.strip(key.spacing, key.track), index{}, []int{key.drift}
	if key.drift < 0 {
		drifts = p.drifts(key.spacing)
	}
	hashes := map[[2]int]uint64{}
	hashOf := func(step, x int) uint64 {
		hash, known := hashes[[2]int{step, x}]
		for w := 0; w < p.words && !known; w++ {
			want, _ := strip.word(step, x, w)
			hash = mix(hash, want)
		}
		hashes[[2]int{step, x}] = hash
		return hash
	}
	for _, drift := range drifts {
		for _, x := range p.columns(key.spacing, key.track) {
			hash := uint64(x % strip.spacing)
			for _, step := range p.hashedSteps(strip) {
				hash = mix(hash, hashOf(step, x+drift*step))
				if _, known := in[hash]; !known {
					in[hash] = nil
				}
			}
			if known := in[hash]; len(known) < maxAlike || known[len(known)-maxAlike].drift != drift {
				in[hash] = append(known, offset{drift, x})
			}
		}
	}
	p.indices[key] = in
	return in
}

// locate calls visit for each row and drift under which a corner shows a track, with the likeliest column.
func (p *probe) locate(c *corner, key indexKey, inverted bool, visit func(drift int, at place)) {
	strip, in := p.strip(key.spacing, key.track), p.index(key)
	// Which columns are cells depends on the residues of the origin and of the drift.
	lookUp := func(row, x, drift int) (offsets []offset, hopeless bool) {
		hash := uint64(x)
		var known bool
		for _, step := range p.hashedSteps(strip) {
			r, shown := c.climb(row, step), uint64(0)
			if r < 0 {
				return nil, true
			}
			for w, got := range c.at(r)[:p.words] {
				_, cells := strip.word(0, (x+drift*step)%strip.spacing, w)
				shown = mix(shown, (got^bitrow.Spread(inverted))&cells)
			}
			hash, p.work = mix(hash, shown), p.work+p.words+lookUpCost
			offsets, known = in[hash]
			if !known {
				return nil, step == 0 // under any drift
			}
		}
		return offsets, false
	}
	for row := range p.floor(c.layout) * len(c.signals) {
		if !p.allowed(c.layout, key.track, row) {
			continue
		}
		for x := range strip.spacing {
			for drift, hopeless := 0, false; drift < strip.spacing && !hopeless; drift++ {
				var offsets []offset
				offsets, hopeless = lookUp(row, x, drift)
				done := -1 // the last drift that has a place
				for _, o := range offsets {
					if at := (place{row, o.x}); o.drift != done && p.shows(c, strip, at, o.drift, inverted) {
						visit(o.drift, at)
						done = o.drift
					}
				}
			}
		}
	}
}
