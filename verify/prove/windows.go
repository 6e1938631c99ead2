package prove

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/heapc/heapc/internal/arith"
	"github.com/heapc/heapc/internal/checker"
)

// Limits on the windows whose occurrence is inferred, in bits: a bit for each track of each cell.
const (
	windowBits = 8  // of a window
	readBits   = 14 // of all that its next step depends on
	maxCoarse  = 256
)

// coarseFrames lists the residues to try, as multiples of the frame's columns and periods:
// small ones, and those after which both backgrounds repeat.
func (d *draft) coarseFrames() []spot {
	frames := []spot{{1, 1}, {2, 1}, {2, 2}, {3, 3}, {4, 4}, {6, 6}, {8, 8}}
	width := arith.LCM(widthOf(d.Circuit, true), widthOf(d.Circuit, false))
	behind := d.Known(d.Moved(checker.Atom{Kind: checker.Cell}, 1+d.Circuit.Length, 0)).Table
	frames = append(frames, spot{width, 1}, spot{width, len(behind.Cycle)}, spot{2 * width, 2 * len(behind.Cycle)})
	frames = slices.DeleteFunc(frames, func(f spot) bool { return f.x > maxCoarse/f.t })
	slices.SortStableFunc(frames, func(a, b spot) int { return (a.x*a.t-b.x*b.t)*maxCoarse + a.x - b.x })
	return slices.Compact(frames)
}

// windows is a set of windows for each residue, that holds all that occur. A window is a
// number: its cells run from a front cell towards the edge, each with a bit for each track.
type windows struct {
	*draft
	cells, tracks int
	ahead, around int // the cells beyond the front that the rule reads, and all beyond the window
	occur         map[spot][]bool
	images        map[int]int
}

// inferWindows adds a lemma for each shortest window that never occurs at some residue, and
// reports whether there is one. It starts from the windows of step 0, and closes them under the rule.
// The images that it works out are the same in every frame.
func (d *draft) inferWindows(images map[int]int) bool {
	c := d.Circuit
	w := &windows{draft: d, occur: map[spot][]bool{}, images: images}
	w.tracks, w.ahead, w.around = len(c.Tracks), c.Right, c.Left+c.Right
	if d.Cells < 0 {
		w.ahead = c.Left
	}
	w.cells = min(max(windowBits/w.tracks, 1), readBits/w.tracks-w.around)
	if w.cells < 1 {
		return false
	}
	var residues []spot
	for step := range d.Steps {
		for cell := range abs(d.Cells) {
			residues, w.occur[spot{cell, step}] = append(residues, spot{cell, step}), make([]bool, w.windows(w.cells))
		}
	}
	w.start()
	for grown := true; grown; {
		grown = false
		for _, r := range residues {
			grown = w.advance(r) || grown
		}
	}
	for _, r := range residues {
		w.forbid(r)
	}
	return len(d.lemmas) > 0
}

// windows counts those of so many cells.
func (w *windows) windows(cells int) int { return 1 << (w.tracks * cells) }

// at is the set of windows whose front is so many cells nearer the edge than a given one.
func (w *windows) at(front spot, back int) []bool {
	return w.occur[w.residue(front.x-w.inwards()*back, front.t)]
}

func (w *windows) start() {
	first := -w.cells - arith.LCM(widthOf(w.Circuit, true), abs(w.Cells))
	last := w.Circuit.Length + w.cells + arith.LCM(widthOf(w.Circuit, false), abs(w.Cells))
	w.Spend((last - first) * w.cells * w.tracks)
	for front := first; front <= last; front++ {
		window := 0
		for i := range w.cells * w.tracks {
			window |= int(w.Circuit.Starts[i%w.tracks].At(front-w.inwards()*(i/w.tracks))) << i
		}
		w.at(spot{front, 0}, 0)[window] = true
	}
}

