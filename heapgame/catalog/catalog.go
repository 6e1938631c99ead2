// Package catalog names the games of package heapgame's families, builds each
// from parameters as a user types them, and asks all of them the same questions.
//
// It answers by the quickest exact means that it has, closed forms included. To
// check a theorem, use the family's own package, which keeps them apart.
package catalog

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/heapc/heapc/heapgame/internal/mapped"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

// Entry describes a named game.
type Entry struct {
	Name  string `json:"name"`
	Rules string `json:"rules"`
	// Position says what the numbers of a position are.
	Position string  `json:"position,omitempty"`
	Params   []Param `json:"parameters"`
	// Example holds parameters that give a typical game, as NAME=VALUE.
	Example []string `json:"example,omitempty"`

	open func(p *params) *Game
}

// Param is a parameter of a named game.
type Param struct {
	Name     string `json:"name"`
	About    string `json:"about"`
	Default  string `json:"default,omitempty"`
	Required bool   `json:"required,omitempty"`
}

func required(name, about string) Param { return Param{Name: name, About: about, Required: true} }
func optional(name, value, about string) Param {
	return Param{Name: name, About: about, Default: value}
}

// Entries returns the named games, family by family.
func Entries() []Entry {
	return slices.Concat(
		heapEntries(), nimEntries(), mullerEntries(), wythoffEntries(), vectorEntries(), dynamicEntries(), otherEntries(),
	)
}

// Find returns the entry of a name, in any letter case.
func Find(name string) (Entry, error) {
	key := strings.NewReplacer("_", "-", " ", "-", "è", "e").Replace(strings.ToLower(strings.TrimSpace(name)))
	var names, similar []string
	for _, e := range Entries() {
		if e.Name == key || e.Name+"-nim" == key {
			return e, nil
		}
		names = append(names, e.Name)
		if len(key) >= 3 && strings.Contains(e.Name, key[:min(len(key), 4)]) {
			similar = append(similar, e.Name)
		}
	}
	if similar != nil {
		names = similar
	}
	return Entry{}, refuse.Errorf("%s is not a named game; try %s", text.Quote(name), strings.Join(names, ", "))
}

// Open returns a named game. Each parameter is NAME=VALUE.
func Open(name string, parameters ...string) (*Game, error) {
	e, err := Find(name)
	if err != nil {
		return nil, err
	}
	values, err := e.Read(parameters...)
	if err != nil {
		return nil, err
	}
	return e.build(values)
}

// Read checks the names of parameters given as NAME=VALUE, and adds the defaults.
func (e Entry) Read(parameters ...string) (map[string]string, error) {
	values := map[string]string{}
	for _, parameter := range parameters {
		name, value, ok := strings.Cut(parameter, "=")
		if !ok {
			return nil, refuse.Errorf("the parameter %s is not NAME=VALUE", text.Quote(parameter))
		}
		name, err := e.paramNamed(strings.TrimSpace(name))
		if err != nil {
			return nil, err
		}
		if _, twice := values[name]; twice {
			return nil, refuse.Errorf("%s: the parameter %s is given twice", e.Name, name)
		}
		values[name] = strings.TrimSpace(value)
	}
	for _, p := range e.Params {
		if _, given := values[p.Name]; !given && p.Required {
			return nil, refuse.Errorf("%s needs the parameter %s: %s", e.Name, p.Name, p.About)
		} else if !given && p.Default != "" {
			values[p.Name] = p.Default
		}
	}
	return values, nil
}

// paramNamed ignores letter case, unless it tells two parameters apart as it does g and G.
func (e Entry) paramNamed(name string) (string, error) {
	names := mapped.Slice(e.Params, func(p Param) string { return p.Name })
	if slices.Contains(names, name) {
		return name, nil
	}
	if i := slices.IndexFunc(names, func(s string) bool { return strings.EqualFold(s, name) }); i >= 0 {
		return names[i], nil
	}
	taken := cmp.Or(strings.Join(names, ", "), "none")
	return "", refuse.Errorf("%s has no parameter %s; it takes %s", e.Name, text.Quote(name), taken)
}

func (e Entry) build(values map[string]string) (*Game, error) {
	p := &params{entry: e, values: maps.Clone(values)}
	g := e.open(p)
	if p.err != nil {
		return nil, refuse.Errorf("%s: %w", e.Name, p.err)
	}
	g.Name, g.Params = e.Name, p.values
	return g, nil
}
