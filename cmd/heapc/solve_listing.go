package main

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/catalog"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

func (s *solveFlags) chooseFormat() error {
	s.format = strings.ReplaceAll(strings.ToLower(s.format), "b-file", "bfile")
	if *s.json && s.format != "" && s.format != "json" {
		return refuse.Errorf("--json does not go with another --format")
	} else if *s.json {
		s.format = "json"
	}
	s.format = cmp.Or(s.format, map[string]string{".json": "json", ".csv": "csv"}[strings.ToLower(filepath.Ext(s.out))], "text")
	switch other := firstChanged(s.flags, "heap", "offset"); {
	case !slices.Contains([]string{"text", "json", "csv", "bfile"}, s.format):
		return refuse.Errorf("--format: %s is not text, json, csv or bfile", text.Quote(s.format))
	case other != "" && s.format != "bfile":
		return refuse.Errorf("--%s goes with --format bfile", other)
	case s.count:
		return s.notListing("--count")
	}
	return nil
}

// notListing refuses the formats that are only for lists.
func (s *solveFlags) notListing(question string) error {
	if s.format == "csv" || s.format == "bfile" {
		return refuse.Errorf("%s is written as text or json, not %s", question, s.format)
	}
	return nil
}

func (s *solveFlags) checkHeap(heaps int) error {
	if s.heap > heaps {
		return refuse.Errorf("--heap is %d, but a position has %d", s.heap, heaps)
	}
	return nil
}

func solveJSON(value any) ([]byte, error) {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSpace(b.Bytes()), err
}

// solveHead is the JSON fields that come before a list.
type solveHead struct {
	solveSubject
	Upto      int              `json:"upto"`
	Columns   bool             `json:"columns,omitempty"`
	Operator  catalog.Operator `json:"operator,omitempty"`
	ExactUpto *int             `json:"exact_upto,omitempty"`
	Rounds    *int             `json:"rounds,omitempty"`
}

// solveListing writes positions as they are found. It writes nothing before the
// first, so that a refusal leaves the output empty.
type solveListing struct {
	head        solveHead
	field       string // in JSON
	noun, about string // in the other formats: what is listed, in the singular, and the rest of the title
	columns     []string
	valued      bool          // each position has a Grundy value
	game        *catalog.Game // for its period, if that is not nil

	flags       *solveFlags
	ctx         context.Context
	w           *bufio.Writer
	rows, terms int64
	err         error
}

// stream runs fill, which hands its positions to the listing.
func (s *solveFlags) stream(e *env, l *solveListing, fill func() error) error {
	return e.writeFile(s.out, func(w io.Writer) error {
		l.flags, l.ctx, l.w = s, e.ctx, bufio.NewWriterSize(w, 1<<16)
		if err := fill(); err != nil || l.err != nil {
			return cmp.Or(err, l.err)
		}
		if l.rows == 0 {
			l.begin()
		}
		l.end()
		return cmp.Or(l.err, l.w.Flush())
	})
}

// title describes so many rows.
func (l *solveListing) title(rows int64) string { return text.Noun(rows, l.noun) + " " + l.about }

func (l *solveListing) begin() {
	switch l.flags.format {
	case "json":
		var head []byte
		head, l.err = solveJSON(l.head)
		if l.w.Write(bytes.TrimSuffix(head, []byte("}"))); !l.flags.count {
			fmt.Fprintf(l.w, ",%q:[", l.field)
		}
	case "csv":
		if l.w.WriteString(strings.Join(l.columns, ",")); l.valued {
			l.w.WriteString(",grundy")
		}
		l.w.WriteByte('\n')
	case "bfile":
		title := l.title(0) // the count is still to come
		if l.flags.heap > 0 {
			title = fmt.Sprintf("heap %d of the %s", l.flags.heap, title)
		}
		fmt.Fprintln(l.w, "#", plain(title))
	}
}

func (l *solveListing) position(p heapgame.Vector) bool { return l.row(p, 0) }

// row reports whether to go on.
func (l *solveListing) row(p heapgame.Vector, value int) bool {
	if l.rows++; l.rows == 1 {
		l.begin()
	}
	if l.err == nil && l.rows%4096 == 0 {
		l.err = l.ctx.Err()
	}
	if l.err == nil && !l.flags.count {
		_, l.err = l.w.Write(l.appendRow(l.w.AvailableBuffer(), p, value))
	}
	return l.err == nil
}

func solveAppendHeaps(b []byte, open string, p heapgame.Vector, shut string) []byte {
	b = append(b, open...)
	for i, heap := range p {
		if i > 0 {
			b = append(b, ',')
		}
		b = strconv.AppendInt(b, int64(heap), 10)
	}
	return append(b, shut...)
}

func (l *solveListing) appendRow(b []byte, p heapgame.Vector, value int) []byte {
	open, shut, before, after := "(", ")", " ", "\n" // around the heaps, and around the value
	switch l.flags.format {
	case "bfile":
		return l.appendTerms(b, p, value)
	case "csv":
		open, shut, before = "", "", ","
	case "json":
		if open, shut, after = "[", "]", ""; l.valued {
			open, before, after = `{"position":[`, `,"value":`, "}"
		}
		if l.rows > 1 {
			b = append(b, ',')
		}
	}
	if b = solveAppendHeaps(b, open, p, shut); l.valued {
		b = strconv.AppendInt(append(b, before...), int64(value), 10)
	}
	return append(b, after...)
}

// appendTerms writes the value, or the chosen heap, or else every heap in turn.
func (l *solveListing) appendTerms(b []byte, p heapgame.Vector, value int) []byte {
	if heap := l.flags.heap; l.valued {
		p = heapgame.Vector{value}
	} else if heap > 0 {
		p = p[heap-1 : heap]
	}
	for _, term := range p {
		b = append(strconv.AppendUint(b, uint64(l.flags.offset)+uint64(l.terms), 10), ' ')
		b = append(strconv.AppendInt(b, int64(term), 10), '\n')
		l.terms++
	}
	return b
}

func (l *solveListing) end() {
	var period *catalog.Period
	if l.game != nil {
		if p, ok := l.game.PeriodSoFar(); ok {
			period = &p
		}
	}
	switch l.flags.format {
	case "json":
		if !l.flags.count {
			l.w.WriteByte(']')
		}
		tail, err := solveJSON(struct {
			Count int64 `json:"count"`
			*catalog.Period
		}{l.rows, period})
		l.err = cmp.Or(l.err, err)
		fmt.Fprintf(l.w, ",%s\n", bytes.TrimPrefix(tail, []byte("{")))
	case "text":
		fmt.Fprintln(l.w, "#", grouped(l.rows), plain(l.title(l.rows)))
		if period != nil {
			fmt.Fprintln(l.w, "# Grundy values:", period)
		}
	}
}
