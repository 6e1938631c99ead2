package checker

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"math"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Source is the source object of an instance file. Its kind says which fields count.
type Source struct {
	Kind, Formula  string
	Rule           json.Number
	Radius, Colors int
	Totalistic     bool
	Starts         map[string]Start
	Start
	Machine
}

// Start is a track at step 0: a word from cell 0 on, between two periodic backgrounds.
type Start struct{ Left, Word, Right string }

// At is a cell.
func (s Start) At(i int) byte {
	switch {
	case i < 0:
		return s.Left[mod(i, len(s.Left))] - '0'
	case i < len(s.Word):
		return s.Word[i] - '0'
	}
	return s.Right[(i-len(s.Word))%len(s.Right)] - '0'
}

func (s Start) String() string {
	return "(" + brief(s.Left) + ")" + brief(s.Word) + "(" + brief(s.Right) + ")"
}

// digits are the colours of cells.
const digits = "0123456789abcdefghijklmnopqrstuv"

func isWord(cells string, colors int) bool { return strings.Trim(cells, digits[:colors]) == "" }

// marked is the start that is 1 where a word and its backgrounds have one value.
func marked[Cell comparable](m *Meter, one Cell, left, word, right []Cell) Start {
	spell := func(cells []Cell) string {
		m.keep(2 * len(cells))
		bits := map[bool]byte{false: '0', true: '1'}
		return string(Tabulate(Shape{0, len(cells)}, func(i int) byte { return bits[cells[i] == one] }).Cycle)
	}
	return Start{spell(left), spell(word), spell(right)}
}

// Wire is the value of a node, or its negation, so many cells to the right.
type Wire struct {
	Node, Offset int
	Not          bool
}

func (w Wire) not() Wire          { return Wire{w.Node, w.Offset, !w.Not} }
func (w Wire) at(offset int) Wire { return Wire{w.Node, w.Offset + offset, w.Not} }

// Circuit is a source of any kind. Its first nodes are the tracks, and each later
// one is the AND of its wires. A track's next step is its output.
type Circuit struct {
	*Meter
	Tracks  []string
	Starts  []Start
	Nodes   [][]Wire
	Outputs []Wire
	// Left and Right say how far the outputs reach, and Length how far the words do.
	Left, Right, Length int

	name   string
	radius int // the light cone spreads by this, or by the reach if that is more
	kind   string
	// fact, if set, knows of some pairs of literals on tracks, at one step, that one of them holds.
	fact func(a, b Literal) bool
}

// kinds has all the sources that the checker knows. Each makes the tracks, starts and outputs.
var kinds = map[string]func(*Circuit, *Source){
	"elementary": func(c *Circuit, s *Source) { c.code(s, 1, 2, "cell") },
	"wolfram":    func(c *Circuit, s *Source) { c.code(s, s.Radius, 2, "cell") },
	"colors":     (*Circuit).colors,
	"formula":    (*Circuit).formula,
	"machine":    (*Circuit).machine,
}

func newCircuit(m *Meter, s *Source) *Circuit {
	c := &Circuit{Meter: m, kind: s.Kind}
	require(kinds[s.Kind] != nil, "the source's kind, %.40q, is unknown", s.Kind)
	kinds[s.Kind](c, s)
	for _, start := range c.Starts {
		require(start.Left != "" && start.Right != "" && isWord(start.Left+start.Word+start.Right, 2), "a start is malformed")
		c.Length = max(c.Length, len(start.Word))
	}
	spans := make([][2]int, len(c.Tracks)) // a node's least and greatest offset, which cross if it depends on no track
	hull := func(span [2]int, wires []Wire) [2]int {
		for _, w := range wires {
			span = [2]int{min(span[0], spans[w.Node][0]+w.Offset), max(span[1], spans[w.Node][1]+w.Offset)}
		}
		return span
	}
	for _, wires := range c.Nodes[len(spans):] {
		spans = append(spans, hull([2]int{1 << 60, -1 << 60}, wires))
	}
	reach := hull([2]int{}, c.Outputs)
	c.Left, c.Right = -reach[0], reach[1]
	bounded(c.Left, c.Right)
	return c
}

// setTracks makes their nodes, and then the constant.
func (c *Circuit) setTracks(names ...string) { c.Tracks, c.Nodes = names, make([][]Wire, len(names)+1) }

func (c *Circuit) constant(value bool) Wire { return Wire{Node: len(c.Tracks), Not: !value} }

func (c *Circuit) and(wires ...Wire) Wire {
	c.keep(32 + 32*len(wires))
	c.Nodes = append(c.Nodes, wires)
	return Wire{Node: len(c.Nodes) - 1}
}

func (c *Circuit) or(wires ...Wire) Wire {
	var negated []Wire
	for _, w := range wires {
		negated = append(negated, w.not())
	}
	return c.and(negated...).not()
}

// colors has a track for each colour but 0. A cell has one colour.
func (c *Circuit) colors(s *Source) {
	require(2 <= s.Colors && s.Colors <= len(digits), "the colours are not from 2 to %d", len(digits))
	var tracks []string
	for color := 1; color < s.Colors; color++ {
		tracks = append(tracks, fmt.Sprint("color:", color))
	}
	base, sort := s.Colors, "general"
	if s.Totalistic {
		base, sort = 1, "totalistic"
	}
	c.code(s, s.Radius, base, tracks...)
	c.name = fmt.Sprintf("the %s %d-colour %s", sort, s.Colors, c.name)
	c.fact = func(a, b Literal) bool { return a.Not && b.Not && a.X == b.X && a.Of != b.Of }
}

