package text

import (
	"bytes"
	"cmp"
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// StrictJSON blanks the comments and trailing commas of JSON as people edit it, and
// mends its minus signs, in a copy. Every byte stays where it was.
func StrictJSON(data []byte) []byte {
	data = slices.Clone(data)
	blank := func(from, to int) int {
		copy(data[from:to], bytes.Repeat([]byte{' '}, to-from))
		return to
	}
	upTo := func(from int, closer string) int {
		if n := bytes.Index(data[from:], []byte(closer)); n >= 0 {
			return from + n + len(closer)
		}
		return len(data)
	}
	comma := -1 // the last token, if it was a comma
	for i := 0; i < len(data); {
		r, size := utf8.DecodeRune(data[i:])
		switch {
		case r == ' ' || r == '\n' || r == '\t' || r == '\u00a0':
			i = blank(i, i+size)
			continue
		case r == '#' || r == '/' && bytes.HasPrefix(data[i:], []byte("//")):
			i = blank(i, upTo(i, "\n"))
			continue
		case r == '/' && bytes.HasPrefix(data[i:], []byte("/*")):
			i = blank(i, upTo(i+2, "*/"))
			continue
		case r == '"':
			for ; i+size < len(data) && data[i+size] != '"'; size++ {
				if data[i+size] == '\\' {
					size++
				}
			}
			size++
		case (r == ']' || r == '}') && comma >= 0:
			data[comma] = ' '
		case r != '-' && IsMinus(r):
			data[blank(i, i+size)-1] = '-'
		}
		if comma = -1; r == ',' {
			comma = i
		}
		i += size
	}
	return data
}

// JSONError is a fault at a byte offset of some JSON.
type JSONError struct {
	Offset int
	Cause  string
}

func (e *JSONError) Error() string { return e.Cause }

// DecodeJSON reads data, which must be one object, into a struct that has all its
// fields. What is wrong with the JSON is a *JSONError, which names no Go type.
func DecodeJSON(data []byte, into any) error {
	d := json.NewDecoder(bytes.NewReader(data))
	d.DisallowUnknownFields()
	if err := d.Decode(into); err != nil {
		return explainJSON(data, err)
	}
	if rest := bytes.TrimLeft(data[d.InputOffset():], " \t\r\n"); len(rest) > 0 {
		return &JSONError{len(data) - len(rest), "text follows the object"}
	}
	return nil
}

var jsonKinds = map[reflect.Kind]string{
	reflect.Bool: "true or false", reflect.String: "a string", reflect.Slice: "an array", reflect.Struct: "an object",
}

func explainJSON(data []byte, err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return &JSONError{len(data), "the JSON ends too soon; is the file cut short?"}
	}
	if e, ok := errors.AsType[*json.SyntaxError](err); ok {
		return &JSONError{int(e.Offset) - 1, "not JSON: " + e.Error()}
	}
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		want := jsonKinds[e.Type.Kind()]
		if e.Type.Kind() == reflect.Pointer || reflect.PointerTo(e.Type).Implements(reflect.TypeFor[encoding.TextUnmarshaler]()) {
			want = "a string"
		}
		cause := fmt.Sprintf("%s: expected %s, found a JSON %.40s", e.Field, cmp.Or(want, "a whole number"), e.Value)
		return &JSONError{int(e.Offset) - 1, strings.TrimPrefix(cause, ": ")}
	}
	// The decoder has no type for this error, and does not say where the field is.
	if quoted, ok := strings.CutPrefix(err.Error(), "json: unknown field "); ok {
		name, _ := strconv.Unquote(quoted)
		return &JSONError{keyOffset(data, quoted), "unknown field " + Quote(name)}
	}
	return err
}

// keyOffset finds where a quoted name is first followed by a colon, or else is 0.
func keyOffset(data []byte, quoted string) int {
	for rest, found := data, true; found; {
		if _, rest, found = bytes.Cut(rest, []byte(quoted)); bytes.HasPrefix(bytes.TrimSpace(rest), []byte(":")) {
			return len(data) - len(rest) - len(quoted)
		}
	}
	return 0
}
