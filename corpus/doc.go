// Package corpus keeps what has been shown about instances in one SQLite file.
//
// A subject, such as an instance, is a JSON document whose id is the SHA-256 of
// its bytes. A result is a report on a subject, with its bounds, the version of
// the tool and the time. Only a result that was computed on this corpus counts
// toward the subject's verdict: an imported one is [Unverified] until
// [Corpus.Check] reproduces it.
//
// Any number of goroutines and processes may use one corpus at once. What
// [Corpus.Add] has acknowledged is on the disk.
//
// The package needs cgo. Without it, it compiles, and [Open] says what is missing.
package corpus
