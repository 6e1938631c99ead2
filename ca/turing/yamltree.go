package turing

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"sort"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/heapc/heapc/internal/text"
)

// A yamlNode is a node that knows its place in the file, with aliases followed.
// The zero value stands for a key that is absent.
type yamlNode struct {
	node *yaml.Node
	place
	*faults // of the file
	locate  locator
}

// A locator turns a line and column of a document into a place in the file.
type locator func(line, column int) place

type yamlPair struct{ key, value yamlNode }

var (
	yamlError = regexp.MustCompile(`(?s)^(?:yaml: )?(line \d+: )?(.*)`)
	// tabsOnly is a blank line, which the library would take for wrong indentation.
	tabsOnly = regexp.MustCompile(`(?m)^[ \t]*\t[ \t]*(#|$)`)
)

// parseYAML returns the root of a text that holds one document.
func parseYAML(source string, f *faults, locate locator) yamlNode {
	source = tabsOnly.ReplaceAllStringFunc(source, strings.NewReplacer("\t", " ").Replace)
	root := yamlNode{place: locate(1, 1), faults: f, locate: locate}
	documents, err := yamlDocuments(source)
	if err != nil {
		f.note(explainYAML(source, err, locate))
	}
	for _, doc := range documents {
		switch next := root.child(doc.Content[0]); {
		case next.null():
		case root.null():
			root = next
		default:
			f.note(next.errorf("a second YAML document; a file holds one machine"))
		}
	}
	return root
}

func yamlDocuments(source string) (documents []*yaml.Node, err error) {
	for d := yaml.NewDecoder(strings.NewReader(source)); ; {
		doc := new(yaml.Node)
		if err := d.Decode(doc); errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return nil, err
		}
		documents = append(documents, doc)
	}
}

// explainYAML names the line at fault, and the cure if one is known. The library names the
// line before the part that it was reading, so the line is where a cut text first fails alike.
func explainYAML(source string, err error, locate locator) error {
	lines := strings.SplitAfter(source, "\n")
	line := sort.Search(len(lines)-1, func(i int) bool {
		_, cut := yamlDocuments(strings.Join(lines[:i+1], ""))
		return cut != nil && cut.Error() == err.Error()
	})
	cause := yamlError.FindStringSubmatch(err.Error())[2]
	before, _, hasNoBreak := strings.Cut(source, noBreakSpace)
	switch faulty := lines[line]; {
	case hasNoBreak:
		at := place{line: 1, column: 1}.after(before)
		at = locate(at.line, at.column)
		cause += fmt.Sprintf(" (line %d has a no-break space, which YAML does not take for a space)", at.line)
	case strings.HasPrefix(strings.TrimLeft(faulty, " "), "\t"):
		cause += "; indent with spaces"
	case strings.ContainsAny(faulty, "?@`%*&!|>"):
		cause += "; put quotes around a name or symbol that holds one of ? @ ` % * & ! | >, as in 'odd?'"
	}
	return locate(line+1, 1).errorf("malformed YAML: %s", cause)
}

// embedded parses the document that is the text of a scalar. Only a literal
// block keeps its lines, so in any other scalar all places are the scalar's own.
func (n yamlNode) embedded(f text.File) yamlNode {
	source := n.scalar("the source code")
	if n.node.Style&yaml.LiteralStyle == 0 {
		return parseYAML(source.text, n.faults, func(int, int) place { return n.place })
	}
	outer, indent := strings.Split(string(f.Data), "\n"), 0
	for i, line := range strings.Split(source.text, "\n") {
		if line != "" && n.node.Line+i < len(outer) {
			indent = utf8.RuneCountInString(outer[n.node.Line+i]) - utf8.RuneCountInString(line)
			break
		}
	}
	locate := func(line, column int) place { return n.locate(n.node.Line+line, indent+column) }
	return parseYAML(source.text, n.faults, locate)
}

func (n yamlNode) child(node *yaml.Node) yamlNode {
	at := n.locate(node.Line, node.Column)
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	return yamlNode{node, at, n.faults, n.locate}
}

func (n yamlNode) is(kind yaml.Kind) bool { return n.node != nil && n.node.Kind == kind }

func (n yamlNode) null() bool {
	return n.node == nil || n.is(yaml.ScalarNode) && n.node.ShortTag() == "!!null"
}

// scalar returns a value as it was typed, so 0011 is four characters.
func (n yamlNode) scalar(what string) span {
	if n.null() || !n.is(yaml.ScalarNode) {
		n.note(n.errorf("%s must be text; put it in quotes", what))
	}
	return span{n.node.Value, n.place}
}

// pairs returns the entries of a mapping in order. Null and [] are the empty mapping.
// After a fault so is every mapping, since aliases can repeat a large one very often.
func (n yamlNode) pairs(what string) (pairs []yamlPair) {
	if n.null() || n.is(yaml.SequenceNode) && len(n.node.Content) == 0 || n.err != nil {
		return nil
	}
	if !n.is(yaml.MappingNode) {
		n.note(n.errorf("%s must be a mapping, with a space after each colon", what))
	}
	for i := 0; i+1 < len(n.node.Content) && n.err == nil; i += 2 {
		key := n.child(n.node.Content[i])
		if key.node.ShortTag() == "!!merge" {
			n.note(key.errorf("YAML merge keys (<<) are not supported; write the entries out"))
		}
		pairs = append(pairs, yamlPair{key, n.child(n.node.Content[i+1])})
	}
	return pairs
}

// A yamlField is an entry of a mapping whose keys are distinct names.
type yamlField struct {
	name  span
	value yamlNode
}

func (n yamlNode) fields(what string) (fields []yamlField) {
	seen := map[string]int{}
	for _, p := range n.pairs(what) {
		name := p.key.scalar("a key of " + what)
		if line, ok := seen[name.text]; ok {
			n.note(name.errorf("%s already has the key %s, on line %d", what, text.Quote(name.text), line))
			return nil
		}
		seen[name.text] = name.line
		fields = append(fields, yamlField{name, p.value})
	}
	return fields
}
