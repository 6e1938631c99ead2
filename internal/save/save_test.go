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

func TestPathsOfOneFileHaveOnePlace(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	err := errors.Join(os.MkdirAll("d/e", 0o777), os.Symlink("d/e", "deep"),
		os.Symlink("d", "folder"), os.Symlink("d/new", "early"), os.Symlink("loop", "loop"))
	if err != nil {
		t.Skip("no links here:", err)
	}
	for _, path := range []string{"./d/new", filepath.Join(dir, "d", "new"), "folder/new", "early", "deep/../new"} {
		if Place(path) != Place("d/new") {
			t.Errorf("%s is at %s, not at %s", path, Place(path), Place("d/new"))
		}
	}
	for _, path := range []string{"new", "d", "d/other", "loop"} {
		if Place(path) == Place("d/new") {
			t.Errorf("%s is taken for d/new", path)
		}
	}
	if Place("deep/../new") == Place("new") {
		t.Error("the parent of a link is taken for that of its target")
	}
	if Place(os.DevNull) != "" {
		t.Errorf("%s has a place", os.DevNull)
	}
}
