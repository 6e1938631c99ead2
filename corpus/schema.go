package corpus

import (
	"database/sql"
	"fmt"

	"github.com/heapc/heapc/internal/refuse"
)

// applicationID is "heap" in ASCII.
const applicationID = 0x68656170

// A schema lists migrations. The one at index i takes a corpus from version i to
// version i + 1, and version 0 is an empty file. A released one never changes.
type schema []func(*sql.Tx) error

var migrations = schema{script(version1)}

// Documents have a table of their own so that neither listing nor a change of
// verdict touches their pages. Every index ends in the row number, which is the
// order of arrival, so the newest rows of a class are read without sorting.
// No number is used twice, lest a subject inherit the results of a deleted one.
const version1 = `
CREATE TABLE subjects (
	n         INTEGER PRIMARY KEY AUTOINCREMENT,
	id        TEXT NOT NULL UNIQUE,
	type      TEXT NOT NULL,
	source    TEXT NOT NULL,
	rule      TEXT NOT NULL,
	game      TEXT NOT NULL,
	title     TEXT NOT NULL,
	added     INTEGER NOT NULL,
	verdict   TEXT NOT NULL,
	kind      TEXT NOT NULL,
	bounds    TEXT NOT NULL,
	results   INTEGER NOT NULL,
	unchecked INTEGER NOT NULL,
	seal      BLOB NOT NULL,
	class     TEXT AS (type || ' ' || source || ' ' || game || ' ' || verdict || ' ' || (unchecked > 0))
) STRICT;
CREATE INDEX subjects_by_class ON subjects (class);
CREATE INDEX subjects_by_rule ON subjects (rule, class) WHERE rule != '';

CREATE TABLE documents (
	subject  INTEGER PRIMARY KEY REFERENCES subjects,
	document TEXT NOT NULL
) STRICT;

CREATE TABLE results (
	n        INTEGER PRIMARY KEY,
	subject  INTEGER NOT NULL REFERENCES subjects,
	kind     TEXT NOT NULL,
	verdict  TEXT NOT NULL,
	bounds   TEXT NOT NULL,
	extent   INTEGER NOT NULL,
	tool     TEXT NOT NULL,
	time     INTEGER NOT NULL,
	imported INTEGER NOT NULL CHECK (imported IN (0, 1)),
	checked  INTEGER NOT NULL CHECK (checked IN (0, 1)),
	seal     BLOB NOT NULL,
	report   TEXT NOT NULL
) STRICT;
CREATE INDEX results_by_subject ON results (subject);
`

func script(statements string) func(*sql.Tx) error {
	return func(tx *sql.Tx) error {
		_, err := tx.Exec(statements)
		return err
	}
}

// A querier is a database or a transaction.
type querier interface {
	QueryRow(query string, args ...any) *sql.Row
}

// accept refuses the marks of any file but a corpus that s can read.
func (s schema) accept(path string, id, version int) error {
	switch {
	case id != applicationID || version < 1:
		return refuse.Errorf("%s: not a corpus, but some other SQLite database", path)
	case version > len(s):
		return refuse.Errorf("%s: the corpus has version %d, and this heapc reads up to version %d; use a newer heapc",
			path, version, len(s))
	}
	return nil
}

// version returns the version of a corpus, or 0 for a database that holds nothing.
func (s schema) version(path string, q querier) (int, error) {
	var id, version int
	var filled bool
	err := q.QueryRow(`SELECT application_id, user_version, EXISTS (SELECT 1 FROM sqlite_schema)
		FROM pragma_application_id, pragma_user_version`).Scan(&id, &version, &filled)
	if err != nil || id == 0 && version == 0 && !filled {
		return 0, err
	}
	return version, s.accept(path, id, version)
}

// migrate brings a corpus up to date, all or nothing. It reads the version under
// the write lock, since another process may just have done the same.
func (s schema) migrate(path string, db *sql.DB) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer release(tx)
	from, err := s.version(path, tx)
	if err != nil || from == len(s) {
		return err
	}
	for _, step := range s[from:] {
		if err := step(tx); err != nil {
			return err
		}
	}
	marks := fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d", applicationID, len(s))
	if _, err := tx.Exec(marks); err != nil {
		return err
	}
	return tx.Commit()
}
