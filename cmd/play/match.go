// Package play holds a match of any game that heapc solves: it knows the legal
// turns, explains the others, takes turns back, and finds perfect ones.
package play

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/catalog"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

// maxEntries bounds the numbers in all the options of one position: 64 MB.
const maxEntries = 1 << 23

// Player is 1, who moves first, or 2.
type Player int

func (p Player) opponent() Player { return 3 - p }

// Action is a kind of turn.
type Action string

// The actions. Under blocking or comply, the player who has just moved blocks
// or offers before the other moves; at the start that is player 2.
const (
	Move  Action = "move"
	Block Action = "block"
	Offer Action = "offer"
)

// Turn is what a player did. Options holds the position that a move reached, or
// those that were blocked or offered.
type Turn struct {
	Player  Player   `json:"player"`
	Action  Action   `json:"action"`
	Options []string `json:"options"`
}

// board is a game, as a match needs it.
type board interface {
	Options(p heapgame.Vector) []heapgame.Vector // nil past maxEntries, and otherwise not
	Outcome(ctx context.Context, p heapgame.Vector) (heapgame.Outcome, error)
	WinningOptions(ctx context.Context, p heapgame.Vector) ([]heapgame.Vector, error)
	BlockLimit(p, option heapgame.Vector) (int, error)
	Offered() int

	name(p heapgame.Vector) string
	// Draw shows a position in a few lines, or not at all.
	Draw(p heapgame.Vector) string
	// Find returns the index of the option of p that was typed, or says why there is none.
	Find(p heapgame.Vector, options []heapgame.Vector, typed string) (int, error)
}

// plain is part of a board that has no blocks and no offers, and leaves the match to find a winning option.
type plain struct{}

func (plain) BlockLimit(_, _ heapgame.Vector) (int, error) { return 0, nil }
func (plain) Offered() int                                 { return 0 }

func (plain) WinningOptions(context.Context, heapgame.Vector) ([]heapgame.Vector, error) {
	return nil, nil
}

// Match is a play of a game, from its start to now. It is not safe for concurrent use.
type Match struct {
	title, rules string
	board        board
	convention   catalog.Convention
	states       []state
	turns        []Turn // turns[i] leads from states[i] to states[i+1]
}

// state is a position and how far its round has got.
type state struct {
	at      heapgame.Vector
	options []heapgame.Vector
	mover   Player
	action  Action
	barred  []bool // by option: blocked, or not offered
}

func (m *Match) now() *state { return &m.states[len(m.states)-1] }

// actor is who takes the next turn.
func (s *state) actor() Player {
	if s.action == Move {
		return s.mover
	}
	return s.mover.opponent()
}

// open lists the options that a move may take.
func (s *state) open() (open []int) {
	for i := range s.options {
		if !s.barred[i] {
			open = append(open, i)
		}
	}
	return open
}

// arrive adds the state at the start of a round. A block that could hold nothing is skipped.
func (m *Match) arrive(at heapgame.Vector, mover Player) error {
	s := state{at: at, options: m.board.Options(at), mover: mover, action: Move}
	if s.options == nil {
		return refuse.Errorf("the options of %.80s are past the limit of %d numbers", m.board.name(at), maxEntries)
	}
	s.barred = make([]bool, len(s.options))
	if m.convention == catalog.Comply {
		s.action = Offer
	}
	for i := 0; i < len(s.options) && s.action == Move && m.convention == catalog.Blocking; i++ {
		if limit, err := m.board.BlockLimit(at, s.options[i]); err != nil {
			return err
		} else if limit > 0 {
			s.action = Block
		}
	}
	m.states = append(m.states, s)
	return nil
}

// Next says who takes the next turn, and of what kind it is.
func (m *Match) Next() (Player, Action) { return m.now().actor(), m.now().action }

// Position names the present position.
func (m *Match) Position() string { return m.board.name(m.now().at) }

// Game names the game with its parameters, and tells its rules.
func (m *Match) Game() (title, rules string) { return m.title, m.rules }

// Goal says who wins, or is empty where the rules do.
func (m *Match) Goal() string {
	switch {
	case m.convention == catalog.Misere:
		return "Who cannot move wins."
	case m.convention == catalog.Comply || m.isQuarto():
		return ""
	}
	return "Who cannot move loses."
}

// Drawing shows the present position in a few lines of text, or is empty.
func (m *Match) Drawing() string { return m.board.Draw(m.now().at) }

// Options names the positions that the next turn may choose among.
func (m *Match) Options() []string { return m.names(m.now().open()) }

func (m *Match) names(options []int) []string {
	names, name := make([]string, len(options)), m.board.name
	if m.isQuarto() {
		name = moveName
	}
	for i, option := range options {
		names[i] = name(m.now().options[option])
	}
	return names
}

