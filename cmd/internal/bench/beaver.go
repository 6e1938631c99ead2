package main

import (
	"fmt"
	"strings"

	"github.com/heapc/heapc/verify"
)

const champion = "1RB1LC_1RC1RB_1RD0LE_1LA1LD_1RZ0LA"

// simulate is the plain table-driven simulator that the game is measured against.
func simulate(machine string) (steps, ones int) {
	type rule struct{ write, move, row int } // row is where the next state's rules begin
	var table []rule
	symbols := strings.Index(machine, "_") / 3
	for r := strings.ReplaceAll(machine, "_", ""); r != ""; r = r[3:] {
		table = append(table, rule{int(r[0] - '0'), map[byte]int{'L': -1, 'R': 1}[r[1]], symbols * int(r[2]-'A')})
	}
	tape := make([]uint8, 1<<20)
	for head, row := len(tape)/2, 0; row < len(table); steps++ {
		r := &table[row+int(tape[head])]
		tape[head], head, row = uint8(r.write), head+r.move, r.row
	}
	for _, symbol := range tape {
		ones += min(int(symbol), 1)
	}
	return steps, ones
}

func beaver(b *bench) {
	var steps, ones int
	plain := seconds(5, func() { steps, ones = simulate(champion) })
	var whole process
	rates := fastest(3, func() float64 {
		whole = b.heapc("verify", "--machine", champion, "--steps=50000000", "--engine=cells", "--json")
		return 1 / whole.seconds
	}, func() float64 {
		// Four in a row, since a shorter run would slip between the machine's slow spells more often.
		total := 0.0
		for range 4 {
			total += b.heapc("verify", "--machine", champion, fmt.Sprint("--steps=", steps/4), "--engine=cells").seconds
		}
		return 1 / total
	})
	r := fromJSON[verify.Report](whole.stdout)
	if r.Reading == nil || r.HaltedAt == nil || *r.HaltedAt != steps || r.Ones != ones {
		failf("the game does not show %d ones after %d steps: %.300s", ones, steps, whole.stdout)
	}
	b.note(fmt.Sprintf("plain simulator, %d steps, %d ones", steps, ones), plain, "s")
	b.note("the same, read from the game and verified", 1/rates[0], "s")
	b.atMost("verified time / the simulator's", 1/rates[0]/plain, 100)
	b.atMost("time of all the steps / that of four runs of a quarter", rates[1]/rates[0], 1.25)
	b.peakAtMost(whole, 100)
}
