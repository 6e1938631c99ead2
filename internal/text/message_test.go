package text

import "testing"

func TestPrintable(t *testing.T) {
	if got, want := Printable("é\ta\nb\x1b[2J\u202e\xff"), "é a b\ufffd[2J\ufffd\ufffd"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
