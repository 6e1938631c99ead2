package repetition

import (
	"cmp"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

// maxFile bounds a file, in bytes.
const maxFile = 1 << 24

// dotPattern matches the comments at the top of a file and the word that opens a graph.
var dotPattern = regexp.MustCompile(`(?i)^(?:\s|(?:#|//).*\n|/\*(?s:.*?)\*/)*(?:strict\s+)?(?:di)?graph[\s{"]`)

// Read reads a game from an edge list or from Graphviz DOT, whichever the text is:
//
//	start r              digraph {
//	I: r -> a              r [start=true]
//	II: a -> r             r -> a [player=I]
//	                       a -> r [player=II]
//	                     }
//
// Errors call the file by name.
func Read(name string, r io.Reader) (*Game, error) {
	f, err := text.Read(name, r, maxFile)
	if err != nil {
		return nil, err
	}
	if dotPattern.Match(f.Data) {
		return readDOT(f)
	}
	return readList(f)
}

// draft is what a file has said so far.
type draft struct {
	start string
	edges []Edge
}

func (d *draft) setStart(name string) error {
	if d.start != "" && d.start != name {
		return refuse.Errorf("both %s and %s are called the start", text.Quote(d.start), text.Quote(name))
	}
	d.start = name
	return checkName(name)
}

// players reads the owners of an edge, or returns nil.
func players(s string) []Player {
	switch strings.TrimLeft(strings.TrimPrefix(strings.ToLower(strings.TrimSpace(s)), "player"), " _") {
	case "i", "1":
		return []Player{I}
	case "ii", "2":
		return []Player{II}
	case "both":
		return []Player{I, II}
	}
	return nil
}

func (d *draft) add(owners []Player, from, to string) error {
	if err := cmp.Or(checkName(from), checkName(to)); err != nil {
		return err
	}
	for _, p := range owners {
		d.edges = append(d.edges, Edge{p, from, to})
	}
	if len(d.edges) > maxEdges {
		return errTooManyEdges
	}
	return nil
}

// game takes a start that no edge touches for a slip, unless there are no edges. The advice says how to name one.
func (d *draft) game(file, advice string) (*Game, error) {
	if d.start == "" {
		return nil, refuse.Errorf("%s: the game has no start; %s", file, advice)
	}
	touches := func(e Edge) bool { return e.From == d.start || e.To == d.start }
	if len(d.edges) > 0 && !slices.ContainsFunc(d.edges, touches) {
		return nil, refuse.Errorf("%s: the start %s is on no edge; is it misspelt?", file, text.Quote(d.start))
	}
	g, err := NewGame(d.start, d.edges)
	if err != nil {
		return nil, refuse.Errorf("%s: %w", file, err)
	}
	return g, nil
}
