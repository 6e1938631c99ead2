package checker

import (
	"fmt"
	"slices"
	"strings"
)

// Machine is a Turing machine with its input, laid from cell 0. The first symbol is the blank.
type Machine struct {
	States, Symbols, Final, Input []string
	First                         string `json:"start"`
	Head                          int
	LeftTape                      []string `json:"left_tape"`  // it repeats up to cell −1
	RightTape                     []string `json:"right_tape"` // it repeats after the input
	Rules                         []struct{ State, Read, Write, Move, Next string }

	// These say how the machine was written down, and change no track.
	Format            string
	Unlisted          []map[string]string
	MissingRuleIsStep bool `json:"missing_rule_is_step"`
}

// numbering returns the function that finds a name among the names, which count from first.
func numbering(names []string, first int) func(string) int {
	numbers := map[string]int{}
	for i, name := range names {
		numbers[name] = first + i
	}
	require(len(names) > 0 && len(numbers) == len(names), "the states or symbols are missing, or two have one name")
	return func(name string) int {
		n, ok := numbers[name]
		require(ok, "%.40q is no state, symbol or move of the machine", name)
		return n
	}
}

// machine has a track for each symbol but the blank, which is 1 where the tape holds it, and one
// for each state, which is 1 under the head until the machine has stopped. The track halt rises
// under the head on entering a final state, or a step after no rule applies, and stays.
func (c *Circuit) machine(s *Source) {
	const blank = -1 // the other symbols, and the states, go by their tracks
	symbols, halt := len(s.Symbols)-1, len(s.Symbols)-1+len(s.States)
	symbol, state := numbering(s.Symbols, blank), numbering(s.States, symbols)
	move := numbering([]string{"L", "S", "R"}, -1)
	var tracks, table []string
	var marks []Wire
	for a, name := range s.Symbols[1:] {
		tracks, marks = append(tracks, "symbol:"+name), append(marks, Wire{Node: a})
	}
	for _, name := range s.States {
		tracks = append(tracks, "state:"+name)
	}
	c.setTracks(append(tracks, "halt")...)
	holds, final := append([]Wire{c.or(marks...).not()}, marks...), make([]bool, halt+1)
	for _, name := range s.Final {
		final[state(name)] = true
	}

	// A state's or a symbol's fires are the rules that end it, and a track's causes are what sets it.
	fires, causes, ruled := make([][]Wire, halt), make([][]Wire, halt+1), map[[2]int]bool{}
	for _, r := range s.Rules {
		q, read, write, next := state(r.State), symbol(r.Read), symbol(r.Write), state(r.Next)
		require(!final[q] && !ruled[[2]int{q, read}], "state %.40q is final and has a rule, or has two for a symbol", r.State)
		ruled[[2]int{q, read}], table = true, append(table, r.State+","+r.Read+"→"+r.Write+r.Move+r.Next)
		fire := c.and(Wire{Node: q}, holds[read+1])
		fires[q], causes[next] = append(fires[q], fire.not()), append(causes[next], fire.at(-move(r.Move)))
		if final[next] {
			causes[halt] = append(causes[halt], fire.at(-move(r.Move)))
		}
		if write != read && read != blank {
			fires[read] = append(fires[read], fire.not())
		}
		if write != read && write != blank {
			causes[write] = append(causes[write], fire)
		}
	}
	causes[halt] = append(causes[halt], Wire{Node: halt})
	for track := range c.Tracks {
		if track < symbols { // the symbol is kept
			causes[track] = append(causes[track], c.and(append(fires[track], Wire{Node: track})...))
		} else if track < halt && !final[track] && len(fires[track]) < len(s.Symbols) { // the head is stuck
			causes[halt] = append(causes[halt], c.and(append(fires[track], Wire{Node: track})...))
		}
		c.Outputs = append(c.Outputs, c.or(causes[track]...))
	}

	require(0 <= s.Head && s.Head <= len(s.Input), "the head is neither on the input nor just after it")
	orBlank := func(tape []string) []string { return append(tape, s.Symbols[:max(1-len(tape), 0)]...) }
	left, right := orBlank(s.LeftTape), orBlank(s.RightTape)
	for _, name := range slices.Concat(left, s.Input, right) {
		symbol(name) // it must be one
	}
	c.Starts = slices.Repeat([]Start{{"0", "", "0"}}, halt+1)
	for track, name := range s.Symbols[1:] {
		c.Starts[track] = marked(c.Meter, name, left, s.Input, right)
	}
	c.Starts[state(s.First)].Word = strings.Repeat("0", s.Head) + "1"
	if final[state(s.First)] {
		c.Starts[halt] = c.Starts[state(s.First)]
	}

	c.Length, c.radius = len(s.Input), 1
	c.name = fmt.Sprintf("the machine %q, with the blank %q and the final states %q, "+
		"from state %q on cell %d of the input %q between %q and %q, repeated",
		brief(strings.Join(table, " ")), s.Symbols[0], brief(strings.Join(s.Final, " ")),
		s.First, s.Head, brief(s.Input), brief(left), brief(right))
	// A cell holds one symbol, and there is one head. It is in one state, or has halted, or both if that state is final.
	c.fact = func(a, b Literal) bool {
		together, low, high := a.X == b.X, min(a.Of, b.Of), max(a.Of, b.Of)
		switch {
		case !a.Not || a == b:
			return false
		case !b.Not:
			return together && final[a.Of] && b.Of == halt
		case low < symbols:
			return together && high < symbols
		}
		return !together || high != halt || !final[low]
	}
}
