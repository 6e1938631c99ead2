package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/catalog"
	"github.com/heapc/heapc/heapgame/star"
	"github.com/heapc/heapc/heapgame/wythoff"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

// solveSubject begins every JSON answer.
type solveSubject struct {
	Game       string             `json:"game"`
	Parameters map[string]string  `json:"parameters,omitempty"`
	Convention catalog.Convention `json:"convention"`
}

func solveSubjectOf(g *catalog.Game) solveSubject {
	return solveSubject{g.Name, g.Params, g.Convention()}
}

func (s *solveFlags) describe(e *env, entries []catalog.Entry) error {
	if err := cmp.Or(s.only("the list of games; add --upto N or --at POSITION", ""), s.notListing("the list of games")); err != nil {
		return err
	}
	var b strings.Builder
	for _, entry := range entries {
		fmt.Fprintf(&b, "%s\n%s", entry.Name, solveWrap("  ", entry.Rules))
		if entry.Position != "" {
			b.WriteString(solveWrap("  ", "Position: "+entry.Position+"."))
		}
		for _, p := range entry.Params {
			if p.Required {
				p.About += " (required)"
			} else if p.Default != "" {
				p.About += " (default " + p.Default + ")"
			}
			b.WriteString(solveWrap(fmt.Sprintf("    %-8s ", p.Name), p.About))
		}
		b.WriteByte('\n')
	}
	b.WriteString(`Give a parameter as --param NAME=VALUE. "heapc solve --help" lists the questions.`)
	return s.write(e, entries, b.String())
}

// solveWrap breaks words into lines of 100 characters, aligned after a lead.
func solveWrap(lead, words string) (lines string) {
	line := lead
	for word := range strings.FieldsSeq(words) {
		if len(line)+len(word) > 100 {
			lines, line = lines+strings.TrimRight(line, " ")+"\n", strings.Repeat(" ", len(lead))
		}
		line += word + " "
	}
	return lines + strings.TrimRight(line, " ") + "\n"
}

func (s *solveFlags) position(e *env, g *catalog.Game) error {
	p, err := catalog.ParsePosition(s.at)
	if err != nil {
		return fmt.Errorf("--at: %w", err)
	}
	if g, err = g.For(p); err != nil {
		return err
	}
	ask := g.At
	if s.grundy {
		ask = g.GrundyAt
	}
	a, err := ask(e.ctx, p)
	if err != nil {
		return err
	}
	return s.write(e, struct {
		solveSubject
		catalog.Answer
	}{solveSubjectOf(g), a}, a.String()+solveNote(g, a))
}

// solveNote explains what the lines of an answer leave unclear.
func solveNote(g *catalog.Game, a catalog.Answer) string {
	switch stuck := len(a.Winning) == 0; {
	case a.Outcome == heapgame.P || stuck && a.Partial:
		return ""
	case stuck && g.Convention() == catalog.Comply:
		return "\nthe opponent has too few options to offer"
	case stuck:
		return "\nthere is no move, which wins in misere play"
	case g.Convention() == catalog.Blocking:
		return "\nthe opponent cannot block every winning move"
	case g.Convention() == catalog.Comply:
		return "\nevery offer holds a winning move"
	}
	// A start may be written more briefly than the positions that follow it.
	if entry, err := catalog.Find(g.Name); err == nil && slices.ContainsFunc(a.Winning, func(to catalog.Position) bool { return len(to) > len(a.Position) }) {
		return "\na position is " + entry.Position
	}
	return ""
}

func (s *solveFlags) findPeriod(e *env, g *catalog.Game) error {
	if s.given("upto") {
		g.Horizon = max(s.upto, 1)
	}
	p, err := g.Period(e.ctx)
	if err != nil {
		return err
	}
	return s.write(e, struct {
		solveSubject
		catalog.Period
	}{solveSubjectOf(g), p}, p.String())
}

func (s *solveFlags) findSlopes(e *env, g *catalog.Game) error {
	if s.format == "bfile" {
		return refuse.Errorf("--slopes is written as text, json or csv")
	}
	beams, err := g.Slopes(e.ctx, s.upto, s.gap)
	if err != nil {
		return err
	}
	lines := fmt.Sprintf("slopes y/x of %s for %s <= x <= %s (an estimate, not a proof)", plain(g.String()), grouped(s.upto/2), grouped(s.upto))
	form := "\n%.4f to %.4f, mean %.4f: %d P-positions, a share of %.3f"
	if s.format == "csv" {
		lines, form = "low,high,mean,count,share", "\n%v,%v,%v,%v,%v"
	}
	for _, b := range beams {
		lines += fmt.Sprintf(form, b.Low, b.High, b.Mean, b.Count, b.Share)
	}
	return s.write(e, struct {
		solveSubject
		Upto  int            `json:"upto"`
		Gap   float64        `json:"gap"`
		Beams []wythoff.Beam `json:"beams"`
	}{solveSubjectOf(g), s.upto, s.gap, append([]wythoff.Beam{}, beams...)}, lines)
}

