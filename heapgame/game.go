// Package heapgame holds impartial games on heaps of matches, played so that a
// player who cannot move loses. A move adds a vector to the position, and is
// legal if no heap turns negative. Heap 0 is the tape heap, heap 1 the time heap.
//
// Naive solves a game by the definition; package solver does so at speed.
package heapgame

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/heapc/heapc/heapgame/internal/expr"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/stored"
)

// Limits on a game. They keep every sum and product of the solvers within 63 bits.
const (
	maxHeaps   = 1 << 16
	maxModulus = 1 << 16
	maxStored  = stored.MaxMoves
	maxEntry   = 1<<31 - 1
)

// Game is an impartial game in which every play ends.
type Game interface {
	// Heaps is the length of a position, or 0 if moves may split heaps.
	Heaps() int
	// Options yields the positions that one move from p reaches.
	Options(p Vector) iter.Seq[Vector]
}

// Vector is a position or a move, with one entry for each heap.
type Vector []int

var betweenEntries = regexp.MustCompile(`[\s\pZ]*,[\s\pZ]*|[\s\pZ]+`)

// ParseVector reads "3,-1", "(3, −1)" or "[3 -1]". An entry may also be written as 1_000, 1e3 or 10^3.
func ParseVector(s string) (v Vector, err error) {
	if err := expr.CheckCommas(s); err != nil {
		return nil, err
	}
	entries := strings.TrimFunc(s, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("()[]", r) })
	for _, entry := range betweenEntries.Split(entries, -1) {
		n, err := expr.Int(entry)
		if err != nil {
			return nil, fmt.Errorf("%w; write a vector as 2,0", err)
		}
		v = append(v, n)
	}
	return v, nil
}

// Plus returns v + n·w.
func (v Vector) Plus(n int, w Vector) Vector {
	sum := slices.Clone(v)
	for i, entry := range w {
		sum[i] += n * entry
	}
	return sum
}

// OnBoard reports whether no heap is negative.
func (v Vector) OnBoard() bool {
	return !slices.ContainsFunc(v, func(heap int) bool { return heap < 0 })
}

// String is "(3,-1)".
func (v Vector) String() string {
	b := []byte{'('}
	for i, entry := range v {
		if i > 0 {
			b = append(b, ',')
		}
		b = strconv.AppendInt(b, int64(entry), 10)
	}
	return string(append(b, ')'))
}

// Step is what a move adds to the tape heap and to the time heap.
type Step struct{ DX, DY int }

func compareSteps(a, b Step) int { return cmp.Or(cmp.Compare(a.DX, b.DX), cmp.Compare(a.DY, b.DY)) }

// sorted returns the steps in order and without repeats. It copies them only if they are not.
func sorted(steps []Step) []Step {
	for i := 1; i < len(steps); i++ {
		if compareSteps(steps[i-1], steps[i]) >= 0 {
			steps = slices.Clone(steps)
			slices.SortFunc(steps, compareSteps)
			return slices.Compact(steps)
		}
	}
	return steps
}

// CheckMove refuses a move that could make a play endless, or that has an entry
// past the limit of ±(2^31 − 1).
func CheckMove(move Vector) error {
	sum := 0
	for _, entry := range move {
		if entry < -maxEntry || entry > maxEntry {
			return refuse.Errorf("move %v has an entry past the limit of ±%d", slices.Clone(move), maxEntry)
		}
		sum += entry
	}
	if sum >= 0 {
		return refuse.Errorf("move %v has the sum %d; a move is added to the heaps, and its sum must be negative",
			slices.Clone(move), sum)
	}
	return nil
}

var errTooManyMoves = stored.ErrTooManyMoves

// ErrBudget says that a solver gave up at its limit, with no answer.
var ErrBudget = errors.New("the solver's budget ran out")

// Outcome says who wins a position.
type Outcome bool

// The outcomes. As a truth value, an outcome is the NOR of those of its options.
const (
	P Outcome = true  // the previous player wins: no option is P
	N Outcome = false // the next player wins
)

// String is "P" or "N".
func (o Outcome) String() string {
	if o == P {
		return "P"
	}
	return "N"
}

// MarshalText writes "P" or "N".
func (o Outcome) MarshalText() ([]byte, error) { return []byte(o.String()), nil }

// UnmarshalText reads "P" or "N".
func (o *Outcome) UnmarshalText(b []byte) error {
	if s := string(b); s != "P" && s != "N" {
		return fmt.Errorf("outcome %q is neither P nor N", s)
	}
	*o = b[0] == 'P'
	return nil
}
