package catalog

import (
	"context"
	"strings"

	"github.com/heapc/heapc/heapgame/wythoff"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

func dictionaryEntry() Entry {
	return Entry{
		Name: "dictionary",
		Rules: "A process, not a game: read the word at the head of a string, append its translation, " +
			"and move the head past the word. By default it is that of Maharaja Nim, " +
			"where bit x is 0 iff column x has an upper P-position. Gives the first bits.",
		Params: []Param{
			optional("words", "", "prefix-free binary words and their translations, as 1:0,01:100"),
			optional("start", "", "the first string, needed with words"),
		},
		open: dictionary,
	}
}

func dictionary(p *params) *Game {
	d, lead, start := wythoff.MaharajaDictionary()
	own, hasStart := p.values["start"]
	if hasStart {
		lead, start = "", own
	}
	if words, given := p.values["words"]; given {
		typed, err := parseDictionary(words)
		if !p.failedAt("words", err) && !hasStart {
			p.failed(refuse.Errorf("the parameter words needs the parameter start"))
		}
		d = typed
	}
	return &Game{family: process{dictionary: d, lead: lead, start: start}, noHeaps: "it is a process, and gives bits"}
}

// process has bits in place of positions: lead, and then what the dictionary makes of start.
type process struct {
	plain
	dictionary  *wythoff.Dictionary
	lead, start string
}

func parseDictionary(s string) (*wythoff.Dictionary, error) {
	translations := map[string]string{}
	s = strings.NewReplacer("->", ":", "→", ":", " ", "", "\t", "").Replace(s)
	for pair := range strings.FieldsFuncSeq(s, isSeparator) {
		word, translation, ok := strings.Cut(pair, ":")
		if !ok {
			return nil, refuse.Errorf("%s is not WORD:TRANSLATION", text.Quote(pair))
		}
		if _, twice := translations[word]; twice {
			return nil, refuse.Errorf("the word %s is given twice", text.Quote(word))
		}
		translations[word] = translation
	}
	return wythoff.NewDictionary(translations)
}

// IsProcess reports whether g is the dictionary process, which has Bits and no positions.
func (g *Game) IsProcess() bool {
	_, ok := g.family.(process)
	return ok
}

// Bits returns the first bits of the dictionary process, or all of them if it stops sooner.
func (g *Game) Bits(ctx context.Context, length int) (bits string, stopped bool, err error) {
	f, ok := g.family.(process)
	if !ok || length < 1 {
		return "", false, refuse.Errorf("only the dictionary process has bits, and it gives at least one")
	}
	if length <= len(f.lead) {
		return f.lead[:length], false, nil
	}
	bits, stopped, err = f.dictionary.Run(ctx, f.start, length-len(f.lead))
	return f.lead + bits, stopped, err
}