func (s *solveFlags) apply(e *env, g *catalog.Game) error {
	op := catalog.Operator(strings.ToLower(s.operator))
	if op == "reflexive" {
		return s.reflexive(e, g)
	}
	name, ok := map[catalog.Operator]string{catalog.Moves: "M", catalog.Star: "M*", catalog.StarStar: "M**", catalog.Limit: "the limit game"}[op]
	if !ok {
		return refuse.Errorf("--operator: %s is not moves, star, star-star, limit or reflexive", text.Quote(s.operator))
	}
	if err := s.checkHeap(len(g.Columns())); err != nil {
		return err
	}
	set, rounds, err := g.Apply(e.ctx, op, s.upto)
	if err != nil {
		return err
	}
	l := &solveListing{
		head: solveHead{solveSubject: solveSubjectOf(g), Upto: s.upto, Operator: op, ExactUpto: &s.upto}, field: "moves", columns: g.Columns(),
		noun: "vector", about: fmt.Sprintf("that %s subtracts, where M is %v; exact for heaps up to %d", name, g, s.upto),
	}
	if op == catalog.Limit {
		l.head.Rounds, l.about = &rounds, l.about+fmt.Sprint("; rounds of ** that changed it: ", rounds)
	}
	return s.stream(e, l, func() error {
		set.All()(l.position)
		return nil
	})
}

func (s *solveFlags) reflexive(e *env, g *catalog.Game) error {
	const question = "--operator reflexive"
	if err := cmp.Or(s.only(question, "operator upto"), s.notListing(question)); err != nil {
		return err
	}
	set, _, err := g.Apply(e.ctx, catalog.Moves, s.upto)
	if err != nil {
		return err
	}
	r, err := set.Reflexive(e.ctx)
	if err != nil {
		return err
	}
	err = s.write(e, struct {
		solveSubject
		star.Reflexivity
	}{solveSubjectOf(g), r}, r.String())
	if err == nil && !r.Reflexive {
		return errRefuted
	}
	return err
}

func (s *solveFlags) list(e *env, g *catalog.Game) error {
	if g.IsProcess() {
		return s.listBits(e, g)
	}
	l := &solveListing{head: solveHead{solveSubject: solveSubjectOf(g), Upto: s.upto}, field: "p_positions", columns: g.Columns(), game: g}
	if err := s.checkHeap(len(l.columns)); err != nil {
		return err
	}
	bound := fmt.Sprint("heaps up to ", s.upto)
	if g.Symmetric() {
		bound = "ascending " + bound
	}
	if s.grundy {
		return s.listValues(e, g, l, bound)
	}
	list := g.PPositions
	if s.columns || s.format == "bfile" && g.HasColumns() {
		list, bound, l.head.Columns = g.ByColumns, fmt.Sprint("x <= y and x <= ", s.upto), true
	}
	l.noun, l.about = "P-position", fmt.Sprintf("of %v with %s", g, bound)
	return s.stream(e, l, func() error { return list(e.ctx, s.upto, l.position) })
}

func (s *solveFlags) listValues(e *env, g *catalog.Game, l *solveListing, bound string) error {
	if err := s.only("--grundy", "upto grundy offset states horizon"); err != nil {
		return err
	}
	l.field, l.valued, l.noun, l.about = "grundy", true, "Grundy value", fmt.Sprintf("of %v with %s", g, bound)
	switch {
	case s.format != "bfile" || len(l.columns) == 1:
		return s.stream(e, l, func() error { return g.Grundy(e.ctx, s.upto, l.row) })
	case len(l.columns) > 2:
		return refuse.Errorf("a b-file holds the Grundy values of one heap or two; use --format csv")
	}
	l.about = fmt.Sprintf("of %v by antidiagonals x + y <= %d, with x rising", g, s.upto)
	return s.stream(e, l, func() error {
		values := map[[2]int]int{}
		err := g.Grundy(e.ctx, s.upto, func(p heapgame.Vector, value int) bool {
			if values[[2]int{p[0], p[1]}] = value; g.Symmetric() {
				values[[2]int{p[1], p[0]}] = value
			}
			return true
		})
		for total := 0; err == nil && total <= s.upto; total++ {
			for x := range total + 1 {
				if value, ok := values[[2]int{x, total - x}]; ok {
					l.row(nil, value)
				}
			}
		}
		return err
	})
}

func (s *solveFlags) listBits(e *env, g *catalog.Game) error {
	if err := s.only("the dictionary process", "upto offset"); err != nil {
		return err
	}
	bits, stopped, err := g.Bits(e.ctx, s.upto)
	if err != nil {
		return err
	}
	if s.format == "csv" || s.format == "bfile" {
		l := &solveListing{noun: "bit", about: fmt.Sprint("of ", g), columns: []string{"index", "bit"}, valued: s.format == "bfile"}
		return s.stream(e, l, func() error {
			for i, bit := range []byte(bits) {
				l.row(heapgame.Vector{i, int(bit - '0')}, int(bit-'0'))
			}
			return nil
		})
	}
	lines := bits
	if stopped {
		lines += fmt.Sprintf("\nthe process stops after %s: no word matches", counted(len(bits), "bit"))
	}
	return s.write(e, struct {
		Game    string `json:"game"`
		Bits    string `json:"bits"`
		Stopped bool   `json:"stopped"`
	}{g.Name, bits, stopped}, lines)
}

// write writes a short answer: the value as JSON, or else the lines.
func (s *solveFlags) write(e *env, value any, lines string) error {
	return e.writeFile(s.out, func(w io.Writer) (err error) {
		b := []byte(lines)
		if s.format == "json" {
			b, err = solveJSON(value)
		}
		if err == nil {
			_, err = w.Write(append(b, '\n'))
		}
		return err
	})
}
