// Package lut runs local rules on rows of bits. A rule is first fused into as
// few passes as it takes, each a look-up in a table of three shifted rows.
package lut

import (
	"cmp"
	"slices"
)

// tap reads, for each place x, bit x − shift of a row.
type tap struct{ row, shift int }

// Expr is a Boolean function of at most three shifted rows. It is canonical:
// its taps are sorted, it depends on each, and unused ones are zero.
type Expr struct {
	taps  [3]tap
	n     int
	table uint8 // bit a + 2b + 4c is the value where the taps read a, b, c
}

// Const is the row of all 0 or all 1.
func Const(bit bool) Expr {
	if bit {
		return Expr{table: 0xff}
	}
	return Expr{}
}

func read(t tap) Expr { return Expr{taps: [3]tap{t}, n: 1, table: 0xaa} }

// Not is the complement.
func (e Expr) Not() Expr {
	e.table = ^e.table
	return e
}

// Shift has at x the value that e has at x − by.
func (e Expr) Shift(by int) Expr {
	for i := range e.n {
		e.taps[i].shift += by
	}
	return e
}

// over returns e's table as a function of other taps. One that they lack reads 0.
func (e Expr) over(taps []tap) (table uint8) {
	for values := range 8 {
		own := 0
		for i, t := range e.taps[:e.n] {
			if j := slices.Index(taps, t); j >= 0 {
				own |= values >> j & 1 << i
			}
		}
		table |= e.table >> own & 1 << values
	}
	return table
}

// fuse combines two functions if they have at most three taps between them.
func fuse(x, y Expr, op func(a, b uint8) uint8) (Expr, bool) {
	taps := slices.Concat(x.taps[:x.n], y.taps[:y.n])
	slices.SortFunc(taps, func(a, b tap) int { return cmp.Or(a.row-b.row, a.shift-b.shift) })
	taps = slices.Compact(taps)
	if len(taps) > 3 {
		return Expr{}, false
	}
	whole := Expr{n: len(taps), table: op(x.over(taps), y.over(taps))}
	copy(whole.taps[:], taps)

	var e Expr
	for i, whereZero := range []uint8{0x55, 0x33, 0x0f}[:whole.n] {
		if (whole.table^whole.table>>(1<<i))&whereZero != 0 {
			e.taps[e.n] = taps[i]
			e.n++
		}
	}
	e.table = whole.over(e.taps[:e.n])
	return e, true
}
