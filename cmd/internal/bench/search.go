package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"

	"github.com/heapc/heapc/cmd/internal/mutants"
	"github.com/heapc/heapc/reduce"
	"github.com/heapc/heapc/verify/instance"
)

var gameTargets = []reduce.Target{reduce.Modular, reduce.Invariant}

// measureMutants draws so many mutants of each sort, for each family of sources and each target.
func measureMutants(start mutants.Rate, each int, report func(name string, rate mutants.Rate)) {
	dice := rand.New(rand.NewPCG(13, 13))
	for _, family := range []struct {
		name string
		draw func(*rand.Rand) (instance.Source, error)
	}{{"rules", mutants.Rule}, {"machines", mutants.Machine}} {
		for _, target := range gameTargets {
			rate := start
			for _, change := range mutants.Changes {
				check(rate.Measure(context.Background(), dice, family.draw, target, change, each))
			}
			report(fmt.Sprintf("%s, %s: of %d", family.name, target, rate.Wrong), rate)
		}
	}
}

// searchMutants counts the games with one wrong move that get the embedding of the game that they came from.
func searchMutants(b *bench) {
	measureMutants(mutants.Rate{}, 150, func(name string, rate mutants.Rate) {
		b.note(name+", right under another embedding", float64(rate.Right), "")
		b.atLeast("  share of the rest that got the embedding of their origin", rate.Share(), 0.9)
	})
}

// traceMutants counts those whose refutation names the set that was changed.
func traceMutants(b *bench) {
	measureMutants(mutants.Rate{Given: true}, 50, func(name string, rate mutants.Rate) {
		b.note(name+", the changed set is named first", float64(rate.Recovered), "")
		b.atLeast("  share in which it is named", 1-float64(len(rate.Misses))/float64(rate.Wrong), 0.95)
	})
}

// searchTime compares verifying a game whose file has no embedding with verifying its instance.
func searchTime(b *bench) {
	sources := [][]string{{"--rule", "110"}, {"--rule", "110", "--ring", "11111000100110"}, {"--machine", champion}}
	for _, states := range []int{50, 200} {
		sources = append(sources, []string{"--machine", b.file(fmt.Sprint(states, "-states.tm"), randomMachine(states))})
	}
	for _, source := range sources {
		for _, target := range gameTargets {
			timed := func(format string, args ...string) float64 {
				path := b.gameFile(source, target, format)
				return seconds(3, func() { b.heapc(slices.Concat([]string{"verify", "--no-record"}, args, []string{path})...) })
			}
			known, searched := timed("json"), timed("text", append(source, "--game")...)
			name := fmt.Sprintf("%.24s, %s", filepath.Base(strings.Join(source[1:], " ")), target)
			b.note(name+": with the search", searched, "s")
			b.note("  as a multiple of the time with the embedding known", searched/known, "")
			b.atMost("  as a share of ten times that, or of a second", searched/max(10*known, 1), 1)
		}
	}
}

// gameFile compiles a source, and returns the path of the result.
func (b *bench) gameFile(source []string, target reduce.Target, format string) string {
	p := b.heapc(append([]string{"compile", "--to", string(target), "--format", format}, source...)...)
	content := string(p.stdout)
	if format == "text" {
		content = content[1+strings.Index(content, "\nM"):] // without the header
	}
	return b.file("game."+format, content)
}

// randomMachine goes on to the next state on a blank, so that every state can be reached.
func randomMachine(states int) string {
	dice := rand.New(rand.NewPCG(2, 2))
	var table strings.Builder
	for state := range states {
		for symbol, next := range []int{(state + 1) % states, dice.IntN(states)} {
			fmt.Fprintf(&table, "%d %c %c %c %d\n", state, "_1"[symbol], "_1"[dice.IntN(2)], "lr"[dice.IntN(2)], next)
		}
	}
	return table.String()
}
