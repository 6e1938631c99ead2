package reference

import (
	"encoding/json"
	"math/big"
	"slices"
	"strconv"
)

type source struct {
	Kind, Formula, Start          string
	Rule                          json.Number
	Radius, Colors, Head          int
	Totalistic                    bool
	LeftTape                      []string `json:"left_tape"`
	RightTape                     []string `json:"right_tape"`
	Starts                        map[string]start
	States, Symbols, Final, Input []string
	Rules                         []struct{ State, Read, Write, Move, Next string }
	start
}

// A start is a word from cell 0 on, between two periodic backgrounds.
type start struct{ Left, Word, Right string }

func (s start) line() line {
	left, word, right := []byte(s.Left), []byte(s.Word), []byte(s.Right)
	return func(i int) bool { return at(left, word, right, i) == '1' }
}

// at is cell i of a word between two backgrounds.
func at[Cell any](left, word, right []Cell, i int) Cell {
	switch {
	case i < 0:
		return left[(i%len(left)+len(left))%len(left)]
	case i < len(word):
		return word[i]
	}
	return right[(i-len(word))%len(right)]
}

// lines are the tracks at one step, by name.
type lines map[string]line

// begin returns the tracks in order, their cells at step 0, and the way from each step to the next.
func (s *source) begin() (tracks []string, now lines, advance func(lines) lines) {
	switch s.Kind {
	case "machine":
		return s.beginMachine()
	case "formula":
		return s.beginFormula()
	case "colors":
		for color := 1; color < s.Colors; color++ {
			tracks = append(tracks, "color:"+strconv.Itoa(color))
		}
		return s.beginCode(tracks)
	case "elementary":
		s.Radius = 1
	}
	return s.beginCode([]string{"cell"})
}

// beginCode is begin for a rule by number, which has a track for each colour but 0.
func (s *source) beginCode(tracks []string) (_ []string, now lines, advance func(lines) lines) {
	colors := len(tracks) + 1
	rule, _ := new(big.Int).SetString(string(s.Rule), 10)
	digits := []byte(rule.Text(colors))
	slices.Reverse(digits)
	byColor := func(digit func(i int) byte) lines {
		all := lines{}
		for n, track := range tracks {
			own := strconv.FormatInt(int64(n+1), colors)[0]
			all[track] = remembered(func(i int) bool { return digit(i) == own }, func() {})
		}
		return all
	}
	left, word, right := []byte(s.Left), []byte(s.Word), []byte(s.Right)
	return tracks, byColor(func(i int) byte { return at(left, word, right, i) }), func(now lines) lines {
		return byColor(func(i int) byte {
			place := 0 // the window's sum, or what it spells with the leftmost cell highest
			for j := i - s.Radius; j <= i+s.Radius; j++ {
				if !s.Totalistic {
					place *= colors
				}
				place += 1 + slices.IndexFunc(tracks, func(track string) bool { return now[track](j) })
			}
			return at(nil, digits, []byte("0"), place)
		})
	}
}
