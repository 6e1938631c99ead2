package repetition

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"gonum.org/v1/gonum/graph/formats/dot"
	"gonum.org/v1/gonum/graph/formats/dot/ast"

	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

// maxBraces bounds the subgraphs of a file, and so how deep they nest.
const maxBraces = 1 << 12

// placed matches an error that begins with a line and a column.
var placed = regexp.MustCompile(`^\d+:\d+:`)

// DOT is the game in Graphviz's language, which Read reads. Player I's edges are
// solid and blue, and player II's dashed and red.
func (g *Game) DOT() string {
	quote := func(name string) string { return `"` + strings.ReplaceAll(name, `"`, `\"`) + `"` }
	var b strings.Builder
	fmt.Fprintf(&b, "digraph {\n  %s [start=true, peripheries=2];\n", quote(g.start))
	looks := map[Player]string{I: "color=blue, style=solid", II: "color=red, style=dashed"}
	for i, e := range g.edges {
		if i == 0 || e.Player != g.edges[i-1].Player {
			fmt.Fprintf(&b, "  edge [player=%v, %s];\n", e.Player, looks[e.Player])
		}
		fmt.Fprintf(&b, "  %s -> %s;\n", quote(e.From), quote(e.To))
	}
	return b.String() + "}\n"
}

func unquote(id string) string {
	switch {
	case strings.HasPrefix(id, `"`):
		return strings.ReplaceAll(id[1:len(id)-1], `\"`, `"`)
	case strings.HasPrefix(id, "<"):
		return id[1 : len(id)-1]
	}
	return id
}

// attributes are those that bear on the game. As a scope's defaults, player and
// label are for edges, and start for nodes.
type attributes struct{ player, label, start string }

func (a attributes) with(list []*ast.Attr) attributes {
	for _, attr := range list {
		switch value := unquote(attr.Val); strings.ToLower(unquote(attr.Key)) {
		case "player":
			a.player = value
		case "label":
			a.label = value
		case "start":
			a.start = value
		}
	}
	return a
}

// dotReader walks the syntax tree, which has no line numbers: errors name the edge or node.
type dotReader struct {
	draft
	graph     *ast.Graph
	nodes     map[string]bool
	owners    map[[2]string][]Player // of the edges of a strict graph
	subgraphs map[string]bool
	named     string // the graph's own start attribute
}

func readDOT(f text.File) (*Game, error) {
	if bytes.Count(f.Data, []byte("{")) > maxBraces {
		return nil, refuse.Errorf("%s: more than the limit of %d opening braces", f.Name, maxBraces)
	}
	if bytes.Count(f.Data, []byte("->")) > 2*maxEdges || bytes.Count(f.Data, []byte("--")) > 2*maxEdges {
		return nil, refuse.Errorf("%s: %w", f.Name, errTooManyEdges)
	}
	// The parser needs a line end after a comment.
	file, err := dot.ParseBytes(append(f.Data, '\n'))
	if err != nil {
		cause := strings.Join(strings.Fields(strings.NewReplacer(" error:", "", "graphx", "graph").Replace(err.Error())), " ")
		if !placed.MatchString(cause) {
			cause = " " + cause
		}
		return nil, refuse.Errorf("%s:%.300s", f.Name, text.Printable(cause))
	}
	if len(file.Graphs) != 1 {
		return nil, refuse.Errorf("%s: holds %d graphs, and a game is one", f.Name, len(file.Graphs))
	}
	r := dotReader{graph: file.Graphs[0], owners: map[[2]string][]Player{}}
	r.nodes, r.subgraphs = map[string]bool{}, map[string]bool{}
	_, err = r.statements(r.graph.Stmts, attributes{})
	if err == nil && r.nodes[r.named] && r.start == "" {
		err = r.setStart(r.named)
	}
	if err != nil {
		return nil, refuse.Errorf("%s: %w", f.Name, err)
	}
	return r.game(f.Name, "give one node the attribute [start=true]")
}

