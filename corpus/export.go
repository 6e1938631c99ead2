package corpus

import (
	"bufio"
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"time"

	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/save"
	"github.com/heapc/heapc/internal/text"
)

const (
	formatFamily = "heapc-corpus/"
	exportFormat = formatFamily + "1"
)

// A line of an export is the first, with Format alone; a subject; or the last,
// with End alone, which counts the subjects so that a cut file is noticed.
type line struct {
	Format string `json:"format,omitempty"`
	End    *int   `json:"end,omitempty"`

	ID       string          `json:"id,omitempty"`
	Type     string          `json:"type,omitempty"`
	Source   string          `json:"source,omitempty"`
	Rule     string          `json:"rule,omitempty"`
	Game     string          `json:"game,omitempty"`
	Title    string          `json:"title,omitempty"`
	Results  []lineResult    `json:"results,omitempty"`
	Document json.RawMessage `json:"document,omitempty"`
}

type lineResult struct {
	Kind    string          `json:"kind"`
	Verdict string          `json:"verdict"`
	Bounds  json.RawMessage `json:"bounds"`
	Extent  int64           `json:"extent"`
	Tool    string          `json:"tool"`
	Time    time.Time       `json:"time"`
	Checked bool            `json:"checked"` // for other readers: Import ignores it
	Report  json.RawMessage `json:"report"`
}

// line returns the subject's line, unless one of its rows was edited.
func (d *dossier) line() (line, bool) {
	edited := func(r result) bool { return !r.intact(d.id) }
	if !d.genuine() || !d.intact() || len(d.history) != d.results || slices.ContainsFunc(d.history, edited) {
		return line{}, false
	}
	l := line{ID: d.id, Type: d.typ, Source: d.source, Rule: d.rule, Game: d.game, Title: d.title, Document: d.document}
	for _, r := range d.history {
		l.Results = append(l.Results, lineResult{
			r.kind, r.verdict, raw(r.bounds), r.extent, r.tool, stamp(r.time), r.checked, raw(r.report),
		})
	}
	return l, true
}

// errDamaged marks an export that is whole but for the damaged subjects.
var errDamaged = errors.New("corpus check tells more")

// eachLine calls f on each sound subject that matches, oldest first, from one
// snapshot. If there were damaged ones, it ends with errDamaged.
func (c *Corpus) eachLine(ctx context.Context, filter Filter, f func(line) error) error {
	return c.view(ctx, func(tx *sql.Tx) error {
		where, args, err := filter.where(tx)
		if err != nil {
			return err
		}
		if where != "" {
			where = "WHERE n IN (SELECT n FROM subjects " + where + ")"
		}
		damaged, last := 0, ""
		err = eachSubject(tx, where+" ORDER BY n", args, func(s subject) error {
			d, err := loadDossier(tx, s)
			if err := errors.Join(err, ctx.Err()); err != nil {
				return err
			}
			if l, ok := d.line(); ok {
				return f(l)
			}
			damaged, last = damaged+1, s.id
			return nil
		})
		if err == nil && damaged > 0 {
			return refuse.Errorf("%s: damaged subjects: %d, such as %.12s; an export leaves them out, and %w",
				c.path, damaged, text.Printable(last), errDamaged)
		}
		return err
	})
}

// Export writes the subjects that match, with all their results, as JSON Lines,
// holding one subject in memory at a time. If some are damaged, it writes a
// complete export of the others and then returns a refusal.
func (c *Corpus) Export(ctx context.Context, w io.Writer, f Filter) (Counts, error) {
	var n Counts
	out := bufio.NewWriterSize(w, 1<<16)
	enc := json.NewEncoder(out)
	enc.SetEscapeHTML(false) // a document keeps its bytes
	if err := enc.Encode(line{Format: exportFormat}); err != nil {
		return n, err
	}
	err := c.eachLine(ctx, f, func(l line) error {
		n.Subjects++
		n.Results += len(l.Results)
		return foreign(enc.Encode(l))
	})
	if err != nil && !errors.Is(err, errDamaged) {
		return n, err
	}
	return n, cmp.Or(enc.Encode(line{End: &n.Subjects}), out.Flush(), err)
}

// ExportFile is Export to a file, which is replaced only by a complete export.
// It refuses to write over a database.
func (c *Corpus) ExportFile(ctx context.Context, path string, f Filter) (Counts, error) {
	if isDatabase(path) {
		return Counts{}, refuse.Errorf("%s: is a database, which an export would destroy; choose another name", path)
	}
	var n Counts
	var damaged error
	err := save.File(path, func(w io.Writer) (err error) {
		n, err = c.Export(ctx, w, f)
		if errors.Is(err, errDamaged) { // the export is complete all the same
			damaged, err = err, nil
		}
		return err
	})
	return n, errors.Join(err, damaged)
}
