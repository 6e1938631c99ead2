package catalog

import (
	"fmt"
	"strings"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/triangle"
	"github.com/heapc/heapc/internal/text"
)

// draw shows the top of the heap on the right, with # for black and o for white.
func (f tokenGame) draw(p heapgame.Vector) string {
	shown := ""
	if p[0] > drawnWidth {
		shown = "..."
	}
	for n := max(p[0]-drawnWidth, 0) + 1; n <= p[0]; n++ {
		if f.heaps.Tokens().Black(n) {
			shown += "#"
		} else {
			shown += "o"
		}
	}
	return fmt.Sprintf("  tokens  %s <- top\n  matches %d, and %d taken last\n", shown, p[1], p[2])
}

// draw shows the last triangle as A, and the pegs below it as #.
func (f placing) draw(p heapgame.Vector) string {
	if p[1]+p[2] > drawnRows {
		return ""
	}
	var b strings.Builder
	last, left := triangle.Triangle{Column: p[0], Base: p[1], Height: p[2]}, p[0]-p[1]-p[2]-2
	for row := p[1] + p[2] - 1; row >= 0; row-- {
		fmt.Fprintf(&b, "%4d ", row)
		for column := left; column <= p[0]+p[1]+2; column++ {
			switch {
			case last.Covers(column, row):
				b.WriteByte('A')
			case row == 0 && f.heaps.Tokens().Black(column):
				b.WriteByte('#')
			default:
				b.WriteByte('.')
			}
		}
		b.WriteByte('\n')
	}
	fmt.Fprintf(&b, "     ^ column %d\n", left)
	return b.String()
}

func (f tokenGame) objection(p, to heapgame.Vector) string {
	g, bigG := f.heaps.Parameters()
	taken, matches := p[0]-to[0], p[1]-to[1]
	least, most := min(g*(matches-1), p[0]), min(g*matches+p[2]+bigG, p[0])
	switch {
	case matches < 1:
		return "a move takes at least one match"
	case taken < least || taken > most:
		return fmt.Sprintf("with %d of the matches you take from %d to %s, not %d",
			matches, least, text.Count(most, "token"), taken)
	case len(to) == 3 && to[2] != matches:
		return fmt.Sprintf("the third entry is the number of matches taken, here %d", matches)
	}
	return fmt.Sprintf("the last match cannot be taken while a black token is among the top %d that are left", matches)
}

func (f placing) objection(p, to heapgame.Vector) string {
	g, bigG := f.heaps.Parameters()
	switch height := p[1] - to[1]; {
	case height < 1 || to[1] < 0:
		return fmt.Sprintf("to stand on the board, the triangle is from 1 to %d high", p[1])
	case to[0] < p[0]-p[2]-bigG || to[0] > p[0]+g:
		return fmt.Sprintf("to touch the last triangle, its column is from %d to %d", p[0]-p[2]-bigG, p[0]+g)
	case len(to) == 3 && to[2] != height:
		return fmt.Sprintf("the third entry is the height, here %d", height)
	}
	return "its base would cover a peg"
}
