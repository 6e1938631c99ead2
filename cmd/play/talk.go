package play

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

// Limits on a conversation.
const (
	maxLine   = 1 << 16 // bytes
	maxListed = 200     // options that "moves" prints
	listWidth = 60      // characters after which it starts a new line
)

const help = `Type the position that you move to, as 3,5. Or:
  take 2,0   move by taking so much from each heap
  b3 f       in Quarto, put the piece on b3 and hand over f
  #4         choose the fourth option in the list
  (1,2) #4   block or offer several options; pass blocks none
  moves      list the options
  hint       show a best turn
  undo       take back your last turn
  rules      show the rules
  quit       stop`

// talk is a match played in lines of text.
type talk struct {
	*Match
	ctx      context.Context
	out      io.Writer
	computer []Player
}

// Talk plays the match on: it takes perfect turns for the computer's players, and
// reads the others' from in, one to a line. It ends with the match, at "quit" or at
// the end of the input. With echo, which is for input that no terminal shows, it
// repeats each line after the prompt.
func (m *Match) Talk(ctx context.Context, in io.Reader, out io.Writer, echo bool, computer ...Player) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	t := talk{m, ctx, out, computer}
	fmt.Fprintf(out, "%s\n%s\n", text.Printable(m.title), t.allRules())
	var lines *bufio.Scanner
	for shown := false; !m.Over(); {
		if player, _ := m.Next(); slices.Contains(computer, player) {
			if err := t.reply(); err != nil {
				return err
			}
			continue
		}
		if !shown {
			t.show()
		}
		t.prompt()
		if lines == nil {
			lines = scanner(ctx, in)
		}
		if !lines.Scan() {
			fmt.Fprintln(out)
			return t.stop(lines.Err())
		}
		line := strings.TrimSpace(string(text.Decode("", lines.Bytes()).Data))
		if echo {
			fmt.Fprintln(out, text.Printable(line))
		}
		turns := len(m.turns)
		if quit, err := t.obey(line); quit || err != nil {
			return t.stop(err)
		}
		shown = turns == len(m.turns)
	}
	t.announce()
	return nil
}

// scanner reads lines as they come, in UTF-8 or, after its mark, UTF-16. The pipe
// lets the context end a wait for one.
func scanner(ctx context.Context, in io.Reader) *bufio.Scanner {
	piped, feed := io.Pipe()
	context.AfterFunc(ctx, func() { feed.CloseWithError(ctx.Err()) })
	go func() {
		buffered := bufio.NewReader(in)
		in = buffered
		if first, _ := buffered.Peek(1); len(first) > 0 && first[0] >= 0xfe { // to wait for more could hang a terminal
			in = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Reader(buffered)
		}
		_, err := io.Copy(feed, in)
		feed.CloseWithError(err)
	}()
	lines := bufio.NewScanner(piped)
	lines.Split(scanLines)
	lines.Buffer(nil, maxLine)
	return lines
}

// scanLines also ends a line at a carriage return that no line feed follows.
func scanLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	if i := bytes.IndexAny(data, "\r\n"); i >= 0 && i+1 < len(data) && data[i] == '\r' && data[i+1] != '\n' {
		return i + 1, data[:i], nil
	}
	return bufio.ScanLines(data, atEOF)
}

func (t talk) stop(err error) error {
	if errors.Is(err, bufio.ErrTooLong) {
		return refuse.Errorf("a line of input is past the limit of %d bytes", maxLine)
	} else if err == nil {
		fmt.Fprintf(t.out, "Stopped at %s, with no winner yet.\n", t.Position())
	}
	return err
}

func (t talk) allRules() string {
	return t.rules + "\n" + strings.TrimSpace(t.Goal()+" Type help for the commands.")
}

func (t talk) who(p Player) string {
	if len(t.computer) == 1 && t.computer[0] == p {
		return "The computer"
	}
	return fmt.Sprint("Player ", int(p))
}

func (t talk) show() {
	fmt.Fprintf(t.out, "\nAt %s\n%s", t.Position(), t.Drawing())
}

func (t talk) prompt() {
	player, action := t.Next()
	fmt.Fprintf(t.out, "player %d, %s", player, action)
	if action == Offer {
		fmt.Fprintf(t.out, " %d", t.board.Offered())
	}
	fmt.Fprint(t.out, "> ")
}

func (t talk) phrase(action Action, options []string, ending string) string {
	switch {
	case t.isQuarto():
		return "play" + ending + " " + options[0]
	case action == Move:
		return "move" + ending + " to " + options[0]
	case len(options) == 0:
		options = []string{"nothing"}
	}
	return string(action) + ending + " " + strings.Join(options, " ")
}

