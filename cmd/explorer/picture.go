package explorer

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/bitrow"
	"github.com/heapc/heapc/internal/refuse"
)

// A pixel is the percentage of its cells that are 1, or one of the marks, plus
// wrongFlag if the game and the source disagree on any of its cells.
const (
	offBoardMark = 101
	headMark     = 102
	wrongFlag    = 128
)

// allTracks asks for them all in one picture: for a machine, the tape and the head.
const allTracks = -1

// frame asks for Columns by Rows pixels from a cell and a step on, each Scale cells square.
type frame struct {
	Cell    int `json:"cell"`
	Step    int `json:"step"`
	Columns int `json:"columns"`
	Rows    int `json:"rows"`
	Scale   int `json:"scale"`
	Track   int `json:"track"`
	// Gates gives each step of the game a row of pixels for each gate. Scale must be 1.
	Gates bool `json:"gates"`
}

func (s *subject) checkFrame(f frame) error {
	within := func(n, least, most int) bool { return least <= n && n <= most }
	switch {
	case !within(f.Scale, 1, maxScale) || bits.OnesCount(uint(f.Scale)) != 1:
		return refuse.Errorf("the scale %d is not a power of two up to %d", f.Scale, maxScale)
	case !within(f.Columns, 1, maxPixels) || !within(f.Rows, 1, maxPixels/f.Columns):
		return refuse.Errorf("a picture has from 1 to the limit of %d pixels", maxPixels)
	case !within(f.Cell, -maxCell, maxCell-f.Columns*f.Scale) || !within(f.Step, 0, maxSteps-f.Rows*f.Scale):
		return refuse.Errorf("a picture lies within the limit of %d steps, and %d cells to each side", maxSteps, maxCell)
	case !within(f.Track, allTracks, len(s.tracks)-1):
		return refuse.Errorf("there is no track %d", f.Track)
	case f.Gates && (f.Scale != 1 || !within(len(s.gates), 1, maxPixels/f.Columns/f.Rows)):
		return refuse.Errorf("gate rows are drawn at the scale 1, for a game that has them, within the limit of %d pixels", maxPixels)
	}
	return nil
}

// picture returns the source's pixels and then the game's, row by row. The game's
// come from its outcomes alone, and are inverted if the embedding is.
func (s *subject) picture(ctx context.Context, f frame) ([]byte, error) {
	if err := s.checkFrame(f); err != nil {
		return nil, err
	}
	r, run := region{f.Cell, f.Columns * f.Scale, f.Step, f.Step + f.Rows*f.Scale - 1}, s.runLength(1)
	source, err := s.run(r.first-run, r.first+r.count+run, r.last)
	if err != nil {
		return nil, err
	}
	origins, firstTrack, heads := s.origins(), 0, len(s.tracks)
	if f.Track != allTracks {
		origins, firstTrack = origins[f.Track:f.Track+1], f.Track
	} else if m := s.Source.Machine; m != nil {
		heads = len(m.Symbols()) - 1
	}
	var gates []byte
	if f.Gates {
		if gates, err = s.gateRows(ctx, r); err != nil {
			return nil, err
		}
	}

	c, flip, board := newCanvas(f), bitrow.Spread(s.Embedding.Inverted), bitrow.New(r.count)
	err = s.solve(ctx, origins, r, func(t strip) bool {
		if source.advance(ctx, t.step) != nil {
			return false
		}
		track, sourceLayer, gameLayer := firstTrack+t.origin, sourceOnes, gameOnes
		if track >= heads {
			sourceLayer, gameLayer = sourceHeads, gameHeads
		}
		gate := slices.IndexFunc(s.gates, func(g heapgame.Vector) bool { return slices.Equal(g[1:], origins[t.origin][1:]) })
		clear(board)
		board.SetFrom(t.lo)
		board.ClearFrom(t.hi)
		for w, on := range board {
			shown := (t.bits.At(t.offset+64*w) ^ flip) & on
			wrong := (shown ^ s.claimed(source, track, r.first+64*w, run)) & on
			c.step[sourceLayer][w] |= source.at(track, r.first+64*w)
			c.step[gameLayer][w] |= shown
			c.step[onBoard][w] |= on
			c.step[wrongCells][w] |= wrong
			for ; f.Gates && gate >= 0 && wrong != 0; wrong &= wrong - 1 {
				gates[((t.step-r.from)*len(s.gates)+gate)*r.count+64*w+bits.TrailingZeros64(wrong)] |= wrongFlag
			}
		}
		if t.origin == len(origins)-1 {
			c.endStep()
		}
		return true
	})
	if f.Gates {
		c.game = gates
	}
	return append(c.source, c.game...), cmp.Or(err, ctx.Err())
}

// gateRows draws every gate of every step, a pixel for each position.
func (s *subject) gateRows(ctx context.Context, r region) ([]byte, error) {
	pixels := slices.Repeat([]byte{offBoardMark}, r.count*(r.last-r.from+1)*len(s.gates))
	// The solver starts on the board, so a gate that is below it at step 0 starts at step 1.
	origins, late := slices.Clone(s.gates), make([]int, len(s.gates))
	for j, gate := range origins {
		if gate[1] < 0 {
			origins[j], late[j] = gate.Plus(1, s.Embedding.PerStep), 1
		}
	}
	return pixels, s.solve(ctx, origins, region{r.first, r.count, max(r.from-1, 0), r.last}, func(t strip) bool {
		if step := t.step + late[t.origin]; r.from <= step && step <= r.last {
			row := pixels[((step-r.from)*len(origins)+t.origin)*r.count:]
			for i := t.lo; i < t.hi; i++ {
				if row[i] = 0; t.bits.Bit(t.offset+i) != s.Embedding.Inverted {
					row[i] = 100
				}
			}
		}
		return true
	})
}

// The sets of cells that a canvas counts.
const (
	sourceOnes = iota
	sourceHeads
	gameOnes
	gameHeads
	onBoard
	wrongCells
	layers
)

// canvas turns steps into pixels as they come, and holds only one step.
type canvas struct {
	frame
	step         [layers]bitrow.Row
	counts       [layers][]int // by pixel of the present row
	steps        int
	source, game []byte
}

func newCanvas(f frame) *canvas {
	c := &canvas{frame: f}
	for i := range layers {
		c.step[i], c.counts[i] = bitrow.New(f.Columns*f.Scale), make([]int, f.Columns+64)
	}
	return c
}

func (c *canvas) endStep() {
	mask := ^uint64(0) >> (64 - c.Scale)
	for i, row := range c.step {
		for w, word := range row {
			for x := 64 * w / c.Scale; word != 0; x, word = x+1, word>>c.Scale {
				c.counts[i][x] += bits.OnesCount64(word & mask)
			}
		}
		clear(row)
	}
	if c.steps++; c.steps%c.Scale != 0 {
		return
	}
	n := &c.counts
	for x := range c.Columns {
		c.source = append(c.source, pixel(n[sourceOnes][x], n[sourceHeads][x], c.Scale*c.Scale, 0))
		c.game = append(c.game, pixel(n[gameOnes][x], n[gameHeads][x], n[onBoard][x], n[wrongCells][x]))
	}
	for _, counts := range n {
		clear(counts)
	}
}

// pixel rounds up, so that a lone 1 does not vanish.
func pixel(ones, heads, cells, wrong int) byte {
	if cells == 0 {
		return offBoardMark
	}
	p := byte((100*ones + cells - 1) / cells)
	if heads > 0 {
		p = headMark
	}
	if wrong > 0 {
		p |= wrongFlag
	}
	return p
}
