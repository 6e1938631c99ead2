package corpus

import (
	"database/sql"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"
)

// rowsAtOnce is the rows of one INSERT.
const rowsAtOnce = 64

// putAll leaves the rows that put would, record after record. A new subject with
// one result has nothing to be merged with, so runs of those are inserted together.
func putAll(tx *sql.Tx, records []Record, added *Counts) error {
	ids := make([]string, len(records))
	for i, rec := range records {
		ids[i] = rec.id
		if rec.id == "" {
			return errors.New("cannot add a zero Record")
		}
	}
	list, err := json.Marshal(ids)
	if err != nil {
		return err
	}
	const among = "SELECT subjects.id FROM json_each(?) CROSS JOIN subjects ON subjects.id = value"
	stored, err := column[string](tx, among, string(list))
	if err != nil {
		return err
	}
	known := make(map[string]bool, len(records))
	for _, id := range stored {
		known[id] = true
	}
	run := 0 // where the run of new subjects starts
	for i, rec := range records {
		// A large document gains nothing, and many would be copied at once.
		if known[rec.id] || len(rec.results) != 1 || len(rec.document) > 1<<16 {
			if err := insertNew(tx, records[run:i], added); err != nil {
				return err
			}
			if err := put(tx, rec, added); err != nil {
				return err
			}
			run = i + 1
		}
		known[rec.id] = true
	}
	return insertNew(tx, records[run:], added)
}

// insertNew stores subjects that are not there yet, each with its one result.
func insertNew(tx *sql.Tx, records []Record, added *Counts) error {
	var subjects, documents, results []any
	for chunk := range slices.Chunk(records, rowsAtOnce) {
		now := time.Now().Unix()
		subjects, documents, results = subjects[:0], documents[:0], results[:0]
		for _, rec := range chunk {
			s, r := subject{id: rec.id, description: rec.description, added: now}, rec.results[0]
			r.seal = checksum(s.id, r.fields())
			s.standing = stand(s.id, []result{r})
			s.seal = checksum(s.id, s.fields())
			subjects = appendValues(subjects, s.fields())
			documents = append(documents, rec.text(), nil)
			results = append(appendValues(results, r.fields()), nil)
		}
		last, err := insertRows(tx, "subjects", subjectColumns, len(chunk), subjects)
		if err != nil {
			return err
		}
		// The rows of one statement are numbered in order, without gaps.
		for i := range chunk {
			n := last - int64(len(chunk)-1-i)
			documents[2*i+1], results[(i+1)*len(results)/len(chunk)-1] = n, n
		}
		if _, err := insertRows(tx, "documents", "document, subject", len(chunk), documents); err != nil {
			return err
		}
		if _, err := insertRows(tx, "results", resultColumns+", subject", len(chunk), results); err != nil {
			return err
		}
		added.Subjects += len(chunk)
		added.Results += len(chunk)
	}
	return nil
}

// insertRows returns the number of the last row. OR FAIL spares SQLite a journal
// for the statement; after an error the whole transaction is rolled back anyway.
func insertRows(tx *sql.Tx, table, columns string, rows int, values []any) (int64, error) {
	marks := ",(?" + strings.Repeat(",?", len(values)/rows-1) + ")"
	done, err := tx.Exec("INSERT OR FAIL INTO "+table+" ("+columns+") VALUES "+strings.Repeat(marks, rows)[1:], values...)
	if err != nil {
		return 0, err
	}
	return done.LastInsertId()
}

// appendValues follows the pointers, which the driver would do by reflection.
func appendValues(values, fields []any) []any {
	for _, field := range fields {
		switch f := field.(type) {
		case *string:
			field = *f
		case *int:
			field = int64(*f)
		case *int64:
			field = *f
		case *bool:
			field = *f
		case *[]byte:
			field = *f
		}
		values = append(values, field)
	}
	return values
}
