package prove

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/checker"
	"github.com/heapc/heapc/internal/text"
)

// WriteText writes the argument for a person: what each row of the game is,
// the base case, the cases of a step, and the edge.
func (c *Certificate) WriteText(w io.Writer) error {
	_, err := io.WriteString(w, c.explain().text())
	return err
}

// WriteLaTeX is WriteText as part of a LaTeX document. It needs no package.
func (c *Certificate) WriteLaTeX(w io.Writer) error {
	_, err := io.WriteString(w, c.explain().latex())
	return err
}

// What an explanation shows in full. The certificate has the rest.
const (
	shownRows    = 80 // of a table
	shownReads   = 6
	shownFormula = 60 // characters
)

// explainer names the classes in order of position.
type explainer struct {
	*draft
	heaps   int
	classes []int
	names   map[int]int
}

func (c *Certificate) explain() page {
	e := &explainer{draft: c.draft, heaps: c.instances[0].Game.Heaps(), names: map[int]int{}}
	var roots []int
	for _, g := range e.goals {
		if g.role == ofTrack || g.role == ofAlarm {
			roots = append(roots, g.class)
		}
		if g.role == ofAlarm {
			roots = append(roots, e.Number(e.Classes[g.class].Position, true))
		}
	}
	e.classes = e.closure(roots...)
	slices.SortStableFunc(e.classes, func(a, b int) int {
		p, q := e.Classes[a].Position, e.Classes[b].Position
		return cmp.Or(p.At(e.V[0][0])-q.At(e.V[0][0]), p.At(e.U[0][0])-q.At(e.U[0][0]))
	})
	for name, j := range e.classes {
		e.names[j] = name
	}

	claim, embedding, _ := strings.Cut(c.claim, "\n")
	p := page{{title: "Claim", text: strings.ToUpper(claim[:1]) + claim[1:] + ":" + embedding + "."}, e.rows()}
	p = append(p, e.lemmasUsed()...)
	p = append(p, block{title: "Induction", text: "Take a wrong position with the fewest matches. " +
		"All that it can move to is right, so its outcome follows from the cells of earlier steps. " +
		"In each of these cases it is right after all. " + e.edge()})
	cases := [][]string{{"about", "shows", "where"}}
	for _, g := range e.goals {
		if windows := e.windowTable(g); windows != nil && len(p) < 10 {
			p = append(p, windows...)
		} else if g.role != ofContested {
			cases = append(cases, e.caseRows(g)...)
		}
	}
	if len(cases) > 1 {
		p = append(p, block{"Cases", "Each holds on every window, by unit propagation. " +
			"Together with the points where the cell is known they cover the board, step 0 and the edge included. " +
			"A row is open where it is on the board and reads no 1 of a driver.", cut(cases)})
	}
	if len(c.instances) == 2 {
		p = append(p, e.pair())
	}
	return p
}

func cut(table [][]string) [][]string {
	if len(table) <= shownRows {
		return table
	}
	return append(table[:shownRows], []string{fmt.Sprintf("… and %s more", text.Grouped(len(table)-shownRows))})
}

// vector writes few heaps in full, and of many only those that hold matches.
func (e *explainer) vector(v checker.Vector) string {
	full := make(heapgame.Vector, min(e.heaps, 2))
	var further []string
	for _, entry := range v {
		if entry[0] < 2 {
			full[entry[0]] = entry[1]
		} else {
			further = append(further, fmt.Sprintf(" with %d in heap %d", entry[1], entry[0]))
		}
	}
	return formula("%v", full) + strings.Join(further, ",")
}

func (e *explainer) read(j, left, ago int) string {
	name, ok := e.names[j]
	if !ok {
		return fmt.Sprintf("r[%d,%d]", left, ago)
	}
	return fmt.Sprintf("r%d[%d,%d]", name, left, ago)
}

