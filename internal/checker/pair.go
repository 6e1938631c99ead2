package checker

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// checkAlike sees that the two instances of a pair differ in their moves alone.
func (s *System) checkAlike() {
	a, b := *s.a, *s.b
	a.Game.Sets, b.Game.Sets, a.Game.Crowd, b.Game.Crowd = nil, nil, nil, nil
	require(reflect.DeepEqual(a, b), "the instances of a pair must be alike but for their moves")
	require(len(s.U) == 1 && len(s.V) == 1, "in a pair, the cells must lie along one heap and the steps along another")
	require(Sparse(a.Alarm.Origin).onBoard(), "the alarm's origin is off the board")
	require(s.vector(a.Alarm.Origin).without(s.onAxis).Total() < 2, "the alarm has more than one match in the gadget")
}

// Gadget lists the heaps that are neither on an axis nor idle.
func (s *System) Gadget() []int {
	return slices.DeleteFunc(upTo(s.a.Game.Heaps), func(heap int) bool { return s.onAxis(heap, 0) || s.idle[heap] })
}

// Alarm lists the alarm's classes. It is due where step 0 has come and each cell of the pattern is there.
// The pattern is bits of the track that it names, or else colours, which an only track has too.
func (s *System) Alarm(visit func(class int, due []Literal)) {
	c, pattern := s.Circuit, s.a.Alarm.Pattern
	if pattern == "" && c.kind == "machine" {
		pattern = "halt=1"
	}
	track, colors := 0, len(c.Tracks)+1
	if at := strings.LastIndex(pattern, "="); at >= 0 {
		track, colors, pattern = slices.Index(c.Tracks, pattern[:at]), 2, pattern[at+1:]
	}
	fits := track >= 0 && (colors == 2 || c.kind == "colors") && pattern != "" && isWord(pattern, colors)
	require(fits, "the alarm's pattern must be colours, or cells of one track, or empty for a halt")
	s.embedded(s.a.Alarm.Origin, track, func(j int, first Atom) {
		s.keep(256 * colors * len(pattern))
		due := []Literal{s.Begun(first.T).Is(true)}
		for i := range len(pattern) {
			for n := range colors - 1 {
				due = append(due, Atom{Cell, track + n, first.X + i, first.T}.Is(pattern[i] == digits[n+1]))
			}
		}
		visit(j, due)
	})
}

// pairGoals say that game a's P-positions, flipped where the alarm is due, satisfy game b's
// equations wherever the gadget holds at most one match. A twin is the right side of that
// equation. A class needs no goal if its equation is the same in both games, and misses the alarm.
func (s *System) pairGoals(tracks map[int]bool) (goals []Goal) {
	sides := func(j int) (p, q Literal) {
		return Atom{Kind: P, Of: j}.Is(true), Atom{Kind: P, Of: s.Number(s.Classes[j].Position, true)}.Is(true)
	}
	s.Alarm(func(j int, due []Literal) {
		require(!tracks[j] && s.Classes[j].Table == nil, "the alarm lies on a track or a driver")
		s.alarms[s.Classes[j].Position.key()] = true
		p, q := sides(j)
		clauses := [][]Literal{{p, q}, {p.Negated(), q.Negated()}}
		for _, d := range due {
			clauses[0], clauses[1] = append(clauses[0], d.Negated()), append(clauses[1], d.Negated())
			clauses = append(clauses, []Literal{d, p.Negated(), q}, []Literal{d, p, q.Negated()})
		}
		goals = append(goals, Goal{"the alarm", j, clauses})
	})
	gadgets, u, v := []Vector{nil}, s.U[0], s.V[0]
	for _, heap := range s.Gadget() {
		gadgets = append(gadgets, Vector{{heap, 1}})
	}
	alarmGadget := s.vector(s.a.Alarm.Origin).without(s.onAxis)
	nearAlarm := func(base Vector) bool { return slices.Equal(base.without(s.onAxis), alarmGadget) }
	for _, gadget := range gadgets {
		if gadget != nil && !s.contested(gadget, nearAlarm) {
			continue // the moves of an invariant game are the same in every residue
		}
		for residue := range u[1] * v[1] {
			base := gadget.Plus(residue%u[1], Vector{{u[0], 1}}).Plus(residue/u[1], Vector{{v[0], 1}})
			if s.contested(base, s.isAlarm) && !s.isAlarm(base) {
				p, q := sides(s.Number(base, false))
				name := fmt.Sprint("the class with [heap matches] = ", base)
				goals = append(goals, Goal{name, p.Of, [][]Literal{{p.Negated(), q}, {p, q.Negated()}}})
			}
		}
	}
	return goals
}

