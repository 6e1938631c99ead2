#include "textflag.h"

// In every loop n is a positive multiple of 8. The PCALIGN before a loop's last
// jump keeps it off a 32-byte boundary, where Skylake would not cache the loop.

// func lookupAVX2(dst, a, b, c *uint64, n int, terms *[8]uint64)
TEXT ·lookupAVX2(SB), NOSPLIT, $0-48
	MOVQ dst+0(FP), DI
	MOVQ a+8(FP), R8
	MOVQ b+16(FP), R9
	MOVQ c+24(FP), R10
	MOVQ n+32(FP), CX
	MOVQ terms+40(FP), SI
	VPBROADCASTQ 0(SI), Y6
	VPBROADCASTQ 8(SI), Y7
	VPBROADCASTQ 16(SI), Y8
	VPBROADCASTQ 24(SI), Y9
	VPBROADCASTQ 32(SI), Y10
	VPBROADCASTQ 40(SI), Y11
	VPBROADCASTQ 48(SI), Y12
	VPBROADCASTQ 56(SI), Y13
	XORQ AX, AX
	PCALIGN $32
loop:
	// Horner's scheme: in a, then in b, then in c.
	VMOVDQU (R8)(AX*8), Y4
	VMOVDQU (R9)(AX*8), Y5
	VPAND Y4, Y7, Y0
	VPAND Y4, Y9, Y1
	VPAND Y4, Y11, Y2
	VPAND Y4, Y13, Y3
	VPXOR Y6, Y0, Y0
	VPXOR Y8, Y1, Y1
	VPXOR Y10, Y2, Y2
	VPXOR Y12, Y3, Y3
	VPAND Y5, Y1, Y1
	VPAND Y5, Y3, Y3
	VPXOR Y1, Y0, Y0
	VPXOR Y3, Y2, Y2
	VPAND (R10)(AX*8), Y2, Y2
	VPXOR Y2, Y0, Y0
	VMOVDQU Y0, (DI)(AX*8)
	ADDQ $4, AX
	PCALIGN $16
	CMPQ AX, CX
	JLT  loop
	VZEROUPPER
	RET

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

// func differAVX2(a, b *uint64, n int, flip uint64) uint64
TEXT ·differAVX2(SB), NOSPLIT, $0-40
	MOVQ a+0(FP), DI
	MOVQ b+8(FP), SI
	MOVQ n+16(FP), CX
	VPBROADCASTQ flip+24(FP), Y4
	VPXOR Y0, Y0, Y0
	LEAQ (DI)(CX*8), CX
	PCALIGN $32
loop:
	VPXOR (DI), Y4, Y1
	VPXOR 32(DI), Y4, Y2
	VPXOR (SI), Y1, Y1
	VPXOR 32(SI), Y2, Y2
	VPOR Y2, Y1, Y1
	VPOR Y1, Y0, Y0
	ADDQ $64, DI
	ADDQ $64, SI
	PCALIGN $16
	CMPQ DI, CX
	JCS  loop
	VEXTRACTI128 $1, Y0, X1
	VPOR X1, X0, X0
	VPSRLDQ $8, X0, X1
	VPOR X1, X0, X0
	VMOVQ X0, AX
	MOVQ AX, ret+32(FP)
	VZEROUPPER
	RET
