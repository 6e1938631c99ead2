package formula

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/heapc/heapc/internal/text"
)

// The kinds of token that are not one punctuation mark.
const (
	name   = 'a'
	number = '0'
	let    = 'L'
	end    = 0
)

type token struct {
	kind    rune
	text    string
	offset  int
	newLine bool // first on its line
}

var synonyms = map[string]rune{
	"not": '!', "~": '!', "¬": '!',
	"and": '&', "&&": '&', "∧": '&', "·": '&',
	"or": '|', "||": '|', "∨": '|',
	"xor": '^', "⊕": '^', "⊻": '^',
	"let": let, "′": '\'', "’": '\'',
}

func scan(f text.File) ([]token, error) {
	var tokens []token
	newLine := true
	for at := 0; at < len(f.Data); {
		rest := f.Data[at:]
		r, size := utf8.DecodeRune(rest)
		while := func(in func(rune) bool) int { return len(rest) - len(bytes.TrimLeftFunc(rest, in)) }
		kind := r
		switch {
		case r == '#' || bytes.HasPrefix(rest, []byte("//")):
			at += while(func(r rune) bool { return r != '\n' })
			continue
		case unicode.IsSpace(r):
			at, newLine = at+size, newLine || r == '\n'
			continue
		case '0' <= r && r <= '9':
			kind, size = number, while(func(r rune) bool { return '0' <= r && r <= '9' })
		case unicode.IsLetter(r) || r == '_':
			kind, size = name, while(func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' })
		case bytes.HasPrefix(rest, []byte("&&")) || bytes.HasPrefix(rest, []byte("||")):
			size = 2
		case text.IsMinus(r):
			kind = '-'
		}
		word := string(rest[:size])
		if synonym, ok := synonyms[strings.ToLower(word)]; ok {
			kind = synonym
		} else if !strings.ContainsRune("a0!&|^()[]=;'+-", kind) {
			return nil, f.Errorf(at, "%s has no meaning in a formula; the operators are ! & ^ |", text.Quote(word))
		}
		tokens = append(tokens, token{kind, word, at, newLine})
		at, newLine = at+size, false
	}
	return append(tokens, token{end, "", len(f.Data), true}), nil
}
