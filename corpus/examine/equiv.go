package examine

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/heapc/heapc/corpus"
	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/arith"
	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/verify/equiv"
	"github.com/heapc/heapc/verify/instance"
)

// maxGameFile is the limit of instance.ReadGame, in bytes.
const maxGameFile = 1 << 29

// Game is a game to compare, with its instance if it has one, and so may be half of a pair.
type Game struct {
	Name     string
	Game     heapgame.Game
	Instance *instance.Instance
}

// ReadGame reads an instance, or else whatever instance.ReadGame reads.
func ReadGame(name string, r io.Reader) (Game, error) {
	f, err := text.Read(name, r, maxGameFile)
	if err != nil {
		return Game{}, err
	}
	if in, err := instance.Read(name, bytes.NewReader(f.Data)); err == nil {
		return Game{name, in.Game, in}, nil
	}
	g, err := instance.ReadGame(name, bytes.NewReader(f.Data))
	return Game{Name: name, Game: g}, err
}

// ReadPair reads the two games of a pair's folder.
func ReadPair(dir string) ([]Game, error) {
	a, b, err := instance.ReadPair(dir)
	if err != nil {
		return nil, err
	}
	return []Game{{"a.json", a.Game, a}, {"b.json", b.Game, b}}, nil
}

// Comparison is a report on two games, and where it went.
type Comparison struct {
	*equiv.Report
	Games []instance.GameSummary `json:"games"`
	corpus.Receipt
	names []string
}

// Compare is equiv.ComparePair if the games are a pair, and otherwise equiv.Compare.
func Compare(ctx context.Context, c *corpus.Corpus, a, b Game, opts equiv.Options) (r *Comparison, err error) {
	r = &Comparison{names: []string{text.Plain(a.Name), text.Plain(b.Name)}}
	record := func() (corpus.Record, error) { return corpus.Comparison(a.Game, b.Game, r.Report) }
	if equiv.IsPair(a.Instance, b.Instance) {
		record = func() (corpus.Record, error) { return corpus.PairComparison(a.Instance, b.Instance, r.Report) }
		r.Report, err = equiv.ComparePair(ctx, a.Instance, b.Instance, opts)
	} else {
		r.Report, err = equiv.Compare(ctx, a.Game, b.Game, opts)
	}
	if err != nil {
		return nil, err
	}
	r.Games = []instance.GameSummary{instance.Summarise(a.Game), instance.Summarise(b.Game)}
	r.Receipt, err = c.Keep(ctx, record)
	return r, err
}

// String gives the verdict, the positions that it rests on, and what they mean for a pair's source.
func (c *Comparison) String() string {
	var b strings.Builder
	bounds, positions := c.Spell(c.Games[0].Heaps), text.Counted(c.Positions, "position")
	if c.Verdict == equiv.Same {
		fmt.Fprintf(&b, "same up to %s: %s and %s", text.Grouped(c.Upto), c.names[0], c.names[1])
		agree := "all " + positions + " agree: those"
		if c.Positions == 1 {
			agree = "1 position agrees: that"
		}
		fmt.Fprintf(&b, "\n  %s with %s", agree, bounds)
	} else {
		b.WriteString(difference(c.names, c.Position, c.Outcomes, c.WinningMove))
		fmt.Fprintf(&b, "\n  it is the least difference with %s; %s were compared, up to the total %s",
			bounds, positions, text.Grouped(arith.Total(c.Position)))
	}
	if c.Alarm != nil {
		b.WriteString("\n  " + c.alarm())
	}
	return b.String() + c.Line()
}

// difference words a position that is P in one of two games, and the move that wins it in the other.
func difference(names []string, at heapgame.Vector, outcomes []heapgame.Outcome, move heapgame.Vector) string {
	winner := names[slices.Index(outcomes, heapgame.N)]
	return fmt.Sprintf("different: %v is %v in %s and %v in %s", at, outcomes[0], names[0], outcomes[1], names[1]) +
		fmt.Sprintf("\n  in %s the move %v wins: it leads to the P-position %v", winner, move, at.Plus(1, move))
}

func (c *Comparison) alarm() string {
	a := c.Alarm
	switch {
	case a.Step != nil && a.Pattern == "":
		return fmt.Sprintf("by the pair's alarm, the machine has halted: the track halt is 1 at step %d, cell %d",
			*a.Step, *a.Cell)
	case a.Step != nil:
		return fmt.Sprintf("by the pair's alarm, the pattern %s starts at step %d, cell %d", a.Pattern, *a.Step, *a.Cell)
	case c.Verdict == equiv.Different:
		return "that is no position of the pair's alarm, so the files are not the pair that they claim to be"
	case a.Steps == 0:
		return "the bounds reach no step of the pair's alarm, so this says nothing of its source"
	}
	return fmt.Sprintf("the bounds reach the pair's alarm for steps 0 to %d, on tape heaps 0 to %s, "+
		"and say nothing of later steps", a.Steps-1, text.Grouped(c.Upto))
}

// AdditionList is a report on the moves that one game can take on, and where it went.
type AdditionList struct {
	*equiv.AdditionReport
	Game instance.GameSummary `json:"game"`
	corpus.Receipt
}

// Additions is equiv.Additions. A size of 0 is 5 for a game on one or two heaps, and 2 on more.
func Additions(
	ctx context.Context, c *corpus.Corpus, g heapgame.Game, size int, opts equiv.Options,
) (*AdditionList, error) {
	usual := 5
	if g.Heaps() > 2 {
		usual = 2
	}
	report, err := equiv.Additions(ctx, g, cmp.Or(size, usual), opts)
	if err != nil {
		return nil, err
	}
	receipt, err := c.Keep(ctx, func() (corpus.Record, error) { return corpus.Additions(g, report) })
	return &AdditionList{report, instance.Summarise(g), receipt}, err
}

// String lists the moves that change nothing.
func (r *AdditionList) String() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s of the %s with entries from -%d to %d can be played and leave %v unchanged up to %s",
		text.Grouped(len(r.Unchanged)), text.Counted(r.Tried, "new move"), r.Size, r.Size, r.Game, text.Grouped(r.Upto))
	for _, a := range r.Unchanged {
		fmt.Fprintf(&b, "\n  %v, legal from %s", a, text.Counted(a.Playable, "position"))
	}
	fmt.Fprintf(&b, "\n  each was added on its own, and compared on the %s with %s",
		text.Counted(r.Positions, "position"), r.Spell(r.Game.Heaps))
	if len(r.Vacuous) > 0 {
		fmt.Fprintf(&b, "\n  not counted: %s, legal from none of those positions (see --json)",
			text.Counted(len(r.Vacuous), "vacuous move"))
	}
	return b.String() + r.Line()
}
