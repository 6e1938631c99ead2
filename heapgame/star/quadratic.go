package star

import (
	"fmt"
	"math/big"
	"strings"
)

// Quadratic is a real quadratic irrational, held exactly. ParseQuadratic makes one.
type Quadratic struct {
	// The number is a + b√d. While it is being parsed it may be rational, with
	// b = 0; otherwise d is no square.
	a, b *big.Rat
	d    *big.Int
}

func rational(a *big.Rat) Quadratic { return Quadratic{a, new(big.Rat), new(big.Int)} }

func product(a, b *big.Rat) *big.Rat { return new(big.Rat).Mul(a, b) }
func sum(a, b *big.Rat) *big.Rat     { return new(big.Rat).Add(a, b) }

// root is √r for r ≥ 0.
func root(r *big.Rat) Quadratic {
	d := new(big.Int).Mul(r.Num(), r.Denom())
	if s, ok := exactRoot(d); ok {
		return rational(new(big.Rat).SetFrac(s, r.Denom()))
	}
	return Quadratic{new(big.Rat), new(big.Rat).SetFrac(big.NewInt(1), r.Denom()), d}
}

func exactRoot(n *big.Int) (*big.Int, bool) {
	s := new(big.Int).Sqrt(n)
	return s, new(big.Int).Mul(s, s).Cmp(n) == 0
}

// like writes q with the radicand of other, if they lie in one field.
func (q Quadratic) like(other Quadratic) (Quadratic, bool) {
	if q.b.Sign() == 0 || other.b.Sign() == 0 {
		return q, true
	}
	s, ok := exactRoot(new(big.Int).Mul(q.d, other.d))
	return Quadratic{q.a, product(q.b, new(big.Rat).SetFrac(s, other.d)), other.d}, ok
}

// radicand is that of two numbers that are written alike.
func (q Quadratic) radicand(other Quadratic) *big.Int {
	if q.b.Sign() == 0 {
		return other.d
	}
	return q.d
}

func (q Quadratic) plus(r Quadratic) Quadratic {
	return Quadratic{sum(q.a, r.a), sum(q.b, r.b), q.radicand(r)}
}

func (q Quadratic) times(r Quadratic) Quadratic {
	d := q.radicand(r)
	return Quadratic{
		sum(product(q.a, r.a), product(product(q.b, r.b), new(big.Rat).SetInt(d))),
		sum(product(q.a, r.b), product(q.b, r.a)), d,
	}
}

func (q Quadratic) negated() Quadratic { return q.times(rational(big.NewRat(-1, 1))) }

// inverse is 1/q for q ≠ 0: the conjugate over the norm.
func (q Quadratic) inverse() Quadratic {
	conjugate := Quadratic{q.a, new(big.Rat).Neg(q.b), q.d}
	return conjugate.times(rational(new(big.Rat).Inv(q.times(conjugate).a)))
}

// integers writes q as (a + b√d)/c with c > 0.
func (q Quadratic) integers() (a, b, c *big.Int) {
	c = new(big.Int).GCD(nil, nil, q.a.Denom(), q.b.Denom())
	c.Mul(q.a.Denom(), c.Quo(q.b.Denom(), c))
	scale := new(big.Rat).SetInt(c)
	return product(q.a, scale).Num(), product(q.b, scale).Num(), c
}

// Floor returns ⌊nq⌋, by an integer square root.
func (q Quadratic) Floor(n int) *big.Int { return q.floor(big.NewInt(int64(n))) }

func (q Quadratic) floor(n *big.Int) *big.Int {
	if q.b == nil {
		return new(big.Int)
	}
	a, b, c := q.integers()
	a.Mul(a, n)
	b.Mul(b, n)
	s := new(big.Int).Mul(b, b)
	s.Sqrt(s.Mul(s, q.d))
	if b.Sign() < 0 {
		s.Not(s) // −s − 1, since the root is not whole
	}
	return s.Div(s.Add(s, a), c)
}

// String is "(1+sqrt(5))/2", which ParseQuadratic reads.
func (q Quadratic) String() string {
	if q.b == nil {
		return "0"
	}
	a, b, c := q.integers()
	s := strings.NewReplacer("+1*", "+", "-1*", "-").Replace(fmt.Sprintf("%+d*sqrt(%d)", b, q.d))
	switch {
	case a.Sign() != 0 && c.BitLen() > 1:
		return fmt.Sprintf("(%d%s)/%d", a, s, c)
	case a.Sign() != 0:
		return a.String() + s
	case c.BitLen() > 1:
		s += "/" + c.String()
	}
	return strings.TrimPrefix(s, "+")
}
