package render

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"image"
	"image/color"
	"strings"

	"github.com/heapc/heapc/internal/arith"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

// Limits on a picture, and its defaults.
const (
	defaultSize = 1000
	maxSize     = 4096 // dots on a side of a panel: 80 MiB
	maxPanels   = 4
	maxScale    = 64
	maxPixels   = 1 << 26 // of a whole PNG, scaled: 256 MiB
	largestDot  = 16      // pixels, unless a scale is given
)

// Direction says which way time, or the second heap, runs.
type Direction string

// The directions. By default diagrams run down, and heaps up.
const (
	Up   Direction = "up"
	Down Direction = "down"
)

// Options say how plots are laid out.
type Options struct {
	// Width and Height bound each panel, in dots; 0 means 1000. A plot with more
	// cells is downsampled, so that a dot stands for a block of them.
	Width, Height int
	// Scale is the pixels on a side of a dot. If it is 0, small plots are enlarged.
	Scale int
	Time  Direction
	// Title, if set, replaces the picture's title, and that of a single panel. It may be empty.
	Title *string
	// Bare leaves out titles, axes and legends, but not from text.
	Bare bool
}

// Picture is plots, drawn side by side.
type Picture struct {
	// Title stands above the panels. It is empty where theirs say all.
	Title  string   `json:"title,omitempty"`
	Panels []*Panel `json:"panels"`

	ownTitle, bare bool
}

// Panel is one plot, drawn.
type Panel struct {
	Title string `json:"title"`
	// Min and Max are the corners of the region: a cell and a step, or two heaps.
	Min [2]int `json:"min"`
	Max [2]int `json:"max"`
	// Block is the columns and the rows that one dot stands for.
	Block [2]int `json:"block"`
	// Legend counts the cells of each colour that occurs.
	Legend []Entry `json:"legend"`
	// Mismatches counts the marked disagreements. First is the earliest, by row and then column.
	Mismatches int64   `json:"mismatches"`
	First      *[2]int `json:"first_mismatch,omitempty"`

	plot   *Plot
	up     bool
	scale  [2]int
	dots   *image.RGBA // as they are shown, the top row first
	glyphs []byte      // one for each dot
}

// Entry is a line of a legend.
type Entry struct {
	Label string `json:"label"`
	Cells int64  `json:"cells"`

	ink ink
}

// Draw solves or runs the plots. Its memory depends on the options and on the
// width of a row, not on the number of rows.
func Draw(ctx context.Context, opts Options, plots ...*Plot) (*Picture, error) {
	opts.Width, opts.Height = cmp.Or(opts.Width, defaultSize), cmp.Or(opts.Height, defaultSize)
	switch {
	case len(plots) == 0 || len(plots) > maxPanels:
		return nil, refuse.Errorf("a picture has 1 to %d panels, not %d", maxPanels, len(plots))
	case min(opts.Width, opts.Height) < 1 || max(opts.Width, opts.Height) > maxSize:
		return nil, refuse.Errorf("size: %d by %d is not from 1 to the limit of %d", opts.Width, opts.Height, maxSize)
	case opts.Scale < 0 || opts.Scale > maxScale:
		return nil, refuse.Errorf("scale: %d is not from 1 to the limit of %d", opts.Scale, maxScale)
	case opts.Time != "" && opts.Time != Up && opts.Time != Down:
		return nil, refuse.Errorf("time runs %s or %s, not %q", Up, Down, opts.Time)
	case opts.Title != nil && cut(*opts.Title) != *opts.Title:
		return nil, refuse.Errorf("title: longer than the limit of %d characters", maxTitle)
	}
	picture := &Picture{ownTitle: opts.Title != nil, bare: opts.Bare}
	picture.Title = strings.TrimSpace(text.Printable(*cmp.Or(opts.Title, &plots[0].about)))
	for _, plot := range plots {
		picture.Panels = append(picture.Panels, newPanel(plot, opts))
	}
	if size := picture.size(); size.X*size.Y > maxPixels {
		return nil, refuse.Errorf("%d by %d pixels are past the limit of %d; lower the scale or the size",
			size.X, size.Y, maxPixels)
	}
	for _, p := range picture.Panels {
		draw := p.drawRows
		if p.plot.points != nil {
			draw = p.drawPoints
		}
		if err := cmp.Or(draw(ctx), ctx.Err()); err != nil {
			return nil, err
		}
	}
	return picture, nil
}

