package main

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/heapc/heapc/internal/must"
)

// In the command and what it is built of, only a kind's own file asks whether a source or a game is of that kind.
func TestAKindIsAskedForOnlyInItsOwnFile(t *testing.T) {
	questions := map[string]*regexp.Regexp{
		"program.go": regexp.MustCompile(`\.(Program|Run)( [!=]= nil|; )`),
		"dynamic.go": regexp.MustCompile(`\*dynamic\.Game|[!=]= (string\()?reduce\.Dynamic|case reduce\.Dynamic`),
	}
	root, seen := os.DirFS(filepath.Join("..", "..")), map[string]bool{}
	for _, pattern := range []string{"corpus/*.go", "corpus/*/*.go", "corpus/sweep/*/*.go", "cmd/heapc/*.go", "cmd/explorer/*.go"} {
		isTest := func(file string) bool { return strings.HasSuffix(file, "_test.go") }
		for _, file := range slices.DeleteFunc(must.Get(fs.Glob(root, pattern)), isTest) {
			for own, asks := range questions {
				if !asks.Match(must.Get(fs.ReadFile(root, file))) {
					continue
				}
				seen[own] = true
				if path.Base(file) != own {
					t.Errorf("%s asks what belongs in %s", file, own)
				}
			}
		}
	}
	if len(seen) != len(questions) {
		t.Errorf("the questions were found only for %v", seen)
	}
}
