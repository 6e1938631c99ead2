package source

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/heapc/heapc/ca"
	"github.com/heapc/heapc/internal/jsonfile"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

// colored is an automaton whose cells have colours. Colour c has the track c − 1.
type colored struct {
	automaton
	code ca.Code
}

func (c colored) Kind() string   { return "colors" }
func (c colored) Number() string { return c.code.Number.String() }
func (c colored) Colors() int    { return c.code.Colors }

func (c colored) Ether() (ca.Word, error) {
	return "", refuse.Errorf("the ether is that of rule 110, not of %v", c.code)
}

func (c colored) MarshalJSON() ([]byte, error) {
	return jsonfile.Marshal(struct {
		Kind       string `json:"kind"`
		Rule       string `json:"rule"`
		Colors     int    `json:"colors"`
		Totalistic bool   `json:"totalistic"`
		Radius     int    `json:"radius"`
		startJSON
	}{c.Kind(), c.Number(), c.code.Colors, c.code.Totalistic, c.code.Radius, startJSON(c.ColorStart())})
}

func readColors(o jsonfile.Object) Fields {
	code := ca.Code{Colors: o.Take("colors").Int(), Totalistic: o.Take("totalistic").Flag()}
	code.Radius, code.Number = o.Take("radius").Int(), readNumber(o.Take("rule"))
	if o.Err() != nil {
		return Fields{}
	}
	rule, err := code.Rule()
	o.Check(err)
	return readStarts(o, rule)
}

func typedCode(t Text, code ca.Code) (_ []Named, err error) {
	if code.Colors, err = t.number("colors", 2); err != nil {
		return nil, err
	}
	if code.Totalistic, err = strconv.ParseBool(t.value("totalistic", "false")); err != nil {
		return nil, t.refuse("totalistic", "%s is not true or false", text.Quote(t.value("totalistic", "")))
	}
	rule, err := code.Rule()
	if err != nil {
		return nil, err
	}
	return t.withStarts(rule, fmt.Sprint(code.Number))
}

// typedTable reads the name of a file or, where no file may be read, its text.
func typedTable(t Text) ([]Named, error) {
	var title string
	read := func(name string, r io.Reader) (rule *ca.Rule, err error) {
		rule, title, err = ca.ReadTable(name, r)
		return rule, err
	}
	typed := t.value("table", "")
	if t.File != nil {
		typed = "@" + strings.TrimPrefix(typed, "@")
	} else {
		typed = " " + typed // so that @RULE names no file
	}
	rule, err := textOrFile(t, "table", typed, read)
	if err != nil {
		return nil, err
	}
	return t.withStarts(rule, title)
}
