package glider

import (
	"bytes"
	"io"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/heapc/heapc/internal/text"
)

// Limits on a description.
const (
	maxCells = 1 << 23 // the longest word that an automaton takes
	maxText  = 1 << 24 // bytes
)

var ether = Glider{Name: "e", Phases: []Phase{{"f1_1", Ether}}}

var (
	countPattern = regexp.MustCompile(`^\d+`)
	namePattern  = regexp.MustCompile(`(?i)^[a-zē][a-z\d]*(?:-(?:bar|hat)\b|[\^\x{304}\x{302}])?`)
	phasePattern = regexp.MustCompile(`^\([^()]*\)`)
	// runPattern is the "any number of periods" that papers write after e.
	runPattern = regexp.MustCompile(`^\^?[*+]`)

	foldName = strings.NewReplacer("-bar", "-", "bar", "-", "\u0304", "-", "ē", "e-",
		"-hat", "^", "hat", "^", "\u0302", "^")
	foldPhase = strings.NewReplacer("_", "", " ", "", "\t", "", "\n", "", "\u00a0", "")
)

// Parse reads a description.
//
// A count repeats a term: 4A is four A gliders with nothing between them. A
// glider without a phase takes its first. A "-" is part of a name, as in E-, if
// a phase, another "-" or the end follows it: E-3e is an E, and E--3e an E-bar.
// Bbar, B-bar, Bhat, B-hat, Ebar and E-bar are names too. Letter case matters
// only between e and E. e+ is one period of ether and e* is none, since the
// background is ether anyway.
func Parse(s string) (Description, error) { return Read("description", strings.NewReader(s)) }

// Read is Parse for a file, which errors call by name. White space may stand
// between the parts, and # starts a comment.
func Read(name string, r io.Reader) (Description, error) {
	f, err := text.Read(name, r, maxText)
	if err != nil {
		return Description{}, err
	}
	s := scanner{file: f}
	var d Description
	for cells := 0; ; {
		s.skip()
		start := s.at
		t, err := s.term()
		if err != nil {
			return Description{}, err
		}
		cells += t.count * len(t.phase.Cells)
		if cells > maxCells {
			return Description{}, f.Errorf(start, "the description passes the limit of %d cells", maxCells)
		}
		d.terms = append(d.terms, t)
		if s.atEnd() {
			return d, nil
		}
		if !s.dash() {
			return Description{}, s.expected(`"-" before the next term`)
		}
	}
}

type scanner struct {
	file text.File
	at   int
}

func (s *scanner) rest() []byte { return s.file.Data[s.at:] }

// skip passes white space and comments.
func (s *scanner) skip() {
	rest := bytes.TrimLeftFunc(s.rest(), unicode.IsSpace)
	for bytes.HasPrefix(rest, []byte("#")) {
		_, rest, _ = bytes.Cut(rest, []byte("\n"))
		rest = bytes.TrimLeftFunc(rest, unicode.IsSpace)
	}
	s.at = len(s.file.Data) - len(rest)
}

func (s *scanner) atEnd() bool {
	s.skip()
	return len(s.rest()) == 0
}

func (s *scanner) take(pattern *regexp.Regexp) string {
	s.skip()
	match := pattern.Find(s.rest())
	s.at += len(match)
	return string(match)
}

// dash takes a hyphen, or what typesetting has made of one.
func (s *scanner) dash() bool {
	r, size := utf8.DecodeRune(s.rest())
	if text.IsMinus(r) {
		s.at += size
	}
	return text.IsMinus(r)
}

// bar takes a dash that ends a name: one that no term follows.
func (s *scanner) bar() bool {
	ahead := *s
	if !ahead.dash() {
		return false
	}
	end := ahead.at
	if !ahead.atEnd() && ahead.rest()[0] != '(' && !ahead.dash() {
		return false
	}
	s.at = end
	return true
}

func (s *scanner) expected(what string) error {
	if s.atEnd() {
		return s.file.Errorf(s.at, "expected %s, but the description ends", what)
	}
	return s.file.Errorf(s.at, "expected %s, found %s", what, text.Quote(string(s.rest()[:min(len(s.rest()), 200)])))
}

func (s *scanner) term() (term, error) {
	count := 1
	if digits := s.take(countPattern); digits != "" {
		count, _ = strconv.Atoi(digits) // the greatest int if it overflows
		count = min(count, maxCells)
		if bytes.HasPrefix(s.rest(), []byte("_")) {
			s.at++
		}
	}
	g, err := s.glider()
	if err != nil {
		return term{}, err
	}
	if g.Name == ether.Name && strings.HasSuffix(s.take(runPattern), "*") {
		count = 0
	}
	phase, err := s.phase(g)
	return term{count, g.Name, phase}, err
}

func (s *scanner) glider() (Glider, error) {
	name := s.take(namePattern)
	start := s.at - len(name)
	switch {
	case name == "":
		return Glider{}, s.expected("e or a glider, such as A(f1_1)")
	case name == "e" || name == "e^":
		s.at = start + 1
		return ether, nil
	case s.bar():
		name += "-"
	}
	folded, names := foldName.Replace(strings.ToLower(name)), []string{"e (the ether)"}
	for _, g := range catalogue() {
		if strings.EqualFold(g.Name, folded) {
			return g, nil
		}
		names = append(names, g.Name)
	}
	return Glider{}, s.file.Errorf(start, "unknown glider %s; the names are %s",
		text.Quote(name), strings.Join(names, ", "))
}

func (s *scanner) phase(g Glider) (Phase, error) {
	written := s.take(phasePattern)
	if written == "" && bytes.HasPrefix(s.rest(), []byte("(")) {
		return Phase{}, s.file.Errorf(s.at, "this bracket is not closed")
	} else if written == "" {
		return g.Phases[0], nil
	}
	folded := foldPhase.Replace(written[1 : len(written)-1])
	var names []string
	for _, p := range g.Phases {
		name := strings.TrimSuffix(p.Name, "_1")
		if strings.EqualFold(folded, name) || strings.EqualFold(folded, name+"1") {
			return p, nil
		}
		names = append(names, "("+p.Name+")")
	}
	return Phase{}, s.file.Errorf(s.at-len(written), "%s has no phase %s; its phases are %s",
		g.Name, text.Quote(written), strings.Join(names, " "))
}
