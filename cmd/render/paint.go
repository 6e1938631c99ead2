package render

import (
	"context"
	"image/color"
	"math/bits"
	"strings"

	"github.com/heapc/heapc/internal/diagram"
	"github.com/heapc/heapc/internal/source"
	"github.com/heapc/heapc/verify/instance"
)

// The inks of a diagram. Those of its tracks follow.
const (
	blank uint8 = iota
	offBoard
	wrongOne
	wrongZero
	etherZero
	etherOne
	firstTrack
)

var offBoardInk = ink{"off the board", silver, ' ', light}

// painter turns the tracks of a step into inks.
type painter struct {
	width int
	inks  []ink
	// over gives the ink of a cell that has a 1 on a further track.
	over  func(below uint8, track int) uint8
	ether *diagram.EtherFilter
	inkOf []uint8 // of each track, if a later track hides an earlier one
}

func newPainter(src instance.Source, w Window, hue color.RGBA, zero, one string) (*painter, error) {
	p := &painter{width: w.width(), inks: []ink{
		blank: {zero, white, '.', light}, offBoard: offBoardInk,
		wrongOne: {"1 in the game only", vermilion, 'X', loud}, wrongZero: {"1 in the source only", orange, 'x', loud},
		etherZero: {"ether 0", white, ' ', light}, etherOne: {"ether 1", shade(hue, 232), ' ', light},
	}}
	model := source.Of(src)
	if w.Ether {
		ether, err := model.Ether()
		if err != nil {
			return nil, err
		}
		p.ether = diagram.NewEtherFilter(ether)
	}
	switch tracks := model.Tracks(); {
	case model.HeadTracks() > 0:
		p.colourTape(tracks, model.HeadTracks())
	case model.Colors() > 0:
		p.inks[blank].label = "color 0"
		p.colourEach(tracks, "123456789abcdefghijklmnopqrstuv", palette...)
	case len(tracks) > 1:
		p.colourTracks(tracks)
	default:
		p.inks = append(p.inks, ink{one, hue, '#', dark})
		p.over = func(uint8, int) uint8 { return firstTrack }
	}
	return p, nil
}

// colourTracks gives each set of up to three tracks an ink. Further tracks share the third's.
func (p *painter) colourTracks(tracks []string) {
	p.inks[blank].label = "no track"
	if len(tracks) > 3 {
		tracks = []string{tracks[0], tracks[1], "another"}
	}
	for i, colour := range palette[:1<<len(tracks)-1] {
		var names []string
		for j, name := range tracks {
			if (i+1)>>j&1 == 1 {
				names = append(names, name)
			}
		}
		p.inks = append(p.inks, ink{strings.Join(names, " and "), colour, byte('1' + i), dark})
	}
	p.over = func(below uint8, track int) uint8 {
		return firstTrack - 1 + (max(below, firstTrack-1) - (firstTrack - 1) | 1<<min(track, 2))
	}
}

// colourEach gives the next tracks an ink each. Where there are too few colours, the last stands for all the rest.
func (p *painter) colourEach(tracks []string, glyphs string, colours ...color.RGBA) {
	for i, name := range tracks {
		if i < len(colours) {
			p.inks = append(p.inks, ink{strings.Replace(name, ":", " ", 1), colours[i], glyphs[i], dark})
		} else if i == len(colours) {
			p.inks[len(p.inks)-1].label += " and later ones"
		}
		p.inkOf = append(p.inkOf, uint8(len(p.inks)-1))
	}
	p.over = func(_ uint8, track int) uint8 { return p.inkOf[track] }
}

// colourTape draws symbols in greys, and over them the head in its state's colour. All have rungs of their own.
func (p *painter) colourTape(tracks []string, heads int) {
	p.inks[blank].label = "blank"
	states, halt := len(tracks)-heads, len(tracks)-1
	p.colourEach(tracks[:states], "#+=", shade(white, 140), shade(white, 48), shade(white, 117))
	p.colourEach(tracks[states:halt], "ABCDEF",
		blue, shade(purple, 186), green, yellow, shade(sky, 163), shade(purple, 209))
	p.colourEach([]string{"halted"}, "!", rgb(0x0000dc)) // on the rung of black, which would pass for a symbol
}

func (p *painter) paint(row []uint8, tracks []diagram.Track) {
	lo, hi := len(row), 0
	clear(row)
	for i, t := range tracks {
		lo, hi = min(lo, t.Lo), max(hi, t.Hi)
		for word, ones := range t.Bits {
			for ; ones != 0; ones &= ones - 1 {
				x := 64*word + bits.TrailingZeros64(ones)
				row[x] = p.over(row[x], i)
			}
		}
	}
	for x := range lo {
		row[x] = offBoard
	}
	for x := hi; x < len(row); x++ {
		row[x] = offBoard
	}
	if p.ether != nil {
		for x := range p.ether.Cells(tracks[0]) {
			row[x] = etherZero + min(row[x], 1)
		}
	}
}

func (p *painter) painted(steps diagram.Diagram) diagram.Stream[[]uint8] {
	return func(ctx context.Context, yield func([]uint8) bool) error {
		row := make([]uint8, p.width)
		return steps(ctx, func(tracks []diagram.Track) bool {
			p.paint(row, tracks)
			return yield(row)
		})
	}
}