// statements reads one scope, and returns the nodes that it mentions.
func (r *dotReader) statements(list []ast.Stmt, defaults attributes) (nodes []string, err error) {
	for _, statement := range list {
		var more []string
		switch s := statement.(type) {
		case *ast.Attr:
			r.named = attributes{start: r.named}.with([]*ast.Attr{s}).start
		case *ast.AttrStmt:
			switch set := defaults.with(s.Attrs); s.Kind {
			case ast.GraphKind:
				r.named = attributes{start: r.named}.with(s.Attrs).start
			case ast.NodeKind:
				defaults.start = set.start
			case ast.EdgeKind:
				defaults.player, defaults.label = set.player, set.label
			}
		case *ast.NodeStmt:
			more, err = r.node(s.Node, defaults, s.Attrs)
		case *ast.Subgraph:
			more, err = r.vertex(s, defaults)
		case *ast.EdgeStmt:
			more, err = r.path(s, defaults)
		}
		if err != nil {
			return nil, err
		}
		nodes = append(nodes, more...)
	}
	slices.Sort(nodes)
	return slices.Compact(nodes), nil
}

// node applies the defaults only to a node that is new, as Graphviz does.
func (r *dotReader) node(n *ast.Node, defaults attributes, own []*ast.Attr) ([]string, error) {
	name := unquote(n.ID)
	if r.nodes[name] {
		defaults.start = ""
	}
	r.nodes[name] = true
	if len(r.nodes) > MaxPositions {
		return nil, refuse.Errorf("the game has more than the limit of %d positions", MaxPositions)
	}
	switch start := defaults.with(own).start; strings.ToLower(start) {
	case "true", "yes", "1":
		return []string{name}, r.setStart(name)
	case "", "false", "no", "0":
		return []string{name}, nil
	default:
		return nil, refuse.Errorf("node %s: start is true or false, not %s", text.Quote(name), text.Quote(start))
	}
}

func (r *dotReader) vertex(v ast.Vertex, defaults attributes) ([]string, error) {
	s, ok := v.(*ast.Subgraph)
	if !ok {
		return r.node(v.(*ast.Node), defaults, nil)
	}
	// Graphviz would carry over its nodes and defaults.
	name := unquote(s.ID)
	if name != "" && r.subgraphs[name] {
		return nil, refuse.Errorf("the subgraph %s is opened twice; write it in one piece", text.Quote(name))
	}
	r.subgraphs[name] = true
	return r.statements(s.Stmts, defaults)
}

// path reads a -> b -> {c d}.
func (r *dotReader) path(s *ast.EdgeStmt, defaults attributes) ([]string, error) {
	tails, err := r.vertex(s.From, defaults)
	if err != nil {
		return nil, err
	}
	nodes, a := slices.Clone(tails), defaults.with(s.Attrs)
	for e := s.To; e != nil; e = e.To {
		heads, err := r.vertex(e.Vertex, defaults)
		if err != nil {
			return nil, err
		}
		for _, from := range tails {
			for _, to := range heads {
				if err := r.edge(from, to, e.Directed, a); err != nil {
					return nil, fmt.Errorf("the edge from %s to %s: %w", text.Quote(from), text.Quote(to), err)
				}
			}
		}
		nodes, tails = append(nodes, heads...), heads
	}
	return nodes, nil
}

func (r *dotReader) edge(from, to string, directed bool, a attributes) error {
	owners := players(a.player)
	if a.player == "" {
		owners = players(a.label)
	}
	if owners == nil {
		return refuse.Errorf("it needs player=I, player=II or player=both")
	}
	if directed != r.graph.Directed {
		return refuse.Errorf("a digraph has edges ->, and a graph has edges --")
	}
	if r.graph.Strict {
		if old := r.owners[[2]string{from, to}]; old != nil && !slices.Equal(old, owners) {
			return refuse.Errorf("a strict graph has it only once, so it cannot have two owners; write player=both")
		}
		r.owners[[2]string{from, to}] = owners
		if !directed {
			r.owners[[2]string{to, from}] = owners
		}
	}
	if err := r.add(owners, from, to); err != nil || directed {
		return err
	}
	return r.add(owners, to, from)
}