// Turns returns the turns so far.
func (m *Match) Turns() []Turn { return append([]Turn{}, m.turns...) }

// Record is a match so far.
type Record struct {
	Start    string  `json:"start"`
	Turns    []Turn  `json:"turns"`
	Position string  `json:"position"`
	Winner   *Player `json:"winner"` // nil until the match is over, and after a draw
	Draw     bool    `json:"draw,omitempty"`
}

// Record returns the match so far.
func (m *Match) Record() Record {
	r := Record{Start: m.board.name(m.states[0].at), Turns: m.Turns(), Position: m.Position(), Draw: m.drawn()}
	if winner := m.Winner(); winner != 0 {
		r.Winner = &winner
	}
	return r
}

// Over reports whether the match has been won or drawn.
func (m *Match) Over() bool { return m.Winner() != 0 || m.drawn() }

// Winner is 0 until the match is over, and after a draw, which only Quarto has.
func (m *Match) Winner() Player {
	switch s := m.now(); {
	case s.action == Offer && len(s.options) < m.board.Offered():
		return s.mover
	case s.action != Move || slices.Contains(s.barred, false) || m.drawn():
		return 0
	case m.convention == catalog.Misere:
		return s.mover
	default:
		return s.mover.opponent()
	}
}

// Take takes the next turn: one option for a move, and any number for a block or
// an offer. Each is a position, enough of its first entries to tell it from the
// others, or "#n" for the n-th of Options. An illegal turn is refused with its
// reason, and changes nothing.
func (m *Match) Take(options ...string) error {
	if m.Over() {
		return refuse.Errorf("the match is over")
	}
	var chosen []int
	for _, typed := range options {
		i, err := m.choose(typed)
		if err != nil {
			return err
		} else if slices.Contains(chosen, i) {
			return refuse.Errorf("%s is named twice", m.names([]int{i})[0])
		}
		chosen = append(chosen, i)
	}
	return m.take(chosen)
}

// choose reads one option of a turn.
func (m *Match) choose(typed string) (int, error) {
	s := m.now()
	number, isNumber := strings.CutPrefix(strings.TrimSpace(typed), "#")
	if !isNumber {
		return m.board.Find(s.at, s.options, strings.TrimSpace(typed))
	}
	open := s.open()
	n, err := strconv.Atoi(number)
	if err != nil || n < 1 || n > len(open) {
		return 0, refuse.Errorf("%s is not from #1 to #%d", text.Quote(typed), len(open))
	}
	return open[n-1], nil
}

func (m *Match) take(chosen []int) error {
	if err := m.check(chosen); err != nil {
		return err
	}
	s := *m.now()
	turn := Turn{s.actor(), s.action, m.names(chosen)}
	if s.action == Move {
		if err := m.arrive(s.options[chosen[0]], s.mover.opponent()); err != nil {
			return err
		}
	} else {
		s.barred = slices.Repeat([]bool{s.action == Offer}, len(s.options))
		for _, i := range chosen {
			s.barred[i] = s.action == Block
		}
		s.action = Move
		m.states = append(m.states, s)
	}
	m.turns = append(m.turns, turn)
	return nil
}

func (m *Match) check(chosen []int) error {
	s := m.now()
	switch {
	case s.action == Offer && len(chosen) != m.board.Offered():
		return refuse.Errorf("an offer holds %s, not %d", text.Count(m.board.Offered(), "option"), len(chosen))
	case s.action == Move && len(chosen) != 1:
		return refuse.Errorf("a move goes to one position, not to %d", len(chosen))
	case s.action == Move && s.barred[chosen[0]] && m.convention == catalog.Comply:
		return refuse.Errorf("%s was not offered", m.names(chosen)[0])
	case s.action == Move && s.barred[chosen[0]]:
		return refuse.Errorf("%s is blocked for this turn", m.names(chosen)[0])
	case s.action != Block:
		return nil
	}
	for _, i := range chosen {
		switch limit, err := m.board.BlockLimit(s.at, s.options[i]); {
		case err != nil:
			return err
		case limit == 0:
			return refuse.Errorf("the move to %s is not of the kind that can be blocked", m.board.name(s.options[i]))
		case limit < len(chosen):
			return refuse.Errorf("a block with %s holds at most %d, and this one holds %d",
				m.board.name(s.options[i]), limit, len(chosen))
		}
	}
	return nil
}

// Undo takes the last turn back, and reports whether there was one.
func (m *Match) Undo() bool {
	if len(m.turns) == 0 {
		return false
	}
	m.turns, m.states = m.turns[:len(m.turns)-1], m.states[:len(m.turns)]
	return true
}
