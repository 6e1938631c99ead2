package star

import (
	"fmt"
	"math/big"
	"regexp"
	"strings"

	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

// maxExpression bounds a typed number, in bytes. There are no powers, so it bounds the digits too.
const maxExpression = 1 << 10

var (
	tokenPattern = regexp.MustCompile(`\d+(?:\.\d+)?|\\?(?:sqrt|varphi|phi|frac)|[a-z]+|[^\s\p{Z}]`)
	synonyms     = map[string]string{
		"√": "sqrt", `\sqrt`: "sqrt", `\frac`: "frac", "{": "(", "}": ")", "·": "*", "×": "*", "÷": "/",
		"φ": "phi", "ϕ": "phi", `\phi`: "phi", `\varphi`: "phi", "varphi": "phi", "golden": "phi",
	}
)

// ParseQuadratic reads a quadratic irrational, written with numbers, + - * /,
// brackets, sqrt or √, and phi or φ: "sqrt(2)", "(1+√5)/2", "3 - phi",
// `\frac{1+\sqrt{3}}{2}`. It refuses a rational number.
func ParseQuadratic(s string) (Quadratic, error) {
	if len(s) > maxExpression {
		return Quadratic{}, refuse.Errorf("%s is longer than the limit of %d bytes", text.Quote(s), maxExpression)
	}
	var p parser
	for _, token := range tokenPattern.FindAllString(strings.ToLower(strings.Trim(s, "$ ")), -1) {
		if text.IsMinus([]rune(token)[0]) {
			token = "-"
		} else if plain, ok := synonyms[token]; ok {
			token = plain
		}
		p.tokens = append(p.tokens, token)
	}
	q := p.sum()
	if len(p.tokens) > 0 {
		p.expected("+, -, * or /")
	}
	if q.b.Sign() == 0 {
		p.fail("it is rational; write an irrational exactly, as in sqrt(2) or (1+sqrt(5))/2")
	}
	if p.err != nil {
		return Quadratic{}, refuse.Errorf("%s is not a quadratic irrational: %w", text.Quote(s), p.err)
	}
	return q, nil
}

// parser keeps its first error, and then has no more tokens.
type parser struct {
	tokens []string
	err    error
}

// fail returns a number to go on with.
func (p *parser) fail(format string, args ...any) Quadratic {
	if p.err == nil {
		p.err, p.tokens = fmt.Errorf(format, args...), nil
	}
	return rational(big.NewRat(1, 1))
}

func (p *parser) expected(what string) Quadratic {
	if len(p.tokens) == 0 {
		return p.fail("expected %s at the end", what)
	}
	return p.fail("expected %s at %s", what, text.Quote(strings.Join(p.tokens, " ")))
}

func (p *parser) at(token string) bool { return len(p.tokens) > 0 && p.tokens[0] == token }

func (p *parser) take(token string) bool {
	found := p.at(token)
	if found {
		p.tokens = p.tokens[1:]
	}
	return found
}

// like writes r with the radicand of q.
func (p *parser) like(q, r Quadratic) Quadratic {
	alike, ok := r.like(q)
	if !ok {
		return p.fail("it mixes the roots of %d and %d; write it with one root", q.d, r.d)
	}
	return alike
}

func (p *parser) over(q, r Quadratic) Quadratic {
	if r.a.Sign() == 0 && r.b.Sign() == 0 {
		return p.fail("it divides by zero")
	}
	return q.times(p.like(q, r.inverse()))
}

func (p *parser) sum() Quadratic {
	q := p.product()
	for p.at("+") || p.at("-") {
		q = q.plus(p.like(q, p.product()))
	}
	return q
}

func (p *parser) product() Quadratic {
	q := p.factor()
	for {
		switch {
		case p.take("/"):
			if q = p.over(q, p.factor()); p.juxtaposed() {
				return p.fail("a/b c can be read in two ways; add brackets or a *")
			}
		case p.take("*") || p.juxtaposed():
			q = q.times(p.like(q, p.factor()))
		default:
			return q
		}
	}
}

func (p *parser) juxtaposed() bool { return p.at("sqrt") || p.at("phi") || p.at("(") }

func (p *parser) factor() Quadratic {
	switch {
	case p.take("+"):
		return p.factor()
	case p.take("-"):
		return p.factor().negated()
	case p.take("phi"):
		return Quadratic{big.NewRat(1, 2), big.NewRat(1, 2), big.NewInt(5)}
	case p.take("frac"):
		return p.over(p.factor(), p.factor())
	case p.take("sqrt"):
		if q := p.factor(); q.b.Sign() == 0 && q.a.Sign() >= 0 {
			return root(q.a)
		}
		return p.fail("a root is taken of a number that is negative or irrational")
	case p.take("("):
		if q := p.sum(); p.take(")") {
			return q
		}
		return p.expected("a closing bracket")
	}
	if len(p.tokens) > 0 {
		if r, ok := new(big.Rat).SetString(p.tokens[0]); ok {
			p.tokens = p.tokens[1:]
			return rational(r)
		}
	}
	return p.expected("a number, sqrt or phi")
}
