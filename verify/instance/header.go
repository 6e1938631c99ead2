package instance

import (
	"bytes"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/heapc/heapc/heapgame"
)

// The header of a file of move sets is two comment lines: Source.String, and
// Embedding.String, whose grammar is this.
const (
	vectorForm = `\(-?\d+(?:,-?\d+)*\)`
	originForm = `; ("(?:[^"\\]|\\.)*") at (` + vectorForm + `)`
	claimForm  = `^cell i of step t is 1 iff (origin|` + vectorForm + `) \+ i\*(` + vectorForm + `) \+ t\*(` + vectorForm +
		`) is ([PN])((?:` + originForm + `)*)$`
)

var originPattern, claimPattern = regexp.MustCompile(originForm), regexp.MustCompile(claimForm)

func (in *Instance) writeHeader(w io.Writer, comment string) error {
	_, err := fmt.Fprintf(w, "%s %v\n%s %v\n", comment, in.Source, comment, in.Embedding)
	return err
}

// readHeader looks among the comments before the sets. One that is not in the grammar is only a comment.
func readHeader(data []byte) (source string, e *Embedding) {
	for line := range bytes.Lines(data) {
		line = bytes.TrimSpace(line)
		if len(line) == 0 {
			continue
		}
		if line[0] != '#' && line[0] != '%' {
			break
		}
		comment := string(bytes.TrimSpace(line[1:]))
		if e, ok := parseEmbedding(comment); ok {
			return source, &e
		}
		source = comment
	}
	return "", nil
}

// parseEmbedding is the inverse of Embedding.String. That does not name a lone track, so it gets the name "".
func parseEmbedding(s string) (e Embedding, ok bool) {
	parts := claimPattern.FindStringSubmatch(s)
	if parts == nil || (parts[1] == "origin") == (parts[5] == "") {
		return e, false
	}
	ok = true
	vector := func(s string) heapgame.Vector {
		v, err := heapgame.ParseVector(strings.ReplaceAll(s, ",", " ")) // here no comma marks thousands
		ok = ok && err == nil
		return v
	}
	e = Embedding{Origins: map[string]heapgame.Vector{}, Inverted: parts[4] == "N"}
	e.PerCell, e.PerStep = vector(parts[2]), vector(parts[3])
	if parts[1] != "origin" {
		e.Origins[""] = vector(parts[1])
	}
	for _, origin := range originPattern.FindAllStringSubmatch(parts[5], -1) {
		track, err := strconv.Unquote(origin[1])
		ok = ok && err == nil && e.Origins[track] == nil
		e.Origins[track] = vector(origin[2])
	}
	return e, ok
}
