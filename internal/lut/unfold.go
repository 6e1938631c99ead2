package lut

import (
	"slices"

	"github.com/heapc/heapc/internal/bitrow"
	"github.com/heapc/heapc/internal/kernel"
)

// unfold turns one step of a program into a graph. The result gives a register's new value at
// the place x, and on the way makes each look-up once. past gives what the last step left.
func unfold[T any](
	p *Program, past func(v Value, x int) T, lookup func(table uint8, args ...T) T,
) func(r Register, x int) T {
	held, assigns := make([]Value, p.rows), make([]int, p.rows)
	for r, rows := range p.registers {
		for back, row := range rows {
			held[row] = Value{Register(r), back - 1}
		}
	}
	for i, w := range p.passes {
		assigns[w.row] = i
	}
	made := make(map[[2]int]T, 16)
	var result func(pass, x int) T
	result = func(pass, x int) T {
		if value, ok := made[[2]int{pass, x}]; ok {
			return value
		}
		w := &p.passes[pass]
		args := make([]T, w.n)
		for j, t := range w.taps[:w.n] {
			if w.writers[j] < 0 {
				args[j] = past(held[t.row], x-t.shift)
			} else {
				args[j] = result(w.writers[j], x-t.shift)
			}
		}
		value := lookup(w.table, args...)
		made[[2]int{pass, x}] = value
		return value
	}
	return func(r Register, x int) T { return result(assigns[p.registers[r][0]], x) }
}

// A truthTable has a bit for each setting of maxInputs inputs.
type truthTable [1 << maxInputs / 64]uint64

const (
	maxInputs   = 11
	maxUnfolded = 1 << 18 // look-ups
)

// shortened returns a program with the same registers and the same effect, in no more passes. Where
// each register reads few cells, a decision diagram of its truth table is often far shorter than its gates.
func (p *Program) shortened() *Program {
	if len(p.passes) == len(p.registers) || len(p.registers)*len(p.passes) > maxUnfolded/(p.Left+p.Right+1) {
		return p
	}
	var b Builder
	for _, rows := range p.registers {
		b.Register(len(rows) - 1)
	}
	for r := range p.registers {
		var inputs []Expr
		table := unfold(p, func(v Value, x int) (column truthTable) {
			input := b.Past(v.Register, v.Back+1).Shift(-x)
			if !slices.Contains(inputs, input) {
				inputs = append(inputs, input)
			}
			i := slices.Index(inputs, input)
			for setting := range 1 << maxInputs {
				column[setting/64] |= uint64(setting>>i&1) << (setting % 64)
			}
			return column
		}, func(table uint8, args ...truthTable) (out truthTable) {
			args = append(args, out, out, out)
			kernel.Portable.Lookup(out[:], args[0][:], args[1][:], args[2][:], table)
			return out
		})(Register(r), 0)
		if len(inputs) > maxInputs {
			return p
		}
		b.Assign(Register(r), b.decide(table[:], 0, inputs))
	}
	if short := b.Program(); len(short.passes) < len(p.passes) {
		return short
	}
	return p
}

// decide is the function of inputs whose truth table begins at the bit first.
func (b *Builder) decide(table bitrow.Row, first int, inputs []Expr) Expr {
	n := len(inputs) - 1
	if n < 0 {
		return Const(table.Bit(first))
	}
	zero, one := b.decide(table, first, inputs[:n]), b.decide(table, first+1<<n, inputs[:n])
	if zero == one {
		return zero
	}
	return b.Or(b.And(inputs[n].Not(), zero), b.And(inputs[n], one))
}
