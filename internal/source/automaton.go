package source

import (
	"context"
	"fmt"
	"io"
	"math/big"
	"slices"
	"strings"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/ca/glider"
	"github.com/heapc/heapc/internal/cells"
	"github.com/heapc/heapc/internal/evolve"
	"github.com/heapc/heapc/internal/formula"
	"github.com/heapc/heapc/internal/jsonfile"
	"github.com/heapc/heapc/internal/kernel"
	"github.com/heapc/heapc/internal/memo"
	"github.com/heapc/heapc/internal/must"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

const maxNumberFile = 1 << 20 // bytes

// automaton is a rule on binary tracks, given by its Wolfram number or by a formula.
type automaton struct{ *ca.Automaton }

func (a automaton) Tracks() []string         { return a.Rule().Tracks() }
func (a automaton) HeadTracks() int          { return 0 }
func (a automaton) Colors() int              { return 0 }
func (a automaton) Sparse() bool             { return false }
func (a automaton) DefaultSteps() int        { return 1000 }
func (a automaton) CheckPair() error         { return nil }
func (a automaton) Observer(Course) Observer { return noResult{} }

func (a automaton) Circuit() (*formula.Circuit, error) { return a.Rule().Circuit() }

type noResult struct{}

func (noResult) See(int, func(int) []int) {}
func (noResult) Reading() *Reading        { return nil }

func (a automaton) Kind() string {
	switch number, radius := a.Rule().Number(); {
	case number == nil:
		return "formula"
	case radius == 1:
		return "elementary"
	}
	return "wolfram"
}

func (a automaton) Number() string {
	number, _ := a.Rule().Number()
	if number == nil {
		return ""
	}
	return number.String()
}

func (a automaton) String() string {
	line := a.Automaton.String()
	if len(line) <= 160 {
		return line
	}
	left, right := a.Rule().Neighbourhood()
	return fmt.Sprintf("a %d-track rule on cells %d to +%d", len(a.Tracks()), -left, right)
}

func (a automaton) Definition() string {
	left, right := a.Rule().Neighbourhood()
	return fmt.Sprintf("%v\non cells %d to +%d: %s", a, -left, right, a.Rule().Formula())
}

func (a automaton) Cone(narrow bool) (c Cone) {
	c.Left, c.Right = a.Rule().Neighbourhood()
	if narrow {
		gates := must.Get(a.Circuit())
		c.Left, c.Right = gates.Left, gates.Right
	}
	for _, start := range a.Starts() {
		c.Length = max(c.Length, len(start.Word))
		c.LeftPeriod, c.RightPeriod = max(c.LeftPeriod, len(start.Left)), max(c.RightPeriod, len(start.Right))
	}
	return c
}

func (a automaton) View(first, last, steps int) evolve.Window {
	return a.Cone(true).Holding(first, last, steps)
}

func (a automaton) Run(w evolve.Window, k kernel.Kernel) (Rows, error) {
	return Frame(a, w, k)
}

func (a automaton) Course(_ context.Context, steps int) (Course, error) {
	cone := a.Cone(false)
	cone.Length = max(cone.Length, 1)
	first, last := cone.At(steps)
	return Course{Steps: steps, Shown: steps, First: first, Last: last}, nil
}

func (a automaton) Leap(ctx context.Context, steps int, _ memo.Budget, _ func(int)) (Course, error) {
	return a.Course(ctx, steps)
}

var errNoEther = refuse.Errorf("the ether is that of rule 110, and this source has several tracks")

// Ether takes a formula of one track on trust, as rule 110.
func (a automaton) Ether() (ca.Word, error) {
	switch kind := a.Kind(); {
	case len(a.Tracks()) > 1:
		return "", errNoEther
	case kind == "formula" || kind == "elementary" && a.Number() == "110":
		return glider.Ether, nil
	case kind == "elementary" && a.Number() == "124":
		mirrored := []byte(glider.Ether)
		slices.Reverse(mirrored)
		return ca.Word(mirrored), nil
	}
	return "", refuse.Errorf("the ether is that of rule 110 and of its mirror image, rule 124, not of %v", a.Rule())
}

func (a automaton) DefaultPattern() ca.Word {
	if tracks, _ := startTracks(a.Rule()); len(tracks) > 1 {
		return ca.Word(tracks[0] + "=101")
	}
	return "101"
}

type startJSON struct {
	Left  ca.Word `json:"left"`
	Word  ca.Word `json:"word"`
	Right ca.Word `json:"right"`
}

func (a automaton) MarshalJSON() ([]byte, error) {
	out := struct {
		Kind    string `json:"kind"`
		Rule    any    `json:"rule,omitempty"`
		Radius  *int   `json:"radius,omitempty"`
		Formula string `json:"formula,omitempty"`
		*startJSON
		Starts map[string]startJSON `json:"starts,omitempty"`
	}{Kind: a.Kind(), Starts: map[string]startJSON{}}
	switch number, radius := a.Rule().Number(); out.Kind {
	case "elementary":
		out.Rule = number
	case "wolfram":
		out.Rule, out.Radius = number.String(), &radius
	default:
		out.Formula = a.Rule().Formula()
	}
	starts := a.Starts()
	if len(starts) == 1 {
		out.startJSON = (*startJSON)(&starts[0])
	} else {
		for i, track := range a.Tracks() {
			out.Starts[track] = startJSON(starts[i])
		}
	}
	return jsonfile.Marshal(out)
}

func readNumbered(o jsonfile.Object, radius int) Fields {
	v := o.Take("rule")
	rule, err := ca.Wolfram(readNumber(v), radius)
	v.Check(err)
	return readStarts(o, rule)
}

func readFormula(o jsonfile.Object) Fields {
	v := o.Take("formula")
	rule, err := ca.ParseFormula(v.Text())
	v.Check(err)
	return readStarts(o, rule)
}

// readNumber takes a number or a string, since few JSON libraries keep a long number whole.
func readNumber(v jsonfile.Value) *big.Int {
	if !v.Is("a rule number", `"-0123456789`) {
		return nil
	}
	spelled := strings.TrimSuffix(string(v.Bytes()), ".0")
	if spelled[0] == '"' {
		spelled = v.Text()
	}
	number, err := ca.ParseNumber(spelled)
	v.Check(err)
	return number
}

func readStarts(o jsonfile.Object, rule *ca.Rule) Fields {
	if o.Err() != nil {
		return Fields{}
	}
	var starts []ca.Start
	read := func(o jsonfile.Object) {
		word := func(name string) ca.Word { return ca.Word(strings.TrimSpace(o.Take(name).Text())) }
		starts = append(starts, ca.Start{Left: word("left"), Word: word("word"), Right: word("right")})
		o.Done()
	}
	all := o.Take("starts")
	if tracks, _ := startTracks(rule); all.Present() || len(tracks) > 1 {
		byTrack := all.Named()
		for _, track := range tracks {
			read(byTrack.Take(track).Fields())
		}
		byTrack.Done()
		o.Done()
	} else {
		read(o)
	}
	a, err := ca.New(rule, starts...)
	o.Check(err)
	return Fields{Automaton: a}
}

func typedRule(t Text) ([]Named, error) {
	radius, err := t.number("radius", 1)
	if err != nil {
		return nil, err
	}
	number, err := textOrFile(t, "rule", t.value("rule", ""), func(name string, r io.Reader) (*big.Int, error) {
		f, err := text.Read(name, r, maxNumberFile)
		if err != nil {
			return nil, err
		}
		return ca.ParseNumber(string(f.Data))
	})
	if err != nil {
		return nil, err
	}
	if t.has("colors") || t.value("totalistic", "false") != "false" {
		return typedCode(t, ca.Code{Number: number, Radius: radius})
	}
	rule, err := ca.Wolfram(number, radius)
	if err != nil {
		return nil, err
	}
	return t.withStarts(rule, "W"+strings.TrimPrefix(rule.String(), "rule "))
}

func typedFormula(t Text) ([]Named, error) {
	rule, err := textOrFile(t, "formula", t.value("formula", ""), ca.ReadFormula)
	if err != nil {
		return nil, err
	}
	return t.withStarts(rule, "")
}

func typedGliders(t Text) ([]Named, error) {
	description, err := textOrFile(t, "gliders", t.value("gliders", ""), glider.Read)
	if err != nil {
		return nil, err
	}
	return named(ca.New(ca.Elementary(110), description.Start()))
}

func named(a *ca.Automaton, err error) ([]Named, error) {
	if err != nil {
		return nil, err
	}
	return []Named{{Fields{Automaton: a}, automaton{a}.String()}}, nil
}

// startTracks names the starts that a rule takes, and says how many colours each has.
func startTracks(rule *ca.Rule) (tracks []string, colors int) {
	if code, ok := rule.Code(); ok {
		return []string{formula.OnlyTrack}, code.Colors
	}
	return rule.Tracks(), 2
}

// withStarts reads each track's start. What is not given is 0, but for a single 1 on the first track.
// The header of an RLE may call the rule by a title.
func (t Text) withStarts(rule *ca.Rule, title string) ([]Named, error) {
	tracks, _ := startTracks(rule)
	starts := slices.Repeat([]ca.Start{ca.Finite("")}, len(tracks))
	if !t.has("word") && !t.has("ring") {
		starts[0].Word = "1"
	}
	for _, setting := range []string{"left", "word", "right", "ring"} {
		if setting != "ring" && t.has(setting) && t.has("ring") {
			return nil, t.clash(setting, "ring")
		}
		rows, err := t.rows(setting, rule, title)
		if err != nil {
			return nil, err
		}
		for track, row := range rows {
			switch s := &starts[track]; setting {
			case "left":
				s.Left = row
			case "word":
				s.Word = row
			case "right":
				s.Right = row
			default:
				*s = ca.Ring(row)
			}
		}
	}
	return named(ca.New(rule, starts...))
}

// rows reads the values of a setting by track. Each is for the first track, unless it is written TRACK=CELLS.
func (t Text) rows(setting string, rule *ca.Rule, title string) (map[int]ca.Word, error) {
	rows := map[int]ca.Word{}
	tracks, colors := startTracks(rule)
	for _, value := range t.Values[setting] {
		track := 0
		name, rest, hasName := strings.Cut(value, "=")
		if hasName && len(tracks) > 1 && !strings.HasPrefix(value, "@") {
			track, value = slices.Index(tracks, strings.TrimSpace(name)), rest
		}
		if track < 0 {
			return nil, t.refuse(setting, "the rule has no track %s", text.Quote(name))
		}
		if _, twice := rows[track]; twice {
			return nil, refuse.Blame(setting, refuse.Errorf("%s%s is given twice for one track", t.Prefix, setting))
		}
		rows[track] = ""
		if strings.TrimSpace(value) == "" {
			continue
		}
		row, err := textOrFile(t, setting, value, func(name string, r io.Reader) (cells.Row, error) {
			return cells.Read(name, r, colors, setting == "ring")
		})
		if err != nil {
			return nil, refuse.Blame(setting, err)
		}
		rows[track] = ca.Word(row.Cells)
		if row.Rule != "" && !strings.EqualFold(row.Rule, title) {
			t.warn(setting, "the RLE names the rule %s, which is not used", text.Quote(row.Rule))
		}
		if row.Position != "" {
			t.warn(setting, "the line %s is not used: the word starts at cell 0 of step 0", text.Quote(row.Position))
		}
	}
	return rows, nil
}
