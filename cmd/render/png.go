package render

import (
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"math"
)

const gutter = 12 // pixels between panels

func (p *Picture) size() (size image.Point) {
	for _, panel := range p.Panels {
		size = image.Pt(size.X+panel.size().X+gutter, max(size.Y, panel.size().Y))
	}
	return size.Sub(image.Pt(gutter, 0))
}

// WritePNG writes the panels side by side, with no axes and no legend.
func (p *Picture) WritePNG(w io.Writer) error {
	canvas := image.NewRGBA(image.Rectangle{Max: p.size()})
	draw.Draw(canvas, canvas.Rect, image.NewUniform(white), image.Point{}, draw.Src)
	left := 0
	for _, panel := range p.Panels {
		panel.paint(canvas, left)
		left += panel.size().X + gutter
	}
	return encode(w, canvas)
}

func (p *Panel) paint(canvas *image.RGBA, left int) {
	size := p.size()
	for y := range size.Y {
		for x := range size.X {
			canvas.SetRGBA(left+x, y, p.dots.RGBAAt(x/p.scale[0], y/p.scale[1]))
		}
	}
	mark := func(x, y float64, colour color.RGBA) {
		if at := image.Pt(int(math.Floor(x)), int(math.Floor(y))); at.In(image.Rectangle{Max: size}) {
			canvas.SetRGBA(left+at.X, at.Y, colour)
		}
	}
	for _, slope := range p.plot.slopes {
		x0, y0, x1, y1 := p.line(slope)
		length := math.Hypot(x1-x0, y1-y0)
		for d := 0.0; d < length; d += 0.5 {
			if int(d)%12 < 5 { // dashes leave the positions under the line in sight
				mark(x0+(x1-x0)*d/length, y0+(y1-y0)*d/length, vermilion)
			}
		}
	}
	if p.First != nil {
		x, y, radius := p.ring()
		for angle := 0.0; angle < 2*math.Pi; angle += 0.5 / radius {
			sin, cos := math.Sincos(angle)
			for r := radius; r < radius+2; r += 0.5 {
				mark(x+r*cos, y+r*sin, black)
			}
		}
	}
}

// encode uses a palette if the colours are few, which makes the file several times smaller.
func encode(w io.Writer, m *image.RGBA) error {
	small, index := image.NewPaletted(m.Rect, nil), map[color.RGBA]uint8{}
	var last color.RGBA
	var n uint8
	for i := range small.Pix {
		if c := (color.RGBA{m.Pix[4*i], m.Pix[4*i+1], m.Pix[4*i+2], 0xff}); c != last {
			var known bool
			if n, known = index[c]; !known && len(index) == 256 {
				return png.Encode(w, m)
			} else if !known {
				n = uint8(len(index))
				index[c], small.Palette = n, append(small.Palette, c)
			}
			last = c
		}
		small.Pix[i] = n
	}
	return png.Encode(w, small)
}