func (e *explainer) rows() block {
	table := [][]string{{"row", "first position", "reads", "is P where"}}
	for _, j := range e.classes[:min(len(e.classes), shownRows)] {
		var reads []string
		for _, r := range e.Reads(j)[:min(len(e.Reads(j)), shownReads)] {
			reads = append(reads, formula("%s", e.read(r.Class, r.Left, r.Ago)))
		}
		if more := len(e.Reads(j)) - shownReads; more > 0 {
			reads = append(reads, text.Grouped(more)+" more")
		}
		name, first := formula("r%d", e.names[j]), e.vector(e.Classes[j].Position)
		table = append(table, []string{name, first, cmp.Or(strings.Join(reads, ", "), "nothing"), e.meaning(j)})
	}
	table = append(table, make([][]string, len(e.classes)+1-len(table))...)
	return block{"Rows", fmt.Sprintf("Column %s of period %s of a row is its first position, "+
		"plus %s times %s, plus %s times %s. Write %s for 1 if row %s is P there, "+
		"%s columns to the left and %s periods ago, and for 0 if it is N or off the board. "+
		"A row is P iff all that it reads is 0. A formula in the last column holds away from the edge.",
		formula("x"), formula("t"), formula("x"), e.vector(e.U), formula("t"), e.vector(e.V),
		formula("r[l,a]"), formula("r"), formula("l"), formula("a")), cut(table)}
}

func (e *explainer) meaning(j int) string {
	c := e.Classes[j]
	switch g := e.claims[j]; {
	case g != nil:
		value := g.steps[0].clause[2]
		return fmt.Sprintf("%s is %d", e.cell(g.cell), bit(!value.Not))
	case c.Table != nil:
		return "driver: " + e.spellTable(e.Tables[*c.Table])
	case c.Twin:
		return "the alarm, in the second game"
	case slices.ContainsFunc(e.goals, func(g *goal) bool { return g.role == ofAlarm && g.class == j }):
		return "the alarm, in the first game"
	}
	budget := shownFormula
	if f := e.expand(j, 0, 0, false, &budget); budget > 0 {
		return formula("%s", strings.TrimSuffix(strings.TrimPrefix(f, "("), ")"))
	}
	return ""
}

// expand writes a row, or its negation, over tracks and drivers, until the budget of characters is spent.
func (e *explainer) expand(j, left, ago int, negated bool, budget *int) string {
	reads := e.Reads(j)
	if e.claims[j] != nil || e.Classes[j].Table != nil {
		*budget -= 10
		return map[bool]string{true: "¬"}[negated] + e.read(j, left, ago)
	}
	var terms []string
	for i := 0; i < len(reads) && *budget > 0; i++ {
		*budget--
		terms = append(terms, e.expand(reads[i].Class, left+reads[i].Left, ago+reads[i].Ago, !negated, budget))
	}
	if len(terms) < 2 {
		return append(terms, fmt.Sprint(bit(!negated)))[0]
	}
	return "(" + strings.Join(terms, map[bool]string{false: " ∧ ", true: " ∨ "}[negated]) + ")"
}

func (e *explainer) cell(a checker.Atom) string {
	cell, step := e.coordinates(a)
	name := fmt.Sprintf("cell %s of step %s", formula("%s", cell), formula("%s", step))
	if len(e.Circuit.Tracks) > 1 {
		name += " on " + text.Quote(e.Circuit.Tracks[a.Of])
	}
	return name
}

// spellTable gives the rows of a short table, with what repeats in brackets.
func (e *explainer) spellTable(table checker.Table) string {
	var rows []string
	for t := range min(table.Shape().Length(), 4) {
		rows = append(rows, spellRow(e.Rows[table.At(t)]))
	}
	head := min(len(table.Head), len(rows))
	spelt := strings.Join(rows[head:], ", ") + " for ever"
	if head > 0 {
		spelt = strings.Join(rows[:head], ", ") + ", then " + spelt
	}
	if table.Shape().Length() > len(rows) || len(spelt) > shownFormula {
		return fmt.Sprintf("from period %s on it repeats every %s",
			text.Grouped(len(table.Head)), text.Grouped(len(table.Cycle)))
	}
	return spelt
}

