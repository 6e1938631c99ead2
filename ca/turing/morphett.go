package turing

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/heapc/heapc/internal/text"
)

// A line of Anthony Morphett's format is: state, symbol, new symbol, move, new state.
const morphettFields = 5

type morphettRule struct {
	state, read, write, next span
	move                     int
}

var (
	initialTape  = regexp.MustCompile(`(?i)\$INITIAL_TAPE( *:)?[ \t\x{a0}]*`)
	severalMoves = regexp.MustCompile(`(?i)^[lrs*](,?[lrs*])+$`)
)

func readMorphett(f text.File) (*Machine, error) {
	b := newBuilder(Morphett, "_", new(faults))
	start := span{"0", startOf(f)}
	b.state(start)
	starts := false
	for line := range lines(f) {
		if err := refuseSetting(line, Morphett); err != nil {
			return nil, err
		}
		words := morphettWords(line)
		if len(words) == 0 {
			continue
		}
		rule, err := parseMorphettRule(words)
		if (err != nil || rule.hasLong()) && isComment(line.text) {
			continue // # and // open a comment only where they cannot open a state's name.
		}
		if err == nil {
			err = rule.addTo(b)
		}
		if err != nil {
			return nil, err
		}
		starts = starts || rule.state.text == start.text || rule.state.text == "*"
	}
	if !starts {
		return nil, start.errorf("no rule for state 0, where a Morphett machine starts; rename the start state to 0")
	}
	for q, name := range b.States {
		if strings.HasPrefix(strings.ToLower(name), "halt") {
			b.Final = append(b.Final, q)
		}
	}
	return b.build(func(s situation) (Rule, bool) { return morphettLookup(b, s) }, morphettInput(f))
}

// morphettLookup prefers a rule that names the state to one that names the symbol.
func morphettLookup(b *builder, s situation) (Rule, bool) {
	for _, pattern := range []situation{s, {s.state, every}, {every, s.symbol}, {every, every}} {
		if rule, ok := b.exactly(pattern); ok {
			if rule.Next == every {
				rule.Next = s.state
			}
			return rule, true
		}
	}
	return Rule{}, false
}

// morphettInput returns the input of the last $INITIAL_TAPE comment. Without its
// colon it may be prose, and counts only before a single word or on the last line.
func morphettInput(f text.File) span {
	input, bare := span{place: startOf(f)}, span{}
	for line := range lines(f) {
		if strings.TrimSpace(line.text) == "" {
			continue
		}
		bare = span{}
		comment := line.from(len(line.before(";").text))
		if m := initialTape.FindStringSubmatchIndex(comment.text); m != nil {
			bare = comment.from(m[1])
			bare.text = strings.TrimRightFunc(bare.text, isSpace)
			if m[3] > m[2] || len(bare.fields(2)) == 1 {
				input = bare
			}
		}
	}
	if bare.text != "" {
		return bare
	}
	return input
}

// morphettWords drops a line's comment and its breakpoint, which only pauses the
// web page.
func morphettWords(line span) []span {
	words := line.before(";").fields(morphettFields + 2)
	if len(words) == morphettFields+1 && words[morphettFields].text == "!" {
		return words[:morphettFields]
	}
	return words
}

// parseMorphettRule takes at least one word.
func parseMorphettRule(words []span) (morphettRule, error) {
	if len(words) != morphettFields {
		at := words[0]
		if len(words) > morphettFields {
			at = words[morphettFields]
		}
		return morphettRule{}, at.errorf("a Morphett rule has five fields (state, symbol, new symbol, move, " +
			"new state), and a comment starts with ;")
	}
	r := morphettRule{state: words[0], read: words[1], write: words[2], next: words[4]}
	move := words[3]
	if severalMoves.MatchString(move.text) && len(r.read.text) > 1 {
		return r, move.errorf("multi-tape machine: the rule moves several heads, %s", text.Quote(move.text))
	}
	if err := cmp.Or(checkSymbol(r.read, Morphett), checkSymbol(r.write, Morphett)); err != nil {
		return r, err
	}
	r.move = slices.Index([]string{"l", "*", "r"}, strings.ToLower(move.text)) - 1
	if r.move < -1 {
		return r, move.errorf("the move %s is not l, r or *", text.Quote(move.text))
	}
	return r, nil
}

// hasLong reports whether a symbol has several characters, so that the line could as well be prose.
func (r morphettRule) hasLong() bool { return isLong(r.read.text) || isLong(r.write.text) }

func (r morphettRule) addTo(b *builder) error {
	number := func(of func(span) int, name span, wildcard int) int {
		if name.text == "*" {
			return wildcard
		}
		return of(name)
	}
	s := situation{number(b.state, r.state, every), number(b.symbol, r.read, every)}
	b.add(r.state.place, s, Rule{number(b.symbol, r.write, Keep), r.move, number(b.state, r.next, s.state)})
	return b.err
}
