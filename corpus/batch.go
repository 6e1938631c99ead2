package corpus

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/gob"
	"errors"
	"fmt"
	"slices"
)

// The table batches is made when it is first needed. Dropping it loses no result,
// so it is no part of a version of the schema.
const batchesTable = `CREATE TABLE IF NOT EXISTS batches (
	key  TEXT PRIMARY KEY,
	note TEXT NOT NULL,
	seal BLOB NOT NULL
) STRICT, WITHOUT ROWID`

// Batch is the records of one piece of work. The corpus remembers which batches
// it has taken, so that work that was cut short need not be done again.
type Batch struct {
	// Key names the work. A batch without one is not remembered.
	Key string
	// Note is what BatchNote is to give back.
	Note    string
	Records []Record
}

// Size is about the bytes that the records hold.
func (b Batch) Size() (n int) {
	for _, rec := range b.Records {
		n += len(rec.document)
		for _, r := range rec.results {
			n += len(r.report)
		}
	}
	return n
}

// AddBatches is Add for the records of the batches. Their keys and notes go into
// the same transaction, so no key is ever stored without its records.
func (c *Corpus) AddBatches(ctx context.Context, batches ...Batch) (Counts, error) {
	var added Counts
	err := c.change(ctx, func(tx *sql.Tx) error {
		for _, b := range batches {
			for records := range slices.Chunk(b.Records, 4*rowsAtOnce) {
				if err := errors.Join(ctx.Err(), putAll(tx, records, &added)); err != nil {
					return err
				}
			}
			if b.Key == "" {
				continue
			}
			if _, err := tx.Exec(batchesTable); err != nil {
				return err
			}
			seal := batchSeal(b.Key, b.Note)
			if _, err := tx.Exec("INSERT OR REPLACE INTO batches VALUES (?, ?, ?)", b.Key, b.Note, seal); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return Counts{}, err
	}
	return added, nil
}

// BatchNote returns the note of a batch that has been added. A batch whose row
// was edited is not found, and neither is any once Check has failed a result.
func (c *Corpus) BatchNote(ctx context.Context, key string) (note string, found bool, err error) {
	var seal []byte
	err = c.view(ctx, func(tx *sql.Tx) error {
		if made, err := column[int](tx, "SELECT 1 FROM sqlite_schema WHERE name = 'batches'"); made == nil {
			return err
		}
		err := tx.QueryRow("SELECT note, seal FROM batches WHERE key = ?", key).Scan(&note, &seal)
		if errors.Is(err, sql.ErrNoRows) {
			return nil
		}
		return err
	})
	if err != nil || !bytes.Equal(seal, batchSeal(key, note)) {
		return "", false, err
	}
	return note, true, nil
}

func batchSeal(key, note string) []byte { return checksum(key, []any{&note, nil}) }

// A batch travels without its ids and findings, which follow from the rest.
type (
	sentBatch struct {
		Key, Note string
		Records   []sentRecord
	}
	sentRecord struct {
		Type, Source, Rule, Game, Title string
		Document                        []byte
		Results                         []sentResult
	}
	sentResult struct {
		Kind, Tool, Report string
		Time               int64
	}
)

// MarshalBinary encodes a batch for another process of the same version of
// heapc. It is no format for files: Export is.
func (b Batch) MarshalBinary() ([]byte, error) {
	sent := sentBatch{Key: b.Key, Note: b.Note}
	for _, rec := range b.Records {
		s := sentRecord{rec.typ, rec.source, rec.rule, rec.game, rec.title, rec.document, nil}
		for _, r := range rec.results {
			s.Results = append(s.Results, sentResult{r.kind, r.tool, r.report, r.time})
		}
		sent.Records = append(sent.Records, s)
	}
	var out bytes.Buffer
	err := gob.NewEncoder(&out).Encode(sent)
	return out.Bytes(), err
}

// UnmarshalBinary decodes what MarshalBinary wrote. Unlike an import, it takes
// the results as computed here, so the sender must be trusted.
func (b *Batch) UnmarshalBinary(data []byte) error {
	var sent sentBatch
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&sent); err != nil {
		return fmt.Errorf("not a batch of records: %w", err)
	}
	records := make([]Record, len(sent.Records))
	for i, s := range sent.Records {
		d := description{s.Type, s.Source, s.Rule, s.Game, s.Title}
		if findType(s.Type) == nil || !d.inWords() {
			return fmt.Errorf("record %d of the batch: unknown type of subject", i)
		}
		records[i] = Record{id: hash(s.Document), description: d, document: s.Document}
		for _, r := range s.Results {
			k := findKind(r.Kind, s.Type)
			if k == nil {
				return fmt.Errorf("record %d of the batch: unknown kind of result", i)
			}
			f, err := k.read([]byte(r.Report))
			if err != nil {
				return fmt.Errorf("record %d of the batch: %w", i, err)
			}
			taken := result{kind: r.Kind, finding: f, tool: r.Tool, time: r.Time, checked: true, report: r.Report}
			records[i].results = append(records[i].results, taken)
		}
	}
	*b = Batch{sent.Key, sent.Note, records}
	return nil
}
