package octal

// splits holds, for each number of matches, the different values of the ways to
// part them into two heaps and into three. None of the heaps is empty.
type splits struct{ two, three [][]int32 }

// extend goes as far as len(values) matches. Every XOR of values is below limit.
func (s *splits) extend(values []int, limit int) {
	seen := make([]bool, limit)
	for n := len(s.two); n <= len(values); n++ {
		for least := 1; 2*least <= n; least++ {
			seen[values[least]^values[n-least]] = true
		}
		s.two = append(s.two, drain(seen))
		for least := 1; 3*least <= n; least++ {
			own := int32(values[least])
			for _, others := range s.two[n-least] {
				seen[own^others] = true
			}
		}
		s.three = append(s.three, drain(seen))
	}
}

// drain lists the members of a set, and empties it.
func drain(set []bool) (members []int32) {
	for value, member := range set {
		if member {
			members = append(members, int32(value))
		}
	}
	clear(set)
	return members
}
