package corpus

import (
	"bytes"
	"crypto/sha256"
	"database/sql"
	"encoding/hex"
	"encoding/json"
	"errors"
	"maps"
	"reflect"
	"strconv"
	"strings"
)

// A subject is a row of the table subjects.
type subject struct {
	n  int64
	id string
	description
	added int64
	standing
	seal []byte
}

// A standing is what a subject's results come to. The kind and the bounds are
// those of the result that gives the verdict.
type standing struct {
	verdict, kind, bounds string
	results, unchecked    int
}

// A result is a row of the table results.
type result struct {
	n    int64
	kind string
	finding
	tool              string
	time              int64
	imported, checked bool
	seal              []byte
	report            string
}

// The columns after n, in the order of the methods fields.
const (
	subjectColumns = "id, type, source, rule, game, title, added, verdict, kind, bounds, results, unchecked, seal"
	resultColumns  = "kind, verdict, bounds, extent, tool, time, imported, checked, report, seal"
)

func (s *subject) fields() []any {
	return []any{
		&s.id, &s.typ, &s.source, &s.rule, &s.game, &s.title, &s.added,
		&s.verdict, &s.kind, &s.bounds, &s.results, &s.unchecked, &s.seal,
	}
}

func (r *result) fields() []any {
	return []any{&r.kind, &r.verdict, &r.bounds, &r.extent, &r.tool, &r.time, &r.imported, &r.checked, &r.report, &r.seal}
}

// checksum makes a row's seal, which is its last field, from the subject's id
// and the other fields. It shows edits that no computation could, as of a time
// or a tool. It is not a signature: the proof of a verdict is to compute it again.
func checksum(id string, fields []any) []byte {
	b := append(make([]byte, 0, 512), id...)
	for _, field := range fields[:len(fields)-1] {
		var value string
		switch field := field.(type) {
		case *string:
			value = *field
		case *bool:
			value = strconv.FormatBool(*field)
		default:
			value = strconv.FormatInt(reflect.ValueOf(field).Elem().Int(), 10)
		}
		b = strconv.AppendInt(append(b, ' '), int64(len(value)), 10)
		b = append(append(b, ':'), value...)
	}
	sum := sha256.Sum256(b)
	return sum[:8]
}

func (s *subject) intact() bool         { return bytes.Equal(s.seal, checksum(s.id, s.fields())) }
func (r *result) intact(id string) bool { return bytes.Equal(r.seal, checksum(id, r.fields())) }

func hash(document []byte) string {
	sum := sha256.Sum256(document)
	return hex.EncodeToString(sum[:])
}

// stand weighs a subject's results. Only intact ones that were computed here count.
func stand(id string, results []result) standing { return standBy(strength, id, results) }

func standBy(strength map[string]int, id string, results []result) standing {
	s := standing{verdict: Unverified, results: len(results)}
	var extent int64
	for _, r := range results {
		if !r.checked || !r.intact(id) {
			s.unchecked++
		} else if d := strength[r.verdict] - strength[s.verdict]; d > 0 || d == 0 && r.extent > extent {
			s.verdict, s.kind, s.bounds, extent = r.verdict, r.kind, r.bounds, r.extent
		}
	}
	return s
}

// follows reports whether a subject's row sums up its results. Rows that earlier versions wrote
// may weigh a difference as a refutation.
func (d *dossier) follows() bool {
	if d.standing == stand(d.id, d.history) {
		return true
	}
	earlier := maps.Clone(strength)
	earlier["different"] = strength["refuted"]
	return d.standing == standBy(earlier, d.id, d.history)
}

// sameJSON reports whether two texts are one value, whatever their layout.
func sameJSON(a, b string) bool {
	if a == b {
		return true
	}
	var values [2]any
	for i, text := range []string{a, b} {
		d := json.NewDecoder(strings.NewReader(text))
		d.UseNumber()
		if d.Decode(&values[i]) != nil {
			return false
		}
	}
	return reflect.DeepEqual(values[0], values[1])
}

const selectSubjects = "SELECT n, " + subjectColumns + " FROM subjects "

func (s *subject) row() []any { return append([]any{&s.n}, s.fields()...) }
func (r *result) row() []any  { return append([]any{&r.n}, r.fields()...) }

// eachSubject calls f on the subjects that the end of a query selects.
func eachSubject(tx *sql.Tx, clauses string, args []any, f func(subject) error) error {
	return each(tx, selectSubjects+clauses, args, (*subject).row, f)
}

func loadSubjects(tx *sql.Tx, clauses string, args ...any) ([]subject, error) {
	return collect(tx, selectSubjects+clauses, args, (*subject).row)
}

// loadResults returns a subject's results, oldest first.
func loadResults(tx *sql.Tx, n int64) ([]result, error) {
	return collect(tx, "SELECT n, "+resultColumns+" FROM results WHERE subject = ? ORDER BY n", []any{n}, (*result).row)
}

// A dossier is all that is stored of a subject.
type dossier struct {
	subject
	document []byte // nil if it is missing
	history  []result
}

func loadDossier(tx *sql.Tx, s subject) (dossier, error) {
	d := dossier{subject: s}
	err := tx.QueryRow("SELECT document FROM documents WHERE subject = ?", s.n).Scan(&d.document)
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		return d, err
	}
	d.history, err = loadResults(tx, s.n)
	return d, err
}

// genuine reports whether the document is the one that the id names.
func (d *dossier) genuine() bool { return d.document != nil && hash(d.document) == d.id }

// saveRow updates row n, or inserts one and sets n if that is 0.
func saveRow(tx *sql.Tx, table, columns string, n *int64, values []any) (err error) {
	if *n == 0 {
		*n, err = insertRows(tx, table, columns, 1, values)
		return err
	}
	marks := "(?" + strings.Repeat(", ?", len(values)-1) + ")"
	_, err = tx.Exec("UPDATE "+table+" SET ("+columns+") = "+marks+" WHERE n = ?", append(values, *n)...)
	return err
}
