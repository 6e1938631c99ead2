// Package version names the running build of heapc.
package version

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"
	"sync"
)

const (
	module = "github.com/heapc/heapc"
	// unstamped is the version of a build that the Go toolchain did not stamp.
	unstamped = "v0.1.0-devel"
)

// String is the module's version, whether heapc is the program or a dependency of it.
func String() string { return find() }

// Exact is String, and also tells apart the builds of heapc that no commit names,
// by a hash of the executable. It does not if that cannot be read, nor in another
// module's programs, which differ from each other although their heapc is the same.
func Exact() string { return findExact() }

var (
	find      = sync.OnceValue(func() string { return stamp(buildInfo()) })
	findExact = sync.OnceValue(func() string {
		path, _ := os.Executable() // without one, there is nothing to read
		return exact(buildInfo(), path)
	})
)

func buildInfo() *debug.BuildInfo {
	if info, ok := debug.ReadBuildInfo(); ok {
		return info
	}
	return new(debug.BuildInfo)
}

func stamp(info *debug.BuildInfo) string {
	for _, m := range append(info.Deps, &info.Main) {
		if m.Path == module && m.Version != "" && m.Version != "(devel)" {
			return m.Version
		}
	}
	return unstamped
}

func exact(info *debug.BuildInfo, executable string) string {
	v := stamp(info)
	if info.Main.Path != module || v != unstamped && !strings.HasSuffix(v, "+dirty") {
		return v
	}
	f, err := os.Open(executable)
	if err != nil {
		return v
	}
	defer func() { _ = f.Close() }()
	sum := sha256.New()
	if _, err := io.Copy(sum, f); err != nil {
		return v
	}
	return fmt.Sprintf("%s build %.6x", v, sum.Sum(nil))
}
