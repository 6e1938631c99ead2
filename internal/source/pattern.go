package source

import (
	"io"
	"slices"
	"strings"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/internal/cells"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

const maxPattern = 1 << 16 // cells

// A Pattern is what a pair looks for: a value on some tracks, at each of Length cells.
type Pattern struct {
	Length int
	Wants  []Want // by cell
}

// Want is the value of a track, so many cells after the pattern's first.
type Want struct {
	Track, Cell int
	One         bool
}

// StartsAt reports whether the pattern starts at a cell of a row.
func (p Pattern) StartsAt(isOne func(track, cell int) bool, cell int) bool {
	return !slices.ContainsFunc(p.Wants, func(w Want) bool { return isOne(w.Track, cell+w.Cell) != w.One })
}

// Watch reads the pattern of an alarm. That is TRACK=CELLS, or the cells of an only
// track, or colours. For a machine the empty pattern is the halt.
func Watch(m Model, pattern ca.Word) (p Pattern, err error) {
	if err := m.CheckPair(); err != nil {
		return p, err
	}
	tracks, row, first, colors := m.Tracks(), string(pattern), 0, max(m.Colors(), 2)
	if row == "" && m.HeadTracks() > 0 {
		row = "halt=1"
	}
	switch at := strings.LastIndexByte(row, '='); {
	case at >= 0:
		first = slices.Index(tracks, row[:at])
		if first < 0 {
			return p, refuse.Errorf("the pattern names the track %s, but the source has %s",
				text.Quote(row[:at]), listed(tracks))
		}
		row, colors = row[at+1:], 2
	case m.HeadTracks() > 0:
		return p, refuse.Errorf("a machine's pair asks whether it halts, and takes no pattern "+
			"but one that names its track, as %s does", text.Quote(tracks[0]+"=1"))
	case len(tracks) >= colors:
		return p, refuse.Errorf("the source has %d tracks, so the pattern must name one, as %s does",
			len(tracks), text.Quote(string(m.DefaultPattern())))
	}
	switch rest := strings.TrimLeft(row, cells.Digits[:colors]); {
	case row == "":
		return p, refuse.Errorf("an automaton's pair needs a pattern to look for, such as 101")
	case len(row) > maxPattern:
		return p, refuse.Errorf("the pattern has %d cells, past the limit of %d", len(row), maxPattern)
	case rest != "":
		stray := text.Quote(string([]rune(rest)[0]))
		return p, refuse.Errorf("the pattern has %s at cell %d; cells are %s", stray, len(row)-len(rest), cells.Range(colors))
	}
	p.Length = len(row)
	for cell := range p.Length {
		for color := 1; color < colors; color++ {
			p.Wants = append(p.Wants, Want{first + color - 1, cell, row[cell] == cells.Digits[color]})
		}
	}
	return p, nil
}

func listed(tracks []string) string {
	if len(tracks) > 8 {
		tracks = append(tracks[:8:8], "...")
	}
	return text.Printable(strings.Join(tracks, ", "))
}

// ReadPattern reads a pattern as people type it, for Watch: its cells are written as those of a start are.
func ReadPattern(m Model, files text.Files, name, typed string) (ca.Word, error) {
	track, colors := "", max(m.Colors(), 2)
	// The header of an RLE has an = too, but it goes on with a comma.
	if at := strings.LastIndexByte(typed, '='); at >= 0 && !strings.HasPrefix(typed, "@") {
		named := strings.TrimSpace(typed[:at])
		if slices.Contains(m.Tracks(), named) || !strings.Contains(named, ",") {
			track, typed, colors = named+"=", strings.TrimSpace(typed[at+1:]), 2
		}
	}
	row, err := text.OrFile(files, name, typed, func(name string, r io.Reader) (cells.Row, error) {
		return cells.Read(name, r, colors, false)
	})
	return ca.Word(track + row.Cells), err
}
