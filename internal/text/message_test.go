package text

import "testing"

func TestPrintable(t *testing.T) {
	if got, want := Printable("é\ta\nb\x1b[2J\u202e\xff"), "é a b\ufffd[2J\ufffd\ufffd"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCount(t *testing.T) {
	for want, got := range map[string]string{
		"0 cells": Count(0, "cell"), "1 entry": Count(1, "entry"), "2 entries": Count(2, "entry"), "3 matches": Count(3, "match"),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
