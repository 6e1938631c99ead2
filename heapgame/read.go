package heapgame

import (
	"io"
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
	p := parser{scanner: scanner{file: f}, sets: map[int][]Step{}}
	if p.next(); p.kind == end {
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
	stored     int
}

func (p *parser) game() (g Game, err error) {
	if b := p.unnumbered; b != nil {
		if b.Heaps == 0 {
			b.Heaps = 2
		}
		if g, err = b.Game(); err != nil {
			return nil, p.file.Errorf(0, "%w", err)
		}
		return g, nil
	}
	sets := make([][]Step, len(p.sets))
	for j := range sets {
		var ok bool
		if sets[j], ok = p.sets[j]; !ok {
			return nil, p.file.Errorf(p.offset, "set %d is missing; number the sets from 0, as residues are, and write an empty one as {}", j)
		}
	}
	if g, err = NewModular(sets); err != nil {
		return nil, p.file.Errorf(0, "%w", err)
	}
	return g, nil
}

// label reads a set's name, if it has one, and returns its number or −1.
func (p *parser) label() int {
	ahead := p.scanner
	if ahead.take("{") && ahead.kind == word { // what \mathcal{M} leaves
		p.next()
	}
	if p.kind != word && p.kind != integer {
		return -1
	}
	number := -1
	for !p.take("=:") {
		if p.kind == integer && number < 0 {
			number = p.value
		} else if !strings.ContainsRune("a_{}[]()'", p.kind) || number >= 0 && strings.ContainsRune("a({[", p.kind) {
			p.expected("= after the name of a set")
			return -1
		}
		p.next()
	}
	p.take("=")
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
		at := p.offset
		if move := p.move(); p.err == nil {
			p.add(number, move, at)
		}
		p.take(",;")
	}
	if braced && !p.take("}") {
		p.expected("a move or }")
	}
}

func (p *parser) add(number int, move Vector, at int) {
	var err error
	switch p.stored++; {
	case number < 0:
		err = p.unnumbered.Add(move)
	case len(move) != 2:
		p.fail(at, "move %v has %s, but a modular game has 2 heaps", move, text.Count(len(move), "entry"))
	case p.stored > maxStored:
		err = errTooManyMoves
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
	for p.take(",;") {
		if move = append(move, p.entry()); len(move) > maxHeaps {
			p.fail(p.offset, "more than the limit of %d heaps", maxHeaps)
		}
	}
	if !p.take(closer) {
		p.expected("a comma or " + closer)
	}
	return move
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
