package instance

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/save"
)

// pairFiles are the names of a pair's two instances in their folder.
var pairFiles = [2]string{"a.json", "b.json"}

// WritePair writes dir/a.json and dir/b.json, and makes the folder if need be.
// A pair too large for a file is refused before anything is written.
func WritePair(dir string, a, b *Instance) error {
	for _, in := range []*Instance{a, b} {
		if err := in.writable(); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	if err := save.File(filepath.Join(dir, pairFiles[0]), a.WriteJSON); err != nil {
		return err
	}
	return save.File(filepath.Join(dir, pairFiles[1]), b.WriteJSON)
}

// ReadPair reads what WritePair writes.
func ReadPair(dir string) (a, b *Instance, err error) {
	var pair [2]*Instance
	for i, name := range pairFiles {
		f, err := os.Open(filepath.Join(dir, name))
		if err != nil {
			return nil, nil, refuse.Errorf("%w", err)
		}
		pair[i], err = Read(f.Name(), f)
		if err = errors.Join(err, f.Close()); err != nil {
			return nil, nil, err
		}
	}
	return pair[0], pair[1], nil
}