func (s *System) isAlarm(base Vector) bool { return s.alarms[base.key()] }

// contested reports whether the games give a class different options, or one that is watched.
func (s *System) contested(class Vector, watched func(Vector) bool) (contested bool) {
	s.Spend(256)
	var options [2]map[string]bool
	for i, g := range []*Game{&s.a.Game, &s.b.Game} {
		options[i] = map[string]bool{}
		s.options(g, class, func(base Vector, left, ago int) {
			options[i][Vector{{left, ago}}.key()+base.key()], contested = true, contested || watched(base)
		})
	}
	return contested || !maps.Equal(options[0], options[1])
}

// CheckCoverage sees that the pattern cannot occur only where its alarm is off the board. There it
// lies behind the edge, and so recurs all along the background: on the board too, or nowhere.
func (s *System) CheckCoverage() {
	s.Alarm(func(_ int, due []Literal) {
		width, behind := s.orbit.Width, min(s.Behind(due[1].Atom), s.Behind(due[len(due)-1].Atom))
		absent := [][]Literal{{Atom{Board, 0, width, 0}.Is(true)}, {due[0].Negated()}}
		for _, d := range due[1:] {
			absent = append(absent, []Literal{s.Moved(d.Atom, width, 0).Is(d.Not)})
		}
		require(behind >= width || behind >= 0 && s.uncovered(absent) == "",
			"the pattern may occur only where its alarm is off the board; move the alarm %d columns in", width-behind)
	})
}

// checkCrowdRule sees that the moves given by rule are moves, and need two matches of the gadget.
func (s *System) checkCrowdRule(g *Game) {
	fits := g.Kind == "invariant" && len(s.U)+len(s.V) == 2 && s.onAxis(0, 0) && s.onAxis(1, 0) && len(g.Crowd.Heaps) > 2
	require(fits && slices.Equal(g.Crowd.Heaps, s.Gadget()), "the crowd's heaps are not the gadget")
	for _, step := range g.Crowd.Steps {
		bounded(step...)
		require(len(step) == 2 && step[0]+step[1] < 0, "a step of the crowd is not two numbers with a negative sum")
	}
}

// CheckCrowds sees that the games of a pair agree wherever the gadget holds two matches or more.
// No move changes that number, and any two can make every step, which is a move's part on the
// axes. So the outcome is that of the game of the steps alone, and those are the same in both.
func (s *System) CheckCrowds() {
	same := len(s.Gadget()) == 0 || maps.Equal(s.crowdSteps(&s.a.Game), s.crowdSteps(&s.b.Game))
	require(same, "two matches in the gadget can make other steps in one game than in the other")
}

func (s *System) crowdSteps(g *Game) map[string]bool {
	steps, listed, gadget := map[string]bool{}, map[[2]string]bool{}, s.Gadget()
	if g.Crowd != nil {
		for _, step := range g.Crowd.Steps {
			steps[Sparse(step).key()] = true
		}
	}
	var others []string // the steps that the rule does not give
	for _, move := range g.Sets[0] {
		changes := move.without(s.onAxis)
		require(changes.Total() == 0, "a move changes the number of matches in the gadget")
		step, taken := move.Plus(-1, changes).key(), changes.without(func(_, matches int) bool { return matches > 0 })
		if !steps[step] {
			steps[step], others = true, append(others, step)
		}
		listed[[2]string{step, taken.key()}] = true
	}
	for _, step := range others {
		can := func(taken Vector) bool { return listed[[2]string{step, taken.key()}] }
		for n, i := range gadget {
			for _, j := range gadget[n:] {
				s.Spend(128)
				first, second := Vector{{i, -1}}, Vector{{j, -1}}
				require(can(first.Plus(1, second)) || can(first) || can(second) || can(nil),
					"crowd moves are missing: a match in heap %d and one in heap %d cannot make every step of the game", i, j)
			}
		}
	}
	return steps
}
