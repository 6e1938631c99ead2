#include "textflag.h"

// In every loop n is a positive multiple of the words in one turn. The PCALIGN before
// a loop's last jump keeps it off a 32-byte boundary, where Skylake would not cache the loop.

#define ones Y7
#define LOOKUP(at) \
	VMOVDQU at(SI)(AX*1), Y0 \
	VMOVDQU at(BX)(AX*1), Y1 \
	VMOVDQU at(DX)(AX*1), Y2 \
	GATES(Y0, Y1, Y2, Y3, Y4) \
	VMOVDQU Y3, at(DI)(AX*1)

// There is a loop for each table, 256 bytes apart. AX counts bytes, up to zero.
#define LOOP(table) \
	PCALIGN $256 \
table: \
	LOOKUP(0); LOOKUP(32); LOOKUP(64); LOOKUP(96) \
	PCALIGN $16 \
	SUBQ $-128, AX \
	JNE table \
	VZEROUPPER \
	RET

TEXT lookupLoops<>(SB), NOSPLIT|NOFRAME, $0
#include "formulas_amd64.h"

// func lookupAVX2(dst, a, b, c *uint64, n int, table uint8)
TEXT ·lookupAVX2(SB), NOSPLIT|NOFRAME, $0-41
	MOVQ dst+0(FP), DI
	MOVQ a+8(FP), SI
	MOVQ b+16(FP), BX
	MOVQ c+24(FP), DX
	MOVQ n+32(FP), AX
	MOVBQZX table+40(FP), R8
	SHLQ $3, AX
	ADDQ AX, DI
	ADDQ AX, SI
	ADDQ AX, BX
	ADDQ AX, DX
	NEGQ AX
	VPCMPEQD ones, ones, ones
	SHLQ $8, R8
	LEAQ lookupLoops<>(SB), R9
	ADDQ R8, R9
	JMP  R9

// SLIDE loads the newest of three vectors, each two after the last.
#define SLIDE(at, a, b, c) \
	VMOVDQU at(SI), a \
	GATES(a, b, c, Y3, Y4) \
	VMOVDQU Y3, at(DI)

#undef LOOP
#define LOOP(table) \
	PCALIGN $512 \
table: \
	SLIDE(-128, Y8, Y14, Y12); SLIDE(-96, Y9, Y15, Y13); SLIDE(-64, Y10, Y8, Y14); SLIDE(-32, Y11, Y9, Y15) \
	SLIDE(0, Y12, Y10, Y8); SLIDE(32, Y13, Y11, Y9); SLIDE(64, Y14, Y12, Y10); SLIDE(96, Y15, Y13, Y11) \
	ADDQ $256, SI \
	ADDQ $256, DI \
	PCALIGN $16 \
	SUBQ $32, CX \
	JNE table \
	VZEROUPPER \
	RET

TEXT slideLoops<>(SB), NOSPLIT|NOFRAME, $0
#include "formulas_amd64.h"

// func slideAVX2(dst, c *uint64, n int, table uint8)
TEXT ·slideAVX2(SB), NOSPLIT|NOFRAME, $0-25
	MOVQ dst+0(FP), DI
	MOVQ c+8(FP), SI
	MOVQ n+16(FP), CX
	MOVBQZX table+24(FP), R8
	VMOVDQU (SI), Y12
	VMOVDQU 32(SI), Y13
	VMOVDQU 64(SI), Y14
	VMOVDQU 96(SI), Y15
	ADDQ $256, SI
	ADDQ $128, DI
	VPCMPEQD ones, ones, ones
	SHLQ $9, R8
	LEAQ slideLoops<>(SB), R9
	ADDQ R8, R9
	JMP  R9

// func funnelAVX2(dst, src *uint64, n int, skip uint)
TEXT ·funnelAVX2(SB), NOSPLIT, $0-32
	MOVQ dst+0(FP), DI
	MOVQ src+8(FP), SI
	MOVQ n+16(FP), CX
	MOVQ skip+24(FP), BX
	MOVQ $64, DX
	SUBQ BX, DX
	VMOVQ BX, X4
	VMOVQ DX, X5 // a count of 64 shifts everything out
	VPBROADCASTQ X4, Y4
	VPBROADCASTQ X5, Y5
	XORQ AX, AX
loop:
	VMOVDQU (SI)(AX*8), Y0
	VMOVDQU 8(SI)(AX*8), Y1
	VPSRLVQ Y4, Y0, Y0
	VPSLLVQ Y5, Y1, Y1
	VPOR Y1, Y0, Y0
	VPOR (DI)(AX*8), Y0, Y0
	VMOVDQU Y0, (DI)(AX*8)
	ADDQ $4, AX
	PCALIGN $16
	CMPQ AX, CX
	JLT  loop
	VZEROUPPER
	RET

// Y0 takes in a ^ b with the gate, which is OR or AND.
#define DIFFERS(gate) \
	VMOVDQU (DI), Y1 \
	VMOVDQU 32(DI), Y2 \
	VMOVDQU 64(DI), Y3 \
	VMOVDQU 96(DI), Y4 \
	VPXOR (SI), Y1, Y1 \
	VPXOR 32(SI), Y2, Y2 \
	VPXOR 64(SI), Y3, Y3 \
	VPXOR 96(SI), Y4, Y4 \
	gate Y2, Y1, Y1 \
	gate Y4, Y3, Y3 \
	gate Y3, Y1, Y1 \
	gate Y1, Y0, Y0 \
	SUBQ $-128, DI \
	SUBQ $-128, SI \
	PCALIGN $16 \
	SUBQ $16, CX

// func differAVX2(a, b *uint64, n int, flip uint64) uint64
TEXT ·differAVX2(SB), NOSPLIT, $0-40
	MOVQ a+0(FP), DI
	MOVQ b+8(FP), SI
	MOVQ n+16(FP), CX
	VPBROADCASTQ flip+24(FP), Y5
	VMOVDQA Y5, Y0
	CMPQ flip+24(FP), $0
	JNE  flipped
	PCALIGN $32
straight:
	DIFFERS(VPOR)
	JNE  straight
	JMP  fold
	PCALIGN $32
flipped:
	DIFFERS(VPAND) // the OR of complements is the complement of the AND
	JNE  flipped
fold:
	VPXOR Y5, Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPOR X1, X0, X0
	VPSRLDQ $8, X0, X1
	VPOR X1, X0, X0
	VMOVQ X0, AX
	MOVQ AX, ret+32(FP)
	VZEROUPPER
	RET
