//go:build cgo

package corpus

import (
	"errors"

	"github.com/mattn/go-sqlite3"
)

func needSQLite() error { return nil }

// isBusy reports whether another connection held a lock for the whole wait.
func isBusy(err error) bool {
	var e sqlite3.Error
	return errors.As(err, &e) && e.Code == sqlite3.ErrBusy
}

// isMalformed reports whether the file's contents are at fault: broken pages,
// or, since our statements are fixed, a missing table or column.
func isMalformed(err error) bool {
	var e sqlite3.Error
	return errors.As(err, &e) && (e.Code == sqlite3.ErrCorrupt || e.Code == sqlite3.ErrNotADB || e.Code == sqlite3.ErrError)
}
