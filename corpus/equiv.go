package corpus

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/moveset"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/verify"
	"github.com/heapc/heapc/verify/equiv"
	"github.com/heapc/heapc/verify/instance"
)

// listed is the verdict of a list of additions, which claims nothing of the game itself.
const listed = "listed"

// Comparison makes the record of a report that equiv.Compare has just given for the games.
func Comparison(a, b heapgame.Game, report *equiv.Report) (Record, error) {
	if report != nil && report.Alarm != nil {
		return Record{}, refuse.Errorf("the report is on a pair, and is recorded with PairComparison")
	}
	return comparisons.recordWith("equiv", &comparison{games: []heapgame.Game{a, b}}, report)
}

// PairComparison is Comparison for equiv.ComparePair. It stores the instances whole.
func PairComparison(a, b *instance.Instance, report *equiv.Report) (Record, error) {
	if !equiv.IsPair(a, b) || report == nil || report.Alarm == nil {
		return Record{}, refuse.Errorf("the report is not on a pair, and is recorded with Comparison")
	}
	return comparisons.recordWith("equiv", pairOf(a, b), report)
}

// Additions makes the record of a report that equiv.Additions has just given for the game.
func Additions(g heapgame.Game, report *equiv.AdditionReport) (Record, error) {
	return comparisons.recordWith("additions", &comparison{games: []heapgame.Game{g}}, report)
}

const comparisonFormat = "heapc-comparison/1"

// A comparison is two games in order, or one whose additions or sectors are sought.
type comparison struct {
	games []heapgame.Game
	pair  []*instance.Instance // those of the games, if they are a pair
}

func pairOf(a, b *instance.Instance) *comparison {
	return &comparison{[]heapgame.Game{a.Game, b.Game}, []*instance.Instance{a, b}}
}

var comparisons = subjectType{name: "comparison", parse: parseComparison, describe: describeComparison}

// MarshalJSON writes the instances of a pair, or else the games.
func (c *comparison) MarshalJSON() (_ []byte, err error) {
	field, parts := "games", make([][]byte, len(c.games))
	for i, g := range c.games {
		if c.pair != nil {
			field = "pair"
			parts[i], err = c.pair[i].MarshalJSON()
		} else {
			parts[i], err = instance.MarshalGame(g)
		}
		if err != nil {
			return nil, err
		}
	}
	return fmt.Appendf(nil, `{"format":%q,%q:[%s]}`, comparisonFormat, field, bytes.Join(parts, []byte(","))), nil
}

func parseComparison(name string, document []byte) (json.Marshaler, error) {
	var fields struct {
		Format string            `json:"format"`
		Games  []json.RawMessage `json:"games"`
		Pair   []json.RawMessage `json:"pair"`
	}
	switch err := json.Unmarshal(document, &fields); {
	case err != nil:
		return nil, refuse.Errorf("%s: %w", name, err)
	case fields.Format != comparisonFormat:
		return nil, refuse.Errorf("%s: %w", name, otherFormat(fields.Format, comparisonFormat))
	case !slices.Contains([][2]int{{1, 0}, {2, 0}, {0, 2}}, [2]int{len(fields.Games), len(fields.Pair)}):
		return nil, refuse.Errorf("%s: expected one or two games, or else the two instances of a pair", name)
	}
	c := &comparison{}
	for i, part := range fields.Games {
		g, err := instance.ReadGame(fmt.Sprintf("%s: games[%d]", name, i), bytes.NewReader(part))
		if err != nil {
			return nil, err
		}
		c.games = append(c.games, g)
	}
	for i, part := range fields.Pair {
		in, err := instance.Read(fmt.Sprintf("%s: pair[%d]", name, i), bytes.NewReader(part))
		if err != nil {
			return nil, err
		}
		c.games, c.pair = append(c.games, in.Game), append(c.pair, in)
	}
	return c, nil
}

func describeComparison(subject any) description {
	c := subject.(*comparison)
	if c.pair != nil {
		d := instances.describe(c.pair[0])
		d.title = "the pair of " + d.title
		if alarm := c.pair[0].Alarm; alarm != nil && alarm.Pattern != "" {
			d.title += fmt.Sprintf(", pattern %.40s", alarm.Pattern)
		}
		return d
	}
	const mostSpelled = 10 // moves
	var titles []string
	for _, g := range c.games {
		moves := moveset.Count(g)
		title := text.Count(moves, instance.GameKind(g)+" move") + " on " + text.Count(g.Heaps(), "heap")
		if _, invariant := g.(*heapgame.Invariant); invariant && moves*g.Heaps() <= 2*mostSpelled {
			title = strings.Join(strings.Fields(strings.TrimPrefix(fmt.Sprint(g), "M = ")), "")
		}
		titles = append(titles, title)
	}
	return description{game: instance.GameKind(c.games[0]), title: strings.Join(titles, " against ")}
}

func readComparison(r equiv.Report) (finding, error) {
	return finding{string(r.Verdict), fmt.Sprintf(`{"further":%d,"upto":%d}`, r.Further, r.Upto), r.Positions}, cmp.Or(
		demand(oneOf(r.Verdict, equiv.Same, equiv.Different), "the verdict is neither same nor different"),
		demand((r.Verdict == equiv.Different) == (r.Position != nil), "a difference has a position, and nothing else has"),
		demand(r.Positions >= 1 && r.Upto >= 0 && r.Further >= 0, "no position was compared"))
}

func compareAgain(ctx context.Context, c *comparison, r equiv.Report, run verify.Options) (any, error) {
	o := equiv.Options{Bounds: r.Bounds, Kernel: run.Kernel}
	switch {
	case c.pair != nil:
		return equiv.ComparePair(ctx, c.pair[0], c.pair[1], o)
	case len(c.games) == 2:
		return equiv.Compare(ctx, c.games[0], c.games[1], o)
	}
	return nil, refuse.Errorf("the result is on two games, but the subject is one")
}

func readAdditions(r equiv.AdditionReport) (finding, error) {
	return finding{listed, fmt.Sprintf(`{"further":%d,"size":%d,"upto":%d}`, r.Further, r.Size, r.Upto), r.Positions},
		demand(r.Positions >= 1 && r.Tried >= 1 && r.Upto >= 0 && r.Further >= 0 && r.Size >= 1, "no move was tried")
}

func addAgain(ctx context.Context, c *comparison, r equiv.AdditionReport, run verify.Options) (any, error) {
	if len(c.games) != 1 {
		return nil, refuse.Errorf("the result is on one game, but the subject is two")
	}
	return equiv.Additions(ctx, c.games[0], r.Size, equiv.Options{Bounds: r.Bounds, Kernel: run.Kernel})
}
