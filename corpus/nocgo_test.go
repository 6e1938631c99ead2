//go:build !cgo

package corpus

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestOpenExplainsThatItNeedsCgo(t *testing.T) {
	dir := t.TempDir()
	_, err := Open(t.Context(), filepath.Join(dir, "corpus.db"), Create)
	if err == nil || !strings.Contains(err.Error(), "CGO_ENABLED=1") || exists(filepath.Join(dir, "corpus.db")) {
		t.Fatalf("got %v, want an explanation and no file", err)
	}
}
