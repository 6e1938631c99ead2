package corpus

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/heapc/heapc/internal/refuse"
)

// Statements run without a context, for which the driver would start a goroutine
// on every row. Each loop looks at the context itself.

// view runs f on one snapshot of the corpus. It holds up no writer.
func (c *Corpus) view(ctx context.Context, f func(*sql.Tx) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	tx, err := c.reader.Begin()
	if err != nil {
		return c.explain(err)
	}
	defer release(tx)
	return c.explain(f(tx))
}

// change runs f under the write lock, all or nothing.
func (c *Corpus) change(ctx context.Context, f func(*sql.Tx) error) error {
	if c.writer == nil {
		return fmt.Errorf("%s: the corpus is open only for reading", c.path)
	}
	var tx *sql.Tx
	err := retry(ctx, func() (err error) {
		tx, err = c.writer.Begin()
		return err
	})
	if err != nil {
		return c.explain(err)
	}
	defer release(tx)
	// A newer program may have migrated the file since it was opened.
	if _, err := c.schema.version(c.path, tx); err != nil {
		return c.explain(err)
	}
	if err := f(tx); err != nil {
		return c.explain(err)
	}
	return c.explain(tx.Commit())
}

// release rolls back a transaction that was not committed. That can fail only
// if the transaction is over already.
func release(tx *sql.Tx) { _ = tx.Rollback() }

// retry repeats f while another connection is in its way.
func retry(ctx context.Context, f func() error) error {
	for start := time.Now(); ctx.Err() == nil; time.Sleep(rand.N(10 * time.Millisecond)) {
		err := f()
		if !isBusy(err) {
			return err
		}
		if time.Since(start) > maxWait {
			return fmt.Errorf("gave up after waiting %v for another process: %w", maxWait, err)
		}
	}
	return ctx.Err()
}

// explain names the file in an error of SQLite's, and refuses a damaged file.
func (c *Corpus) explain(err error) error {
	switch {
	case err == nil || refuse.Is(err) || errors.Is(err, context.Canceled) || errors.As(err, new(foreignError)):
		return err
	case isMalformed(err):
		return refuse.Errorf("%s: the corpus is damaged: %w", c.path, err)
	}
	return fmt.Errorf("%s: %w", c.path, err)
}

// each calls f on every row of a query, scanned into the fields of a T.
func each[T any](tx *sql.Tx, query string, args []any, fields func(*T) []any, f func(T) error) (err error) {
	rows, err := tx.Query(query, args...)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, rows.Close()) }()
	for rows.Next() {
		var row T
		if err := rows.Scan(fields(&row)...); err != nil {
			return err
		}
		if err := f(row); err != nil {
			return err
		}
	}
	return rows.Err()
}

// collect returns the rows that each would give.
func collect[T any](tx *sql.Tx, query string, args []any, fields func(*T) []any) (rows []T, err error) {
	err = each(tx, query, args, fields, func(row T) error {
		rows = append(rows, row)
		return nil
	})
	return rows, err
}

// column returns the one column of a query.
func column[T any](tx *sql.Tx, query string, args ...any) ([]T, error) {
	return collect(tx, query, args, func(value *T) []any { return []any{value} })
}

// A foreignError arose in a transaction, but is not about that corpus.
type foreignError struct{ error }

func (e foreignError) Unwrap() error { return e.error }

func foreign(err error) error {
	if err == nil {
		return nil
	}
	return foreignError{err}
}
