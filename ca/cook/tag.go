package cook

import (
	"fmt"
	"slices"
	"strings"

	"github.com/heapc/heapc/internal/arith"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

// Tag is a tag system. A step appends the production of the word's first symbol, and deletes so
// many symbols from the front. It halts when the word is shorter than that.
type Tag struct {
	Deletion int
	// Symbols are single characters, in ascending order. Productions, one for each, and Word hold their numbers.
	Symbols     []string
	Productions [][]int
	Word        []int
}

// filler is a symbol of a machine's tag system that is never first, and so needs no number.
const filler = -1

// Spell writes a word by the names of its symbols, with spaces if any name is longer than a character.
func (t Tag) Spell(word []int) string {
	names, between := make([]string, len(word)), ""
	for i, symbol := range word {
		names[i] = "x"
		if symbol != filler {
			names[i] = t.Symbols[symbol]
		}
	}
	if slices.ContainsFunc(t.Symbols, func(name string) bool { return len([]rune(name)) > 1 }) {
		between = " "
	}
	return strings.Join(names, between)
}

// Rules is the productions as ReadTag takes them, as in "a:bc,b:a,c:aaa".
func (t Tag) Rules() string { return t.rules(":", ",") }

func (t Tag) rules(arrow, between string) string {
	rules := make([]string, len(t.Symbols))
	for i, name := range t.Symbols {
		rules[i] = strings.TrimSpace(name + arrow + t.Spell(t.Productions[i]))
	}
	return strings.Join(rules, between)
}

// String is as in "the 2-tag system a:bc,b:a,c:aaa on aaa".
func (t Tag) String() string {
	return fmt.Sprintf("the %d-tag system %s on %s", t.Deletion,
		brief(t.Rules(), "of "+text.Counted(len(t.Symbols), "symbol")),
		brief(t.Spell(t.Word), text.Counted(len(t.Word), "symbol")))
}

func (t Tag) listing() string {
	return fmt.Sprintf("deletion: %d\nword: %s\n%s", t.Deletion, t.Spell(t.Word), t.rules(" -> ", "\n"))
}

func (t Tag) lower(p *Program) (Cyclic, error) {
	if len(t.Productions) != len(t.Symbols) {
		return Cyclic{}, refuse.Errorf("a tag system needs one production for each symbol")
	}
	for i, name := range t.Symbols {
		if !symbolName.MatchString(name) || i > 0 && name <= t.Symbols[i-1] {
			return Cyclic{}, refuse.Errorf("the symbol %s is out of order, or is not %s", text.Quote(name), symbolRule)
		}
	}
	for _, symbol := range append(slices.Concat(t.Productions...), t.Word...) {
		if symbol < 0 || symbol >= len(t.Symbols) {
			return Cyclic{}, refuse.Errorf("the tag system has no symbol %d", symbol)
		}
	}
	p.tag = &t
	return t.cyclic()
}

// codeLength is the number of symbols, rounded up to a multiple of 6.
func (t Tag) codeLength() int { return 6 * arith.CeilDiv(len(t.Symbols), 6) }

// cyclic is Cook's simulation. The code of symbol i has its one Y at index i. A pass over the
// appendants reads Deletion codes, and only the first of them meets the coded productions.
func (t Tag) cyclic() (c Cyclic, err error) {
	k, size := t.codeLength(), len(t.Word)+len(slices.Concat(t.Productions...))
	switch {
	case t.Deletion < 1 || t.Deletion > maxDeletion:
		return c, refuse.Errorf("the deletion number %d is not from 1 to the limit of %d", t.Deletion, maxDeletion)
	case len(t.Word) == 0:
		return c, refuse.Errorf("the word is empty, and the row needs a symbol to read")
	case size > maxTag:
		return c, refuse.Errorf("the tag system's word and productions have %s, past the limit of %d",
			text.Count(size, "symbol"), maxTag)
	case k*size > maxNormal:
		return c, errTooLong(k * size)
	}
	code := func(word []int) string {
		letters := slices.Repeat([]byte{'N'}, k*len(word))
		for i, symbol := range word {
			if symbol != filler {
				letters[k*i+symbol] = 'Y'
			}
		}
		return string(letters)
	}
	c = Cyclic{make([]string, t.Deletion*k), code(t.Word)}
	for i, production := range t.Productions {
		c.Appendants[i] = code(production)
	}
	return c, nil
}

// A history gives the words of a tag system, one by one, and after them false. The last is short.
type history func() (word []int, ok bool)

// history is the direct run.
func (t Tag) history() history {
	word, halted := slices.Clone(t.Word), false
	return func() ([]int, bool) {
		now, ok := word, !halted
		halted = len(word) < t.Deletion
		if !halted {
			word = append(word, t.Productions[word[0]]...)[t.Deletion:]
		}
		return now, ok
	}
}

// decode gives the words that a stream spells. Every symbol that is ever in the word is read in the
// end, so a word is known once its last symbol has been. The cyclic system may run on after the halt.
func (t Tag) decode(next stream) history {
	var word []int
	length, ended := len(t.Word), false
	return func() ([]int, bool) {
		for !ended && len(word) < length {
			code := next.take(t.codeLength())
			symbol := strings.IndexByte(code, 'Y')
			word = append(word, symbol)
			ended = len(code) < t.codeLength() || strings.Count(code, "Y") > 1 || symbol >= len(t.Symbols)
		}
		now, ok := word, !ended
		ended = ended || length < t.Deletion || word[0] == filler
		if !ended {
			word, length = word[t.Deletion:], length+len(t.Productions[word[0]])-t.Deletion
		}
		return now, ok
	}
}

func (t Tag) answer(next history, steps int) (a Answer, whole bool) {
	for step := 0; ; step++ {
		word, ok := next()
		if !ok {
			return Answer{Steps: max(step-1, 0)}, false
		}
		if halted := len(word) < t.Deletion; halted || step == steps {
			return answerAfter(step, halted, Answer{Word: new(t.Spell(word))}), true
		}
	}
}

func (t Tag) run(steps int) Answer {
	a, _ := t.answer(t.history(), steps)
	return a
}

func (t Tag) readBack(_ *Program, next stream, steps int) (a Answer, whole bool) {
	return t.answer(t.decode(next), steps)
}
