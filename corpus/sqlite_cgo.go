//go:build cgo

package corpus

import (
	"errors"
	"slices"

	"github.com/mattn/go-sqlite3"
)

func needSQLite() error { return nil }

// isBusy reports whether another connection held a lock for the whole wait.
func isBusy(err error) bool { return hasCode(err, sqlite3.ErrBusy) }

// isMalformed reports whether the file's contents are at fault: broken pages,
// or, since our statements are fixed, a missing table or column.
func isMalformed(err error) bool {
	return hasCode(err, sqlite3.ErrCorrupt, sqlite3.ErrNotADB, sqlite3.ErrError)
}

func hasCode(err error, codes ...sqlite3.ErrNo) bool {
	e, ok := errors.AsType[sqlite3.Error](err)
	return ok && slices.Contains(codes, e.Code)
}
