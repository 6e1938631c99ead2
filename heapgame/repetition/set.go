package repetition

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

// Limits on a typed set.
const (
	maxMember  = 1_000_000_000
	maxSetText = 1 << 20 // bytes
	maxBreaks  = 1 << 16 // so that String is within maxSetText
)

// Set is a finite or cofinite set of positive integers. The zero value is empty.
type Set struct {
	hasOne bool
	breaks []int
}

// Contains reports whether k is a member.
func (m Set) Contains(k int) bool {
	below, _ := slices.BinarySearch(m.breaks, k)
	return k >= 1 && m.hasOne == (below%2 == 0)
}

// Breaks returns, in order, the k for which just one of k and k + 1 is a member.
func (m Set) Breaks() []int { return slices.Clone(m.breaks) }

// String is "{1,3..5,8..}", where 8.. is every number from 8 on. ParseSet reads it.
func (m Set) String() string {
	var runs []string
	from := 1
	for _, to := range m.breaks {
		if m.Contains(to) && from == to {
			runs = append(runs, strconv.Itoa(to))
		} else if m.Contains(to) {
			runs = append(runs, fmt.Sprintf("%d..%d", from, to))
		}
		from = to + 1
	}
	if m.Contains(from) {
		runs = append(runs, fmt.Sprintf("%d..", from))
	}
	return "{" + strings.Join(runs, ",") + "}"
}

// MarshalText writes String.
func (m Set) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText reads what ParseSet does.
func (m *Set) UnmarshalText(b []byte) (err error) {
	*m, err = ParseSet(string(b))
	return err
}

var (
	wordPattern       = regexp.MustCompile(`^word[ :=]*(.*?)(?:\.\.\.)?$`)
	complementPattern = regexp.MustCompile(`^(?:not|all but|all except|[nℕ] ?[\\∖-]) ?(.+)$`)
	rangeGap          = regexp.MustCompile(` ?(\.\.\.?|-) ?`)
	runPattern        = regexp.MustCompile(`^(\d+)(?:(\+)|(\.\.\.?|-)(\d*))?$`)
)

// ParseSet reads members and ranges, with or without braces: "2,3,5", "{1, 4..6}",
// "3.." for every number from 3 on. It also reads "all", "none", a complement
// such as "not 2,3", and a winner word whose last letter repeats: "word 1221".
func ParseSet(s string) (Set, error) {
	if len(s) > maxSetText {
		return Set{}, refuse.Errorf("the set is longer than the limit of %d bytes", maxSetText)
	}
	plain := strings.Map(func(r rune) rune {
		if text.IsMinus(r) {
			return '-'
		}
		return r
	}, strings.ReplaceAll(strings.Join(strings.Fields(strings.ToLower(s)), " "), "…", "..."))

	parse, complement := parseRuns, false
	if parts := complementPattern.FindStringSubmatch(plain); parts != nil {
		plain, complement = parts[1], true
	}
	if parts := wordPattern.FindStringSubmatch(plain); parts != nil {
		plain, parse = parts[1], parseWord
	}
	m, err := parse(plain)
	if err != nil {
		return Set{}, refuse.Errorf("the set %s: %w", text.Quote(s), err)
	}
	if len(m.breaks) > maxBreaks {
		return Set{}, refuse.Errorf("the set has more than the limit of %d breaks", maxBreaks)
	}
	m.hasOne = m.hasOne != complement
	if m.Contains(maxMember+1) && !m.Contains(maxMember) {
		return Set{}, refuse.Errorf("the set %s: the members are 1 to %d, or go on from one of those",
			text.Quote(s), maxMember)
	}
	return m, nil
}

func parseWord(word string) (m Set, err error) {
	if word == "" || strings.Trim(word, "12") != "" {
		return m, refuse.Errorf("a winner word has the letters 1 and 2")
	}
	for k := 1; k < len(word); k++ {
		if word[k-1] != word[k] {
			m.breaks = append(m.breaks, k)
		}
	}
	m.hasOne = word[0] == '1'
	return m, nil
}

func parseRuns(s string) (m Set, err error) {
	switch s {
	case "":
		return m, refuse.Errorf("write the empty set as none or {}")
	case "none", "empty", "∅", "all":
		return Set{hasOne: s == "all"}, nil
	}
	if strings.HasPrefix(s, "{") && strings.HasSuffix(s, "}") || strings.HasPrefix(s, "[") && strings.HasSuffix(s, "]") {
		s = s[1 : len(s)-1]
	}
	var runs []run
	isSeparator := func(r rune) bool { return strings.ContainsRune(",; ", r) }
	for item := range strings.FieldsFuncSeq(rangeGap.ReplaceAllString(s, "$1"), isSeparator) {
		r, err := parseRun(item)
		if err != nil {
			return m, err
		}
		runs = append(runs, r)
	}
	slices.SortFunc(runs, func(a, b run) int { return cmp.Compare(a.from, b.from) })
	for _, r := range runs {
		if n := len(m.breaks); n > 0 && r.from-1 <= m.breaks[n-1] {
			m.breaks[n-1] = max(m.breaks[n-1], r.to)
		} else {
			m.breaks = append(m.breaks, r.from-1, r.to)
		}
	}
	m.hasOne = len(runs) > 0 && runs[0].from == 1
	m.breaks = slices.DeleteFunc(m.breaks, func(k int) bool { return k == 0 || k == endless })
	return m, nil
}

// run is consecutive members.
type run struct{ from, to int }

// endless is the end of a run that has none.
const endless = maxMember + 2

func parseRun(item string) (r run, err error) {
	parts := runPattern.FindStringSubmatch(item)
	if parts == nil {
		return r, refuse.Errorf("%s is not a member like 3, a range like 3..5, or 3.. for every number from 3 on",
			text.Quote(item))
	}
	// A number that overflows is read as the greatest.
	r.from, _ = strconv.Atoi(parts[1])
	r.to, _ = strconv.Atoi(cmp.Or(parts[4], parts[1]))
	switch {
	case r.from < 1 || max(r.from, r.to) > maxMember:
		return r, refuse.Errorf("%s: the members are 1 to %d", text.Quote(item), maxMember)
	case r.to < r.from:
		return r, refuse.Errorf("the range %s runs backwards", text.Quote(item))
	case parts[2]+parts[3] != "" && parts[4] == "":
		r.to = endless
	}
	return r, nil
}
