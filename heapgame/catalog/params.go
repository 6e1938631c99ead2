package catalog

import (
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/internal/expr"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

const (
	maxDigits  = 10_000  // of a typed number
	maxAmounts = 1 << 16 // of a typed set, its ranges filled in
	maxEntries = 1 << 10 // of a typed position
)

// params reads the parameters of an entry, and keeps the first error.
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
		err = fmt.Errorf("parameter %s: %w", name, err)
	}
	return p.failed(err)
}

func (p *params) int(name string) int {
	n, err := parseInt(p.values[name])
	p.failedAt(name, err)
	return n
}

func (p *params) oneOf(name string, choices ...string) string {
	choice := strings.ToLower(p.values[name])
	if !slices.Contains(choices, choice) {
		p.failedAt(name, refuse.Errorf("%s is not %s", text.Quote(p.values[name]), strings.Join(choices, " or ")))
	}
	return choice
}

var (
	decimal    = regexp.MustCompile(`^-?\d+$`)
	scientific = regexp.MustCompile(`(\d)[eE](\d)`)
	arithmetic = regexp.MustCompile(`^[-+*^\d ]+$`)
	thousands  = regexp.MustCompile(`\d,0\d\d\b`)
	ranges     = regexp.MustCompile(`\s*\.\.\s*`)
)

// parseBig reads "1000", "1_000", "1e3" or "10^3+1".
func parseBig(s string) (*big.Int, error) {
	plain := strings.Map(func(r rune) rune {
		switch {
		case text.IsMinus(r):
			return '-'
		case r == '_':
			return -1
		}
		return r
	}, strings.TrimSpace(s))
	if len(plain) > maxDigits {
		return nil, refuse.Errorf("%s is longer than the limit of %d digits", text.Quote(s), maxDigits)
	}
	if decimal.MatchString(plain) {
		n, _ := new(big.Int).SetString(plain, 10)
		return n, nil
	}
	plain = scientific.ReplaceAllString(plain, "$1*10^$2")
	if !arithmetic.MatchString(plain) || strings.Contains(strings.ReplaceAll(plain, " ", ""), "^-") {
		return nil, refuse.Errorf("%s is not a whole number", text.Quote(s))
	}
	e, err := expr.Parse(plain)
	if err != nil {
		return nil, err
	}
	return e.EvalBig()
}

func parseInt(s string) (int, error) {
	n, err := parseBig(s)
	if err != nil {
		return 0, err
	}
	if n.BitLen() >= strconv.IntSize {
		return 0, refuse.Errorf("%s overflows %d bits", text.Quote(s), strconv.IntSize)
	}
	return int(n.Int64()), nil
}

// checkCommas refuses 1,000,000, which would otherwise be three numbers.
func checkCommas(s string) error {
	if thousands.MatchString(s) {
		return refuse.Errorf("%s: a comma separates numbers here; write a thousand as 1000 or 1_000", text.Quote(s))
	}
	return nil
}

func isSeparator(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) }

// parseAmounts reads "2,5,7" or "{1..3, 8}".
func parseAmounts(s string) (amounts []int, err error) {
	if err := checkCommas(s); err != nil {
		return nil, err
	}
	for field := range strings.FieldsFuncSeq(ranges.ReplaceAllString(strings.Trim(s, "{}[]"), ".."), isSeparator) {
		first, last, isRange := strings.Cut(field, "..")
		if !isRange {
			last = first
		}
		from, err := parseInt(first)
		if err != nil {
			return nil, err
		}
		to, err := parseInt(last)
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
	if err := checkCommas(s); err != nil {
		return nil, err
	}
	for entry := range strings.SplitSeq(strings.Trim(s, "()[] "), ",") {
		n, err := parseBig(entry)
		if err != nil {
			return nil, fmt.Errorf("%w; write a position as 3,5", err)
		}
		p = append(p, n)
	}
	return p, nil
}

// String is "(3,5)".
func (p Position) String() string {
	entries := make([]string, len(p))
	for i, n := range p {
		entries[i] = n.String()
	}
	return "(" + strings.Join(entries, ",") + ")"
}

func comparePositions(a, b Position) int { return slices.CompareFunc(a, b, (*big.Int).Cmp) }

func number(n int) *big.Int { return big.NewInt(int64(n)) }

func positionOf(v heapgame.Vector) Position {
	p := make(Position, len(v))
	for i, n := range v {
		p[i] = number(n)
	}
	return p
}

func positionsOf(vectors []heapgame.Vector) (positions []Position) {
	for _, v := range vectors {
		positions = append(positions, positionOf(v))
	}
	return positions
}

func asPositions(lists [][]*big.Int) (positions []Position) {
	for _, list := range lists {
		positions = append(positions, list)
	}
	return positions
}

// vector refuses a position that only a closed form could answer.
func (p Position) vector() (heapgame.Vector, error) {
	v := make(heapgame.Vector, len(p))
	for i, n := range p {
		if n.BitLen() >= strconv.IntSize {
			return nil, refuse.Errorf("no closed form answers this, and a heap of %d digits is past the solver's limit", len(n.String()))
		}
		v[i] = int(n.Int64())
	}
	return v, nil
}
