package logic

import "slices"

// propagator draws the consequences of clauses that have one literal left.
type propagator struct {
	variables    int
	holds        []bool    // by literal + variables
	watchers     [][][]int // likewise: the clauses that have it first or second
	trail        []int     // the literals that hold
	contradicted bool
}

func newPropagator(variables int) *propagator {
	return &propagator{variables: variables, holds: make([]bool, 2*variables+1), watchers: make([][][]int, 2*variables+1)}
}

func (p *propagator) isTrue(l int) bool { return p.holds[p.variables+l] }
func (p *propagator) isOpen(l int) bool { return !p.isTrue(-l) }
func (p *propagator) set(l int)         { p.holds[p.variables+l], p.trail = true, append(p.trail, l) }
func (p *propagator) watch(l int, c []int) {
	p.watchers[p.variables+l] = append(p.watchers[p.variables+l], c)
}

// add takes a clause as true from now on.
func (p *propagator) add(clause []int) {
	if p.contradicted || slices.ContainsFunc(clause, p.isTrue) {
		return
	}
	open := slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(clause))), func(l int) bool { return !p.isOpen(l) })
	switch len(open) {
	case 0:
		p.contradicted = true
	case 1:
		p.contradicted = !p.assume(open[0])
	default:
		p.watch(open[0], open)
		p.watch(open[1], open)
	}
}

// implies reports whether denying a clause leads to a conflict.
func (p *propagator) implies(clause []int) bool {
	before := len(p.trail)
	conflict := p.contradicted || slices.ContainsFunc(clause, func(l int) bool { return !p.assume(-l) })
	for _, l := range p.trail[before:] {
		p.holds[p.variables+l] = false
	}
	p.trail = p.trail[:before]
	return conflict
}

// assume sets a literal and all that follows from it, and is false after a conflict.
func (p *propagator) assume(l int) bool {
	if p.isTrue(l) || p.isTrue(-l) {
		return p.isTrue(l)
	}
	next := len(p.trail)
	for p.set(l); next < len(p.trail); next++ {
		lost := -p.trail[next]
		watchers := p.watchers[p.variables+lost]
		kept := watchers[:0]
		for i, c := range watchers {
			if c[0] == lost {
				c[0], c[1] = c[1], c[0]
			}
			if !p.isTrue(c[0]) {
				if j := 2 + slices.IndexFunc(c[2:], p.isOpen); j >= 2 {
					c[1], c[j] = c[j], c[1]
					p.watch(c[1], c)
					continue
				}
				if !p.isOpen(c[0]) {
					p.watchers[p.variables+lost] = append(kept, watchers[i:]...)
					return false
				}
				p.set(c[0])
			}
			kept = append(kept, c)
		}
		p.watchers[p.variables+lost] = kept
	}
	return true
}
