// Package version names the running build of heapc.
package version

import (
	"runtime/debug"
	"sync"
)

const (
	module = "github.com/heapc/heapc"
	// unstamped is the version of a build that the Go toolchain did not stamp.
	unstamped = "v0.1.0-devel"
)

// String is the module's version, whether heapc is the program or a dependency of it.
func String() string { return find() }

var find = sync.OnceValue(func() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, m := range append(info.Deps, &info.Main) {
			if m.Path == module && m.Version != "" && m.Version != "(devel)" {
				return m.Version
			}
		}
	}
	return unstamped
})
