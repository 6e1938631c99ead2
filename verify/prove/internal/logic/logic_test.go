package logic

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
)

// A random circuit is built beside its truth table, which is the slow twin.
func TestDecisionsAgreeWithTruthTables(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	answers := map[bool]int{}
	for range 1500 {
		c, windows := New(), 1<<(1+random.IntN(8))
		var lits []Lit
		var tables [][]bool
		add := func(l Lit, value func(window int) bool) {
			table, negated := make([]bool, windows), make([]bool, windows)
			for w := range table {
				table[w], negated[w] = value(w), !value(w)
			}
			lits, tables = append(lits, l, l.Not()), append(tables, table, negated)
		}
		for bit := 1; bit < windows; bit *= 2 {
			add(c.Input(), func(w int) bool { return w&bit != 0 })
		}
		for range 25 {
			i, j, k := random.IntN(len(lits)), random.IntN(len(lits)), random.IntN(len(lits))
			a, b, d := tables[i], tables[j], tables[k]
			switch random.IntN(5) {
			case 0:
				add(c.Xor(lits[i], lits[j]), func(w int) bool { return a[w] != b[w] })
			case 1:
				add(c.If(lits[i], lits[j], lits[k]), func(w int) bool { return a[w] && b[w] || !a[w] && d[w] })
			case 2:
				add(c.AtMostOne([]Lit{lits[i], lits[j], lits[k]}).Not(), func(w int) bool { return a[w] && (b[w] || d[w]) || b[w] && d[w] })
			default:
				add(c.And(lits[i], lits[j], lits[k]), func(w int) bool { return a[w] && b[w] && d[w] })
			}
		}
		f, want := c.Formula(lits[len(lits)-2]), slices.Contains(tables[len(lits)-2], true)
		answers[want]++
		if got, _, err := f.CNF().Solve(t.Context(), 1000); err != nil || got != want || f.Exhaust() != want {
			t.Fatalf("%+v: SAT says %v, %v, trying all says %v, want %v", f, got, err, f.Exhaust(), want)
		}
	}
	if min(answers[true], answers[false]) < 100 {
		t.Errorf("too few of one answer: %v", answers)
	}
}

// pigeons says that each pigeon has a hole of its own.
func pigeons(count, holes int) *CNF {
	c := &CNF{Variables: count * holes}
	for p := range count {
		var some []int
		for h := 1; h <= holes; h++ {
			some = append(some, p*holes+h)
			for other := range p {
				c.Clauses = append(c.Clauses, []int{-p*holes - h, -other*holes - h})
			}
		}
		c.Clauses = append(c.Clauses, some)
	}
	return c
}

func TestSolveIsBounded(t *testing.T) {
	if _, _, err := pigeons(14, 13).Solve(t.Context(), 50); !errors.Is(err, ErrUndecided) {
		t.Errorf("past the limit: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, _, err := pigeons(14, 13).Solve(ctx, 1<<30); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
	if satisfiable, lemmas, err := pigeons(7, 6).Solve(t.Context(), 1<<20); satisfiable || lemmas == 0 || err != nil {
		t.Errorf("afterwards: %v after %d lemmas, %v", satisfiable, lemmas, err)
	}
}

func TestFalseProofsAreRejected(t *testing.T) {
	for _, lemmas := range [][]string{nil, {"0"}, {"1 0", "-1 0"}, {"-1 0", "-2 0", "-3 0"}, {"99 0"}, {"x"}} {
		for _, c := range []*CNF{pigeons(3, 3), pigeons(4, 3)} {
			if c.refutedBy(lemmas) {
				t.Errorf("%q refutes %v", lemmas, c.Clauses)
			}
		}
	}
	if !pigeons(3, 2).refutedBy([]string{"-1 0"}) {
		t.Error("a true proof is rejected")
	}
}
