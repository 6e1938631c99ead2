package render

import (
	"bufio"
	"fmt"
	"io"
	"strings"
)

// String says what each panel shows.
func (p *Picture) String() string {
	var lines []string
	if p.Title != "" {
		lines = append(lines, p.Title)
	}
	for _, panel := range p.Panels {
		lines = append(lines, panel.caption())
	}
	return strings.Join(lines, "\n")
}

func (p *Panel) caption() string {
	region := fmt.Sprintf("%s: %s %d to %d, %s %d to %d",
		p.Title, p.plot.x.label, p.Min[0], p.Max[0], p.plot.y.label, p.Min[1], p.Max[1])
	return strings.Join(append([]string{region}, p.notes()...), "; ")
}

func (p *Panel) notes() (notes []string) {
	if p.Block != [2]int{1, 1} {
		notes = append(notes, fmt.Sprintf("a dot is a block of %d by %d", p.Block[0], p.Block[1]))
	}
	if p.First != nil {
		notes = append(notes, fmt.Sprintf("mismatches: %d", p.Mismatches),
			fmt.Sprintf("the first at %s %d, %s %d", p.plot.y.label, p.First[1], p.plot.x.label, p.First[0]))
	}
	return notes
}

// WriteText draws the panels side by side with a character for each dot, and then
// their legends. In colour it uses ANSI escapes, and a character holds two dots.
// It has no marks.
func (p *Picture) WriteText(w io.Writer, colour bool) error {
	out, height, perLine := bufio.NewWriter(w), 0, 1
	if colour {
		perLine = 2
	}
	for _, panel := range p.Panels {
		height = max(height, panel.dots.Rect.Dy())
	}
	for y := 0; y < height; y += perLine {
		parts := make([]string, len(p.Panels))
		for i, panel := range p.Panels {
			parts[i] = panel.textLine(y, colour)
		}
		fmt.Fprintln(out, strings.TrimRight(strings.Join(parts, " | "), " "))
	}
	if p.Title != "" {
		fmt.Fprintln(out, p.Title)
	}
	for _, panel := range p.Panels {
		fmt.Fprintln(out, panel.caption())
		for _, entry := range panel.Legend {
			if c := entry.ink.colour; colour {
				fmt.Fprintf(out, "  \x1b[48;2;%d;%d;%dm  \x1b[0m %s", c.R, c.G, c.B, entry.Label)
			} else {
				fmt.Fprintf(out, "  '%c' %s", entry.ink.glyph, entry.Label)
			}
		}
		fmt.Fprintln(out)
	}
	return out.Flush()
}

func (p *Panel) textLine(y int, colour bool) string {
	size := p.dots.Rect.Max
	if y >= size.Y {
		return strings.Repeat(" ", size.X)
	} else if !colour {
		return string(p.glyphs[y*size.X:][:size.X])
	}
	var b strings.Builder
	last := ""
	for x := range size.X {
		top, bottom := p.dots.RGBAAt(x, y), p.dots.RGBAAt(x, y+1)
		escape := fmt.Sprintf("\x1b[38;2;%d;%d;%dm", top.R, top.G, top.B)
		if y+1 < size.Y {
			escape += fmt.Sprintf("\x1b[48;2;%d;%d;%dm", bottom.R, bottom.G, bottom.B)
		}
		if escape != last {
			b.WriteString(escape)
		}
		b.WriteString("▀")
		last = escape
	}
	return b.String() + "\x1b[0m"
}
