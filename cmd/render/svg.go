package render

import (
	"bufio"
	"bytes"
	"encoding/base64"
	"fmt"
	"html"
	"io"
)

// WriteSVG writes the panels with titles, labelled axes and legends.
func (p *Picture) WriteSVG(w io.Writer) error { return p.sheet().writeSVG(w) }

func (s *sheet) writeSVG(w io.Writer) error {
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, `<svg xmlns="http://www.w3.org/2000/svg" width="%.0f" height="%.0f" viewBox="0 0 %.0[1]f %.0[2]f" `+
		`font-family="Helvetica, Arial, sans-serif" font-size="%g">`+"\n", s.size.x, s.size.y, s.em)
	fmt.Fprintf(out, "<title>%s</title>\n", html.EscapeString(s.title))
	fmt.Fprintln(out, `<rect width="100%" height="100%" fill="#fff"/>`)
	for _, r := range s.rasters {
		fmt.Fprintf(out, "<g transform=\"translate(%g %g) scale(%g %g)\">\n", r.x, r.y, r.dot().x, r.dot().y)
		if err := r.writeSVG(out); err != nil {
			return err
		}
		fmt.Fprintln(out, "</g>")
	}
	for _, k := range s.strokes {
		fmt.Fprintf(out, `<path fill="none" stroke="#%s" stroke-width="%g" stroke-linecap="square" d="`,
			hex(k.colour), k.width)
		for _, path := range k.paths {
			out.WriteString("M")
			for _, p := range path {
				fmt.Fprintf(out, " %.1f,%.1f", p.x, p.y)
			}
		}
		fmt.Fprintln(out, `"/>`)
	}
	for _, l := range s.labels {
		anchor := [...]string{flushLeft: "start", centred: "middle", flushRight: "end", upwards: "middle"}[l.align]
		fmt.Fprintf(out, `<text x="%.1f" y="%.1f" text-anchor="%s"`, l.at.x, l.at.y, anchor)
		if l.align == upwards {
			fmt.Fprintf(out, ` transform="rotate(-90 %.1f %.1f)"`, l.at.x, l.at.y)
		}
		fmt.Fprintf(out, ">%s</text>\n", html.EscapeString(l.text))
	}
	fmt.Fprintln(out, "</svg>")
	return out.Flush()
}

func (r raster) writeSVG(out *bufio.Writer) error {
	layers, runs := r.layers(maxRuns)
	if runs > maxRuns {
		var b bytes.Buffer
		err := encode(&b, r.dots)
		fmt.Fprintf(out, `<image width="%d" height="%d" style="image-rendering:pixelated" `+
			`href="data:image/png;base64,%s"/>`+"\n",
			r.dots.Rect.Dx(), r.dots.Rect.Dy(), base64.StdEncoding.EncodeToString(b.Bytes()))
		return err
	}
	for _, l := range layers {
		fmt.Fprintf(out, `<path shape-rendering="crispEdges" fill="#%s" d="`, hex(l.colour))
		for _, run := range l.runs {
			fmt.Fprintf(out, "M%d %dh%dv1h-%[3]dz", run.Min.X, run.Min.Y, run.Dx())
		}
		fmt.Fprintln(out, `"/>`)
	}
	return nil
}
