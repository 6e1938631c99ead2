package turing

import (
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"github.com/heapc/heapc/internal/text"
)

// maxXMLDepth leaves room for JFLAP's building blocks, which are refused later
// and by name.
const maxXMLDepth = 64

// An element of an XML file, with the place of its opening tag.
type element struct {
	place
	name     string
	attrs    []xml.Attr
	content  []byte
	children []*element
}

// parseXML returns the root element of a file.
func parseXML(f text.File) (*element, error) {
	source := string(f.Data)
	d := xml.NewDecoder(strings.NewReader(source))
	// Whatever encoding the file declares, it has been decoded already.
	d.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	top := &element{place: startOf(f)}
	open, at := []*element{top}, top.place
	for {
		from := d.InputOffset()
		token, err := d.Token()
		end := at.after(source[from:d.InputOffset()])
		if errors.Is(err, io.EOF) {
			break
		} else if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			return nil, end.errorf("malformed XML: %s", syntax.Msg)
		} else if err != nil {
			return nil, end.errorf("malformed XML: %w", err)
		}
		parent := open[len(open)-1]
		switch t := token.(type) {
		case xml.StartElement:
			if len(open) > maxXMLDepth {
				return nil, at.errorf("elements nested deeper than the limit of %d", maxXMLDepth)
			}
			e := &element{place: at, name: t.Name.Local, attrs: t.Attr}
			parent.children, open = append(parent.children, e), append(open, e)
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.CharData:
			parent.content = append(parent.content, t...)
		}
		at = end
	}
	switch len(top.children) {
	case 0:
		return nil, top.errorf("malformed XML: no element")
	case 1:
		return top.children[0], nil
	}
	return nil, top.children[1].errorf("a second XML document; a file holds one machine")
}

func (e *element) attr(name string) string {
	for _, a := range e.attrs {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// child returns the first child of that name, or nil.
func (e *element) child(name string) *element {
	for _, c := range e.children {
		if c.name == name {
			return c
		}
	}
	return nil
}

func (e *element) trimmed() string { return strings.TrimSpace(string(e.content)) }

// find returns the first element below e that passes the test, or nil.
func (e *element) find(test func(*element) bool) *element {
	for _, c := range e.children {
		if test(c) {
			return c
		}
		if found := c.find(test); found != nil {
			return found
		}
	}
	return nil
}