func (e *explainer) edge() string {
	b := e.statement.Proof.Background
	if b == (checker.Background{Width: 1, Period: 1}) {
		return "The cells behind the edge are the background's, and never change."
	}
	return fmt.Sprintf("The cells behind the edge are the background's, which repeats after %s, "+
		"and from step %s on after %s, moved right by %s.",
		text.Counted(b.Width, "cell"), text.Grouped(b.Transient), text.Counted(b.Period, "step"), text.Grouped(b.Shift))
}

func (e *explainer) lemmasUsed() page {
	table := [][]string{{"lemma"}}
	for _, g := range e.goals {
		if g.role == ofLemma {
			table = append(table, []string{g.name})
		}
	}
	if len(table) == 1 {
		return nil
	}
	return page{{"Lemmas", "The game is right only on what occurs. " +
		"These facts are proved by the same induction, and cases that break them are left out.", cut(table)}}
}

// caseRows lists the conditions under which each clause of a goal was derived.
func (e *explainer) caseRows(g *goal) (rows [][]string) {
	for i, s := range g.steps {
		about, shows := g.name, fmt.Sprintf("clause %d", i+1)
		if g.role == ofTrack {
			about, shows = formula("r%d", e.names[g.class])+", "+about, []string{"right if P", "right if N"}[i]
		}
		ofGoal := func(l checker.Literal) bool { return slices.Contains(s.clause, l) }
		for _, from := range s.from {
			rows = append(rows, []string{about, shows, e.conditions(slices.DeleteFunc(slices.Clone(from.clause), ofGoal))})
		}
	}
	return rows
}

// conditions says where some literals are all false.
func (e *explainer) conditions(literals []checker.Literal) string {
	var least spot
	for _, l := range literals {
		if l.Kind == checker.Board && l.Not {
			least = spot{max(least.x, l.X), max(least.t, l.T)}
		}
	}
	bounds := func(relation string, bound spot) (terms []string) {
		if bound.x > 0 {
			terms = append(terms, formula("x %s %d", relation, bound.x))
		}
		if bound.t > 0 {
			terms = append(terms, formula("t %s %d", relation, bound.t))
		}
		return terms
	}
	all := bounds("≥", least)
	for _, l := range literals {
		var condition string
		switch {
		case l.Kind == checker.Cell:
			condition = fmt.Sprintf("%s is %d", e.cell(l.Atom), bit(l.Not))
		case l.Kind == checker.Given:
			condition = formula("T%d[%d,%d] = %d", l.Of, l.X, l.T, bit(l.Not))
		case l.Kind == checker.Open:
			condition = formula("%s", e.read(l.Of, l.X, l.T)) + map[bool]string{true: " open", false: " not open"}[l.Not]
		case !l.Not:
			condition = strings.Join(bounds("<", spot{l.X * int(bit(l.X > least.x)), l.T * int(bit(l.T > least.t))}), " or ")
		}
		if condition != "" && !slices.Contains(all, condition) {
			all = append(all, condition)
		}
	}
	if len(all) > shownReads {
		all = append(all[:shownReads], "…")
	}
	return cmp.Or(strings.Join(all, "; "), "everywhere")
}

func (e *explainer) pair() block {
	contested := 0
	for _, g := range e.goals {
		contested += int(bit(g.role == ofContested))
	}
	return block{title: "The pair", text: fmt.Sprintf("The alarm's row differs in the two games just where it is due. "+
		"With at most one match in the gadget, the further classes of rows that have other moves in the second game, "+
		"or read the alarm, number %s, and each is shown to agree. With more, any two matches can make every step, "+
		"the same in both games, and no move changes their number. "+
		"What occurs off the board recurs on it. So the games differ iff the alarm is ever due.",
		text.Grouped(contested))}
}
