package kernel

import "encoding/binary"

// opcode is an instruction that has the same fields under a VEX prefix, for
// AVX2, and under an EVEX prefix, for AVX-512.
type opcode struct {
	prefix    byte // 1 for 66, 2 for F3
	page      byte // 1 for 0F, 2 for 0F38, 3 for 0F3A
	w, code   byte
	symmetric bool // its first two arguments can be swapped
}

var (
	load      = opcode{2, 1, 0, 0x6f, false} // VMOVDQU
	store     = opcode{2, 1, 0, 0x7f, false}
	and       = opcode{1, 1, 0, 0xdb, true}  // VPAND
	or        = opcode{1, 1, 0, 0xeb, true}  // VPOR
	xor       = opcode{1, 1, 0, 0xef, true}  // VPXOR
	andNot    = opcode{1, 1, 0, 0xdf, false} // VPANDN
	permute   = opcode{1, 2, 0, 0x36, false} // VPERMD
	shiftUp   = opcode{1, 2, 1, 0x47, false} // VPSLLVQ
	shiftDown = opcode{1, 2, 1, 0x45, false} // VPSRLVQ
	ternary   = opcode{1, 3, 0, 0x25, true}  // VPTERNLOGD, in AVX-512 alone
)

const ret = 0xc3

// operand is a place or, if that has no Base, a register.
type operand struct {
	place    Place
	register int8
}

// instruction writes op with the register out, the second argument in a register, and the first.
func (a *Assembler) instruction(op opcode, out, second int8, first operand) {
	reg, v, rm, scale := byte(out), byte(second), byte(first.register), int32(1)
	not := func(x byte, bit int) byte { return ^x >> bit & 1 }
	middle := op.w<<7 | ^v&15<<3 | 4 | op.prefix
	switch {
	case a.kernel == AVX512:
		first := not(reg, 3)<<7 | not(rm, 4)<<6 | not(rm, 3)<<5 | not(reg, 4)<<4 | op.page
		a.code = append(a.code, 0x62, first, middle, 0x40|not(v, 4)<<3)
		scale = 64
	case op.page == 1 && rm < 8:
		a.code = append(a.code, 0xc5, not(reg, 3)<<7|middle)
	default:
		a.code = append(a.code, 0xc4, not(reg, 3)<<7|0x40|not(rm, 3)<<5|op.page, middle)
	}
	modRM, offset := reg&7<<3|byte(first.place.Base), first.place.Offset
	switch {
	case first.place.Base == 0:
		a.code = append(a.code, op.code, 0xc0|modRM|rm&7)
	case int32(int8(offset/scale))*scale == offset:
		a.code = append(a.code, op.code, 0x40|modRM, byte(offset/scale))
	default:
		a.with32(int(offset), op.code, 0x80|modRM)
	}
}

func (a *Assembler) with32(n int, code ...byte) {
	a.code = binary.LittleEndian.AppendUint32(append(a.code, code...), uint32(n))
}

// loop writes a body that runs so many times, and advances From and To.
func (a *Assembler) loop(times, advance int, body func()) {
	a.with32(times, 0xb8) // MOV EAX
	start := len(a.code)
	body()
	a.with32(advance, 0x48, 0x81, 0xc0|byte(From)) // ADD
	a.with32(advance, 0x48, 0x81, 0xc0|byte(To))
	a.with32(start-len(a.code)-8, 0xff, 0xc8, 0x0f, 0x85) // DEC EAX; JNZ
}
