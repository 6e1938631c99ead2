package render

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/diagram"
	"github.com/heapc/heapc/internal/moveset"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/verify/instance"
)

// maxResidues bounds the classes of rows that a plane may have.
const maxResidues = 1 << 16

// Plane is a rectangle of positions of a modular or an invariant game.
type Plane struct {
	// Min and Max are its corners, as a tape heap and a time heap.
	Min, Max [2]int
	// Further holds the other heaps: Further[y mod len(Further)] in row y. A row
	// with nil is left out. If Further is empty, the other heaps are too.
	Further []heapgame.Vector
}

// GatePlane returns the plane that holds a window's cells and the gates between
// its steps. In an invariant game each row takes the further heaps that a play
// from a track, or from the alarm, has when it gets there.
func GatePlane(in *instance.Instance, w Window) (plane Plane, err error) {
	grid, err := w.grid(in)
	if err != nil {
		return plane, err
	}
	period := grid.PerStep[1]
	if !grid.InRows() || period > maxResidues {
		return plane, refuse.Errorf("gate rows need a modular or an invariant game that has each step on a row, "+
			"at most %d rows apart", maxResidues)
	}
	least, most := grid.Bounds()
	plane.Min, plane.Max = [2]int{max(least[0], 0), w.From * period}, [2]int{most[0], max(most[1], (w.Steps+1)*period-1)}
	seeds := grid.Tracks
	if in.Alarm != nil {
		seeds = append(seeds, in.Alarm.Origin)
	}
	if in.Game.Heaps() > 2 {
		plane.Further = diagram.Further(in.Game, seeds, period)
	}
	return plane, nil
}

// leftOut is the ink of a row that a plane leaves out. Inks 0 and 1 are N and P.
const leftOut = 2

var leftOutInk = ink{"no play gets here", silver, ' ', light}

func (p Plane) plot(title string, inks []ink, rows diagram.Stream[[]uint8]) *Plot {
	return &Plot{
		title: title, up: true, inks: inks, rows: rows,
		x: axis{"tape heap", p.Min[0], p.Max[0] - p.Min[0] + 1}, y: axis{"time heap", p.Min[1], p.Max[1] - p.Min[1] + 1},
	}
}

func (p Plane) check() error {
	for i, heap := range []string{"first", "second"} {
		if p.Min[i] < 0 || p.Min[i] > p.Max[i] || p.Max[i] >= maxSide {
			return refuse.Errorf("the %s heap is to run from %d to %d, which is no range within 0 to the limit of %d",
				heap, p.Min[i], p.Max[i], maxSide-1)
		}
	}
	return nil
}

// grid has the plane as a diagram: a period is a step, and each of its rows that is not left out a track.
func (p Plane) grid(g heapgame.Game) (grid diagram.Grid, err error) {
	if !slices.Contains([]string{"modular", "invariant"}, instance.GameKind(g)) || g.Heaps() < 2 {
		return grid, refuse.Errorf("a plane is drawn of a modular game, or an invariant one on at least two heaps")
	}
	if err := p.check(); err != nil {
		return grid, err
	}
	further, none := p.Further, make(heapgame.Vector, g.Heaps()-2)
	if len(further) == 0 {
		further = []heapgame.Vector{none}
	}
	if len(further) == 1 {
		further = slices.Repeat(further, moveset.Modulus(g))
	}
	period := len(further)
	grid.Window = diagram.Window{First: p.Min[0], Last: p.Max[0], From: p.Min[1] / period, Steps: p.Max[1] / period}
	grid.PerCell, grid.PerStep = append(heapgame.Vector{1, 0}, none...), append(heapgame.Vector{0, period}, none...)
	for y, heaps := range further {
		if heaps == nil {
			continue
		}
		if len(heaps) != len(none) || !heaps.OnBoard() {
			return grid, refuse.Errorf("the game has %s after the first two, and %v is not what they can hold",
				text.Count(len(none), "heap"), heaps)
		}
		grid.Tracks = append(grid.Tracks, append(heapgame.Vector{0, y}, heaps...))
	}
	if grid.Tracks == nil {
		return grid, refuse.Errorf("the plane leaves out every row")
	}
	return grid, cmp.Or(checkArea(grid.Width(), p.Max[1]-p.Min[1]+1), checkArea(grid.Width(), period))
}

