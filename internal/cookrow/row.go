package cookrow

import (
	"iter"
	"strings"

	"github.com/heapc/heapc/internal/arith"
)

// Row is step 0. The left background brings the ossifiers, each of which has one symbol
// read. The word holds the tape, and the right background the appendants, again and again.
// The backgrounds may be far too long to write out.
type Row struct {
	Word string

	left       []stretch // one period, from left to right
	leftPeriod int
	pass       string // the letters of the blocks of all the appendants
	firstPhase int
}

// A stretch is some cells, repeated up to a length.
type stretch struct {
	cells  string
	length int
}

// NewRow takes a tape that is not empty, and appendants whose lengths are positive
// multiples of 6. The spacing is the number of blocks of ether between two ossifiers.
func NewRow(tape string, appendants []string, spacing int) *Row {
	r := &Row{}
	var m mason
	for range 3 {
		for _, gap := range []int{12, 11, 13, spacing} {
			gliders, quiet := m.lay('B'), m.lay('A')
			r.left = append([]stretch{{quiet, gap * len(quiet)}, {gliders, len(gliders)}}, r.left...)
			r.leftPeriod += gap*len(quiet) + len(gliders)
		}
	}

	var word strings.Builder
	m = mason{}
	for _, letter := range "C" + strings.NewReplacer("Y", "DF", "N", "DE").Replace(tape)[1:] + "G" {
		word.WriteString(m.lay(letter))
	}
	r.Word, r.firstPhase = word.String(), m.phase

	var pass strings.Builder
	spelling := strings.NewReplacer("Y", "II", "N", "IJ")
	for _, appendant := range appendants {
		pass.WriteString("H" + spelling.Replace(appendant)[1:] + "K")
	}
	r.pass = pass.String()
	return r
}

// LeftPeriod is the length of Left.
func (r *Row) LeftPeriod() int { return r.leftPeriod }

// Left is one period of the left background.
func (r *Row) Left() string {
	var b strings.Builder
	b.Grow(r.leftPeriod)
	for _, s := range r.left {
		b.WriteString(strings.Repeat(s.cells, s.length/len(s.cells)))
	}
	return b.String()
}

// LeftCell returns a cell below 0, and for how many cells from it on the row is known to be ether.
func (r *Row) LeftCell(i int) (cell byte, quiet int) {
	i = arith.Mod(i, r.leftPeriod)
	s := r.left
	for ; i >= s[0].length; s = s[1:] {
		i -= s[0].length
	}
	if len(s)%2 == 0 {
		quiet = s[0].length - i
	}
	return s[0].cells[i%len(s[0].cells)], quiet
}

// rightBlocks yields the blocks of one period of the right background: passes, until the phase returns.
func (r *Row) rightBlocks() iter.Seq[string] {
	return func(yield func(string) bool) {
		for m := (mason{r.firstPhase}); ; {
			for _, letter := range r.pass {
				if !yield(m.lay(letter)) {
					return
				}
			}
			if m.phase == r.firstPhase {
				return
			}
		}
	}
}

// RightPeriod is the period of the right background.
func (r *Row) RightPeriod() (cells int) {
	for b := range r.rightBlocks() {
		cells += len(b)
	}
	return cells
}

// Right is the first so many cells of the right background.
func (r *Row) Right(cells int) string {
	var right strings.Builder
	right.Grow(cells)
	for right.Len() < cells {
		for b := range r.rightBlocks() {
			right.WriteString(b[:min(len(b), cells-right.Len())])
			if right.Len() == cells {
				break
			}
		}
	}
	return right.String()
}
