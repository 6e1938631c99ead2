package prove

import (
	"math/rand/v2"
	"slices"

	"github.com/heapc/heapc/internal/checker"
	"github.com/heapc/heapc/verify/prove/internal/sat"
)

const (
	samples       = 96 // random windows on which equal gates must agree
	maxCandidates = 4  // gates of the rule that one of the game is tried against
	nearGates     = 32 // below each of two gates, that their equality may rest on
)

// sweep teaches the solver which positions equal which gates of the rule, from the cells
// upwards. A game that follows its rule gate by gate is then as easy as one gate.
func (o *obligation) sweep(known []int) {
	hashes, literal := o.sample(known)
	gates := map[uint64][]int{0: {0}} // by hash; 0 is false
	var positions []int
	for n, a := range o.atoms {
		if a.Kind == checker.Cell {
			gates[hashes[n+1]] = append(gates[hashes[n+1]], n+1)
		} else if a.Kind == checker.P && o.conjuncts[n+1] == nil {
			positions = append(positions, n+1)
		}
	}
	for _, n := range o.defined {
		if o.atoms[n-1].Kind == checker.P {
			positions = append(positions, n)
		}
	}

	twins := map[int]int{}
	never := func(focus []int, literals ...int) bool {
		if slices.ContainsFunc(literals, func(l int) bool { return slices.Contains(known, -l) }) {
			return true
		}
		answer, _ := o.solver.SolveAmong(focus, slices.Concat(known, literals), easyConflicts)
		return answer == sat.Refuted
	}
	for _, n := range positions {
		near := o.below(n, len(o.conjuncts[n]), twins)
		for _, gate := range o.likeliest(gates[hashes[n]], near) {
			var focus []int // all variables, for a position that only a claim ties to the cells
			if o.conjuncts[n] != nil {
				focus = slices.Concat(near, o.below(gate, len(o.conjuncts[n]), twins))
			}
			a, b := literal(n), literal(gate)
			if gate == 0 && never(focus, a) || gate != 0 && never(focus, a, -b) && never(focus, -a, b) {
				twins[n] = gate
				break
			}
		}
	}
}

// likeliest picks, of many gates, those that read the variables that come first among some.
func (o *obligation) likeliest(gates, near []int) []int {
	if len(gates) <= maxCandidates {
		return gates
	}
	o.solver.Spend(len(gates) * len(near))
	distance := map[int]int{}
	for _, gate := range gates {
		for _, input := range o.conjuncts[gate] {
			for _, n := range append([]int{input}, o.conjuncts[input]...) {
				if i := slices.Index(near, n); i >= 0 {
					distance[gate] -= len(near) - i
				}
			}
		}
	}
	nearer := func(a, b int) int { return distance[a] - distance[b] }
	return slices.SortedStableFunc(slices.Values(gates), nearer)[:maxCandidates]
}

// sample gives variables one hash if they are equal, or opposite, on some random windows. It
// also gives the literal of each variable that is false on the first of those.
func (o *obligation) sample(known []int) (hashes []uint64, literal func(variable int) int) {
	var inputs []int
	for _, a := range o.cells() {
		if n := o.variables[a]; !o.met[a] && !slices.Contains(known, n) && !slices.Contains(known, -n) {
			inputs = append(inputs, n)
		}
	}
	hashes = make([]uint64, len(o.atoms)+1)
	first, seen, random := make([]bool, len(hashes)), false, rand.New(rand.NewPCG(1, 1))
	for range samples {
		window := slices.Clone(known)
		for _, n := range inputs {
			window = append(window, n*(2*random.IntN(2)-1))
		}
		if answer, _ := o.solver.Solve(window, easyConflicts); answer != sat.Satisfiable {
			continue
		}
		for n := 1; n < len(hashes); n++ {
			first[n] = first[n] || !seen && o.solver.Holds(n)
			hashes[n] = hashes[n]*0x9e3779b97f4a7c15 + uint64(bit(o.solver.Holds(n) != first[n]))
		}
		seen = true
	}
	return hashes, func(n int) int { return n * (1 - 2*int(bit(first[n]))) }
}

// below lists a variable and those nearest to it that define it, with the gates that they are known to equal.
func (o *obligation) below(top, fanIn int, twins map[int]int) (near []int) {
	seen := map[int]bool{0: true}
	add := func(variables ...int) {
		for _, n := range variables {
			if !seen[n] {
				seen[n], near = true, append(near, n)
			}
		}
	}
	add(top)
	for i := 0; i < len(near) && len(near) < nearGates+4*fanIn; i++ {
		add(twins[near[i]])
		add(o.conjuncts[near[i]]...)
	}
	for _, n := range slices.Clone(near) {
		add(twins[n])
	}
	o.solver.Spend(32 * len(near))
	return near
}
