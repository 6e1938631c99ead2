// Package render draws automata, machines and heap games as PNG, SVG, PDF, TikZ or text.
//
// A Request draws a Subject as "heapc render" does. Below that, a Plot says what
// to draw, and does no work. Draw solves or runs it row by row, and keeps only
// the pixels. A plot of a game comes from solving that game: a source is run only
// for its own plot, to frame a window, or to be compared. The Picture is
// laid out once, as a sheet, which each format only has to copy.
package render

import (
	"context"

	"github.com/heapc/heapc/internal/diagram"
	"github.com/heapc/heapc/internal/refuse"
)

// Limits on a plot.
const (
	maxSide  = 1 << 24 // of a cell's number or a heap: a row takes a byte a cell
	maxSteps = 1 << 20
	maxTape  = 1 << 28 // of a position that is solved for a diagram
	maxArea  = 1 << 35 // cells, each of which is painted on its own
)

// Plot is a rectangle of cells or positions, each of which has a colour.
type Plot struct {
	title string
	about string // the title of a picture that starts with this plot, if its own leaves that out
	x, y  axis
	up    bool  // y runs upwards unless the options say otherwise
	inks  []ink // at most maxInks; the first is the paper
	// Exactly one of rows and points is set. Rows hold an ink for each cell.
	// Points are the cells of the second ink, on paper.
	rows   diagram.Stream[[]uint8]
	points func(ctx context.Context, visit func(x, y int)) error
	marks  []mark // read once the cells are drawn, so rows and points may add to them
}

// axis is the numbers from first on, of which there are count.
type axis struct {
	label        string
	first, count int
}

func checkArea(width, height int) error {
	if width < 1 || height < 1 || width > maxSide || height > maxSide || int64(width)*int64(height) > maxArea {
		return refuse.Errorf("a region of %d by %d is empty, or past the limits of %d a side and 2^35 in all",
			width, height, maxSide)
	}
	return nil
}
