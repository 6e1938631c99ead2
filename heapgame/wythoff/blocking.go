package wythoff

import (
	"context"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/internal/refuse"
)

const (
	// maxBlocking bounds the columns of a blocking game, whose cost is quadratic.
	maxBlocking = 1 << 17
	// maxComply keeps the list of a comply game, nearly the whole triangle, within maxPairs.
	maxComply = 8000
)

// Moves names a kind of Wythoff move.
type Moves string

// The moves that can be blocked.
const (
	AllMoves      Moves = "all"
	DiagonalMoves Moves = "diagonal"
	NimMoves      Moves = "nim"
)

// Blocking is k-blocking Wythoff Nim: the player who has just moved may forbid
// up to k−1 options for one turn. The heaps are ordered, so (1,1) has three options.
type Blocking struct {
	twoHeaps
	k  int
	on Moves
}

// NewBlocking returns k-blocking Wythoff Nim, with blocks on the given moves only.
func NewBlocking(k int, on Moves) (*Blocking, error) {
	if err := checkParameter("k", k, maxBlocks); err != nil {
		return nil, err
	}
	if on != AllMoves && on != DiagonalMoves && on != NimMoves {
		return nil, refuse.Errorf("the moves that can be blocked are %s, %s or %s, not %q",
			AllMoves, DiagonalMoves, NimMoves, string(on))
	}
	return &Blocking{k: k, on: on}, nil
}

// String is "2-blocking Wythoff Nim", with the kind of move if not all can be blocked.
func (g *Blocking) String() string {
	name := fmt.Sprintf("%d-blocking Wythoff Nim", g.k)
	if g.on != AllMoves {
		name += fmt.Sprintf(" (blocks on %s moves)", g.on)
	}
	return name
}

// Options yields the positions that one move from p reaches, blocked or not.
func (g *Blocking) Options(p heapgame.Vector) iter.Seq[heapgame.Vector] { return optionsOf(p, 1) }

func (g *Blocking) answer(ctx context.Context, at Pair) (heapgame.Outcome, []Pair, error) {
	return lookUp(ctx, g, at, func(from, to Pair) bool { return isWythoffMove(from, to, 1) })
}

// solve weighs the P-positions on each line: 1 if the move to it can be blocked,
// else k. A cell is P iff its three lines weigh less than k, so no line passes 2k.
// By symmetry, row x and column x are one line.
func (g *Blocking) solve(ctx context.Context, columns, top int) ([]Pair, error) {
	most := maxBlocking
	if top >= math.MaxInt16 || (top+1)*(top+2)/2 > maxPairs {
		most = min(most, maxPairs/g.k-1) // a column holds up to k
	}
	if err := checkColumns(g, columns, most); err != nil {
		return nil, err
	}
	k := int32(g.k)
	nimWeight, diagonalWeight := int32(1), int32(1)
	switch g.on {
	case DiagonalMoves:
		nimWeight = k
	case NimMoves:
		diagonalWeight = k
	}
	var pairs []Pair
	var lines, diagonals []int32
	low, highest := 0, 0 // every diagonal below low weighs k; no P-position lies above row highest
	for x := 0; x <= columns; x++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		// Past highest+x the row and the diagonal are empty, so k more cells fill the column.
		end := min(top, highest+x+g.k) + 1
		lines, diagonals = extend(lines, end), extend(diagonals, end)
		for low < end && diagonals[low] >= k {
			low++
		}
		for y := x + low; y < end && lines[x] < k; y++ {
			y += firstBelow(lines[y:end], diagonals[y-x:], k-lines[x])
			if y == end {
				break
			}
			pairs, highest = append(pairs, Pair{x, y}), max(highest, y)
			diagonals[y-x] += diagonalWeight
			lines[x] += nimWeight
			if y != x {
				lines[y] += nimWeight
			}
		}
	}
	return pairs, nil
}

func extend(weights []int32, n int) []int32 {
	return append(weights, make([]int32, max(0, n-len(weights)))...)
}

// firstBelow is the least i with a[i] + b[i] < room, or len(a).
func firstBelow(a, b []int32, room int32) int {
	b = b[:len(a)]
	for i, weight := range a {
		if weight+b[i] < room {
			return i
		}
	}
	return len(a)
}

// Comply is the comply form of k-blocking Wythoff Nim: the player who has just
// moved must offer k options, and loses if there are fewer; the other picks one.
// A position is P iff at least k of its options are N.
type Comply struct {
	twoHeaps
	k int
}

// NewComply returns the game in which k options are offered.
func NewComply(k int) (*Comply, error) {
	if err := checkParameter("k", k, maxBlocks); err != nil {
		return nil, err
	}
	return &Comply{k: k}, nil
}

// String is "2-comply Wythoff Nim".
func (g *Comply) String() string { return fmt.Sprintf("%d-comply Wythoff Nim", g.k) }

// Options yields the positions that may be offered at p.
func (g *Comply) Options(p heapgame.Vector) iter.Seq[heapgame.Vector] { return optionsOf(p, 1) }

// dual counts the same options by the same rule, with P and N exchanged.
func (g *Comply) dual() *Blocking { return &Blocking{k: g.k, on: AllMoves} }

func (g *Comply) solve(ctx context.Context, columns, top int) ([]Pair, error) {
	if top == maxHeap && columns != top {
		return nil, refuse.Errorf("each column of %v holds infinitely many P-positions; bound both heaps", g)
	}
	if err := checkColumns(g, top, maxComply); err != nil {
		return nil, err
	}
	others, err := g.dual().solve(ctx, columns, top)
	if err != nil {
		return nil, err
	}
	pairs := make([]Pair, 0, (top+1)*(top+2)/2-len(others))
	for x := 0; x <= columns; x++ {
		for y := x; y <= top; y++ {
			if len(others) > 0 && others[0] == (Pair{x, y}) {
				others = others[1:]
			} else {
				pairs = append(pairs, Pair{x, y})
			}
		}
	}
	return pairs, nil
}

// answer lists nearly every option of an N-position, but the larger heap of one is small.
func (g *Comply) answer(ctx context.Context, at Pair) (heapgame.Outcome, []Pair, error) {
	if err := checkColumns(g, at.X, maxBlocking); err != nil {
		return heapgame.N, nil, err
	}
	isN, losing, err := g.dual().answer(ctx, at)
	if err != nil {
		return heapgame.N, nil, err
	}
	if !isN {
		return heapgame.P, nil, nil
	}
	sortPairs(losing)
	var winning []Pair
	for option := range g.Options(at.vector()) {
		to := Pair{option[0], option[1]}
		if _, loses := slices.BinarySearchFunc(losing, to, comparePairs); !loses {
			winning = append(winning, to)
		}
	}
	return heapgame.N, winning, nil
}
