package reference

import (
	"cmp"
	"maps"
	"regexp"
	"strconv"
	"strings"
)

// beginFormula is begin for a rule that is a formula.
func (s *source) beginFormula() (tracks []string, now lines, advance func(lines) lines) {
	now = lines{}
	for _, name := range regexp.MustCompile(`[^ ]+'`).FindAllString(s.statements(), -1) {
		name = strings.TrimSuffix(name, "'")
		tracks, now[name] = append(tracks, name), cmp.Or(s.Starts[name], s.start).line()
	}
	return tracks, now, s.byFormula
}

// statements are as in "let g1 = a[1] ^ b[0]; a' = !(g1[-1] | a[0]); b' = a[0]". A formula
// that names no track ends with the bare rule of the track "cell", which it calls x.
func (s *source) statements() string {
	if strings.Contains(s.Formula, "'") {
		return s.Formula
	}
	return strings.ReplaceAll(regexp.MustCompile(`[^; ][^;]*$`).ReplaceAllString(s.Formula, "cell' = $0"), "x[", "cell[")
}

var token = regexp.MustCompile(`[!()]|[^ !()]+`)

func (s *source) byFormula(now lines) lines {
	next, scope := lines{}, maps.Clone(now)
	for statement := range strings.SplitSeq(s.statements(), "; ") {
		name, text, _ := strings.Cut(statement, " = ")
		value, _ := scope.expression(token.FindAllString(text+" ;", -1), "|^&")
		if let, ok := strings.CutPrefix(name, "let "); ok {
			scope[let] = remembered(value, func() {})
		} else {
			next[strings.TrimSuffix(name, "'")] = remembered(value, func() {})
		}
	}
	return next
}

// expression reads operands joined by operators, of which the later bind more tightly.
func (scope lines) expression(tokens []string, operators string) (value line, rest []string) {
	if operators == "" {
		return scope.operand(tokens)
	}
	a, rest := scope.expression(tokens, operators[1:])
	if rest[0] != operators[:1] {
		return a, rest
	}
	b, rest := scope.expression(rest[1:], operators)
	return lines{
		"|": func(i int) bool { return a(i) || b(i) },
		"^": func(i int) bool { return a(i) != b(i) },
		"&": func(i int) bool { return a(i) && b(i) },
	}[operators[:1]], rest
}

func (scope lines) operand(tokens []string) (value line, rest []string) {
	switch tokens[0] {
	case "0", "1":
		return func(int) bool { return tokens[0] == "1" }, tokens[1:]
	case "!":
		a, rest := scope.operand(tokens[1:])
		return func(i int) bool { return !a(i) }, rest
	case "(":
		a, rest := scope.expression(tokens[1:], "|^&")
		return a, rest[1:]
	}
	name, digits, _ := strings.Cut(strings.TrimSuffix(tokens[0], "]"), "[")
	offset, _ := strconv.Atoi(digits)
	return func(i int) bool { return scope[name](i + offset) }, tokens[1:]
}
