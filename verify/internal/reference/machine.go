package reference

import (
	"cmp"
	"slices"
)

// beginMachine is begin for a machine. A step with no rule to apply leaves it in no state, and halted.
func (s *source) beginMachine() (tracks []string, now lines, advance func(lines) lines) {
	now = lines{}
	add := func(track string, l line) { tracks, now[track] = append(tracks, track), l }
	written, state, head := map[int]string{}, s.Start, s.Head
	for _, side := range []*[]string{&s.LeftTape, &s.RightTape} {
		if *side == nil {
			*side = s.Symbols[:1]
		}
	}
	tape := func(i int) string { return cmp.Or(written[i], at(s.LeftTape, s.Input, s.RightTape, i)) }
	for _, symbol := range s.Symbols[1:] {
		add("symbol:"+symbol, func(i int) bool { return tape(i) == symbol })
	}
	for _, name := range s.States {
		add("state:"+name, func(i int) bool { return i == head && state == name })
	}
	add("halt", func(i int) bool { return i == head && (state == "" || slices.Contains(s.Final, state)) })
	return tracks, now, func(lines) lines {
		for _, r := range s.Rules {
			if r.State == state && r.Read == tape(head) {
				written[head] = r.Write
				state, head = r.Next, head+map[string]int{"L": -1, "S": 0, "R": 1}[r.Move]
				return now
			}
		}
		state = ""
		return now
	}
}
