package render

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/term"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

// How far a picture goes unless it is told: in a file, and as text.
const (
	defaultReach = 100
	textReach    = 16
)

// Request is the settings of "heapc render", and its errors name them as flags.
// The zero value draws the usual view of a subject as text.
type Request struct {
	Options
	// Format is png, svg, pdf, tikz, text, ansi or dot. If it is empty, the ending of File decides.
	Format string
	// File is the name of the file that the figure is for. If it is empty or "-", the figure
	// is for Stdout, which may be nil. A terminal there gets colours, and text of its width.
	File   string
	Stdout *os.File

	// View is network, or some of both, source, game, gates and triangles, with commas; or run, for a program.
	View string
	// Reach is the last step of a diagram, or the greatest heap of a game that is drawn alone.
	Reach *int
	From  int    // the first step, or the least second heap
	Cells string // a range of cells or of the first heap, such as -20..60; if empty, where something happens
	Word  bool   // by default show the cells of the word, which suits gliders
	Ether bool
	// Gliders is the description that the source was made from, for the title.
	Gliders string

	Further heapgame.Vector // what the heaps after the first two hold
	Slopes  []float64       // of lines through the origin
	Beams   bool            // add the slopes along which a named game's P-positions lie
	Sectors bool            // prove the sectors of a game on two heaps, and add their rays and lattices
}

// Figure is what a request gives. Its String and its JSON say what it shows.
type Figure interface {
	fmt.Stringer
	// Write writes it in the request's format.
	Write(w io.Writer) error
}

// formats has the ways to write a picture. The one further format, dot, is for the network.
var formats = map[string]func(*Picture, io.Writer) error{
	"png":  func(p *Picture, w io.Writer) error { return p.sheet().writePNG(w) },
	"pdf":  func(p *Picture, w io.Writer) error { return p.sheet().writePDF(w) },
	"tikz": func(p *Picture, w io.Writer) error { return p.sheet().writeTikZ(w) },
	"svg":  (*Picture).WriteSVG,
	"text": func(p *Picture, w io.Writer) error { return p.WriteText(w, false) },
	"ansi": func(p *Picture, w io.Writer) error { return p.WriteText(w, true) },
}

var endings = map[string]string{
	".png": "png", ".svg": "svg", ".pdf": "pdf", ".tex": "tikz", ".tikz": "tikz",
	".txt": "text", ".dot": "dot", ".gv": "dot",
}

// WriteAs writes the picture, with its titles, axes and legends, as png, svg, pdf, tikz, text or ansi.
func (p *Picture) WriteAs(w io.Writer, format string) error {
	if formats[format] == nil {
		return refuse.Errorf("%s is not png, svg, pdf, tikz, text or ansi", text.Quote(format))
	}
	return formats[format](p, w)
}

type formatted struct {
	*Picture
	format string
}

func (f formatted) Write(w io.Writer) error { return f.WriteAs(w, f.format) }

// Draw solves or runs a subject. Settings that it has no use for are ignored.
func (r Request) Draw(ctx context.Context, s Subject) (Figure, error) {
	r.View, r.Time = strings.ToLower(r.View), Direction(strings.ToLower(string(r.Time)))
	if err := r.chooseFormat(); err != nil {
		return nil, err
	}
	if r.Format == "dot" {
		return s.network()
	}
	plots, err := s.plots(ctx, r)
	if err != nil {
		return nil, err
	}
	if r.Width == 0 && r.asText() {
		columns, _, _ := term.GetSize(int(r.Stdout.Fd())) // 0 unless it is a terminal
		if columns == 0 || r.toFile() {
			columns = 120
		}
		r.Width, r.Height = max((columns+3)/len(plots)-3, 1), cmp.Or(r.Height, 200)
	}
	picture, err := Draw(ctx, r.Options, plots...)
	if err != nil {
		return nil, err
	}
	return formatted{picture, r.Format}, nil
}

// Heeds names what would be drawn of a subject, as "a pair", and lists the flags
// of "heapc render" that have a use for it, with spaces.
func (r Request) Heeds(s Subject) (what, flags string) {
	if strings.EqualFold(r.View, "network") || r.namedFormat() == "dot" {
		return "the network", "format output " + claimFlags
	}
	return s.name, "format output time size scale title bare " + s.flags
}

func (r Request) toFile() bool { return r.File != "" && r.File != "-" }
func (r Request) asText() bool { return r.Format == "text" || r.Format == "ansi" }

func (r Request) namedFormat() string {
	return cmp.Or(strings.ToLower(r.Format), endings[strings.ToLower(filepath.Ext(r.File))])
}

func (r *Request) chooseFormat() error {
	terminal := !r.toFile() && term.IsTerminal(int(r.Stdout.Fd()))
	r.Format = r.namedFormat()
	switch {
	case r.Format == "" && r.View == "network":
		r.Format = "dot"
	case r.Format == "" && r.toFile():
		return refuse.Errorf("-o: end the name with .png, .svg, .pdf, .tex, .txt or .dot, or give --format")
	case r.Format == "" && terminal && os.Getenv("NO_COLOR") == "":
		r.Format = "ansi"
	case r.Format == "":
		r.Format = "text"
	case r.Format != "dot" && formats[r.Format] == nil:
		return refuse.Errorf("--format: %s is not png, svg, pdf, tikz, text, ansi or dot", text.Quote(r.Format))
	case (r.Format == "png" || r.Format == "pdf") && terminal:
		return refuse.Errorf("a %s is not for the terminal; name a file with -o", strings.ToUpper(r.Format))
	}
	switch {
	case r.View != "" && (r.Format == "dot") != (r.View == "network"):
		return refuse.Errorf("the network, and nothing else, is written as DOT")
	case (r.Beams || r.Slopes != nil) && r.asText():
		return refuse.Errorf("slope lines are drawn in a PNG or an SVG, a PDF or TikZ; name a file with -o")
	case r.Sectors && r.asText():
		return refuse.Errorf("sectors are drawn in a PNG or an SVG, a PDF or TikZ; name a file with -o")
	case r.Bare && (r.asText() || r.Title != nil):
		return refuse.Errorf("--bare leaves out the words of a figure, so it goes with neither text nor --title")
	}
	return nil
}

func (r Request) reach() int {
	switch {
	case r.Reach != nil:
		return *r.Reach
	case r.asText():
		return textReach
	}
	return defaultReach
}

// narrow applies the settings of a diagram to the window that it would have had.
func (r Request) narrow(w Window) (Window, error) {
	w.From, w.Ether = r.From, r.Ether
	if r.Cells == "" {
		return w, nil
	}
	ends, err := heapgame.ParseVector(strings.Replace(r.Cells, "..", ",", 1))
	if err != nil || len(ends) != 2 {
		return w, refuse.Errorf("--cells: %s is not a range such as -20..60", text.Quote(r.Cells))
	}
	w.First, w.Last = ends[0], ends[1]
	return w, nil
}

// plane crops the heaps of a game as if they were cells and steps.
func (r Request) plane() (Plane, error) {
	w, err := r.narrow(Window{Last: r.reach(), Steps: r.reach()})
	plane := Plane{Min: [2]int{w.First, w.From}, Max: [2]int{w.Last, w.Steps}}
	if r.Further != nil {
		plane.Further = []heapgame.Vector{r.Further}
	}
	return plane, err
}
