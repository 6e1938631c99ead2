package render

import (
	"context"
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/heapc/heapc/ca/cook"
	"github.com/heapc/heapc/internal/arith"
	"github.com/heapc/heapc/internal/bitrow"
	"github.com/heapc/heapc/internal/cookrow"
	"github.com/heapc/heapc/internal/cookrun"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/verify/instance"
)

// A program's run has far too many cells to paint, so its plot samples steps, and has a dot for many places.
const (
	runColumns = 1000
	runRows    = 600
	recordRows = 24 // below the run, for the decoded symbols
)

const (
	onlyEther uint8 = iota
	someGliders
	manyGliders
	readY
	readN
)

var runInks = []ink{
	onlyEther: {"ether", shade(white, 245), ' ', light}, someGliders: {"gliders", shade(white, 140), '.', dark},
	manyGliders: {"many gliders", black, '#', dark},
	readY:       {"decoded Y", green, 'Y', dark}, readN: {"decoded N", sky, 'N', dark},
}

// withRun gives the subject of a program's row one more view, which is its usual one. It leaves any other as it is.
func withRun(row Subject, src instance.Source) Subject {
	if src.Program == nil {
		return row
	}
	s := row
	s.name, s.flags = "a program", row.flags+" upto"
	s.plots = func(ctx context.Context, r Request) ([]*Plot, error) {
		if r.View != "" && r.View != "run" {
			return row.plots(ctx, r)
		}
		if r.Reach != nil || r.From != 0 || r.Cells != "" {
			return nil, refuse.Errorf("a program's run is drawn whole; --upto, --from and --cells go with another --view")
		}
		plot, err := Run(ctx, src.Program)
		return []*Plot{plot}, err
	}
	return s
}

// Run runs a program in rule 110, and plots that in the frame in which its unread part stands still.
// The ether is faded, and the symbols that the last step is decoded as are marked below it.
func Run(ctx context.Context, p *cook.Program) (*Plot, error) {
	run, err := cookrun.New(ctx, p)
	if err != nil {
		return nil, err
	}
	// The engine is quickest to take a power of two of periods.
	stride := cookrow.Period << bits.Len(uint(run.Step/cookrow.Period/runRows))
	across := max(roundUp(float64(run.Places())/runColumns), 10)
	first := arith.FloorDiv(run.First, across)
	column := func(x int) int { return arith.FloorDiv(run.First+x, across) - first }
	columns := column(run.Places()-1) + 1

	var rows [][]uint8
	var places bitrow.Row
	for step := 0; step < run.Step+stride; step += stride {
		if places, err = run.At(ctx, min(step, run.Step), nil); err != nil {
			break
		}
		rows = append(rows, gliderInks(places, run.Places(), column, across))
	}
	if err != nil && !errors.Is(err, cook.ErrWrecked) {
		return nil, err
	}
	plot := &Plot{
		about: p.String(), inks: runInks,
		x: axis{fmt.Sprintf("cell + 4/15 step, in units of %s", text.Grouped(across)), first, columns},
		y: axis{fmt.Sprintf("step, in units of %s", text.Grouped(stride)), 0, len(rows) + recordRows},
	}
	var answer cook.Answer
	record := make([]uint8, columns)
	if err == nil {
		letters := plot.markRecord(cookrow.Decode(places, run.Places()), record, column)
		answer, err = p.Answer(letters)
	}
	plot.title = answer.String()
	if err != nil {
		plot.title = err.Error()
	}
	rows = append(rows, slices.Repeat([][]uint8{record}, recordRows)...)
	plot.rows = func(_ context.Context, yield func([]uint8) bool) error {
		slices.Values(rows)(yield)
		return nil
	}
	return plot, nil
}

// gliderInks shades each column by its share of flaws in the ether.
func gliderInks(places bitrow.Row, count int, column func(int) int, across int) []uint8 {
	flaws := make([]int, column(count-1)+1)
	apart := max(cookrow.Window/2, across/256|1)
	for x := 0; x+cookrow.Window <= count; x += apart {
		if cookrow.Flawed(places, x) {
			flaws[column(x)] += apart
		}
	}
	inks := make([]uint8, len(flaws))
	for i, n := range flaws {
		if n > across/4 {
			inks[i] = manyGliders
		} else if n > 0 {
			inks[i] = someGliders
		}
	}
	return inks
}

// markRecord colours and labels the stretch of each symbol, and returns their letters.
func (p *Plot) markRecord(symbols []cookrow.Symbol, record []uint8, column func(int) int) string {
	var letters strings.Builder
	for i, s := range symbols {
		if i+1 < len(symbols) {
			s.To = symbols[i+1].From
		}
		letters.WriteByte(s.Letter)
		from, to := column(s.From), column(s.To)
		for x := from; x < max(to-1, from+1); x++ {
			if record[x] != readY { // the rarer letter shows where two share a dot
				record[x] = readY + uint8(strings.IndexByte("YN", s.Letter))
			}
		}
		if len(symbols) <= runColumns/12 {
			middle := point{float64(p.x.first) + float64(from+to)/2, float64(p.y.count - recordRows/2)}
			p.marks = append(p.marks, mark{path: []point{middle}, text: string(s.Letter)})
		}
	}
	return letters.String()
}