// reply takes the computer's turn.
func (t talk) reply() error {
	chosen, _, err := t.best(t.ctx)
	if err == nil {
		err = errors.Join(t.take(chosen), t.ctx.Err())
	}
	if err == nil {
		turn := t.turns[len(t.turns)-1]
		fmt.Fprintf(t.out, "%s %s.\n", t.who(turn.Player), t.phrase(turn.Action, turn.Options, "s"))
	}
	return err
}

func (t talk) announce() {
	if t.isQuarto() {
		t.show()
		if line, won := quartoPosition(t.now().at).Line(); won {
			fmt.Fprintf(t.out, "The line %s agrees in an attribute. %s wins.\n", line, t.who(t.Winner()))
		} else {
			fmt.Fprintln(t.out, "The board is full. It is a draw.")
		}
		return
	}
	player, action := t.Next()
	stuck := "has no move"
	if action == Offer {
		stuck = fmt.Sprintf("cannot offer %s", text.Count(t.board.Offered(), "option"))
	}
	fmt.Fprintf(t.out, "%s %s at %s. %s wins.\n", t.who(player), stuck, t.Position(), t.who(t.Winner()))
}

var (
	comment = regexp.MustCompile(`(^|\s)(#(\D|$)|//).*`)
	verb    = regexp.MustCompile(`(?i)^(move to|move|play|block|offer) +`)
	// choice is one of several options on a line.
	choice = regexp.MustCompile(`\([^()]*\)|#\d+|[^\s;,()#][^;()#]*`)
)

// obey acts on a line. Only an error that should end the match is returned.
func (t talk) obey(line string) (quit bool, err error) {
	line = strings.TrimSpace(comment.ReplaceAllString(line, ""))
	switch strings.ToLower(line) {
	case "":
	case "quit", "exit":
		return true, nil
	case "help", "?":
		fmt.Fprintln(t.out, help)
	case "rules":
		fmt.Fprintln(t.out, t.allRules())
	case "moves", "options":
		t.list()
	case "undo":
		t.undo()
	case "hint":
		return false, t.hint()
	default:
		if err := t.TakeLine(line); refuse.Is(err) {
			fmt.Fprintf(t.out, "Not allowed: %v.\n", err)
		} else {
			return false, err
		}
	}
	return false, nil
}

// TakeLine takes the turn that a line spells as Talk reads it, with or without its verb.
func (m *Match) TakeLine(line string) error {
	_, action := m.Next()
	named, _, _ := strings.Cut(strings.ToLower(verb.FindString(line)), " ")
	named = strings.Replace(named, "play", string(Move), 1)
	rest := verb.ReplaceAllString(line, "")
	passes := slices.Contains([]string{"pass", "none", "nothing"}, strings.ToLower(rest))
	switch {
	case named != "" && named != string(action):
		return refuse.Errorf("it is your turn to %s, not to %s", action, named)
	case action == Move && strings.EqualFold(line, "pass"):
		return refuse.Errorf("a player cannot pass in place of a move")
	case action == Move:
		return m.Take(rest)
	case passes:
		return m.Take()
	}
	return m.Take(choice.FindAllString(rest, -1)...)
}

func (t talk) list() {
	open, width := t.now().open(), 0
	for i, name := range t.names(open[:min(len(open), maxListed)]) {
		if width > listWidth {
			fmt.Fprintln(t.out)
			width = 0
		}
		n, _ := fmt.Fprintf(t.out, "  #%d %s", i+1, name)
		width += n
	}
	if len(open) > maxListed {
		fmt.Fprintf(t.out, "\n  and %d more", len(open)-maxListed)
	}
	fmt.Fprintln(t.out)
}

// undo goes back to before the last turn that was typed.
func (t talk) undo() {
	for i, turn := range slices.Backward(t.turns) {
		if !slices.Contains(t.computer, turn.Player) {
			for len(t.turns) > i {
				t.Undo()
			}
			return
		}
	}
	fmt.Fprintln(t.out, "There is no turn of yours to take back.")
}

func (t talk) hint() error {
	options, wins, err := t.Best(t.ctx)
	switch _, action := t.Next(); {
	case refuse.Is(err) || errors.Is(err, heapgame.ErrBudget):
		fmt.Fprintf(t.out, "No hint: %v.\n", err)
	case err != nil:
		return err
	case wins:
		fmt.Fprintf(t.out, "To win, %s.\n", t.phrase(action, options, ""))
	case t.canDraw():
		fmt.Fprintf(t.out, "To draw, %s. Nothing wins against perfect play.\n", t.phrase(action, options, ""))
	default:
		fmt.Fprintf(t.out, "Nothing wins against perfect play. You could %s.\n", t.phrase(action, options, ""))
	}
	return nil
}

// canDraw reports whether a mover who cannot win need not lose.
func (t talk) canDraw() bool {
	if !t.isQuarto() {
		return false
	}
	outcome, err := t.board.Outcome(t.ctx, t.now().at)
	return err == nil && outcome == heapgame.N
}
