//go:build unix

package corpus

import (
	"path/filepath"
	"syscall"
)

// writable reports whether the user may write the file, and its log beside it.
func writable(path string) bool {
	const write = 2 // W_OK
	return syscall.Access(path, write) == nil && syscall.Access(filepath.Dir(path), write) == nil
}
