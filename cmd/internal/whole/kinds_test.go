package whole

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/heapc/heapc/internal/must"
)

// Only the file of a kind, a reader, and the one switch of a layer may ask for the kind of a source or a game.
func TestOnlyDispatchersAskForAKind(t *testing.T) {
	sourceSwitches := []string{"internal/source/source.go", "reduce/source.go", "verify/fuzz/kind.go"}
	tree := os.DirFS(root)
	for _, kind := range []struct {
		own, question string
		others        []string
	}{
		{"machine.go", `\.(Machine|Automaton)( [!=]= nil|; )|Source\.Kind\(\) [!=]=`,
			append([]string{"ca/turing/bbchallenge.go", "corpus/sweep/list.go", "verify/fuzz/target.go"}, sourceSwitches...)},
		{"program.go", `\.Program( [!=]= nil|; )|\.\(program\)`, sourceSwitches},
		{"dynamic.go", `\.\(\*dynamic\.Game\)|case \*dynamic\.Game|([!=]=|case) (string\()?reduce\.Dynamic|[!=]= "dynamic"`,
			[]string{"corpus/examine/targets.go", "internal/diagram/game.go", "verify/check.go",
				"verify/instance/family.go", "verify/internal/reference/game.go"}},
	} {
		asks, seen := regexp.MustCompile(kind.question), 0
		err := fs.WalkDir(tree, ".", func(file string, _ fs.DirEntry, err error) error {
			if path.Ext(file) == ".go" && !strings.HasSuffix(file, "_test.go") && asks.Match(must.Get(fs.ReadFile(tree, file))) {
				seen++
				if path.Base(file) != kind.own && !slices.Contains(kind.others, file) {
					t.Errorf("%s asks what belongs in %s, or in a method of the model", file, kind.own)
				}
			}
			return err
		})
		if err != nil || seen == 0 {
			t.Errorf("%d files ask %s: %v", seen, kind.question, err)
		}
	}
}
