package lut

import (
	"github.com/heapc/heapc/internal/bitrow"
	"github.com/heapc/heapc/internal/kernel"
)

// Lanes is the number of stretches into which a tile is cut.
const Lanes = 64

// Tile runs a program on 64 consecutive stretches of a row at once. Bit b of a
// word is a cell of stretch b, so shifting a row is reading it at another
// address, and no instruction shifts bits. A few words at each end, the halo,
// repeat the neighbouring stretches.
//
// Unless the program looks far, each stretch is cut again into 8 parts, one for
// each word of a vector. A shift is then whole vectors, and no load straddles
// two cache lines.
//
// Beyond the tile is 0, so each step spoils Program.Left more cells at its left
// end and Program.Right at its right.
type Tile struct {
	program *Program
	kernel  kernel.Kernel
	lane    int      // cells in a stretch, and so words in a row
	parts   int      // of a stretch
	places  []int32  // for each cell of a stretch, its word
	words   []uint64 // all the rows, with their halos
	halos   []halo   // of each row

	phases []phase // the steps to come
	next   int     // of them
	cyclic bool    // the first phase follows the last
	now    *phase
	firsts []int // where each row has its first word, in the last of the phases
}

// NewTile returns a tile whose stretches have lane cells: a multiple of 64, and
// at least reach, which bounds Program.Left and Program.Right. Tiles of the same
// lane and reach have the same layout.
func NewTile(p *Program, k kernel.Kernel, lane, reach int) *Tile {
	t := &Tile{program: p, kernel: k, lane: lane, parts: 1, places: make([]int32, lane), halos: make([]halo, p.rows)}
	if reach <= lane/32 { // beyond that the halos would cost more than alignment saves
		t.parts = 8
	}
	for i, part := 0, lane/t.parts; i < lane; i++ {
		t.places[i] = int32(i%part*t.parts + i/part)
	}
	pad := 0
	for _, w := range p.passes {
		for _, tap := range w.taps {
			h := &t.halos[tap.row]
			h.left, h.right = max(h.left, tap.shift*t.parts), max(h.right, -tap.shift*t.parts)
			pad = max(pad, (max(h.left, h.right)+7)&^7)
		}
	}
	for _, r := range p.registers { // a value is read under each of its names
		var all halo
		for _, row := range r {
			all = halo{max(all.left, t.halos[row].left), max(all.right, t.halos[row].right)}
		}
		for _, row := range r {
			t.halos[row] = all
		}
	}
	// Go aligns an allocation of this size to a cache line, and so every row.
	size := lane + 2*pad
	t.words = make([]uint64, max(size*p.rows, 4097))
	for i := range p.rows {
		t.firsts = append(t.firsts, i*size+pad)
	}
	t.planPhases()
	return t
}

// Row is a value, in the tile's layout.
func (t *Tile) Row(v Value) []uint64 { return t.now.rows[v].cells }

// Bit is cell x of a row in the tile's layout.
func (t *Tile) Bit(row []uint64, x int) bool { return row[t.places[x%t.lane]]>>(x/t.lane)&1 != 0 }

// DifferBefore is the kernel's Differ on the first n cells of every stretch of two rows.
func (t *Tile) DifferBefore(a, b []uint64, flip uint64, n int) (diff uint64) {
	for _, i := range t.places[:n] {
		diff |= a[i] ^ b[i] ^ flip
	}
	return diff
}

// Step runs the program once.
func (t *Tile) Step() {
	if t.next == len(t.phases) {
		if t.next = 0; !t.cyclic {
			t.bind(&t.phases[0])
		}
	}
	t.now = &t.phases[t.next]
	t.next++
	for i := range t.now.passes {
		w := &t.now.passes[i]
		w.Run()
		w.out.fillHalo()
	}
}

// Patch overwrites the first n cells of each register's newest value with the
// low bits of its word. The program must not look right.
func (t *Tile) Patch(words []uint64, n int) {
	for r, word := range words {
		row := t.now.newest[r]
		for _, i := range t.places[:n] {
			row.cells[i], word = row.cells[i]&^1|word&1, word>>1
		}
		if n*t.parts > t.lane-len(row.before) { // the halo repeats some of them
			row.fillHalo()
		}
	}
}

// Load reads the program's state from rows in their natural order, from word first on.
func (t *Tile) Load(state []bitrow.Row, first int) {
	words := t.lane / 64
	for n, row := range t.program.state() {
		cells := t.now.rows[row].cells
		for i := range words {
			var block [64]uint64
			for b := 0; b < Lanes && first+b*words+i < len(state[n]); b++ {
				block[b] = state[n][first+b*words+i]
			}
			transpose(&block)
			for j, place := range t.places[64*i:][:64] {
				cells[place] = block[j]
			}
		}
		t.now.rows[row].fillHalo()
	}
}

// Store is the reverse of Load, for the stretches from lo to hi − 1.
func (t *Tile) Store(state []bitrow.Row, first, lo, hi int) {
	words := t.lane / 64
	for n, row := range t.program.state() {
		cells := t.now.rows[row].cells
		for i := range words {
			var block [64]uint64
			for j, place := range t.places[64*i:][:64] {
				block[j] = cells[place]
			}
			transpose(&block)
			for b := lo; b < hi && first+b*words+i < len(state[n]); b++ {
				state[n][first+b*words+i] = block[b]
			}
		}
	}
}