// code is a rule by number. The next colour is the digit of that number whose place the window spells
// in a base. So in base 1 it is the window's sum.
func (c *Circuit) code(s *Source, radius, base int, tracks ...string) {
	colors, last := len(tracks)+1, 0
	fits := radius >= 0 && math.Pow(float64(colors), 2*float64(radius)+1) <= 1<<15 && len(s.Rule) <= 50_000
	require(fits && isWord(s.Left+s.Word+s.Right, colors), "the rule is too large, or its start is malformed")
	for range 2*radius + 1 {
		last = base*last + colors - 1
	}
	number, ok := new(big.Int).SetString(string(s.Rule), 10)
	require(ok && number.Sign() >= 0 && len(number.Text(colors)) <= last+1, "%.40q is no rule of its radius", s.Rule)
	table, holds := fmt.Sprintf("%0*s", last+1, number.Text(colors)), []Wire{{Not: true}}
	for track := range tracks {
		holds = append(holds, Wire{Node: track})
	}
	c.setTracks(tracks...)
	if colors > 2 {
		holds[0] = c.or(holds[1:]...).not()
	}
	made := map[string]Wire{}
	var decide func(color byte, offset, place int) Wire
	decide = func(color byte, offset, place int) Wire {
		if offset > radius {
			return c.constant(table[last-place] == color)
		}
		var results, cases []Wire
		for cell := range colors {
			results = append(results, decide(color, offset+1, base*place+cell))
		}
		if len(slices.Compact(slices.Clone(results))) == 1 {
			return results[0]
		}
		return remember(made, fmt.Sprint(offset, results), func() Wire {
			for cell, result := range slices.Backward(results) {
				cases = append(cases, c.and(holds[cell].at(offset), result))
			}
			return c.or(cases...)
		})
	}
	for _, color := range []byte(digits[1:colors]) {
		c.Outputs = append(c.Outputs, decide(color, -radius, 0))
		c.Starts = append(c.Starts, marked(c.Meter, color, []byte(s.Left), []byte(s.Word), []byte(s.Right)))
	}
	c.radius, c.name = radius, fmt.Sprintf("rule %s of radius %d from %v", brief(number.String()), radius, s.Start)
	c.name = strings.Replace(c.name, " of radius 1", "", 1)
}

var (
	statement = regexp.MustCompile(`^ *(?:let ([\pL\pN_]+) =|([\pL\pN_]+)' =)?([\pL\pN_ \[\]()!&^|-]*)$`)
	reference = regexp.MustCompile(`[\pL\pN_]+\[`)
)

// formula reads statements parted by semicolons: "let NAME = …", and either "TRACK' = …" for each
// track or one bare expression in x. An expression is Go's, once | is || and no name is a keyword.
func (c *Circuit) formula(s *Source) {
	require(len(s.Formula) <= 1<<22, "the formula is longer than the limit of %d bytes", 1<<22)
	var statements [][]string
	var tracks []string
	scope := map[string]Wire{}
	for text := range strings.SplitSeq(s.Formula, ";") {
		parts := statement.FindStringSubmatch(text)
		require(parts != nil, "%.40q is no statement of a canonical formula", text)
		statements = append(statements, parts)
		if parts[2] != "" {
			scope["_"+parts[2]] = Wire{Node: len(tracks)}
			tracks, c.Starts = append(tracks, parts[2]), append(c.Starts, s.Starts[parts[2]])
		}
	}
	if tracks == nil {
		scope["_x"], tracks = Wire{}, []string{"cell"}
	}
	if len(tracks) == 1 {
		c.Starts = []Start{s.Start}
	}
	c.setTracks(tracks...)
	for _, parts := range statements {
		e, err := parser.ParseExpr(reference.ReplaceAllString(strings.ReplaceAll(parts[3], "|", "||"), "_$0"))
		require(err == nil, "%.40q is no expression", parts[3])
		if parts[1] != "" {
			scope["_"+parts[1]] = c.expression(e, scope)
		} else {
			c.Outputs = append(c.Outputs, c.expression(e, scope))
		}
	}
	require(len(c.Outputs) == len(tracks) && len(scope) == len(statements), "the formula does not define each name once")
	c.name = fmt.Sprintf("the rule %q from %s", brief(s.Formula), brief(strings.Trim(fmt.Sprint(c.Starts), "[]")))
}

func (c *Circuit) expression(e ast.Expr, scope map[string]Wire) Wire {
	switch e := e.(type) {
	case *ast.ParenExpr:
		return c.expression(e.X, scope)
	case *ast.BasicLit:
		require(e.Value == "0" || e.Value == "1", "the formula has a constant that is no bit")
		return c.constant(e.Value == "1")
	case *ast.UnaryExpr:
		require(e.Op == token.NOT, "the formula has a stray %v", e.Op)
		return c.expression(e.X, scope).not()
	case *ast.IndexExpr:
		named, ok := scope[types.ExprString(e.X)]
		offset, err := strconv.ParseInt(types.ExprString(e.Index), 10, 16)
		require(ok && err == nil, "the formula has an unknown name, or a malformed offset")
		bounded(named.Offset)
		return named.at(int(offset))
	}
	chain, ok := e.(*ast.BinaryExpr)
	canonical := ok && slices.Contains([]token.Token{token.AND, token.LOR, token.XOR}, chain.Op)
	require(canonical, "the formula is not canonical")
	a, b := c.expression(chain.X, scope), c.expression(chain.Y, scope)
	switch chain.Op {
	case token.AND:
		return c.and(a, b)
	case token.LOR:
		return c.or(a, b)
	}
	return c.or(c.and(a, b.not()), c.and(a.not(), b))
}
