package version

import (
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"testing"
)

func TestBuildsThatNoCommitNamesAreToldApart(t *testing.T) {
	dir := t.TempDir()
	for name, contents := range map[string]string{"one": "1", "copy": "1", "other": "2"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(contents), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	const commit = "v0.0.0-20260101000000-0123456789ab"
	program := func(version string) *debug.BuildInfo {
		return &debug.BuildInfo{Main: debug.Module{Path: module, Version: version}}
	}
	for _, c := range []struct {
		info   *debug.BuildInfo
		stamp  string
		hashed bool
	}{
		{program("v1.2.3"), "v1.2.3", false},
		{program(commit), commit, false},
		{program(commit + "+dirty"), commit + "+dirty", true},
		{program("(devel)"), unstamped, true},
		{&debug.BuildInfo{Main: debug.Module{Path: "mine", Version: "(devel)"}, Deps: []*debug.Module{{Path: module, Version: "v1.2.3"}}}, "v1.2.3", false},
	} {
		of := func(name string) string { return exact(c.info, filepath.Join(dir, name)) }
		if !strings.HasPrefix(of("one"), c.stamp) || of("one") != of("copy") || (of("one") != of("other")) != c.hashed || of("missing") != c.stamp {
			t.Errorf("%s: got %q, %q, %q and %q", c.stamp, of("one"), of("copy"), of("other"), of("missing"))
		}
	}
}
