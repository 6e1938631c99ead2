package render

import (
	"image/color"

	"github.com/heapc/heapc/heapgame"
)

const maxInks = 32

// ink is one meaning that a cell can have.
type ink struct {
	label  string
	colour color.RGBA
	glyph  byte
	weight weight
}

// weight is how an ink counts in a pixel that stands for many cells.
type weight uint8

const (
	light weight = iota
	dark
	loud // a disagreement: one such cell colours its whole pixel
)

// The hues are Okabe and Ito's, which readers with any common colour blindness can tell
// apart. For print in grey each has a rung of its own on a ladder of lumas, 23 apart.
// Vermilion and orange are kept for disagreements and lines, and silver for what is no cell.
var (
	white     = rgb(0xffffff)
	yellow    = shade(rgb(0xf0e442), 232)
	silver    = shade(white, 209)
	sky       = shade(rgb(0x56b4e9), 186)
	orange    = shade(rgb(0xe69f00), 163)
	purple    = shade(rgb(0xcc79a7), 140)
	vermilion = shade(rgb(0xd55e00), 117)
	green     = shade(rgb(0x009e73), 94)
	blue      = shade(rgb(0x0072b2), 71)
	plum      = shade(purple, 48)
	black     = shade(white, 25)
)

// palette is the colours of tracks. The first seven have rungs that nothing else in a diagram has. The
// next three borrow those of the disagreements and of silver, and the next ten lie between the rungs.
// The last eleven, for the most colours that a cell can have, differ from those only by their hue.
var palette = func() []color.RGBA {
	colours := []color.RGBA{blue, sky, purple, black, yellow, green, plum}
	colours = append(colours, shade(white, 117), shade(green, 163), shade(purple, 209))
	for i, c := range colours {
		colours = append(colours, shade([]color.RGBA{yellow, green, sky}[i%3], luma(c)+11))
	}
	for i := range 11 {
		colours = append(colours, shade([]color.RGBA{rgb(0x00c8c8), rgb(0x7a3cff)}[i%2], float64(50+17*i)))
	}
	return colours
}()

func rgb(hex uint32) color.RGBA {
	return color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff}
}

// luma is a colour in grey, from 0 to 255.
func luma(c color.RGBA) float64 { return float64(color.GrayModel.Convert(c).(color.Gray).Y) }

// shade lightens or darkens a hue until it has a given luma.
func shade(hue color.RGBA, level float64) color.RGBA {
	if level < luma(hue) {
		return blend(rgb(0), hue, level/luma(hue))
	}
	return blend(hue, white, (level-luma(hue))/(255-luma(hue)))
}

// blend is the colour that lies a share of the way from one to another.
func blend(from, to color.RGBA, share float64) color.RGBA {
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + share*(float64(b)-float64(a)) + 0.5) }
	return color.RGBA{mix(from.R, to.R), mix(from.G, to.G), mix(from.B, to.B), 0xff}
}

// outcomeInks are those of N and P.
func outcomeInks(p color.RGBA) []ink {
	return []ink{{heapgame.N.String(), white, '.', light}, {heapgame.P.String(), p, '#', dark}}
}
