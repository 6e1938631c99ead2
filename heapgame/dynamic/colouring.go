package dynamic

import (
	"fmt"
	"math"
	"strings"

	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

// Colouring gives the colours of the tokens from the bottom up, 1 for black and
// 0 for white: Bottom, and then Repeat over and over. If Repeat is empty, the
// heap never holds more tokens than Bottom has.
type Colouring struct{ Bottom, Repeat string }

// ParseColouring reads "0110", which is four tokens, or a colouring that ends
// with a part in brackets that repeats, such as "0110(0)" or "(1)". White space
// is ignored.
func ParseColouring(s string) (Colouring, error) {
	bottom, repeat, opened := strings.Cut(strings.Join(strings.Fields(s), ""), "(")
	repeat, closed := strings.CutSuffix(repeat, ")")
	if opened && (!closed || repeat == "") {
		return Colouring{}, refuse.Errorf("tokens %s: the colours that repeat go last, in brackets, as in 0110(01)",
			text.Quote(s))
	}
	c := Colouring{bottom, repeat}
	if err := c.check(); err != nil {
		return Colouring{}, err
	}
	return c, nil
}

func (c Colouring) check() error {
	if n := len(c.Bottom) + len(c.Repeat); n > maxHeap {
		return refuse.Errorf("tokens: %d colours are past the limit of %d", n, maxHeap)
	}
	all := c.Bottom + c.Repeat
	if rest := strings.TrimLeft(all, "01"); rest != "" {
		return refuse.Errorf("tokens: token %d is %s; write 1 for black and 0 for white",
			len(all)-len(rest)+1, text.Quote(string([]rune(rest)[0])))
	}
	return nil
}

// Black reports whether token n is black. The bottom one is token 1, and a token
// that does not exist is not black.
func (c Colouring) Black(n int) bool {
	switch {
	case n < 1 || n > c.height():
		return false
	case n <= len(c.Bottom):
		return c.Bottom[n-1] == '1'
	}
	return c.Repeat[(n-1-len(c.Bottom))%len(c.Repeat)] == '1'
}

// height is the number of tokens that have a colour.
func (c Colouring) height() int {
	if c.Repeat == "" {
		return len(c.Bottom)
	}
	return math.MaxInt
}

// String is as ParseColouring reads it, but gives only the length of a part of
// more than 64 tokens.
func (c Colouring) String() string {
	short := func(colours string) string {
		if len(colours) > 64 {
			return fmt.Sprintf("<%d tokens>", len(colours))
		}
		return colours
	}
	if c.Repeat == "" {
		return short(c.Bottom)
	}
	return short(c.Bottom) + "(" + short(c.Repeat) + ")"
}
