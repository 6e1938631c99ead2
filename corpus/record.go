package corpus

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"slices"
	"time"
	"unsafe"

	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
	"github.com/heapc/heapc/internal/version"
	"github.com/heapc/heapc/verify"
	"github.com/heapc/heapc/verify/instance"
)

// maxRecord bounds a document or a report, in bytes. SQLite holds up to 10^9 in a row.
const maxRecord = 1 << 29

// Record is a subject with results, ready for Add. The encoding and hashing are
// done when it is made, so workers can do them in parallel, outside the lock.
type Record struct {
	id string
	description
	document []byte
	results  []result
}

// ID is the id under which the subject is stored.
func (r Record) ID() string { return r.id }

// Verification makes the record of a report that verify.Check has just given for
// the instance. It is stamped with the time and this version of the tool.
func Verification(in *instance.Instance, report *verify.Report) (Record, error) {
	return instances.recordWith("verify", in, report)
}

// recordWith makes a record whose one result is a report of some kind.
func (t *subjectType) recordWith(kind string, subject json.Marshaler, report any) (Record, error) {
	rec, err := t.record(subject)
	if err != nil {
		return Record{}, err
	}
	r, err := findKind(kind, t.name).result(report)
	if err != nil {
		return Record{}, err
	}
	rec.results = []result{r}
	return rec, nil
}

// record makes a record without results.
func (t *subjectType) record(subject json.Marshaler) (Record, error) {
	document, err := subject.MarshalJSON()
	if err != nil {
		return Record{}, err
	}
	if len(document) > maxRecord {
		return Record{}, refuse.Errorf("the %s is longer than the corpus's limit of %d bytes", t.name, maxRecord)
	}
	d := t.describe(subject)
	d.typ, d.title = t.name, text.Printable(d.title)
	return Record{id: hash(document), description: d, document: document}, nil
}

// result makes the row for a report computed here and now.
func (k *kind) result(report any) (result, error) {
	text, err := json.Marshal(report)
	if err != nil {
		return result{}, err
	}
	if len(text) > maxRecord {
		return result{}, refuse.Errorf("the report is longer than the corpus's limit of %d bytes", maxRecord)
	}
	f, err := k.read(text)
	now := time.Now().Unix()
	return result{kind: k.name, finding: f, tool: version.String(), time: now, checked: true, report: string(text)}, err
}

// Counts says how much was read, written or new.
type Counts struct {
	Subjects int `json:"subjects"`
	Results  int `json:"results"`
}

// Add stores the records in one transaction, and counts what was new. When it
// returns no error they are on the disk; otherwise none was stored.
//
// A result is new unless the subject has one of the same kind, tool version and
// report, which includes the bounds. If that one was imported, it is checked now.
func (c *Corpus) Add(ctx context.Context, records ...Record) (Counts, error) {
	return c.AddBatches(ctx, Batch{Records: records})
}

// put merges a record into what is stored, and restores a document that was
// lost or edited. It writes only what changes.
func put(tx *sql.Tx, rec Record, added *Counts) error {
	stored, err := loadSubjects(tx, "WHERE id = ?", rec.id)
	if err != nil {
		return err
	}
	s := subject{id: rec.id, description: rec.description, added: time.Now().Unix()}
	var results []result
	if len(stored) == 0 {
		added.Subjects++
	} else {
		s = stored[0]
		// A description that an import could only copy never replaces one.
		if findType(rec.typ) != nil {
			s.description = rec.description
		}
		if results, err = loadResults(tx, s.n); err != nil {
			return err
		}
	}

	var changed []int
	for _, r := range rec.results {
		i := slices.IndexFunc(results, func(old result) bool {
			return old.kind == r.kind && old.tool == r.tool && old.finding == r.finding &&
				sameJSON(old.report, r.report) && old.intact(s.id)
		})
		switch {
		case i < 0:
			i, results = len(results), append(results, r)
			added.Results++
		case r.checked && !results[i].checked:
			r.n = results[i].n
			results[i] = r
		default:
			continue
		}
		changed = append(changed, i)
	}
	if err := update(tx, &s, results, changed); err != nil {
		return err
	}
	return putDocument(tx, s.n, rec)
}

func putDocument(tx *sql.Tx, subject int64, rec Record) (err error) {
	if len(rec.document) > 1<<20 { // the page cache would hold one more copy of it
		if _, err := tx.Exec("PRAGMA cache_size = -1024"); err != nil {
			return err
		}
		defer func() {
			_, restoring := tx.Exec("PRAGMA cache_size = " + writerCache)
			err = errors.Join(err, restoring)
		}()
	}
	_, err = tx.Exec(`INSERT INTO documents VALUES (?, ?)
		ON CONFLICT DO UPDATE SET document = excluded.document WHERE document != excluded.document`, subject, rec.text())
	return err
}

// text is the document, which may be too long to copy. A Record never changes it.
func (r Record) text() string { return unsafe.String(unsafe.SliceData(r.document), len(r.document)) }

// update writes a subject with the standing that all its results give it, and
// those of them that changed.
func update(tx *sql.Tx, s *subject, results []result, changed []int) error {
	for _, i := range changed {
		results[i].seal = checksum(s.id, results[i].fields())
	}
	s.standing = stand(s.id, results)
	if s.n == 0 || !s.intact() {
		s.seal = checksum(s.id, s.fields())
		if err := saveRow(tx, "subjects", subjectColumns, &s.n, s.fields()); err != nil {
			return err
		}
	}
	for _, i := range changed {
		r := &results[i]
		if r.n != 0 && !r.checked { // it failed its check, and some batch may have counted it
			if _, err := tx.Exec("DROP TABLE IF EXISTS batches"); err != nil {
				return err
			}
		}
		if err := saveRow(tx, "results", resultColumns+", subject", &r.n, append(r.fields(), s.n)); err != nil {
			return err
		}
	}
	return nil
}
