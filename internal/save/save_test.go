package save

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
)

func TestAFailedWriteKeepsTheOldFile(t *testing.T) {
	dir, full := t.TempDir(), errors.New("disk full")
	path := filepath.Join(dir, "game.json")
	for _, step := range []struct {
		content, want string
		err           error
	}{{"old", "old", nil}, {"half", "old", full}, {"new", "new", nil}} {
		err := File(path, func(w io.Writer) error {
			_, err := io.WriteString(w, step.content)
			return errors.Join(err, step.err)
		})
		got, _ := os.ReadFile(path)
		files, _ := os.ReadDir(dir)
		if !errors.Is(err, step.err) || string(got) != step.want || len(files) != 1 {
			t.Errorf("writing %q: error %v, content %q, %d files", step.content, err, got, len(files))
		}
	}
}
