package fuzz

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Coverage says what sources a run has tried. One that every target declined covers nothing.
// Each map counts cases, and each list is sorted and has no repeats.
type Coverage struct {
	// Kinds and Starts have the names of Options. A source of several tracks counts by its first.
	Kinds  map[string]int `json:"kinds"`
	Starts map[string]int `json:"starts"`
	// Rules are the elementary ones.
	Rules       []int `json:"rules"`
	WordLengths []int `json:"word_lengths"`
	// LeftPeriods and RightPeriods are the lengths of the backgrounds.
	LeftPeriods  []int `json:"left_periods"`
	RightPeriods []int `json:"right_periods"`
	// Machines are by states, less a final one, and symbols: "3x2".
	Machines     map[string]int `json:"machines"`
	InputLengths []int          `json:"input_lengths"`
	// TapePeriods are those on either side of the machines whose tapes are periodic.
	TapePeriods []int `json:"tape_periods,omitempty"`
}

func newCoverage() Coverage {
	return Coverage{
		Kinds: map[string]int{}, Starts: map[string]int{}, Machines: map[string]int{},
		Rules: []int{}, WordLengths: []int{}, LeftPeriods: []int{}, RightPeriods: []int{}, InputLengths: []int{},
	}
}

// include puts n into a sorted list.
func include(list *[]int, n int) {
	if i, found := slices.BinarySearch(*list, n); !found {
		*list = slices.Insert(*list, i, n)
	}
}

// String has a line for each thing of which something was covered.
func (c Coverage) String() string {
	if len(c.Kinds) == 0 {
		return "covered: nothing"
	}
	lines := []string{"covered: " + counts(c.Kinds)}
	if len(c.Rules) > 0 {
		lines = append(lines, fmt.Sprintf("elementary rules: %d of 256", len(c.Rules)))
	}
	if len(c.Starts) > 0 {
		periods := fmt.Sprintf("left periods %s; right periods %s", ranges(c.LeftPeriods), ranges(c.RightPeriods))
		lines = append(lines, "word lengths: "+ranges(c.WordLengths), "backgrounds: "+counts(c.Starts)+"; "+periods)
	}
	if len(c.Machines) > 0 {
		lines = append(lines, fmt.Sprintf("machine sizes: %s; input lengths %s", counts(c.Machines), ranges(c.InputLengths)))
	}
	if len(c.TapePeriods) > 0 {
		lines = append(lines, "periodic tapes: periods "+ranges(c.TapePeriods))
	}
	return strings.Join(lines, "\n    ")
}

// counts is "finite (3), step (1)".
func counts(byName map[string]int) string {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		parts = append(parts, fmt.Sprintf("%s (%d)", name, byName[name]))
	}
	return strings.Join(parts, ", ")
}

// ranges is "0-3, 64".
func ranges(sorted []int) string {
	var parts []string
	for i, first := 0, 0; i < len(sorted); i++ {
		switch {
		case i+1 < len(sorted) && sorted[i+1] == sorted[i]+1:
			continue
		case i == first:
			parts = append(parts, fmt.Sprint(sorted[i]))
		default:
			parts = append(parts, fmt.Sprintf("%d-%d", sorted[first], sorted[i]))
		}
		first = i + 1
	}
	return strings.Join(parts, ", ")
}
