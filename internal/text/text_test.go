package text

import (
	"strings"
	"testing"

	"github.com/heapc/heapc/internal/refuse"
)

func TestDecode(t *testing.T) {
	for name, saved := range map[string]string{
		"UTF-8":        "é\nb",
		"mark, CRLF":   "\ufeffé\r\nb",
		"CR":           "é\rb",
		"UTF-16LE":     "\xff\xfe\xe9\x00\r\x00\n\x00b\x00",
		"UTF-16BE":     "\xfe\xff\x00\xe9\x00\n\x00b",
		"Windows-1252": "\xe9\r\nb",
	} {
		if got := string(Decode("f", []byte(saved)).Data); got != "é\nb" {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestErrorsCountLinesAndCharacters(t *testing.T) {
	err := Decode("f", []byte("a\r\n−x")).Errorf(5, "bad %s", "x")
	if err.Error() != "f:2:2: bad x" || !refuse.Is(err) {
		t.Errorf("got %v", err)
	}
}

func TestReadStopsAtTheLimit(t *testing.T) {
	if f, err := Read("f", strings.NewReader("abc"), 3); err != nil || string(f.Data) != "abc" {
		t.Errorf("at the limit: %q, %v", f.Data, err)
	}
	if _, err := Read("f", strings.NewReader("abcd"), 3); !refuse.Is(err) {
		t.Errorf("past the limit: %v", err)
	}
}
