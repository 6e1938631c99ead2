package search

import "github.com/heapc/heapc/internal/arith"

// class is the same for places that are whole cells and steps apart, whose tracks would share positions.
type class struct{ signal, residue int }

func (f *fit) classOf(at place) class {
	y := f.height(at.row)
	first, _ := f.row(signal{f.signals[at.row%len(f.signals)].state, y % f.stride})
	return class{first, arith.Mod(at.x-y/f.stride*f.drift, abs(f.spacing))}
}

// choose gives each track one of its options, such that no two share a position.
// Among options that fit equally it takes those in the lead's step and column,
// and of them the next above the track before, as authors tend to list them.
func (f *fit) choose(lead place) bool {
	owners := map[class]int{}
	f.places = make([]place, len(f.options))
	var settle func(track int, seen map[class]bool) bool
	settle = func(track int, seen map[class]bool) bool {
		below := -1
		if track > 0 {
			below = f.places[track-1].row
		}
		order := func(at place) int {
			apart := f.height(at.row)/f.stride != f.height(lead.row)/f.stride
			return 4*count(apart) + 2*count(at.x != lead.x) + count(at.row <= below)
		}
		// First a free place, and then one whose owner can make way.
		for round := range 16 {
			for _, at := range f.options[track] {
				if order(at) != round%8 {
					continue
				}
				class := f.classOf(at)
				if owner, taken := owners[class]; taken {
					if round < 8 || seen[class] {
						continue
					}
					seen[class] = true
					if !settle(owner, seen) {
						continue
					}
				}
				owners[class], f.places[track] = track, at
				return true
			}
		}
		return false
	}
	for track := range f.options {
		if !settle(track, map[class]bool{}) {
			return false
		}
	}
	return true
}
