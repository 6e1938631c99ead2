package cook

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/heapc/heapc/ca/turing"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

// Machine is a Turing machine of two symbols that moves at every step, on a finite input.
//
// Its tag system is a variant of Cocke and Minsky's. The tape behind the head is a binary number b,
// and the tape ahead a, the nearest cell lowest. A configuration is the word D1 D0 (d1 d0)^b T1 T0
// (t1 t0)^a, less the first symbol if the head scans 0. So a step's cost is exponential in the tape.
type Machine struct{ *turing.Machine }

// String gives the machine's size. Final states do not count.
func (m Machine) String() string {
	states := 0
	for state := range m.States() {
		if !m.Final(state) {
			states++
		}
	}
	return fmt.Sprintf("a machine of %s on %s of input", text.Count(states, "state"), text.Count(len(m.Input()), "cell"))
}

func (m Machine) listing() string { return m.Machine.String() }

// A symbol of the tag system has a letter, a state, and a side: the last move.
type symbol struct {
	letter      string
	state, side int
}

// plain has the productions that keep the state and the side.
var plain = map[string]string{"C": "D1 D0", "c": "d1 d0", "S": "T1 T0", "s": "t1 t0", "U": "S", "u": "s"}

// production returns the letters that a symbol appends, and their state and side. A move doubles
// the number that it leaves behind, adds what it wrote, and halves the other.
func (m Machine) production(s symbol) (letters string, state, side int) {
	if letters, ok := plain[s.letter]; ok {
		return letters, s.state, s.side
	}
	rule, ok := m.rule(s.state, int(s.letter[1]-'0'))
	if !ok {
		return "", 0, 0
	}
	doubled := "C x" + strings.Repeat(" c x", rule.Write)
	table := map[byte]string{'D': doubled, 'd': "c x c x", 'T': "S", 't': "s"}
	if rule.Move != s.side {
		table = map[byte]string{'D': "U x", 'd': "u x", 'T': doubled, 't': "c x c x"}
	}
	letters = table[s.letter[0]]
	if s.letter == "D0" {
		letters = "x " + letters
	}
	return letters, rule.Next, rule.Move
}

func (m Machine) rule(state, scanned int) (turing.Rule, bool) {
	if scanned >= len(m.Symbols()) {
		return turing.Rule{}, false
	}
	return m.Rule(state, scanned)
}

// first returns the letters of the first configuration, and its side.
func (m Machine) first() (letters string, side int, err error) {
	side = 1
	if rule, ok := m.rule(m.Start(), 0); ok {
		side = rule.Move
	}
	var behind, ahead, scanned int
	for cell, mark := range m.Input() {
		switch distance := (cell - m.Head()) * side; {
		case mark == 0:
		case max(distance, -distance) >= bits.Len(maxTag):
			return "", 0, refuse.Errorf("the input has a mark %d cells from the head, "+
				"so its word is past the limit of %d symbols", max(distance, -distance), maxTag)
		case distance < 0:
			behind += 1 << (-distance - 1)
		case distance > 0:
			ahead += 1 << (distance - 1)
		default:
			scanned = 1
		}
	}
	letters = strings.Repeat("D1 ", scanned) + "D0" + strings.Repeat(" d1 d0", behind)
	return letters + " T1 T0" + strings.Repeat(" t1 t0", ahead), side, nil
}

func (m Machine) check() error {
	if m == (Machine{}) {
		return refuse.Errorf("no machine")
	}
	if m.Periodic() {
		return refuse.Errorf("Cook's chain takes a machine on a blank tape, and this one's is periodic")
	}
	if n := len(m.Symbols()); n > 2 {
		return refuse.Errorf("Cook's chain takes a machine of two symbols, and this one has %d", n)
	}
	for state, name := range m.States() {
		for scanned := range 2 {
			if rule, ok := m.rule(state, scanned); ok && rule.Move == 0 {
				return refuse.Errorf("Cook's chain takes a machine that moves at every step, and state %s may stay",
					text.Quote(name))
			}
		}
	}
	return nil
}

