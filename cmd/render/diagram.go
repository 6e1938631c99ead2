package render

import (
	"context"
	"image/color"
	"maps"
	"math/bits"
	"slices"
	"strings"

	"github.com/heapc/heapc/heapgame/dynamic"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/verify/instance"
)

// Source plots an automaton's or a machine's space-time diagram, by its own rules.
func Source(src instance.Source, w Window) (*Plot, error) {
	if err := w.check(); err != nil {
		return nil, err
	}
	p, err := newPainter(src, w, black, "0", "1")
	if err != nil {
		return nil, err
	}
	return w.plot(src.String(), p.inks, p.painted(running(src, w))), nil
}

// Game plots the same diagram as it is read from the solved game.
func Game(in *instance.Instance, w Window) (*Plot, error) {
	r, p, err := readAndPaint(in, w)
	if err != nil {
		return nil, err
	}
	return w.plot("read from the "+instance.GameKind(in.Game)+" game", p.inks, p.painted(r.steps)), nil
}

// Compare is Game, with the cells marked in which the game and its source disagree.
func Compare(in *instance.Instance, w Window) (*Plot, error) {
	r, p, err := readAndPaint(in, w)
	if err != nil {
		return nil, err
	}
	return w.plot("read from the "+instance.GameKind(in.Game)+" game, and compared", p.inks, func(ctx context.Context, yield func([]uint8) bool) error {
		row := make([]uint8, w.width())
		return zip(ctx, r.steps, running(in.Source, w), func(shown, right []track) bool {
			p.paint(row, shown)
			for i, t := range shown {
				markWrong(row, t, right[i])
			}
			return yield(row)
		})
	}), nil
}

func markWrong(row []uint8, shown, right track) {
	for word, ones := range shown.bits {
		for wrong := ones ^ right.bits[word]; wrong != 0; wrong &= wrong - 1 {
			if x := 64*word + bits.TrailingZeros64(wrong); shown.lo <= x && x < shown.hi {
				if row[x] = wrongZero; shown.bits.Bit(x) {
					row[x] = wrongOne
				}
			}
		}
	}
}

func readAndPaint(in *instance.Instance, w Window) (*reading, *painter, error) {
	if err := in.Check(); err != nil {
		return nil, nil, err
	}
	r, err := newReading(in.Game, in.Embedding, in.Source.Tracks(), w)
	if err != nil {
		return nil, nil, err
	}
	zero, one := "0 (N)", "1 (P)"
	if in.Embedding.Runs {
		zero, one = "0", "1"
	} else if in.Embedding.Inverted {
		zero, one = "0 (P)", "1 (N)"
	}
	p, err := newPainter(in.Source, w, blue, zero, one)
	return r, p, err
}

// Triangles plots the triangles of zeros that are a dynamic game's P-positions.
// The embedding, as instance.DynamicEmbedding makes it, only numbers the cells.
// A colouring that ends is continued with white tokens.
func Triangles(game *dynamic.Game, e instance.Embedding, w Window) (*Plot, error) {
	if !e.Runs || len(e.Origins) != 1 || len(e.PerCell) != 3 || len(e.PerStep) != 3 || w.Ether {
		return nil, refuse.Errorf("triangles need the embedding of a dynamic game, and have no ether to fade")
	}
	if tokens := game.Tokens(); tokens.Repeat == "" {
		g, bigG := game.Parameters()
		endless, err := dynamic.New(g, bigG, dynamic.Colouring{Bottom: tokens.Bottom, Repeat: "0"})
		if err != nil {
			return nil, err
		}
		game = endless
	}
	name := slices.Collect(maps.Keys(e.Origins))[0]
	r, err := newReading(game, e, []string{name}, w)
	if err != nil {
		return nil, err
	}
	inks := []ink{
		noZero: {"1", black, '#', dark}, whiteTokens: {"0 over white tokens", white, '.', light},
		inTriangle: {"0 in a winning triangle", sky, 'o', light}, rightAngle: {"its base: (X,Y,1) is P", yellow, 'P', light},
		rightAngle + 1: offBoardInk,
	}
	return w.plot("the P-positions of the dynamic game, as triangles", inks, func(ctx context.Context, yield func([]uint8) bool) error {
		row := make([]uint8, w.width())
		return r.zeros(ctx, game, func(step int, why func(int) cause) bool {
			lo, hi, first := r.onBoard(name, step)
			for i := range row {
				if row[i] = rightAngle + 1; lo <= i && i < hi {
					row[i] = why(first[0] + (i-lo)*e.PerCell[0])
				}
			}
			return yield(row)
		})
	}), nil
}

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
	ether *etherFilter
}

