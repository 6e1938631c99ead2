//go:build !cgo

package corpus

import "errors"

func needSQLite() error {
	return errors.New("the corpus needs SQLite, and this program was built without cgo; " +
		"install a C compiler and build it again with CGO_ENABLED=1, or verify with --no-record")
}

func isBusy(error) bool      { return false }
func isMalformed(error) bool { return false }
