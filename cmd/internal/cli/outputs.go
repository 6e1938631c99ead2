package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/heapc/heapc/corpus"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/save"
)

// The flags that say where to write, in every command that has them. A file needs its folder to be
// there. The others are made with their folders.
var (
	fileFlags = []string{"output", "certificate", "lean", "instance", "junit"}
	madeFlags = []string{"dimacs", "failures", "corpus"}
)

// IsStdout reports whether the path of an output stands for standard output.
func IsStdout(path string) bool { return path == "" || path == "-" }

// path is the value of such a flag, or "" if the command has none.
func (f Flags) path(name string) string {
	if f.Lookup(name) == nil {
		return ""
	}
	return f.Value(name)
}

// checkOutputs refuses, before any work, a file that could not be written and two flags that name one file.
// With toFolder, -o names a folder that the command makes.
func (f Flags) checkOutputs(toFolder bool) error {
	named := map[string]string{} // the flags, by place
	for _, name := range slices.Concat(fileFlags, madeFlags) {
		path := f.path(name)
		if IsStdout(path) {
			continue
		}
		var err error
		if name == "output" && toFolder {
			err = save.Guard(path)
		} else if slices.Contains(fileFlags, name) && !f.willMake(filepath.Dir(path)) {
			err = save.Check(path)
		}
		if err != nil {
			return err
		}
		place := save.Place(path)
		if place != "" && named[place] != "" {
			return refuse.Errorf("--%s and --%s name the same path", named[place], name)
		}
		named[place] = name
	}
	return nil
}

// willMake reports whether a folder is missing, but is made for the corpus or for --dimacs before any file is written.
func (f Flags) willMake(folder string) bool {
	leadsTo := func(made string) bool {
		const slash = string(filepath.Separator)
		return made != "" && strings.HasPrefix(save.Place(made)+slash, save.Place(folder)+slash)
	}
	records := f.Lookup("no-record") != nil && !f.Asked("no-record")
	return !IsFolder(folder) && (leadsTo(f.path("dimacs")) || records && leadsTo(corpus.Path(f.Value("corpus"))))
}

// IsFolder reports whether there is one at path.
func IsFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