func newPainter(src instance.Source, w Window, hue color.RGBA, zero, one string) (p *painter, err error) {
	p = &painter{width: w.width(), inks: []ink{
		blank: {zero, white, '.', light}, offBoard: offBoardInk,
		wrongOne: {"1 in the game only", vermilion, 'X', loud}, wrongZero: {"1 in the source only", orange, 'x', loud},
		etherZero: {"ether 0", white, ' ', light}, etherOne: {"ether 1", blend(white, hue, 0.13), ' ', light},
	}}
	if w.Ether {
		if p.ether, err = newEtherFilter(src); err != nil {
			return nil, err
		}
	}
	if src.Machine != nil {
		p.colourMachine(src)
	} else if tracks := src.Tracks(); len(tracks) > 1 {
		p.colourTracks(tracks, hue)
	} else {
		p.inks = append(p.inks, ink{one, hue, '#', dark})
		p.over = func(uint8, int) uint8 { return firstTrack }
	}
	return p, nil
}

// colourTracks gives each set of up to three tracks an ink. Further tracks share the third's.
func (p *painter) colourTracks(tracks []string, hue color.RGBA) {
	if p.inks[blank].label = "no track"; len(tracks) > 3 {
		tracks = []string{tracks[0], tracks[1], "another"}
	}
	for i, colour := range []color.RGBA{hue, sky, purple, green, grey, yellow, blend(purple, black, 0.5)}[:1<<len(tracks)-1] {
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

// colourMachine draws symbols in greys, and over them the head in its state's
// colour. Where there are too few colours, the last stands for all the rest.
func (p *painter) colourMachine(src instance.Source) {
	var inkOf []uint8
	add := func(kind string, names []string, glyphs string, colours ...color.RGBA) {
		for i, name := range names {
			if i < len(colours) {
				p.inks = append(p.inks, ink{kind + name, colours[i], glyphs[i], dark})
			} else if i == len(colours) {
				p.inks[len(p.inks)-1].label += " and later ones"
			}
			inkOf = append(inkOf, uint8(len(p.inks)-1))
		}
	}
	p.inks[blank].label = "blank"
	add("symbol ", src.Machine.Symbols()[1:], "#+=", grey, blend(grey, black, 0.5), blend(grey, white, 0.5))
	add("state ", src.Machine.States(), "ABCDEF", blue, green, purple, sky, yellow, blend(blue, black, 0.5))
	add("", []string{"halted"}, "!", black)
	p.over = func(_ uint8, track int) uint8 { return inkOf[track] }
}

func (p *painter) paint(row []uint8, tracks []track) {
	lo, hi := len(row), 0
	clear(row)
	for i, t := range tracks {
		lo, hi = min(lo, t.lo), max(hi, t.hi)
		for word, ones := range t.bits {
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
		p.ether.fade(row, tracks[0])
	}
}

func (p *painter) painted(steps stream[[]track]) stream[[]uint8] {
	return func(ctx context.Context, yield func([]uint8) bool) error {
		row := make([]uint8, p.width)
		return steps(ctx, func(tracks []track) bool {
			p.paint(row, tracks)
			return yield(row)
		})
	}
}
