package main

import "fmt"

// gate is an instruction that both Go and AVX2 have.
type gate struct {
	symbol, mnemonic string
	apply            func(x, y uint8) uint8
}

var gates = []gate{
	{"&", "VPAND", func(x, y uint8) uint8 { return x & y }},
	{"|", "VPOR", func(x, y uint8) uint8 { return x | y }},
	{"^", "VPXOR", func(x, y uint8) uint8 { return x ^ y }},
	{"&^", "VPANDN", func(x, y uint8) uint8 { return x &^ y }},
}

// formula is a leaf with a name, or a gate on two formulas.
type formula struct {
	name string
	gate
	x, y *formula
	size int // gates
}

// shortest returns a formula with the fewest gates for every table. The parts of
// such a formula are shortest too, so it is enough to combine those found so far.
func shortest() (best [256]*formula) {
	best[0xaa], best[0xcc], best[0xf0], best[0xff] = &formula{name: "a"}, &formula{name: "b"}, &formula{name: "c"}, &formula{name: "ones"}
	for size, found := 1, 4; found < len(best); size++ {
		for i, x := range best {
			for j, y := range best {
				if x == nil || y == nil || x.size+y.size+1 != size {
					continue
				}
				for _, g := range gates {
					if table := g.apply(uint8(i), uint8(j)); best[table] == nil {
						best[table] = &formula{gate: g, x: x, y: y, size: size}
						found++
					}
				}
			}
		}
	}
	return best
}

// String is a Go expression.
func (f *formula) String() string {
	operand := func(f *formula) string {
		if f.size == 0 {
			return f.name
		}
		return "(" + f.String() + ")"
	}
	if f.size == 0 {
		return f.name
	}
	return operand(f.x) + " " + f.symbol + " " + operand(f.y)
}

// instructions leave the value in free[0], and write only to the free registers.
func (f *formula) instructions(free []string) (code []string) {
	if f.size == 0 {
		return []string{fmt.Sprintf("VMOVDQA %s, %s", f.name, free[0])}
	}
	out := free[0]
	operand := func(f *formula) string {
		if f.size == 0 {
			return f.name
		}
		register := free[0]
		code, free = append(code, f.instructions(free)...), free[1:]
		return register
	}
	var x, y string
	if f.x.size >= f.y.size { // the larger first, so that two registers are enough
		x, y = operand(f.x), operand(f.y)
	} else {
		y, x = operand(f.y), operand(f.x)
	}
	return append(code, fmt.Sprintf("%s %s, %s, %s", f.mnemonic, x, y, out))
}
