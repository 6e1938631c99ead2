package generate

import (
	"bufio"
	"context"
	"encoding/csv"
	"encoding/json"
	"io"
	"math/rand/v2"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/refuse"
)

const (
	maxSize = 1 << 20 // bounds Sample.Size; every position up to it is solved
	allRows = 1 << 13 // is the size up to which every row is drawn from
)

// Sample says which positions to label.
type Sample struct {
	Seed uint64
	// Count is the number of positions, of which PercentP in a hundred, rounded, are P.
	Count, PercentP int
	// Size bounds the first two heaps. The second is at least 1.
	Size int
	// Hard draws pairs of a P-position and an N-position whose first heaps are a period of the ether
	// apart, and which are otherwise the same. So PercentP is 50.
	Hard bool
}

// Check refuses a sample that is past the limits, whatever the game.
func (s Sample) Check() error {
	switch {
	case s.Size < 1 || s.Size > maxSize:
		return refuse.Errorf("the size %d is not from 1 to the limit of %d", s.Size, maxSize)
	case s.PercentP < 0 || s.PercentP > 100:
		return refuse.Errorf("the share of P-positions, %d, is not from 0 to 100 percent", s.PercentP)
	case s.Hard && s.PercentP != 50:
		return refuse.Errorf("a hard draw is half P, not %d percent: any other share could be guessed", s.PercentP)
	}
	return checkCount(s.Count)
}

// Labelled is a solved position.
type Labelled struct {
	Position heapgame.Vector  `json:"position"`
	Outcome  heapgame.Outcome `json:"outcome"`
	// WinningMoves are all the vectors whose sum with Position is an option that is
	// P, in lexicographic order.
	WinningMoves []heapgame.Vector `json:"winning_moves"`
	// Instance is the id of the instance, and Split its side, if a DataSet has those.
	Instance string `json:"instance,omitempty"`
	Split    string `json:"split,omitempty"`
}

// Positions draws different positions of a game, and returns them in random order. It draws
// evenly among those of each outcome or, if the sample is Hard, among the pairs.
//
// Those of an invariant game have one match in all its further heaps together.
// Those of a dynamic game have p ≤ 8 and X > gY, since a greater p or a lesser X
// makes nearly every position N.
func Positions(ctx context.Context, game heapgame.Game, s Sample) ([]Labelled, error) {
	return s.draw(ctx, game, s.ofP(s.Count))
}

// ofP is how many of so many positions are P.
func (s Sample) ofP(count int) int { return (count*s.PercentP + 50) / 100 }

// together is how many positions are picked at once.
func (s Sample) together() int {
	if s.Hard {
		return 2
	}
	return 1
}

// draw is Positions, of which p are P unless they come in pairs.
func (s Sample) draw(ctx context.Context, game heapgame.Game, p int) ([]Labelled, error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	random := newRandom(s.Seed)
	b, err := newBoard(game, s.Size, s.rows(random))
	if err != nil {
		return nil, err
	}
	d := evenDraw(p, s.Count-p, s.Size)
	if s.Hard {
		d = hardDraw((s.Count+1)/2, b, s.Seed)
	}
	picks, err := d.choose(ctx, b, random)
	if err != nil {
		return nil, err
	}
	drawn, err := d.label(ctx, b, picks)
	if err != nil {
		return nil, err
	}
	shuffle(random, drawn)
	return drawn[:s.Count], nil
}

// rows are the second heaps to draw from: all, or at a great size some at random.
func (s Sample) rows(random *rand.Rand) (rows []int) {
	if most := max(allRows, s.Count); s.Size > most {
		rows = ranks(random, most, s.Size)
		for i := range rows {
			rows[i]++
		}
		return rows
	}
	for y := range s.Size {
		rows = append(rows, y+1)
	}
	return rows
}

func shuffle(random *rand.Rand, positions []Labelled) {
	random.Shuffle(len(positions), func(i, j int) { positions[i], positions[j] = positions[j], positions[i] })
}

// WriteCSV writes a header and a row for each position. The vectors are JSON
// arrays, which no spreadsheet takes for numbers. The instance and the split have
// columns if the first position has them.
func WriteCSV(w io.Writer, positions []Labelled) error {
	out := csv.NewWriter(w)
	var first Labelled
	if len(positions) > 0 {
		first = positions[0]
	}
	write := func(instance, split string, row ...string) error {
		if first.Instance != "" {
			row = append(row, instance)
		}
		if first.Split != "" {
			row = append(row, split)
		}
		return out.Write(row)
	}
	if err := write("instance", "split", "position", "outcome", "winning_moves"); err != nil {
		return err
	}
	for _, l := range positions {
		position, _ := json.Marshal(l.Position) // integers cannot fail
		moves, _ := json.Marshal(l.WinningMoves)
		if err := write(l.Instance, l.Split, string(position), l.Outcome.String(), string(moves)); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

// Write writes positions as "csv", or else as a line of JSON each.
func Write(w io.Writer, format string, positions []Labelled) error {
	if format == "csv" {
		return WriteCSV(w, positions)
	}
	buffer := bufio.NewWriter(w)
	lines := json.NewEncoder(buffer)
	for _, l := range positions {
		if err := lines.Encode(l); err != nil {
			return err
		}
	}
	return buffer.Flush()
}