// newPanel keeps blocks and dots square, unless that would leave one side less
// than a quarter of its room, as for a machine's long and narrow run.
func newPanel(plot *Plot, opts Options) *Panel {
	p := &Panel{Title: text.Printable(plot.title), plot: plot, up: opts.Time == Up || opts.Time == "" && plot.up}
	axes, room := [2]axis{plot.x, plot.y}, [2]int{opts.Width, opts.Height}
	square := max(arith.CeilDiv(plot.x.count, room[0]), arith.CeilDiv(plot.y.count, room[1]))
	var dots [2]int
	for i, a := range axes {
		p.Min[i], p.Max[i] = a.first, a.first+a.count-1
		p.Block[i] = max(arith.CeilDiv(a.count, room[i]), min(square, 4*a.count/room[i]))
		dots[i] = arith.CeilDiv(a.count, p.Block[i])
	}
	for i := range axes {
		p.scale[i] = cmp.Or(opts.Scale, min(max(min(room[0]/dots[0], room[1]/dots[1]), room[i]/4/dots[i]), largestDot))
	}
	p.dots, p.glyphs = image.NewRGBA(image.Rect(0, 0, dots[0], dots[1])), make([]byte, dots[0]*dots[1])
	return p
}

func (p *Panel) set(x, y int, colour color.RGBA, glyph byte) {
	if p.up {
		y = p.dots.Rect.Dy() - 1 - y
	}
	p.dots.SetRGBA(x, y, colour)
	p.glyphs[y*p.dots.Rect.Dx()+x] = glyph
}

// tally counts the cells of each ink.
type tally [maxInks]int64

// ramp is the glyphs of a dot by the share of its cells that are dark.
const ramp = ".:+*#"

// mix is the look of a block: the mean colour, unless a cell of it is loud.
func (t *tally) mix(inks []ink) (color.RGBA, byte) {
	var r, g, b, all, darks int64
	commonest := 0
	for i, k := range inks {
		n := t[i]
		if n > 0 && k.weight == loud {
			return k.colour, k.glyph
		} else if k.weight == dark {
			darks += n
		}
		if n > t[commonest] {
			commonest = i
		}
		r, g, b, all = r+n*int64(k.colour.R), g+n*int64(k.colour.G), b+n*int64(k.colour.B), all+n
	}
	glyph := inks[commonest].glyph
	if 0 < darks && darks < all {
		glyph = ramp[1+darks*int64(len(ramp)-2)/all]
	}
	return color.RGBA{uint8(r / all), uint8(g / all), uint8(b / all), 0xff}, glyph
}

func (p *Panel) drawRows(ctx context.Context) error {
	var total tally
	inks, blocks, y := p.plot.inks, make([]tally, p.dots.Rect.Dx()), 0
	err := p.plot.rows(ctx, func(row []uint8) bool {
		for i := range blocks {
			for _, cell := range row[i*p.Block[0] : min((i+1)*p.Block[0], len(row))] {
				blocks[i][cell%maxInks]++
			}
		}
		p.noteFirst(row, y)
		y++
		if y%p.Block[1] == 0 || y == p.plot.y.count {
			for i := range blocks {
				colour, glyph := blocks[i].mix(inks)
				p.set(i, (y-1)/p.Block[1], colour, glyph)
				for j := range inks {
					total[j] += blocks[i][j]
				}
			}
			clear(blocks)
		}
		return y < p.plot.y.count && ctx.Err() == nil
	})
	if err == nil && ctx.Err() == nil && y < p.plot.y.count {
		return errors.New("internal error: a plot ended before its last row")
	}
	p.setLegend(total)
	return err
}

func (p *Panel) noteFirst(row []uint8, y int) {
	if p.First != nil {
		return
	}
	first := len(row)
	for i, k := range p.plot.inks {
		if k.weight == loud {
			if x := bytes.IndexByte(row[:first], uint8(i)); x >= 0 {
				first = x
			}
		}
	}
	if first < len(row) {
		p.First = &[2]int{p.Min[0] + first, p.Min[1] + y}
	}
}

// drawPoints gives a block with any point most of the colour, or a thin line of them would vanish.
func (p *Panel) drawPoints(ctx context.Context) error {
	const least = 0.7
	width, inks := p.dots.Rect.Dx(), p.plot.inks
	counts, points := make([]int64, len(p.glyphs)), int64(0)
	err := p.plot.points(ctx, func(x, y int) {
		counts[y/p.Block[1]*width+x/p.Block[0]]++
		points++
	})
	for i, n := range counts {
		colour, glyph := inks[0].colour, inks[0].glyph
		if n > 0 {
			share := least + (1-least)*float64(n)/float64(p.Block[0]*p.Block[1])
			colour, glyph = blend(colour, inks[1].colour, share), inks[1].glyph
		}
		p.set(i%width, i/width, colour, glyph)
	}
	p.setLegend(tally{int64(p.plot.x.count)*int64(p.plot.y.count) - points, points})
	return err
}

func (p *Panel) setLegend(total tally) {
	for i, k := range p.plot.inks {
		if total[i] > 0 {
			p.Legend = append(p.Legend, Entry{text.Printable(k.label), total[i], k})
		}
		if k.weight == loud {
			p.Mismatches += total[i]
		}
	}
}

// size is that of the panel in pixels.
func (p *Panel) size() image.Point {
	return image.Pt(p.dots.Rect.Dx()*p.scale[0], p.dots.Rect.Dy()*p.scale[1])
}
