package main

import (
	"fmt"
	"math/big"
	"os"
	"path/filepath"

	"github.com/heapc/heapc/internal/must"
)

// againstReleased times whole commands, of this program and of the released commit.
func againstReleased(b *bench) {
	tree := filepath.Join(b.scratch, "released")
	const unpack = `mkdir "$1" && git archive -o "$1.tar" "$2" && tar -xf "$1.tar" -C "$1"`
	if _, err := execute(nil, "sh", "-c", unpack, "sh", tree, b.released); err != nil {
		b.skip("git does not have the commit " + b.released)
		return
	}
	old, corpus := filepath.Join(tree, "heapc"), filepath.Join(b.scratch, "released.db")
	must.Get(execute(nil, "go", "build", "-C", tree, "-o", old, "./cmd/heapc"))
	// A rule is drawn from its whole range, but leaves a blank background blank.
	drawn := func(radius int) []string {
		number, _ := new(big.Int).SetString(string(randomCells(2<<(2*radius)-1))+"0", 2)
		return []string{fmt.Sprint("--rule=", number), fmt.Sprint("--radius=", radius)}
	}
	start := busyStart(4000)
	verify := func(steps int, source ...string) []string {
		return append([]string{"verify", "--no-record", fmt.Sprint("--steps=", steps), fmt.Sprint("--width=", 1<<20),
			"--word=" + string(start.Word), "--right=" + string(start.Right)}, source...)
	}
	for _, c := range []struct {
		name       string
		args, only []string // the latter for this program
		target     float64
	}{
		{"a radius-2 rule", verify(1<<16, drawn(2)...), []string{"--engine=cells"}, 3},
		{"a radius-3 rule", verify(1<<15, drawn(3)...), []string{"--engine=cells"}, 3},
		{"a two-track formula", verify(1<<17, "--formula=a' = a[-1] ^ a[1] ^ b; b' = a"), []string{"--engine=cells"}, 3},
		{"a recorded sweep of 64-step instances", sweepArgs(7, 64), nil, 2},
	} {
		rate := func(program string, args ...string) contender {
			return func() float64 {
				defer func() { _ = os.Remove(corpus) }() // a sweep would resume from it
				return 1 / must.Get(execute([]string{"HEAPC_CORPUS=" + corpus}, program, args...)).seconds
			}
		}
		rates := fastest(3, rate(old, c.args...), rate(b.program, append(c.args, c.only...)...))
		b.atLeast(c.name+": rate / that of "+b.released, rates[1]/rates[0], c.target)
	}
}
