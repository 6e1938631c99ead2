package render

import (
	"bufio"
	"bytes"
	"encoding/base64"
	"fmt"
	"html"
	"image/color"
	"io"
	"math"
	"unicode/utf8"
)

// The layout of an SVG, in pixels.
const (
	marginLeft, marginRight = 76, 24
	marginTop, marginBottom = 34, 50
	lineHeight, letterWidth = 18, 7
	leastWidth              = 300 // of a panel's column, for its title and legend
	// maxRuns is the most runs of one colour that are written as shapes. A busier
	// panel is embedded as a PNG.
	maxRuns = 20_000
)

// WriteSVG writes the panels with titles, labelled axes and legends.
func (p *Picture) WriteSVG(w io.Writer) error {
	width, height := 0, 0
	for _, panel := range p.Panels {
		width += panel.column()
		height = max(height, marginTop+panel.size().Y+marginBottom+lineHeight*(len(panel.Legend)+len(panel.notes()))+8)
	}
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" font-family="sans-serif" font-size="12">`+"\n", width, height)
	fmt.Fprintf(out, "<title>%s</title>\n<rect width=\"%d\" height=\"%d\" fill=\"#fff\"/>\n", html.EscapeString(p.Panels[0].Title), width, height)
	left := marginLeft
	for _, panel := range p.Panels {
		fmt.Fprintf(out, "<g transform=\"translate(%d %d)\">\n", left, marginTop)
		if err := panel.writeDots(out); err != nil {
			return err
		}
		panel.writeMarks(out)
		panel.writeAxes(out)
		panel.writeLegend(out)
		fmt.Fprintln(out, "</g>")
		left += panel.column()
	}
	fmt.Fprintln(out, "</svg>")
	return out.Flush()
}

func (p *Panel) column() int { return marginLeft + max(p.size().X, leastWidth) + marginRight }

func hex(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }

// label writes text, cut to the width of the panel's column.
func (p *Panel) label(w io.Writer, x, y float64, attributes, s string) {
	if most := (p.column() - marginLeft) / letterWidth; utf8.RuneCountInString(s) > most {
		s = string([]rune(s)[:most-1]) + "…"
	}
	fmt.Fprintf(w, "<text x=\"%.1f\" y=\"%.1f\"%s>%s</text>\n", x, y, attributes, html.EscapeString(s))
}

func (p *Panel) writeDots(w io.Writer) error {
	var colours []color.RGBA
	paths, runs, size := map[color.RGBA][]byte{}, 0, p.dots.Rect.Max
	for y := 0; y < size.Y && runs <= maxRuns; y++ {
		for x, end := 0, 0; x < size.X; x = end {
			c := p.dots.RGBAAt(x, y)
			for end < size.X && p.dots.RGBAAt(end, y) == c {
				end++
			}
			if c == white {
				continue
			} else if paths[c] == nil {
				colours = append(colours, c)
			}
			paths[c], runs = fmt.Appendf(paths[c], "M%d %dh%dv1h-%[3]dz", x, y, end-x), runs+1
		}
	}
	if runs > maxRuns {
		var b bytes.Buffer
		err := encode(&b, p.dots)
		fmt.Fprintf(w, `<image width="%d" height="%d" preserveAspectRatio="none" style="image-rendering:pixelated" href="data:image/png;base64,%s"/>`+"\n",
			p.size().X, p.size().Y, base64.StdEncoding.EncodeToString(b.Bytes()))
		return err
	}
	fmt.Fprintf(w, "<g transform=\"scale(%d %d)\" shape-rendering=\"crispEdges\">\n", p.scale[0], p.scale[1])
	for _, c := range colours {
		fmt.Fprintf(w, "<path fill=\"%s\" d=\"%s\"/>\n", hex(c), paths[c])
	}
	fmt.Fprintln(w, "</g>")
	return nil
}

func (p *Panel) writeMarks(w io.Writer) {
	for _, slope := range p.plot.slopes {
		x0, y0, x1, y1 := p.line(slope)
		fmt.Fprintf(w, "<path d=\"M%.1f %.1fL%.1f %.1f\" stroke=\"%s\" stroke-dasharray=\"5 7\"/>\n", x0, y0, x1, y1, hex(vermilion))
		p.label(w, x1-12, min(max(y1, 14), float64(p.size().Y-4)), ` text-anchor="end" stroke="#fff" stroke-width="3" paint-order="stroke"`, fmt.Sprintf("%.4g", slope))
	}
	if p.First != nil {
		x, y, radius := p.ring()
		fmt.Fprintf(w, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%.0f\" fill=\"none\" stroke=\"%s\" stroke-width=\"2\"/>\n", x, y, radius, hex(black))
	}
}

// ticks returns the multiples within an axis of a round number, at least so many pixels apart.
func ticks(a axis, pixels, apart int) (values []int) {
	least, step := float64(a.count)*float64(apart)/float64(pixels), 1
	for i := 0; float64(step) < least; i++ {
		step = step * []int{4, 5, 4}[i%3] / 2 // 1, 2, 5, 10
	}
	for v := int(math.Ceil(float64(a.first)/float64(step))) * step; v < a.first+a.count; v += step {
		values = append(values, v)
	}
	return values
}

func (p *Panel) writeAxes(w io.Writer) {
	const middle = ` text-anchor="middle"`
	size := p.size()
	width, height := float64(size.X), float64(size.Y)
	p.label(w, 0, -14, ` font-size="13"`, p.Title)
	path := fmt.Sprintf("M0 0H%dV%dH0z", size.X, size.Y)
	for _, v := range ticks(p.plot.x, size.X, 60) {
		x, _ := p.at(float64(v), 0)
		path += fmt.Sprintf("M%.1f %dv5", x, size.Y)
		p.label(w, x, height+18, middle, fmt.Sprint(v))
	}
	for _, v := range ticks(p.plot.y, size.Y, 36) {
		_, y := p.at(0, float64(v))
		path += fmt.Sprintf("M0 %.1fh-5", y)
		p.label(w, -8, y+4, ` text-anchor="end"`, fmt.Sprint(v))
	}
	fmt.Fprintf(w, "<path d=\"%s\" fill=\"none\" stroke=\"#555\"/>\n", path)
	p.label(w, width/2, height+36, middle, p.plot.x.label)
	p.label(w, -height/2, 14-marginLeft, middle+` transform="rotate(-90)"`, p.plot.y.label)
}

func (p *Panel) writeLegend(w io.Writer) {
	y := p.size().Y + marginBottom
	for _, entry := range p.Legend {
		fmt.Fprintf(w, "<rect y=\"%d\" width=\"12\" height=\"12\" fill=\"%s\" stroke=\"#555\"/>\n", y, hex(entry.ink.colour))
		p.label(w, 18, float64(y+10), "", entry.Label)
		y += lineHeight
	}
	for i, note := range p.notes() {
		p.label(w, 0, float64(y+10+i*lineHeight), "", note)
	}
}
