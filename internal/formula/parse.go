package formula

import (
	"slices"
	"strconv"
	"strings"

	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

// neighbours are the names that a rule of one unnamed track may use.
var neighbours = map[string]int{
	"l": -1, "p": -1, "left": -1,
	"c": 0, "q": 0, "centre": 0, "center": 0, "x": 0, OnlyTrack: 0,
	"r": 1, "right": 1,
}

type parser struct {
	Circuit
	file   text.File
	tokens []token
	scope  map[string]Ref
	named  bool // the formula names its tracks
	depth  int
}

// Parse reads a formula: statements, separated by semicolons or line ends.
//
//	statement = "let" name "=" expr | track ["'"] "=" expr | expr
//	expr      = operands joined by | ^ &, which bind ever more tightly
//	operand   = "!" operand | "(" expr ")" | "0" | "1" | name ["[" offset "]"]
//
// A bare expr is the rule of the only track.
func Parse(f text.File) (*Circuit, error) {
	if len(f.Data) > MaxLength {
		return nil, refuse.Errorf("%s: a formula is limited to %d bytes", f.Name, MaxLength)
	}
	tokens, err := scan(f)
	if err != nil {
		return nil, err
	}
	p := &parser{file: f, tokens: tokens, scope: map[string]Ref{}}
	if err := p.declareTracks(); err != nil {
		return nil, err
	}
	for p.skip(';'); p.tokens[0].kind != end; p.skip(';') {
		if err := p.statement(); err != nil {
			return nil, err
		}
		if next := p.tokens[0]; next.kind != ';' && !next.newLine {
			return nil, p.expected("an operator")
		}
	}
	if len(p.Outputs) < len(p.Tracks) {
		return nil, p.expected("an expression for the cell's next value")
	}
	return &p.Circuit, p.measure()
}

// assignment reports the length of the "track' =" that tokens begin with, or 0.
func assignment(tokens []token) int {
	for _, kinds := range [][]rune{{name, '='}, {name, '\'', '='}} {
		if slices.EqualFunc(tokens[:min(len(kinds), len(tokens))], kinds, func(t token, k rune) bool { return t.kind == k }) {
			return len(kinds)
		}
	}
	return 0
}

// declareTracks looks ahead for the tracks, since any rule may read any of them.
func (p *parser) declareTracks() error {
	for i, t := range p.tokens {
		if assignment(p.tokens[i:]) == 0 || i > 0 && p.tokens[i-1].kind == let {
			continue
		}
		if _, twice := p.scope[t.text]; twice {
			return p.file.Errorf(t.offset, "track %s has two rules", text.Quote(t.text))
		}
		if len(p.Tracks) == MaxTracks {
			return p.file.Errorf(t.offset, "more than the limit of %d tracks", MaxTracks)
		}
		p.scope[t.text] = p.add(Cell)
		p.Tracks, p.named = append(p.Tracks, t.text), true
	}
	if !p.named {
		p.Tracks = []string{OnlyTrack}
		p.add(Cell)
	}
	return nil
}

func (p *parser) add(op Op, args ...Ref) Ref {
	p.Gates = append(p.Gates, Gate{Op: op, Args: args})
	return Ref{Gate: len(p.Gates) - 1}
}

func (p *parser) take(kind rune) bool {
	if p.tokens[0].kind != kind {
		return false
	}
	p.tokens = p.tokens[1:]
	return true
}

func (p *parser) skip(kind rune) {
	for p.tokens[0].kind == kind {
		p.tokens = p.tokens[1:]
	}
}

func (p *parser) expected(what string) error {
	found := "the end of the formula"
	if p.tokens[0].kind != end {
		found = text.Quote(p.tokens[0].text)
	}
	return p.file.Errorf(p.tokens[0].offset, "expected %s, found %s", what, found)
}

func (p *parser) statement() error {
	binds := p.take(let)
	target, n := p.tokens[0], assignment(p.tokens)
	switch _, taken := p.scope[target.text]; {
	case binds && n == 0:
		return p.expected("a name and =")
	case binds && taken:
		return p.file.Errorf(target.offset, "%s already has a meaning", text.Quote(target.text))
	case n == 0 && p.named:
		return p.expected("let, or a track and =")
	case n == 0 && len(p.Outputs) > 0:
		return p.expected("an operator")
	}
	p.tokens = p.tokens[n:]
	value, err := p.expr(Or)
	if err != nil {
		return err
	}
	if binds {
		p.scope[target.text] = value
		p.Gates[value.Gate].Named = p.Gates[value.Gate].Op != Cell
	} else {
		p.Outputs = append(p.Outputs, value)
	}
	return nil
}

func (p *parser) expr(op Op) (Ref, error) {
	if op == Not {
		return p.operand()
	}
	var args []Ref
	for more := true; more; more = p.take(rune("|^&"[op])) {
		arg, err := p.expr(op + 1)
		if err != nil {
			return Ref{}, err
		}
		args = append(args, arg)
	}
	if len(args) == 1 {
		return args[0], nil
	}
	return p.add(op, args...), nil
}

func (p *parser) operand() (Ref, error) {
	t := p.tokens[0]
	p.depth++
	if p.depth > maxDepth {
		return Ref{}, p.file.Errorf(t.offset, "nested deeper than the limit of %d; name a part with let", maxDepth)
	}
	defer func() { p.depth-- }()
	switch {
	case p.take('!'):
		arg, err := p.operand()
		return p.add(Not, arg), err
	case p.take('('):
		inner, err := p.expr(Or)
		if err == nil && !p.take(')') {
			err = p.expected("an operator or )")
		}
		return inner, err
	case t.text == "0" && p.take(number):
		return p.add(Or), nil
	case t.text == "1" && p.take(number):
		return p.add(And), nil
	case p.take(name):
		return p.reference(t)
	}
	return Ref{}, p.expected("a cell, 0, 1, ! or (")
}

func (p *parser) reference(t token) (Ref, error) {
	r, ok := p.scope[t.text]
	switch offset, isNeighbour := neighbours[strings.ToLower(t.text)]; {
	case ok:
	case p.named:
		return r, p.file.Errorf(t.offset, "%s is neither a track nor an earlier let", text.Quote(t.text))
	case isNeighbour:
		r.Offset = offset
	default:
		return r, p.file.Errorf(t.offset, "unknown name %s; cells are l, c, r or x[offset]", text.Quote(t.text))
	}
	if !p.take('[') {
		return r, nil
	}
	sign := 1
	if !p.take('+') && p.take('-') {
		sign = -1
	}
	digits := p.tokens[0]
	if !p.take(number) {
		return r, p.expected("an offset")
	}
	n, err := strconv.ParseInt(digits.text, 10, 32)
	r.Offset += sign * int(n)
	if err != nil || max(r.Offset, -r.Offset) > MaxReach {
		return r, p.file.Errorf(digits.offset, "an offset is limited to %d cells", MaxReach)
	}
	if !p.take(']') {
		return r, p.expected("]")
	}
	return r, nil
}

// measure finds the neighbourhood.
func (p *parser) measure() error {
	type span struct {
		lo, hi int
		reads  bool
	}
	spans := make([]span, len(p.Gates))
	hull := func(refs []Ref) (s span) {
		for _, r := range refs {
			if arg := spans[r.Gate]; arg.reads && s.reads {
				s.lo, s.hi = min(s.lo, arg.lo+r.Offset), max(s.hi, arg.hi+r.Offset)
			} else if arg.reads {
				s = span{arg.lo + r.Offset, arg.hi + r.Offset, true}
			}
		}
		return s
	}
	for i, g := range p.Gates {
		spans[i] = hull(g.Args)
		spans[i].reads = spans[i].reads || g.Op == Cell
	}
	all := hull(p.Outputs)
	p.Left, p.Right = max(-all.lo, 0), max(all.hi, 0)
	if reach := max(p.Left, p.Right); reach > MaxReach {
		return refuse.Errorf("%s: the rule looks %d cells away, past the limit of %d", p.file.Name, reach, MaxReach)
	}
	return nil
}
