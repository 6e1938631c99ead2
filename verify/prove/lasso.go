package prove

import (
	"slices"

	"github.com/heapc/heapc/internal/arith"
	"github.com/heapc/heapc/internal/recur"
)

// lasso is an ultimately periodic sequence: after the first head items, the
// others repeat for ever. Before its start it reads as zero, as the board does.
type lasso[T comparable] struct {
	items []T
	head  int
}

func (l lasso[T]) period() int { return len(l.items) - l.head }

func (l lasso[T]) at(n int) (item T) {
	switch {
	case n < 0:
		return item
	case n < len(l.items):
		return l.items[n]
	}
	return l.items[l.head+(n-l.head)%l.period()]
}

// reduced is the same sequence with the least period and the least head.
func (l lasso[T]) reduced() lasso[T] {
	cycle := l.items[l.head:]
	for factor, rest := 2, len(cycle); rest > 1; factor++ {
		if factor*factor > rest {
			factor = rest
		}
		for ; rest%factor == 0; rest /= factor {
			if p := len(cycle) / factor; slices.Equal(cycle[p:], cycle[:len(cycle)-p]) {
				cycle = cycle[:p]
			}
		}
	}
	head, period := l.head, len(cycle)
	for head > 0 && l.items[head-1] == l.items[head-1+period] {
		head--
	}
	return lasso[T]{l.items[:head+period], head}
}

// shape is a head and a period that several lassos have in common.
type shape struct{ head, period int }

var constant = shape{0, 1}

// with also fits a lasso of that shape which is read so many places late.
func (s shape) with(other shape, late int) shape {
	s = shape{max(s.head, other.head+late), arith.LCM(s.period, other.period)}
	if s.length() > maxLength {
		giveUp("a pattern does not repeat within the limit of %d columns or periods", maxLength)
	}
	return s
}

func (s shape) length() int     { return s.head + s.period }
func (l lasso[T]) shape() shape { return shape{l.head, l.period()} }

// tabulate returns the lasso of a function that is known to have that shape.
func tabulate[T comparable](s shape, item func(n int) T) lasso[T] {
	items := make([]T, s.length())
	for n := range items {
		items[n] = item(n)
	}
	return lasso[T]{items, s.head}.reduced()
}

// patience is how far settle follows a sequence whose inputs are short.
const patience = 1 << 20

// settle follows a sequence until it provably repeats. Each item must be a
// function of the depth items before it and of an input of the given shape. So
// it repeats once depth items in a row recur at the same phase of the input.
func settle(depth int, input shape, next func(n int) int32) lasso[int32] {
	var items []int32
	least := input.with(shape{input.head + depth, 1}, 0).length()
	for goal := least; goal <= max(8*least, patience) && goal <= maxLength; goal += goal/2 + 1 {
		for len(items) < goal {
			items = append(items, next(len(items)))
		}
		same := recur.Endings(items)
		for period := input.period; period <= goal-input.head; period += input.period {
			if int(same[period]) >= depth {
				return lasso[int32]{items, goal - period}.reduced()
			}
		}
	}
	giveUp("a pattern has not repeated after %d columns or periods", len(items))
	return lasso[int32]{}
}
