package instance

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/text"
)

// document is a JSON file being read. It keeps the first error, so that a
// reader may go on and look once at the end.
type document struct {
	file text.File
	data []byte // strict JSON, with every byte where it is in file
	err  error
}

// value is a JSON value and its place. A missing one has no bytes.
type value struct {
	*document
	path       string
	start, end int
}

// isObject tells a JSON object from a set of moves, which also opens with a brace.
func isObject(data []byte) bool {
	rest, ok := bytes.CutPrefix(bytes.TrimSpace(data), []byte("{"))
	return ok && bytes.HasPrefix(bytes.TrimSpace(rest), []byte(`"`))
}

// measure is a JSON value of which only the length is kept.
type measure int

func (m *measure) UnmarshalJSON(data []byte) error {
	*m = measure(len(data))
	return nil
}

// root checks the syntax and returns the whole document.
func (d *document) root() value {
	var length measure
	var syntax *json.SyntaxError
	body := bytes.TrimLeft(d.data, " ")
	switch err := json.Unmarshal(d.data, &length); {
	case len(body) == 0:
		d.err = d.file.Errorf(0, "the file is empty")
	case errors.As(err, &syntax) && int(syntax.Offset) >= len(d.data) && strings.Contains(err.Error(), "unexpected end"):
		d.err = d.file.Errorf(len(d.data), "the JSON ends too soon; is the file cut short?")
	case errors.As(err, &syntax) && strings.Contains(err.Error(), "after top-level value"):
		d.err = d.file.Errorf(int(syntax.Offset)-1, "more follows the JSON value; of JSON Lines, give one line at a time")
	case errors.As(err, &syntax):
		d.err = d.file.Errorf(int(syntax.Offset)-1, "not JSON: %w", err)
	}
	start := len(d.data) - len(body)
	return value{d, "", start, start + int(length)}
}

func (v value) bytes() []byte { return v.data[v.start:v.end] }
func (v value) present() bool { return v.end > v.start }

func (v value) fail(format string, args ...any) {
	if v.err == nil {
		v.err = v.file.Errorf(v.start, "%s%w", strings.TrimLeft(v.path+": ", ".: "), fmt.Errorf(format, args...))
	}
}

// check fails with err, if there is one. A JSONError must be about the bytes of v.
func (v value) check(err error) {
	if within, ok := errors.AsType[*text.JSONError](err); ok {
		value{v.document, v.path, v.start + within.Offset, v.end}.fail("%w", within)
	} else if err != nil {
		v.fail("%w", err)
	}
}

// is reports whether v begins with one of the bytes, and fails if it does not.
func (v value) is(what, first string) bool {
	if v.err == nil && !v.present() {
		v.fail("missing")
	} else if v.err == nil && strings.IndexByte(first, v.data[v.start]) < 0 {
		v.fail("expected %s, found %s", what, text.Quote(string(v.bytes()[:min(v.end-v.start, 200)])))
	}
	return v.err == nil
}

// object is the members of a JSON object that have not been read yet.
type object struct {
	value
	members map[string]value
}

// object splits v into its members, under names that fold has put in a normal form.
func (v value) object(fold func(string) string) object {
	o := object{v, map[string]value{}}
	if !v.is("an object", "{") {
		return o
	}
	d := json.NewDecoder(bytes.NewReader(v.bytes()))
	_, err := d.Token()
	for err == nil && d.More() {
		var key json.Token
		var length measure
		if key, err = d.Token(); err == nil {
			err = d.Decode(&length)
		}
		name, end := fold(fmt.Sprint(key)), v.start+int(d.InputOffset())
		member := value{v.document, v.path + "." + strings.Trim(text.Quote(name), `"`), end - int(length), end}
		if _, twice := o.members[name]; twice {
			member.fail("given twice")
		}
		o.members[name] = member
	}
	v.check(err)
	return o
}

// fields is an object whose names are the format's, in any letter case.
func (v value) fields() object { return v.object(strings.ToLower) }

// named is an object whose names are the user's.
func (v value) named() object { return v.object(func(s string) string { return s }) }

func (o object) take(name string) value {
	member, ok := o.members[name]
	delete(o.members, name)
	if !ok || string(member.bytes()) == "null" {
		return value{o.document, o.path + "." + name, o.start, o.start}
	}
	return member
}

// done fails if a member was not read, since it may have been meant to change the claim.
func (o object) done() {
	for _, name := range slices.Sorted(maps.Keys(o.members)) {
		o.members[name].fail("unknown field")
	}
}

func (v value) string() (s string) {
	if v.is("a string", `"`) {
		v.check(json.Unmarshal(v.bytes(), &s))
	}
	return s
}

// flag is false if it is missing.
func (v value) flag() bool {
	return v.present() && v.is("true or false", "tf") && v.data[v.start] == 't'
}

func (v value) int() int {
	if !v.is("a whole number", "-0123456789") {
		return 0
	}
	digits := v.bytes()
	if whole, zeros, ok := bytes.Cut(digits, []byte(".")); ok && len(bytes.Trim(zeros, "0")) == 0 {
		digits = whole
	}
	n, err := strconv.Atoi(string(digits))
	if errors.Is(err, strconv.ErrRange) {
		v.fail("the number %s overflows 64 bits", text.Quote(string(digits)))
	} else if err != nil {
		v.fail("expected a whole number, found %s", text.Quote(string(digits)))
	}
	return n
}

// each visits the elements of an array of numbers or of such arrays. They keep
// the array's path, which is cheap; their line and column tell them apart.
func (v value) each(visit func(value)) {
	if !v.is("an array", "[") {
		return
	}
	depth, start := 0, v.start+1
	for i := start; i < v.end && v.err == nil; i++ {
		switch c := v.data[i]; {
		case c == ' ' && i == start:
			start++
		case c == '"' || c == '{':
			value{v.document, v.path, i, i + 1}.fail("expected only numbers and arrays here")
		case c == '[':
			depth++
		case c == ']' && depth > 0:
			depth--
		case (c == ',' || c == ']') && depth == 0:
			if n := len(bytes.TrimRight(v.data[start:i], " ")); n > 0 {
				visit(value{v.document, v.path, start, start + n})
			}
			start = i + 1
		}
	}
}

// vector appends an array of numbers to into[:0].
func (v value) vector(into heapgame.Vector) heapgame.Vector {
	into = into[:0]
	v.each(func(entry value) { into = append(into, entry.int()) })
	return into
}
