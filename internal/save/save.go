// Package save writes a file so that a failed write loses nothing.
package save

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/heapc/heapc/internal/refuse"
)

// Guard refuses a path at which there is a database, such as a corpus.
func Guard(path string) error {
	const magic = "SQLite format 3\x00"
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil //nolint:nilerr // then there is nothing to destroy
	}
	// One that has a log may be open, and closing a second descriptor would drop its locks.
	header := []byte(magic)
	if _, err := os.Stat(path + "-wal"); err != nil {
		clear(header)
		if f, err := os.Open(path); err == nil {
			_, _ = io.ReadFull(f, header) // a shorter file is no database
			_ = f.Close()
		}
	}
	if string(header) == magic {
		return refuse.Errorf("%s: is a database, which writing there would destroy; choose another name", path)
	}
	return nil
}

// Check refuses, before any work, a path that File would not be able to write.
func Check(path string) error {
	switch info, err := os.Stat(path); {
	case err == nil && info.IsDir():
		return refuse.Errorf("cannot write %s: it is a folder", path)
	case err == nil && !info.Mode().IsRegular():
		return nil
	}
	f, err := os.CreateTemp(filepath.Dir(linked(path)), ".heapc-")
	if err != nil {
		return refuse.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
	}
	return errors.Join(f.Close(), os.Remove(f.Name()), Guard(path))
}

// linked is the file that path leads to, or path itself if there is none yet.
func linked(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// Place is the same for all paths that name one file, whether or not it is there yet. It is "" for
// a device or a pipe, where no write replaces another.
func Place(path string) string {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return ""
	}
	const mostLinks, slash = 40, string(filepath.Separator)
	folder, _ := os.Getwd() // without one, no relative path can be written either
	for range mostLinks {
		if !filepath.IsAbs(path) {
			path = folder + slash + path // not cleaned, since "link/.." need not be "."
		}
		parent, name := filepath.Split(strings.TrimSuffix(path, slash))
		folder = linked(parent)
		target, err := os.Readlink(filepath.Join(folder, name))
		if err != nil {
			return filepath.Join(folder, name)
		}
		path = target
	}
	return path
}

// File replaces the file at path with what write produces, or leaves it as it
// was. A device or a pipe cannot be replaced, and is written to directly.
func File(path string, write func(io.Writer) error) error {
	path = linked(path)
	if err := Guard(path); err != nil {
		return err
	}
	old, err := os.Stat(path)
	exists := err == nil
	if exists && !old.Mode().IsRegular() {
		f, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		return errors.Join(write(f), f.Close())
	}

	temporary := filepath.Join(filepath.Dir(path), ".heapc-"+rand.Text())
	f, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
	}
	err = write(f)
	if err == nil && exists {
		err = f.Chmod(old.Mode().Perm())
	}
	if err == nil {
		err = f.Sync()
	}
	err = errors.Join(err, f.Close())
	if err == nil {
		err = os.Rename(temporary, path)
	}
	if err != nil {
		return errors.Join(fmt.Errorf("%s: %w", path, err), os.Remove(temporary))
	}
	return nil
}
