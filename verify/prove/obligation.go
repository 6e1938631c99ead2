package prove

import (
	"errors"
	"fmt"
	"io"
	"math/bits"

	"github.com/heapc/heapc/verify/prove/internal/logic"
)

// obligation is a formula that must be false in each of finitely many cases,
// whatever its unknowns are. A case gives a value to each probe.
type obligation struct {
	name    string
	formula *logic.Formula
	probes  []probe
	probed  []int // their places among the formula's inputs

	cases    tuples[byte]
	first    []spot // where each case first occurs
	longShot bool
	bySAT    int
	failed   []spot
}

// list finds every case that occurs in any column of any period. The probed
// rows repeat in time, and each set of them repeats in space.
func (o *obligation) list(r *rows) {
	type line struct {
		plane *plane
		ago   int
	}
	var lines []line
	lineOf, numbers := make([]int, len(o.probes)), map[line]int{}
	time := constant
	for i, p := range o.probes {
		l := line{p.plane, p.ago}
		if _, ok := numbers[l]; !ok {
			numbers[l], lines = len(lines), append(lines, l)
		}
		lineOf[i], time = numbers[l], time.with(p.plane.shape(), p.ago)
	}

	var seen tuples[row]
	now, probed, values := make([]row, len(lines)), make([]lasso[byte], len(o.probes)), make([]byte, len(o.probes))
	for t := range time.length() {
		r.spend(4 + 2*len(lines))
		for i, l := range lines {
			now[i] = l.plane.at(t - l.ago)
		}
		if _, isNew := seen.number(now); !isNew {
			continue
		}
		space := constant
		for i, p := range o.probes {
			if probed[i] = r.bits[now[lineOf[i]]]; now[lineOf[i]] != zeros {
				space = space.with(probed[i].shape(), p.left)
			}
		}
		for x := range space.length() {
			r.spend(4 + 2*len(values))
			for i, p := range o.probes {
				values[i] = probed[i].at(x - p.left)
			}
			if _, isNew := o.cases.number(values); isNew {
				o.first = append(o.first, spot{x, t})
			}
			if len(o.first) > maxCases || len(o.first)*len(values) > maxStored/4 {
				giveUp("there are more cases than the limit of %d, or than fit in %d bytes", maxCases, maxStored)
			}
		}
	}
}

// suspectsFirst orders the cases: those of some spots, and then all.
func (o *obligation) suspectsFirst(r *rows, suspects []spot) (order []int) {
	values := make([]byte, len(o.probes))
	for _, at := range suspects {
		for i, p := range o.probes {
			values[i] = r.bits[p.plane.at(at.t-p.ago)].at(at.x - p.left)
		}
		n, _ := o.cases.number(values)
		order = append(order, int(n))
	}
	for n := range o.first {
		order = append(order, n)
	}
	return order
}

// decide notes the first case in which the formula can be true. If it is to go on,
// it notes one for each order of magnitude of the column and the period.
func (o *obligation) decide(m *meter, order []int, goOn bool) {
	var c *logic.Circuit
	var inputs []logic.Lit
	var possible map[logic.Lit]bool
	failed := map[spot]bool{}
	for _, n := range order {
		at, values := o.first[n], o.cases.lists[n]
		scale := spot{bits.Len(uint(at.x / 64)), bits.Len(uint(at.t / 64))}
		if failed[scale] {
			continue
		}
		if c == nil || c.Size() > maxGates {
			c, inputs, possible = logic.New(), nil, map[logic.Lit]bool{logic.False: false}
			for range o.formula.Inputs {
				inputs = append(inputs, c.Input())
			}
		}
		for i, value := range values {
			inputs[o.probed[i]] = logic.Const(value == 1)
		}
		m.spend(8 * o.formula.Size())
		root := c.Apply(o.formula, inputs)
		if _, ok := possible[root]; !ok {
			possible[root] = o.satisfiable(m, c.Formula(root))
		}
		if possible[root] {
			if failed[scale], o.failed = true, append(o.failed, at); !goOn {
				return
			}
		}
	}
}

func (o *obligation) satisfiable(m *meter, f *logic.Formula) bool {
	if f.Effort() <= maxEffort || len(f.Inputs) <= maxTried {
		m.spend(f.Effort())
		return f.Exhaust()
	}
	m.spend(256 * f.Size())
	o.bySAT++
	limit := maxLemmas - m.lemmas
	if o.longShot {
		limit = min(limit, maxLongShotLemmas)
	}
	satisfiable, lemmas, err := f.CNF().Solve(m.ctx, limit)
	switch m.lemmas += lemmas; {
	case err == nil:
		return satisfiable
	case !errors.Is(err, logic.ErrUndecided):
		panic(cancelled{err})
	case o.longShot || f.Effort() > m.limit-m.work:
		giveUp("%v", err)
	}
	m.spend(f.Effort())
	return f.Exhaust()
}

// writeDIMACS writes the formula with all its cases: a further variable chooses each.
func (o *obligation) writeDIMACS(w io.Writer) error {
	cnf := o.formula.CNF()
	comments := []string{"heapc: " + o.name, "Unsatisfiable iff this obligation holds in every case."}
	var some []int
	for n, values := range o.cases.lists {
		cnf.Variables++
		some = append(some, cnf.Variables)
		comments = append(comments, fmt.Sprintf("variable %d: the case that first occurs in column %d of period %d", cnf.Variables, o.first[n].x, o.first[n].t))
		for i, value := range values {
			cnf.Clauses = append(cnf.Clauses, []int{-cnf.Variables, (o.probed[i] + 1) * (2*int(value) - 1)})
		}
	}
	cnf.Clauses = append(cnf.Clauses, some)
	return cnf.WriteDIMACS(w, comments)
}
