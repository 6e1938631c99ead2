package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/heapc/heapc/verify"
)

// memoReport is what these benchmarks read of heapc verify --json.
type memoReport struct {
	process
	Engine     verify.Engine
	CoversCone bool `json:"covers_cone"`
	HaltedAt   int  `json:"halted_at"`
	Ones       int
}

// verifyBy returns the fastest of some runs of heapc verify, which must end with that engine.
func (b *bench) verifyBy(engine verify.Engine, runs int, args ...string) memoReport {
	var best process
	for run := range runs {
		if p := b.heapc(slices.Concat([]string{"verify", "--json"}, args)...); run == 0 || p.seconds < best.seconds {
			best = p
		}
	}
	r := fromJSON[memoReport](best.stdout)
	if r.Engine != engine || !r.CoversCone {
		failf("%.200q was to take in its light cone with the engine %s: %.300s", args, engine, best.stdout)
	}
	r.process = best
	return r
}

// memoTrillion verifies a machine that no plain simulator here could run to its halt.
func memoTrillion(b *bench) {
	const table, ones = "1RB2LA1RA_1RC2RB0RC_1LA1RZ1LA", 1_525_688
	r := b.verifyBy(verify.Memo, 1, "--machine", table, "--steps=2e12")
	if r.Ones != ones {
		failf("the game does not show %d cells at the halt: %.300s", ones, r.stdout)
	}
	b.note(fmt.Sprintf("%s, %d steps", table, r.HaltedAt), r.seconds, "s")
	b.note("peak memory", r.megabytes, "MB")
}

// memoMachines sets machines that repeat themselves, verified to their halts, against the plain simulator.
func memoMachines(b *bench) {
	for _, m := range []struct {
		table  string
		runs   int
		target float64
	}{{champion, 5, 5}, {"1RB1RZ2RB_1LC0LB1RA_1RA2LC1RC", 1, 1}} {
		var steps, ones int
		plain := seconds(m.runs, func() { steps, ones = simulate(m.table) })
		r := b.verifyBy(verify.Memo, m.runs, "--machine", m.table, "--steps=1e10")
		if r.HaltedAt != steps || r.Ones != ones {
			failf("the game does not show %d cells after %d steps: %.300s", ones, steps, r.stdout)
		}
		b.note(fmt.Sprintf("%s, %d steps: plain", m.table, steps), plain, "s")
		b.note("the same, read from the game and verified", r.seconds, "s")
		b.atMost("verified time / the simulator's", r.seconds/plain, m.target)
		b.peakAtMost(r.process, 2000)
	}
}

// memoGlider sets the whole light cone of a billion steps against that of a million in the tiles.
func memoGlider(b *bench) {
	const glider = "--gliders=3e-E-3e"
	tiles := b.verifyBy(verify.Cells, 1, glider, "--steps=1e6", "--engine=cells")
	memo := b.verifyBy(verify.Memo, 3, glider, "--steps=1e9")
	b.note("rule 110, a glider on ether: 10^6 steps in the tiles", tiles.seconds, "s")
	b.note("10^9 steps, memoised", memo.seconds, "s")
	b.atMost("that / the tiles' time", memo.seconds/tiles.seconds, 1)
}

// memoChaos measures what it costs to try memoising where it loses.
func memoChaos(b *bench) {
	for _, c := range []struct{ name, args string }{
		{"rule 30 from a random word", "--rule=30 --steps=6e5 --word=" + string(randomCells(4000))},
		{"a machine that counts", "--machine=1RB4LA1LA1RZ2RB_2LB3LA1LB2RA0RB --steps=1e7"},
	} {
		with := func(engine string) contender {
			args := append(strings.Fields(c.args), "--engine", engine)
			return func() float64 { return 1 / b.verifyBy(verify.Cells, 1, args...).seconds }
		}
		rates := fastest(3, with("cells"), with("auto"))
		b.note(c.name+", cell by cell", 1/rates[0], "s")
		b.atMost("time with --engine auto / that", rates[0]/rates[1], 1.2)
	}
}
