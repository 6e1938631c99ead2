package text

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

var countPattern = regexp.MustCompile(`^(-?(?:\d[\d_]*|\d{1,3}(?:,\d{3})+))(?:(?:\.(\d+))?[eE]\+?(\d{1,2}))?$`)

var errNotWhole = errors.New("expected a whole number")

// ParseCount reads a decimal whole number of at least least, such as 1000, 1,000, 1e3 or 1.5e3.
// A point needs an exponent, since 1.000 may mean a thousand.
func ParseCount(s string, least int) (int, error) {
	parts := countPattern.FindStringSubmatch(strings.TrimSpace(s))
	if parts == nil {
		return 0, errNotWhole
	}
	exponent, _ := strconv.Atoi(parts[3]) // 0 if there is none
	fraction := strings.TrimRight(parts[2], "0")
	if len(fraction) > exponent {
		return 0, errNotWhole
	}
	whole := strings.NewReplacer("_", "", ",", "").Replace(parts[1])
	n, err := strconv.Atoi(whole + fraction + strings.Repeat("0", exponent-len(fraction)))
	if err != nil {
		return 0, errors.New("the number overflows 64 bits")
	}
	if n < least {
		return 0, fmt.Errorf("must be at least %d", least)
	}
	return n, nil
}