// advance adds, a step after a residue, the images of the words whose windows occur there, and reports if one is new.
func (w *windows) advance(r spot) (grown bool) {
	next := w.at(spot{r.x, r.t + 1}, 0)
	var sets [][]bool
	for back := range w.around + 1 {
		sets = append(sets, w.at(r, back-w.ahead))
	}
	var extend func(word, length int)
	extend = func(word, length int) {
		w.Spend(32)
		back := length - w.cells
		switch {
		case !sets[back][word/w.windows(back)]:
		case back == w.around:
			image := w.image(word)
			grown, next[image] = grown || !next[image], true
		default:
			for cell := range w.windows(1) {
				extend(word+cell*w.windows(length), length+1)
			}
		}
	}
	for word := range w.windows(w.cells) {
		extend(word, w.cells)
	}
	return grown
}

// image is the window that the rule makes of a word.
func (w *windows) image(word int) int {
	image, ok := w.images[word]
	if ok {
		return image
	}
	length := w.cells + w.around
	place := func(back int) int { return arith.Mod(-w.inwards()*back, length) }
	ring := make(checker.Ring, w.tracks)
	for track := range ring {
		ring[track] = new(big.Int)
		for back := range length {
			ring[track].SetBit(ring[track], place(back), uint(word>>(back*w.tracks+track)&1))
		}
	}
	ring = w.Circuit.Next(ring, length)
	for i := range w.cells * w.tracks {
		image |= int(ring[i%w.tracks].Bit(place(w.ahead+i/w.tracks))) << i
	}
	w.images[word] = image
	return image
}

// forbid adds the lemmas of a residue. Their front is in column 0, so that any window nearer the edge is known.
func (w *windows) forbid(r spot) {
	occurs := func(back, cells, word int) bool {
		set := w.at(r, back)
		for ; word < len(set); word += w.windows(cells) {
			if set[word] {
				return true
			}
		}
		return false
	}
	front := checker.Atom{Kind: checker.Cell, X: r.x, T: r.t}
	front = w.Moved(front, -w.Behind(front), 0)
	for cells := 1; cells <= w.cells; cells++ {
		for word := range w.windows(cells) {
			if occurs(0, cells, word) || !occurs(0, cells-1, word%w.windows(cells-1)) || !occurs(1, cells-1, word/w.windows(1)) {
				continue
			}
			var clause []checker.Literal
			for i := range cells * w.tracks {
				cell := checker.Atom{Kind: checker.Cell, Of: i % w.tracks, X: front.X - w.inwards()*(i/w.tracks), T: front.T}
				clause = append(clause, cell.Is(word>>i&1 == 0))
			}
			w.addLemma(newGoal(w.nameWindow(clause), ofLemma, -1, clause), front, w.cells)
		}
	}
}

// nameWindow says what a lemma forbids, from left to right.
func (w *windows) nameWindow(clause []checker.Literal) string {
	words, first := make([][]byte, w.tracks), clause[0]
	for _, l := range clause {
		words[l.Of], first.X = append(words[l.Of], '0'+bit(l.Not)), min(first.X, l.X)
	}
	var spelt []string
	for _, word := range words {
		if w.Cells > 0 {
			slices.Reverse(word)
		}
		spelt = append(spelt, string(word))
	}
	cell, step := w.coordinates(first.Atom)
	return fmt.Sprintf("no window %s starts at cell %s of step %s", strings.Join(spelt, "/"), cell, step)
}

// coordinates gives those of an atom in terms of x and t.
func (d *draft) coordinates(a checker.Atom) (cell, step string) {
	return linear(d.Cells, -d.Drift, a.X), linear(0, d.Steps, a.T)
}

// linear writes so many x, so many t and a constant.
func linear(x, t, constant int) (sum string) {
	for i, n := range []int{x, t, constant} {
		term := fmt.Sprint(abs(n), []string{"x", "t", ""}[i])
		if abs(n) == 1 && i < 2 {
			term = term[1:]
		}
		switch {
		case n < 0:
			sum += "-" + term
		case n > 0 && sum != "":
			sum += "+" + term
		case n > 0 || i == 2 && sum == "":
			sum = term
		}
	}
	return sum
}
