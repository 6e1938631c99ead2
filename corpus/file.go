package corpus

import (
	"cmp"
	"encoding/binary"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/adrg/xdg"

	"github.com/heapc/heapc/internal/refuse"
)

const sqliteMagic = "SQLite format 3\x00"

// Path says where the corpus is: at flag if that is not empty, else at
// $HEAPC_CORPUS, else at heapc/corpus.db in the user's data folder.
func Path(flag string) string {
	return cmp.Or(flag, os.Getenv("HEAPC_CORPUS"), filepath.Join(xdg.DataHome, "heapc", "corpus.db"))
}

// inUse lists the corpora that this process has open. Closing any descriptor of
// a file drops all of the process's POSIX locks on it, SQLite's too, so nothing
// but SQLite may open these files.
var inUse struct {
	sync.Mutex
	files []os.FileInfo
}

// isInUse needs the lock of inUse.
func isInUse(info os.FileInfo) bool {
	return slices.ContainsFunc(inUse.files, func(other os.FileInfo) bool { return os.SameFile(info, other) })
}

// admit judges a file by its header, before SQLite can touch it or leave files
// beside it, and marks it as in use until dismiss.
func admit(path string, mode Mode, s schema) (os.FileInfo, error) {
	inUse.Lock()
	defer inUse.Unlock()
	info, err := os.Stat(path)
	if errors.Is(err, os.ErrNotExist) && mode == Create {
		if err := create(path); err != nil {
			return nil, err
		}
		info, err = os.Stat(path)
	}
	switch {
	case errors.Is(err, os.ErrNotExist):
		return nil, refuse.Errorf("%s: no such corpus: %w", path, os.ErrNotExist)
	case err != nil:
		return nil, refuse.Errorf("%w", err)
	case !info.Mode().IsRegular():
		return nil, refuse.Errorf("%s: not a corpus, but a folder or a device", path)
	case info.Size() > 0 && !isInUse(info):
		header, err := readHeader(path)
		if err != nil {
			return nil, err
		}
		if len(header) < headerSize || !strings.HasPrefix(string(header), sqliteMagic) {
			return nil, refuse.Errorf("%s: not a corpus, nor any SQLite database", path)
		}
		field := func(offset int) int { return int(int32(binary.BigEndian.Uint32(header[offset:]))) }
		if err := s.accept(path, field(68), field(60)); err != nil {
			return nil, err
		}
	}
	inUse.files = append(inUse.files, info)
	return info, nil
}

func dismiss(info os.FileInfo) {
	inUse.Lock()
	defer inUse.Unlock()
	inUse.files = slices.DeleteFunc(inUse.files, func(other os.FileInfo) bool { return other == info })
}

func create(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	f, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	return f.Close()
}

const headerSize = 100

func readHeader(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, refuse.Errorf("%w", err)
	}
	header, err := io.ReadAll(io.LimitReader(f, headerSize))
	return header, errors.Join(err, f.Close())
}

// isDatabase reports whether path is a SQLite file. It does not disturb one that
// is in use, and takes nothing from a pipe.
func isDatabase(path string) bool {
	inUse.Lock()
	defer inUse.Unlock()
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return false
	}
	if isInUse(info) {
		return true
	}
	header, _ := readHeader(path) // the caller's own use of the file reports the error
	return strings.HasPrefix(string(header), sqliteMagic)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
