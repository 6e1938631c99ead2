package catalog

import (
	"fmt"
	"io"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/internal/expr"
	"github.com/heapc/heapc/heapgame/internal/mapped"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

const (
	maxAmounts   = 1 << 16 // of a typed set, its ranges filled in
	maxValueFile = 1 << 24 // bytes
	maxEntries   = 1 << 10 // of a typed position
)

// params reads the parameters of an entry, and keeps the first error. After one, the game that is opened is not used.
type params struct {
	entry  Entry
	values map[string]string
	err    error
}

// failed keeps an error, if there is one, and reports whether there has been any.
func (p *params) failed(err error) bool {
	if p.err == nil {
		p.err = err
	}
	return p.err != nil
}

func (p *params) failedAt(name string, err error) bool {
	if err != nil {
		err = refuse.Blame(name, fmt.Errorf("parameter %s: %w", name, err))
	}
	return p.failed(err)
}

func (p *params) int(name string) int {
	n, err := expr.Int(p.values[name])
	p.failedAt(name, err)
	return n
}

func (p *params) list(name string) []int {
	list, err := parseAmounts(p.values[name])
	p.failedAt(name, err)
	return list
}

func (p *params) oneOf(name string, choices ...string) string {
	choice := strings.ToLower(p.values[name])
	if !slices.Contains(choices, choice) {
		p.failedAt(name, refuse.Errorf("%s is not %s", text.Quote(p.values[name]), strings.Join(choices, " or ")))
	}
	return choice
}

var (
	comment = regexp.MustCompile(`#.*`)
	ranges  = regexp.MustCompile(`\s*\.\.\s*`)
)

// ReadValue reads the value of a parameter from a file, in which # starts a comment.
func ReadValue(name string, r io.Reader) (string, error) {
	f, err := text.Read(name, r, maxValueFile)
	if err != nil {
		return "", err
	}
	value := strings.TrimSpace(comment.ReplaceAllString(string(f.Data), ""))
	if value == "" {
		return "", f.Errorf(0, "no value for the parameter: the file is empty or holds only comments")
	}
	return value, nil
}

func isSeparator(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) }

// parseAmounts reads "2,5,7" or "{1..3, 8}".
func parseAmounts(s string) (amounts []int, err error) {
	if err := expr.CheckCommas(s); err != nil {
		return nil, err
	}
	for field := range strings.FieldsFuncSeq(ranges.ReplaceAllString(strings.Trim(s, "{}[]"), ".."), isSeparator) {
		first, last, isRange := strings.Cut(field, "..")
		if !isRange {
			last = first
		}
		from, err := expr.Int(first)
		if err != nil {
			return nil, err
		}
		to, err := expr.Int(last)
		switch {
		case err != nil:
			return nil, err
		case to < from:
			return nil, refuse.Errorf("the range %s is empty", text.Quote(field))
		case uint(to-from) >= uint(maxAmounts-len(amounts)):
			return nil, refuse.Errorf("more than the limit of %d amounts", maxAmounts)
		}
		for i := range to - from + 1 {
			amounts = append(amounts, from+i)
		}
	}
	return amounts, nil
}

// Position is heaps of any size, followed by whatever else the game remembers.
type Position []*big.Int

// ParsePosition reads "3,5", "(3, 5)" or "10^100, 10^100+1".
func ParsePosition(s string) (p Position, err error) {
	if strings.Count(s, ",") >= maxEntries {
		return nil, refuse.Errorf("a position has at most %d entries", maxEntries)
	}
	if err := expr.CheckCommas(s); err != nil {
		return nil, err
	}
	for entry := range strings.SplitSeq(strings.Trim(s, "()[] "), ",") {
		n, err := expr.Big(entry)
		if err != nil {
			return nil, fmt.Errorf("%w; write a position as 3,5", err)
		}
		p = append(p, n)
	}
	return p, nil
}

// String is "(3,5)".
func (p Position) String() string {
	return "(" + strings.Join(mapped.Slice(p, (*big.Int).String), ",") + ")"
}

func comparePositions(a, b Position) int { return slices.CompareFunc(a, b, (*big.Int).Cmp) }

func number(n int) *big.Int { return big.NewInt(int64(n)) }

func positionOf(v heapgame.Vector) Position { return mapped.Slice(v, number) }

func positionsOf(vectors []heapgame.Vector) []Position { return mapped.Slice(vectors, positionOf) }

func asPositions(lists [][]*big.Int) []Position {
	return mapped.Slice(lists, func(list []*big.Int) Position { return list })
}

// vector refuses a position that only a closed form could answer.
func (p Position) vector() (heapgame.Vector, error) {
	v := make(heapgame.Vector, len(p))
	for i, n := range p {
		if n.BitLen() >= strconv.IntSize {
			return nil, refuse.Errorf("no closed form answers this, and a heap of %d digits is past the solver's limit",
				len(n.String()))
		}
		v[i] = int(n.Int64())
	}
	return v, nil
}
