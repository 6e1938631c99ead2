package heapgame

import (
	"bufio"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/heapc/heapc/heapgame/internal/mapped"
)

// notation is a way to write move sets that Read reads back.
type notation struct {
	begin, end      string
	single, indexed string // a set's name and equals sign
	open, close     string
	wrap, between   string // what breaks a long set, and what separates two sets
}

var (
	plain = notation{
		single: "M = ", indexed: "M%d = ", open: "{", close: "}", wrap: "\n  ", between: "\n", end: "\n",
	}
	latex = notation{
		begin: "\\begin{align*}\n", end: "\n\\end{align*}\n",
		single: `\mathcal{M} &= `, indexed: `\mathcal{M}_{%d} &= `, open: `\{`, close: `\}`,
		wrap: " \\\\\n  &\\qquad ", between: " \\\\\n",
	}
)

const lineLength = 72

func (n notation) set(w *bufio.Writer, name string, moves iter.Seq[Vector]) {
	w.WriteString(name + n.open)
	column := 0
	for move := range moves {
		s := move.String()
		if column > 0 && column+len(s) > lineLength {
			w.WriteString("," + n.wrap)
			column = 0
		} else if column > 0 {
			w.WriteString(", ")
		}
		w.WriteString(s)
		column += len(s) + 2
	}
	w.WriteString(n.close)
}

func (n notation) write(out io.Writer, g Game) error {
	w := bufio.NewWriter(out)
	w.WriteString(n.begin)
	switch g := g.(type) {
	case *Invariant:
		n.set(w, n.single, g.Moves())
	case *Modular:
		for j, set := range g.sets {
			if j > 0 {
				w.WriteString(n.between)
			}
			moves := mapped.Seq(slices.Values(set), func(s Step) Vector { return Vector{s.DX, s.DY} })
			n.set(w, fmt.Sprintf(n.indexed, j), moves)
		}
	default:
		return fmt.Errorf("a game of type %T has no move sets to write", g)
	}
	w.WriteString(n.end)
	return w.Flush()
}

// WriteText writes the move sets of a modular or invariant game as a paper prints them.
func WriteText(w io.Writer, g Game) error { return plain.write(w, g) }

// WriteLaTeX writes them as an align* environment.
func WriteLaTeX(w io.Writer, g Game) error { return latex.write(w, g) }

func sprint(g Game) string {
	var b strings.Builder
	_ = WriteText(&b, g) // a Builder takes every write
	return strings.TrimSuffix(b.String(), "\n")
}

// String is the sets, as WriteText writes them.
func (g *Modular) String() string { return sprint(g) }

// String is the set of moves, as WriteText writes it.
func (g *Invariant) String() string { return sprint(g) }
