package corpus

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"time"

	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

// maxLine bounds a line of an export: a document and its reports.
const maxLine = 2 * maxRecord

const leadingComments = `^(?:\s|(?:#|//)[^\n]*\n)*`

var (
	// exportStart matches a text whose first object names the format of an export.
	exportStart = regexp.MustCompile(leadingComments + `\{\s*"format"\s*:\s*"` + formatFamily)
	// linesStart matches one whose first line is a whole object that another follows, or begins as generate's do.
	linesStart = regexp.MustCompile(leadingComments +
		`(?:\{.*\}[ \t]*\n` + leadingComments[1:] + `\{|\{"id":"\w+",.*(?:\}\s*)?$)`)
	// word matches a type, a kind or a verdict. A space would break a class apart.
	word = regexp.MustCompile(`^[a-z][a-z0-9_-]{0,39}$`)
)

func hasPrefix(b []byte, prefix string) bool { return bytes.HasPrefix(b, []byte(prefix)) }

func otherFormat(format, own string) error {
	return fmt.Errorf("the format is %s, and this heapc reads %q", text.Quote(format), own)
}

// readExport yields the subjects of an export, or of several in a row.
func readExport(name string, in io.Reader, add func(Record) error) error {
	inside, subjects, last := false, 0, 0
	err := eachTextLine(name, in, func(number int, data []byte) error {
		last = number
		var l line
		err := json.Unmarshal(data, &l)
		var wrongType *json.UnmarshalTypeError
		var wrongTime *time.ParseError
		switch {
		case errors.As(err, &wrongType) && wrongType.Field != "":
			err = fmt.Errorf("%s: cannot be a JSON %s", wrongType.Field, wrongType.Value)
		case errors.As(err, &wrongTime):
			err = fmt.Errorf("time %s: expected the form 2030-01-31T12:00:00Z", text.Quote(wrongTime.Value))
		case err != nil:
			err = fmt.Errorf("expected one JSON object on the line: %w", err)
		case l.Format != "" && l.Format != exportFormat:
			err = otherFormat(l.Format, exportFormat)
		case l.Format != "" && inside:
			err = errors.New("an export begins before the last has ended; that one is cut short")
		case l.Format != "":
			inside, subjects = true, 0
		case !inside:
			err = errors.New("text after the end of the export")
		case l.End != nil && *l.End != subjects:
			err = fmt.Errorf("the export should hold %s, but holds %d", text.Count(*l.End, "subject"), subjects)
		case l.End != nil:
			inside = false
		default:
			subjects++
			var rec Record
			rec, err = l.record()
			if err == nil {
				return add(rec)
			}
		}
		if err != nil {
			return refuse.Errorf("%s:%d: %w", name, number, err)
		}
		return nil
	})
	if err == nil && inside {
		return refuse.Errorf(`%s:%d: the export is cut short: it lacks its last line, {"end":N}`, name, last)
	}
	return err
}

// eachTextLine calls f on each line but blank ones and comments.
func eachTextLine(name string, r io.Reader, f func(number int, data []byte) error) error {
	return text.EachLine(name, r, maxLine, func(number int, data []byte) error {
		data = bytes.TrimSpace(data)
		if len(data) == 0 || data[0] == '#' || hasPrefix(data, "//") {
			return nil
		}
		return f(number, data)
	})
}

// record takes on trust only what this build cannot work out for itself.
func (l line) record() (Record, error) {
	rec, err := l.subject()
	if err != nil {
		return rec, err
	}
	if l.ID != "" && !strings.EqualFold(l.ID, rec.id) {
		return rec, fmt.Errorf("the document was changed: its id is %.12s, not %.12s", rec.id, text.Printable(l.ID))
	}
	for i, given := range l.Results {
		r, err := given.result(l.Type)
		if err != nil {
			return rec, fmt.Errorf("results[%d]: %w", i, err)
		}
		rec.results = append(rec.results, r)
	}
	return rec, nil
}

func (l line) subject() (Record, error) {
	document, err := compactObject("document", l.Document)
	if err != nil {
		return Record{}, err
	}
	if t := findType(l.Type); t != nil {
		parsed, err := t.parse("document", document)
		if err != nil {
			return Record{}, err
		}
		return t.record(parsed)
	}
	d := description{l.Type, l.Source, text.Printable(l.Rule), l.Game, brief(l.Title)}
	if !d.inWords() {
		return Record{}, errors.New("the type, and any source or game, must each be one lower-case word")
	}
	return Record{id: hash(document), description: d, document: document}, nil
}

// inWords reports whether the parts that make up a class are a word each. Only the type cannot be left out.
func (d description) inWords() bool {
	optional := func(part string) bool { return part == "" || word.MatchString(part) }
	return word.MatchString(d.typ) && optional(d.source) && optional(d.game)
}

func (given lineResult) result(typ string) (result, error) {
	report, errReport := compactObject("report", given.Report)
	bounds, errBounds := compactObject("bounds", given.Bounds)
	r := result{
		kind: given.Kind, finding: finding{given.Verdict, string(bounds), given.Extent},
		tool: given.Tool, time: given.Time.Unix(), imported: true, report: string(report),
	}
	switch err := cmp.Or(errReport, errBounds); {
	case err != nil:
		return r, err
	case !word.MatchString(r.kind) || !word.MatchString(r.verdict):
		return r, errors.New("the kind and the verdict must each be one lower-case word")
	case r.tool == "" || r.tool != brief(r.tool):
		return r, errors.New("tool: expected a version, in a short line of text")
	case r.time < 0 || r.time > lastSecond:
		return r, errors.New("time: missing, or before 1970")
	}
	if k := findKind(r.kind, typ); k != nil {
		f, err := k.read(report)
		if err != nil {
			return r, err
		}
		if f.verdict != r.verdict || !sameJSON(f.bounds, r.bounds) {
			return r, fmt.Errorf("the verdict or the bounds are not those of the report, which says %s, %s",
				f.verdict, spell([]byte(f.bounds)))
		}
		r.finding = f
	}
	return r, nil
}

func compactObject(name string, value json.RawMessage) ([]byte, error) {
	var b bytes.Buffer
	if json.Compact(&b, value) != nil || !hasPrefix(b.Bytes(), "{") {
		return nil, fmt.Errorf("%s: missing, or not an object", name)
	}
	if b.Len() > maxRecord {
		return nil, fmt.Errorf("%s: longer than the limit of %d bytes", name, maxRecord)
	}
	return b.Bytes(), nil
}
