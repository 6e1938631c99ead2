package cli

import (
	"os"

	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/save"
)

// outputFlags say where to write, in every command that has them. A corpus is guarded when a file is saved.
var outputFlags = []string{"output", "certificate", "lean", "instance", "junit", "dimacs", "failures"}

// IsStdout reports whether the path of an output stands for standard output.
func IsStdout(path string) bool { return path == "" || path == "-" }

// checkOutputs refuses, before any work, two flags that name one file, and an -o that would destroy a database.
func (f Flags) checkOutputs() error {
	named := map[string]string{} // the flags, by place
	for _, name := range outputFlags {
		if !f.Changed(name) || IsStdout(f.Value(name)) {
			continue
		}
		place := save.Place(f.Value(name))
		if place != "" && named[place] != "" {
			return refuse.Errorf("--%s and --%s name the same path", named[place], name)
		}
		named[place] = name
	}
	if f.Changed("output") {
		return save.Guard(f.Value("output"))
	}
	return nil
}

// IsFolder reports whether there is one at path.
func IsFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