// outcomes is the rows of a plane, solved.
func (p Plane) outcomes(g heapgame.Game) (diagram.Stream[[]uint8], error) {
	grid, err := p.grid(g)
	return func(ctx context.Context, yield func([]uint8) bool) error {
		row, period := make([]uint8, grid.Width()), grid.PerStep[1]
		y := grid.From * period
		return diagram.Of(g).Outcomes(grid)(ctx, func(tracks []diagram.Track) bool {
			for end := y + period; y < end; y++ {
				for x := range row {
					row[x] = leftOut
				}
				if len(p.Further) == 0 || p.Further[y%len(p.Further)] != nil {
					for x := range row {
						row[x] = uint8(tracks[0].Bits.At(x) & 1)
					}
					tracks = tracks[1:]
				}
				if y > p.Max[1] || y >= p.Min[1] && !yield(row) {
					return false
				}
			}
			return true
		})
	}, err
}

// Outcomes plots the P-positions of a game in a plane, with lines of the given slopes through the origin.
func Outcomes(g heapgame.Game, plane Plane, slopes ...float64) (*Plot, error) {
	rows, err := plane.outcomes(g)
	if err != nil {
		return nil, err
	}
	title := "the P-positions of the " + instance.GameKind(g) + " game"
	return plane.plot(title, append(outcomeInks(blue), leftOutInk), rows).withSlopes(slopes)
}

// Gates plots the P-positions in an instance's GatePlane. The rows that are tracks stand out.
func Gates(in *instance.Instance, w Window) (*Plot, error) {
	if w.Ether {
		return nil, refuse.Errorf("the ether is faded in a diagram, not among gate rows")
	}
	plane, err := GatePlane(in, w)
	if err != nil {
		return nil, err
	}
	rows, err := plane.outcomes(in.Game)
	if err != nil {
		return nil, err
	}
	period := in.Embedding.PerStep[1]
	isTrack := make([]bool, period)
	for _, origin := range in.Embedding.Origins {
		isTrack[origin[1]%period] = true
	}
	inks := []ink{
		{"N", white, '.', light}, {"P in a gate's row", sky, '+', dark},
		leftOutInk, {"P in a track's row", blue, '#', dark},
	}
	title := fmt.Sprintf("the %s game, with %s to a step", instance.GameKind(in.Game), text.Count(period, "row"))
	return plane.plot(title, inks, func(ctx context.Context, yield func([]uint8) bool) error {
		y := plane.Min[1] - 1
		return rows(ctx, func(row []uint8) bool {
			y++
			if isTrack[y%period] {
				for i, outcome := range row {
					if outcome == 1 {
						row[i] = leftOut + 1
					}
				}
			}
			return yield(row)
		})
	}), nil
}

// Difference plots two games on the same heaps, and marks the positions that are P in only one.
func Difference(a, b heapgame.Game, plane Plane) (*Plot, error) {
	if a.Heaps() != b.Heaps() {
		return nil, refuse.Errorf("one game has %s and the other %d", text.Count(a.Heaps(), "heap"), b.Heaps())
	}
	first, err := plane.outcomes(a)
	if err != nil {
		return nil, err
	}
	second, err := plane.outcomes(b)
	if err != nil {
		return nil, err
	}
	inks := append(outcomeInks(sky), leftOutInk,
		ink{"P in the second only", orange, 'x', loud}, ink{"P in the first only", vermilion, 'X', loud})
	return plane.plot("the difference of two games", inks, func(ctx context.Context, yield func([]uint8) bool) error {
		return diagram.Zip(ctx, first, second, func(row, other []uint8) bool {
			for i, outcome := range row {
				if outcome != other[i] {
					row[i] = leftOut + 1 + outcome
				}
			}
			return yield(row)
		})
	}), nil
}
