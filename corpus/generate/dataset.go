package generate

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/heapc/heapc/ca/glider"
	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/arith"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/verify/instance"
)

// sides names the parts of a split, by how many it has.
var sides = map[int][]string{2: {"train", "test"}, 3: {"train", "validation", "test"}}

// DataSet spreads one Sample evenly over the games of some instances. Set its exported fields, Check it,
// Add each instance, and take the Positions.
type DataSet struct {
	Sample
	Instances int
	// Named has each position name its instance.
	Named bool
	// Split is the percent of the instances to train and test on, or to train, validate and test on. It may be nil.
	Split []int

	added     int
	positions []Labelled
	scores    []Score // of each side
}

// ParseSplit reads "80,20" or "80,10,10".
func ParseSplit(list string) (split []int, err error) {
	for part := range strings.SplitSeq(list, ",") {
		percent, err := text.ParseCount(strings.TrimSuffix(strings.TrimSpace(part), "%"), 1)
		if err != nil {
			return nil, refuse.Errorf("a split is percents, as 80,20 or 80,10,10: %w", err)
		}
		split = append(split, percent)
	}
	return split, nil
}

// Check refuses a data set that cannot be made, whatever the games.
func (d *DataSet) Check() error {
	switch {
	case d.Instances < 1 || d.Count < d.Instances*d.together():
		return refuse.Errorf("%s cannot come from %s: each gives at least %d",
			text.Count(d.Count, "position"), text.Count(d.Instances, "instance"), d.together())
	case d.Hard && d.Count%2 == 1 && d.Count < 11:
		return refuse.Errorf("a hard draw is of pairs, so %d positions could be guessed; ask for an even number", d.Count)
	case d.Split == nil:
	case sides[len(d.Split)] == nil || slices.Min(d.Split) < 1 || slices.Max(d.Split) > 99 || arith.Total(d.Split) != 100:
		return refuse.Errorf("a split is two or three percents that add up to 100, as 80,20 or 80,10,10")
	case d.Instances < len(d.Split):
		return refuse.Errorf("a split keeps each instance on one side, so it needs at least %d instances", len(d.Split))
	}
	return d.Sample.Check()
}

// side is that of the instance with an index. Each side gets its share, to the nearest instance, and at least one.
func (d *DataSet) side(index int) (side int) {
	for percent, end := 0, 0; side < len(d.Split)-1; side++ {
		percent += d.Split[side]
		end = min(max((d.Instances*percent+50)/100, end+1), d.Instances-(len(d.Split)-1-side))
		if index < end {
			break
		}
	}
	return side
}

// Add draws the next instance's share of the positions.
func (d *DataSet) Add(ctx context.Context, item *Item) error {
	before := func(index int) int { // the positions of the earlier instances
		if index == d.Instances {
			return d.Count
		}
		return d.Count / d.together() * index / d.Instances * d.together()
	}
	from, to := before(d.added), before(d.added+1)
	share := d.Sample
	share.Seed, share.Count = d.Seed+uint64(d.added)<<32, to-from
	drawn, err := share.draw(ctx, item.Instance.Game, d.ofP(to)-d.ofP(from))
	if err != nil && d.Instances > 1 {
		return fmt.Errorf("instance %d: %w", d.added+1, err)
	} else if err != nil {
		return err
	}
	side := d.side(d.added)
	if side == len(d.scores) {
		d.scores = append(d.scores, Score{})
	}
	if d.Split != nil {
		d.scores[side].Split = sides[len(d.Split)][side]
	}
	d.scores[side].add(guess(item.Instance.Embedding, drawn))
	for _, l := range drawn {
		l.Split = d.scores[side].Split
		if d.Named {
			l.Instance = item.ID
		}
		d.positions = append(d.positions, l)
	}
	d.added++
	return nil
}

// Positions returns all that were drawn, in random order.
func (d *DataSet) Positions() []Labelled {
	positions := slices.Clone(d.positions)
	if d.Instances > 1 {
		shuffle(newRandom(d.Seed), positions)
	}
	return positions
}

// Scores has the guessing score of the whole set, and then that of each side of a split.
func (d *DataSet) Scores() []Score {
	var whole Score
	for _, s := range d.scores {
		whole.add(s)
	}
	if d.Split == nil {
		return []Score{whole}
	}
	return append([]Score{whole}, d.scores...)
}

// Score says how well labels can be guessed without playing: by the best table from the residue of the second
// heap, the heaps after it and the phase of the ether. Each instance has its own table, which is fitted to
// the very labels that it is scored on. So no such table does better.
type Score struct {
	Split     string  `json:"split,omitempty"`
	Percent   float64 `json:"percent"`
	Right     int     `json:"right"`
	Positions int     `json:"positions"`
	Instances int     `json:"instances"`
	// Entries counts those of the tables that some position uses. With few positions to an entry, chance raises the score.
	Entries int `json:"entries"`
}

func (s *Score) add(t Score) {
	s.Right, s.Positions = s.Right+t.Right, s.Positions+t.Positions
	s.Instances, s.Entries = s.Instances+t.Instances, s.Entries+t.Entries
	s.Percent = 100 * float64(s.Right) / float64(s.Positions)
}

// String is one line.
func (s Score) String() string {
	of := ""
	if s.Split != "" {
		of = " of " + s.Split
	}
	return fmt.Sprintf("guessing score%s: %.1f%% (%s of %s from %s, "+
		"by the best table of residue and ether phase, with %s)",
		of, s.Percent, text.Grouped(s.Right), text.Counted(s.Positions, "position"),
		text.Counted(s.Instances, "instance"), text.Counted(s.Entries, "entry"))
}

// etherDrift is how many cells to the left the ether moves in a step.
const etherDrift = 4

func guess(e instance.Embedding, positions []Labelled) Score {
	type entry struct {
		residue, phase int
		rest           string
	}
	tally := map[entry]map[heapgame.Outcome]int{}
	for _, l := range positions {
		x, y, perCell := l.Position[0], l.Position[1], e.PerCell[0]
		step := y / e.PerStep[1]
		phase := arith.Mod(x-step*e.PerStep[0]+step*etherDrift*perCell, len(glider.Ether)*max(perCell, -perCell))
		key := entry{y % e.PerStep[1], phase, l.Position[2:].String()}
		if tally[key] == nil {
			tally[key] = map[heapgame.Outcome]int{}
		}
		tally[key][l.Outcome]++
	}
	s := Score{Positions: len(positions), Instances: 1, Entries: len(tally)}
	for _, seen := range tally {
		s.Right += max(seen[heapgame.P], seen[heapgame.N])
	}
	return s
}
