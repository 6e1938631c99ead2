// Package recur measures how a sequence ends in repetition.
package recur

// Endings gives, for each p from 1 on, the length of the longest ending
// of items that recurs p places earlier. It is the Z algorithm, run backwards.
func Endings[T comparable](items []T) []int32 {
	n := len(items)
	same := make([]int32, n+1)
	for p, from, to := 1, 0, 0; p < n; p++ {
		length := 0
		if p < to {
			length = min(to-p, int(same[p-from]))
		}
		for p+length < n && items[n-1-length] == items[n-1-p-length] {
			length++
		}
		same[p] = int32(length)
		if p+length > to {
			from, to = p, p+length
		}
	}
	return same
}
