//go:build !unix || aix

package queue

import "os"

// lockFolder cannot lock here, so no store is ever taken for abandoned.
func lockFolder(string) *os.File { return nil }