// lower keeps the symbols that can be reached, numbered as they are found.
func (m Machine) lower(p *Program) (Cyclic, error) {
	if err := m.check(); err != nil {
		return Cyclic{}, err
	}
	letters, side, err := m.first()
	if err != nil {
		return Cyclic{}, err
	}
	t, numbers, states := &Tag{Deletion: 2}, map[symbol]int{}, m.States()
	number := func(letters string, state, side int) (word []int) {
		for letter := range strings.FieldsSeq(letters) {
			s := symbol{letter, state, side}
			if _, known := numbers[s]; letter == "x" {
				numbers[s] = filler
			} else if !known {
				numbers[s], p.symbols = len(p.symbols), append(p.symbols, s)
				t.Symbols = append(t.Symbols, fmt.Sprintf("%s.%s.%c", letter, text.Plain(states[state]), "L R"[side+1]))
			}
			word = append(word, numbers[s])
		}
		return word
	}
	t.Word = number(letters, m.Start(), side)
	for len(t.Productions) < min(len(p.symbols), maxTag) {
		t.Productions = append(t.Productions, number(m.production(p.symbols[len(t.Productions)])))
	}
	p.tag = t
	return t.cyclic()
}

func (m Machine) run(steps int) Answer {
	r := turing.NewRun(m.Machine)
	for r.Steps() < steps && !r.Halted() {
		r.Step()
	}
	last := &Configuration{m.States()[r.State()], r.NonBlank(), m.Spell(r.Tape())}
	return answerAfter(r.Steps(), r.Halted(), Answer{Configuration: last})
}

// readBack follows a halt to the end: what is left of the word appends nothing, so the row's tape empties.
func (m Machine) readBack(p *Program, next stream, steps int) (a Answer, whole bool) {
	a, whole = m.answer(p.symbols, p.tag.decode(next), steps)
	if a.HaltedAt != nil {
		whole = whole && len(next.take(2*p.tag.codeLength())) <= p.tag.codeLength()
	}
	return a, whole
}

// answer takes each word that begins with a D for the next configuration.
// It reports a halt only once the tag system has halted too.
func (m Machine) answer(symbols []symbol, next history, steps int) (a Answer, whole bool) {
	for moves := 0; ; {
		word, ok := next()
		if !ok || len(word) < 2 {
			return Answer{Steps: max(moves-1, 0)}, false
		}
		if word[0] == filler || symbols[word[0]].letter[0] != 'D' {
			continue
		}
		head := symbols[word[0]]
		_, applies := m.rule(head.state, int(head.letter[1]-'0'))
		last := moves
		if !m.Final(head.state) && m.MissingRuleIsStep() {
			last++
		}
		switch {
		case !applies && last <= steps:
			a = answerAfter(last, true, Answer{Configuration: m.configuration(symbols, word)})
			for ok && len(word) >= 2 {
				word, ok = next()
			}
			return a, ok
		case moves == steps:
			return Answer{Steps: moves, Configuration: m.configuration(symbols, word)}, true
		}
		moves++
	}
}

func (m Machine) configuration(symbols []symbol, word []int) *Configuration {
	counts := map[string]int{}
	for _, s := range word {
		if s != filler {
			counts[symbols[s].letter]++
		}
	}
	head := symbols[word[0]]
	tape := []int{int(head.letter[1] - '0')}
	for behind := counts["d0"]; behind > 0; behind /= 2 {
		tape = slices.Insert(tape, 0, behind%2)
	}
	for ahead := counts["t0"]; ahead > 0; ahead /= 2 {
		tape = append(tape, ahead%2)
	}
	if head.side < 0 {
		slices.Reverse(tape)
	}
	ones := 0
	for _, mark := range tape {
		ones += mark
	}
	if len(m.Symbols()) == 1 { // only a wreck shows a mark
		tape = nil
	}
	return &Configuration{m.States()[head.state], ones, m.Spell(tape)}
}
