package main

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/heapc/heapc/heapgame/wythoff"
)

func wythoffColumns(b *bench) error {
	plain, plainErr := wythoff.New(1, 1)
	maharaja, maharajaErr := wythoff.NewMaharaja(1, 2)
	gdwn, gdwnErr := wythoff.NewGDWN(1, 2)
	if err := errors.Join(plainErr, maharajaErr, gdwnErr); err != nil {
		return err
	}
	for _, g := range []wythoff.Game{plain, maharaja} {
		one, _, err := timeColumns(g, 1e6)
		if err != nil {
			return err
		}
		ten, _, err := timeColumns(g, 1e7)
		if err != nil {
			return err
		}
		b.note(fmt.Sprintf("%v, ten million columns", g), ten, "s")
		b.atMost("time of ten million columns / that of one million", ten/one, 15)
	}
	took, last, err := timeColumns(gdwn, 1e6)
	if err != nil {
		return err
	}
	b.note(fmt.Sprintf("%v, a million columns, to %v", gdwn, last), took, "s")
	b.atLeast("millions of columns reached, to the nearest thousand", float64((last.X+500)/1000)/1000, 1)
	return nil
}

// timeColumns is the best of five runs. Each starts with no memory in hand, or
// the short runs alone would be spared the cost of fresh pages.
func timeColumns(g wythoff.Game, columns int) (best float64, last wythoff.Pair, err error) {
	for run := range 5 {
		debug.FreeOSMemory()
		took, err := seconds(1, func() error {
			pairs, err := wythoff.Columns(context.Background(), g, columns)
			if err == nil {
				last = pairs[len(pairs)-1]
			}
			return err
		})
		if err != nil {
			return 0, last, err
		}
		if run == 0 || took < best {
			best = took
		}
	}
	return best, last, nil
}
