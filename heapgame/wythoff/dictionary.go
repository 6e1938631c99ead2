package wythoff

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/heapc/heapc/internal/must"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

const (
	maxDictionaryBits = 1 << 20 // in all words and translations
	maxProcessBits    = 1 << 28
)

// Dictionary is a prefix-free set of binary words, each with a translation.
type Dictionary struct {
	trie []node // the root is first
}

type node struct {
	next        [2]int // 0 where no word goes on
	word        bool
	translation string
}

// NewDictionary takes words and translations as strings of 0 and 1. A translation may be empty.
func NewDictionary(translations map[string]string) (*Dictionary, error) {
	if len(translations) == 0 {
		return nil, refuse.Errorf("the dictionary has no words")
	}
	d, size := &Dictionary{make([]node, 1)}, 0
	words := slices.Sorted(maps.Keys(translations))
	for i, word := range words {
		translation := translations[word]
		size += len(word) + len(translation)
		switch {
		case size > maxDictionaryBits:
			return nil, refuse.Errorf("the dictionary is past the limit of %d bits", maxDictionaryBits)
		case word == "" || !isBinary(word):
			return nil, refuse.Errorf("the word %s is not one or more of 0 and 1", text.Quote(word))
		case !isBinary(translation):
			return nil, refuse.Errorf("the translation %s of %s is not made of 0 and 1",
				text.Quote(translation), text.Quote(word))
		case i > 0 && strings.HasPrefix(word, words[i-1]):
			return nil, refuse.Errorf("the word %s begins with the word %s; a dictionary is prefix-free",
				text.Quote(word), text.Quote(words[i-1]))
		}
		at := 0
		for _, bit := range []byte(word) {
			if d.trie[at].next[bit&1] == 0 {
				d.trie[at].next[bit&1] = len(d.trie)
				d.trie = append(d.trie, node{})
			}
			at = d.trie[at].next[bit&1]
		}
		d.trie[at].word, d.trie[at].translation = true, translation
	}
	return d, nil
}

func isBinary(s string) bool { return strings.Trim(s, "01") == "" }

// Run is the dictionary process: read the word at the head, append its translation
// to the string, and move the head past the word. It returns the first length bits,
// or all of them if the process stops before that because no word matches.
// Whether it stops later is undecidable in general.
func (d *Dictionary) Run(ctx context.Context, start string, length int) (bits string, stopped bool, err error) {
	if !isBinary(start) {
		return "", false, refuse.Errorf("the start %s is not made of 0 and 1", text.Quote(start))
	}
	if length < 0 || length > maxProcessBits {
		return "", false, refuse.Errorf("the length is %d; it must be from 0 to %d", length, maxProcessBits)
	}
	s, at := []byte(start), 0
	for head := 0; len(s) < length; head++ {
		if err := poll(ctx, head); err != nil {
			return "", false, err
		}
		if head == len(s) || d.trie[at].next[s[head]&1] == 0 {
			return string(s), true, nil
		}
		at = d.trie[at].next[s[head]&1]
		if d.trie[at].word {
			s, at = append(s, d.trie[at].translation...), 0
		}
	}
	return string(s[:length]), false, nil
}

// MaharajaDictionary is Larsson and Wästlund's dictionary for Maharaja Nim, cut to
// the nine words that ten million columns use. Let bit x be 0 if column x has an
// upper P-position, else 1. The bits are lead, and then what the process makes of start.
func MaharajaDictionary() (d *Dictionary, lead, start string) {
	d = must.Get(NewDictionary(map[string]string{
		"1":         "0",
		"01":        "100",
		"00100":     "100101100",
		"00110":     "10010100",
		"000100":    "10010110100",
		"001110":    "100100100",
		"0010110":   "10010011000",
		"00000100":  "100101100111000",
		"000010010": "1001001111000100",
	}))
	return d, "00010110", "00100"
}
