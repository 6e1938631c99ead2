package checker

import (
	"fmt"
	"slices"
	"strings"
)

// Goal is the clauses that the claim needs about one class.
type Goal struct {
	Name    string
	Class   int
	Clauses [][]Literal
}

// embedded lists the classes that a track falls into, each with the cell that it stands for.
func (s *System) embedded(origin []int, track int, visit func(class int, cell Atom)) {
	zero, perCell, perStep := s.vector(origin), s.vector(s.a.Embedding.PerCell), s.vector(s.a.Embedding.PerStep)
	s.keep(512 * min(s.Steps*abs(s.Cells), maxNumber))
	for step := range s.Steps {
		for i := range abs(s.Cells) {
			base, left, ago := s.locate(zero.Plus(i, perCell).Plus(step, perStep))
			cell := s.Moved(Atom{Cell, track, i, step}, -left, -ago)
			bounded(cell.X, cell.T)
			require(base.onBoard(), "an origin is off the board")
			visit(s.Number(base, false), cell)
		}
	}
}

// Goals lists all that the steps must show: from step 0 on, each class of a track is P iff its cell is 1.
func (s *System) Goals() (goals []Goal) {
	e, tracks := &s.a.Embedding, map[int]bool{}
	require(len(e.Origins) == len(s.Circuit.Tracks), "the embedding has not one origin for each track")
	for track, name := range s.Circuit.Tracks {
		s.embedded(e.Origins[name], track, func(j int, cell Atom) {
			require(!tracks[j], "track %.60q shares its positions with another", name)
			tracks[j] = true
			early, p, c := s.Begun(cell.T).Is(false), Atom{Kind: P, Of: j}.Is(true), cell.Is(!e.Inverted)
			clauses := [][]Literal{{early, p.Negated(), c}, {early, p, c.Negated()}}
			goals = append(goals, Goal{fmt.Sprintf("track %.60q", name), j, clauses})
		})
	}
	if s.b != nil {
		goals = append(goals, s.pairGoals(tracks)...)
	}
	return goals
}

// checkCone sees that the claim is not empty: each cell that the word can reach has a position.
// From step 1 on, each end of the cone moves by the same vector at every step.
func (s *System) checkCone() {
	e, c := &s.a.Embedding, s.Circuit
	left, right := max(c.Left, c.radius), max(c.Right, c.radius)
	if e.NarrowCone && c.kind != "machine" {
		left, right = c.Left, c.Right
	}
	ends := [][2]int{{-right, 1}, {max(c.Length-1+left, -right), 1}}
	if c.Length > 0 {
		ends = append(ends, [2]int{0, 0}, [2]int{c.Length - 1, 0})
	}
	perCell, perStep := Sparse(e.PerCell), Sparse(e.PerStep)
	stays := perStep.Plus(-right, perCell).onBoard() && perStep.Plus(left, perCell).onBoard()
	for _, origin := range e.Origins {
		for _, end := range ends {
			stays = stays && Sparse(origin).Plus(end[0], perCell).Plus(end[1], perStep).onBoard()
		}
	}
	require(stays, "the embedding puts part of the word's light cone off the board")
}

// claim is what has been confirmed, in words.
func (s *System) claim() string {
	e, c := &s.a.Embedding, s.Circuit
	outcome := map[bool]string{false: "P", true: "N"}[e.Inverted]
	tuples := strings.NewReplacer("map[", "", "]]", ")", "] ", "), ", ":[", " at (", "[", "(", "]", ")", " ", ",")
	show := func(v any) string { return brief(tuples.Replace(fmt.Sprint(v))) }
	rule := fmt.Sprintf("for all t ≥ 0, cell i of step t is 1 iff origin + i*%s + t*%s is %s, "+
		"wherever that is on the board\n  origins: %s", show(e.PerCell), show(e.PerStep), outcome, show(e.Origins))
	if s.b == nil {
		return fmt.Sprintf("%v computes %s\n  %s", &s.a.Game, c.name, rule)
	}
	event := brief(s.a.Alarm.Pattern) + " never occurs in " + c.name
	if s.a.Alarm.Pattern == "" {
		event = c.name + " never halts"
	}
	return fmt.Sprintf("%v and %v have the same P-positions iff %s\n  in both, %s", &s.a.Game, &s.b.Game, event, rule)
}

func (g *Game) String() string {
	moves := len(slices.Concat(g.Sets...))
	if g.Crowd != nil {
		moves += len(g.Crowd.Heaps) * (len(g.Crowd.Heaps) + 1) / 2 * len(g.Crowd.Steps)
	}
	return fmt.Sprintf("the %s game (heaps: %d, move sets: %d, moves: %d)", g.Kind, g.Heaps, len(g.Sets), moves)
}

func brief(value any) string {
	text := fmt.Sprint(value)
	if len(text) > 400 {
		return fmt.Sprintf("%.40s… (%d characters)", text, len(text))
	}
	return text
}
