package heapgame

import (
	"bytes"
	"cmp"
	"io"
	"regexp"
	"strings"

	"github.com/heapc/heapc/internal/text"
)

// maxTextFile bounds a file of move sets, in bytes.
const maxTextFile = 1 << 29

// Read reads move sets as a paper prints them, in plain text or LaTeX:
//
//	M0 = {(0,-2), (0,-1)}
//	\mathcal{M}_{1} = \{(−2, −1)\}
//
// Sets numbered from 0 are a *Modular, and one set without a number is an
// *Invariant. Comments begin with #, % or //. Errors call the file by name.
func Read(name string, r io.Reader) (Game, error) {
	f, err := text.Read(name, r, maxTextFile)
	if err != nil {
		return nil, err
	}
	if at := pastLimit(f.Data); at >= 0 {
		return nil, f.Errorf(at, "%w", errTooManyMoves)
	}
	p := parser{scanner: scanner{file: f}, sets: map[int][]Step{}}
	p.next()
	if p.kind == end {
		p.expected("a set of moves, such as {(0,-1), (-1,0)}")
	}
	for p.kind != end {
		p.set()
		for p.take(",;.") {
			continue
		}
	}
	if p.err != nil {
		return nil, p.err
	}
	return p.game()
}

// Parse is Read for a string.
func Parse(s string) (Game, error) { return Read("game", strings.NewReader(s)) }

type parser struct {
	scanner
	sets       map[int][]Step
	unnumbered *InvariantBuilder
	name       string // the last word of the sets' names
}

func (p *parser) game() (g Game, err error) {
	sets := make([][]Step, len(p.sets))
	for j := range sets {
		set, ok := p.sets[j]
		if !ok {
			return nil, p.file.Errorf(p.offset,
				"set %d is missing; number the sets from 0, as residues are, and write an empty one as {}", j)
		}
		sets[j] = set
	}
	if b := p.unnumbered; b != nil {
		b.Heaps = cmp.Or(b.Heaps, 2)
		g, err = b.Game()
	} else {
		g, err = NewModular(sets)
	}
	if err != nil {
		return nil, p.file.Errorf(0, "%w", err)
	}
	return g, nil
}

// convention matches the words that would change who wins.
var convention = regexp.MustCompile(`(?i)^(mis[eè]re|blocking|comply)$`)

// label reads a set's name, if it has one, and returns its number or −1.
func (p *parser) label() int {
	ahead := p.scanner
	if ahead.take("{") && ahead.kind == word { // what \mathcal{M} leaves
		p.next()
	}
	if p.kind != word && p.kind != integer {
		return -1
	}
	start, name, number := p.offset, "", -1
	for !p.take("=:") {
		switch {
		case p.kind == integer && number < 0:
			number = p.value
		case !strings.ContainsRune("a_{}[]()'", p.kind) || number >= 0 && strings.ContainsRune("a({[", p.kind):
			p.expected("= after the name of a set")
			return -1
		case p.kind == word && convention.MatchString(p.spelling()):
			p.fail(p.offset, "%s is no setting here: move sets are a game under normal play", text.Quote(p.spelling()))
		case p.kind == word:
			name = p.spelling()
		case p.kind == '\'':
			name += "'"
		}
		p.next()
	}
	p.take("=")
	if number >= 0 && name != "" && p.name != "" && !strings.EqualFold(name, p.name) {
		p.fail(start, "sets named %s and %s can be read in two ways, as one game or as two; give them one name",
			text.Quote(p.name), text.Quote(name))
	}
	p.name = cmp.Or(name, p.name)
	return number
}

func (p *parser) set() {
	start := p.offset
	number := p.label()
	_, twice := p.sets[number]
	switch {
	case number >= maxModulus:
		p.fail(start, "set %d is past the limit of %d sets", number, maxModulus)
	case twice:
		p.fail(start, "set %d is given twice", number)
	case p.unnumbered != nil || number < 0 && len(p.sets) > 0:
		p.fail(start, "a game has one set without a number, or sets that all have one")
	case number < 0:
		p.unnumbered = &InvariantBuilder{}
	default:
		p.sets[number] = nil
	}
	if p.take(string(emptySet)) {
		return
	}
	braced := p.take("{")
	if !braced && p.kind != '(' {
		p.expected("{")
	}
	for p.kind == '(' || braced && strings.ContainsRune("[-+0", p.kind) {
		at, lone := p.offset, p.kind != '(' && p.kind != '['
		move := p.move()
		if !p.take(",;") && lone && strings.ContainsRune("([-+0", p.kind) {
			p.fail(at, "numbers with no comma between them can be read in two ways, as one move or as several; "+
				"write (-1,-2) or -1, -2")
		}
		if p.err == nil {
			p.add(number, move, at)
		}
	}
	if braced && !p.take("}") {
		p.expected("a move or }")
	}
}

func (p *parser) add(number int, move Vector, at int) {
	var err error
	switch {
	case number < 0:
		err = p.unnumbered.Add(move)
	case len(move) != 2:
		p.fail(at, "move %v has %s, but a modular game has 2 heaps", move, text.Count(len(move), "entry"))
	default:
		err = CheckMove(move)
		p.sets[number] = append(p.sets[number], Step{move[0], move[1]})
	}
	if err != nil {
		p.fail(at, "%w", err)
	}
}

// move reads a vector in brackets, or a lone number for a game on one heap.
func (p *parser) move() Vector {
	closer := map[rune]string{'(': ")", '[': "]"}[p.kind]
	if !p.take("([") {
		return Vector{p.entry()}
	}
	move := Vector{p.entry()}
	for separator := p.kind; p.kind == ',' || p.kind == ';'; {
		switch {
		case p.kind != separator:
			p.fail(p.offset, "a comma beside a semicolon can be read in two ways, as a decimal mark or as a separator")
		case thousands(p.file.Data[p.offset:]):
			p.fail(p.offset, "a comma before %s can be read in two ways, as a mark of thousands or as a separator",
				p.file.Data[p.at:p.at+3])
		case len(move) == maxHeaps:
			p.fail(p.offset, "more than the limit of %d heaps", maxHeaps)
		}
		p.next()
		move = append(move, p.entry())
	}
	if !p.take(closer) {
		p.expected("a comma or " + closer)
	}
	return move
}

// thousands reports whether a text begins like ",000" or ",050".
func thousands(b []byte) bool {
	return len(b) > 3 && string(b[:2]) == ",0" && len(bytes.TrimLeft(b[2:4], "0123456789")) == 0
}

func (p *parser) entry() int {
	sign := 1
	if !p.take("+") && p.take("-") {
		sign = -1
	}
	value := p.value
	if !p.take(string(integer)) {
		p.expected("a whole number")
	}
	return sign * value
}
