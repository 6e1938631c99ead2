#include "textflag.h"

// In every loop n is a positive multiple of 32. The PCALIGN before a loop's last
// jump keeps it off a 32-byte boundary, where Skylake would not cache the loop.

#define LOOKUP(table, at) \
	VMOVDQU64 at(DX), Z0 \
	VMOVDQU64 at(BX), Z1 \
	VPTERNLOGQ $(table), at(SI), Z1, Z0 \
	VMOVDQU64 Z0, at(DI)

// VPTERNLOGQ takes its table as an immediate, so there is a loop for each table,
// 256 bytes apart.
#define LOOP(table) \
	PCALIGN $256 \
	LOOKUP(table, 0); LOOKUP(table, 64); LOOKUP(table, 128); LOOKUP(table, 192) \
	ADDQ AX, SI \
	ADDQ AX, BX \
	ADDQ AX, DX \
	ADDQ AX, DI \
	PCALIGN $32 \
	SUBQ $32, CX \
	JNE -22(PC) \
	VZEROUPPER \
	RET
#define LOOP4(t) LOOP(t); LOOP(t+1); LOOP(t+2); LOOP(t+3)
#define LOOP16(t) LOOP4(t); LOOP4(t+4); LOOP4(t+8); LOOP4(t+12)
#define LOOP64(t) LOOP16(t); LOOP16(t+16); LOOP16(t+32); LOOP16(t+48)

TEXT lookupLoops<>(SB), NOSPLIT|NOFRAME, $0
	LOOP64(0)
	LOOP64(64)
	LOOP64(128)
	LOOP64(192)

// func lookupAVX512(dst, a, b, c *uint64, n int, table uint8)
TEXT ·lookupAVX512(SB), NOSPLIT|NOFRAME, $0-41
	MOVQ dst+0(FP), DI
	MOVQ a+8(FP), SI
	MOVQ b+16(FP), BX
	MOVQ c+24(FP), DX
	MOVQ n+32(FP), CX
	MOVBQZX table+40(FP), R8
	MOVQ $256, AX
	SHLQ $8, R8
	LEAQ lookupLoops<>(SB), R9
	ADDQ R8, R9
	JMP  R9

// The shifted words of src, ORed into dst.
#define FUNNEL(at) \
	VMOVDQU64 at(SI), Z0 \
	VMOVDQU64 (at+8)(SI), Z1 \
	VPSRLVQ Z4, Z0, Z0 \
	VPSLLVQ Z5, Z1, Z1 \
	VPTERNLOGQ $0xfe, at(DI), Z1, Z0 \
	VMOVDQU64 Z0, at(DI)

// func funnelAVX512(dst, src *uint64, n int, skip uint)
TEXT ·funnelAVX512(SB), NOSPLIT, $0-32
	MOVQ dst+0(FP), DI
	MOVQ src+8(FP), SI
	MOVQ n+16(FP), CX
	MOVQ skip+24(FP), BX
	MOVQ $64, DX
	SUBQ BX, DX
	VPBROADCASTQ BX, Z4
	VPBROADCASTQ DX, Z5 // a count of 64 shifts everything out
	PCALIGN $32
loop:
	FUNNEL(0); FUNNEL(64); FUNNEL(128); FUNNEL(192)
	ADDQ $256, SI
	ADDQ $256, DI
	PCALIGN $32
	SUBQ $32, CX
	JNE  loop
	VZEROUPPER
	RET

// sum |= a ^ b, or with the table 0xf9 its complement, which is what flip asks for.
#define DIFFER(table, at, sum) \
	VMOVDQU64 at(DI), Z2 \
	VPTERNLOGQ $(table), at(SI), Z2, sum
#define DIFFERS(table) \
	DIFFER(table, 0, Z0); DIFFER(table, 64, Z1); DIFFER(table, 128, Z0); DIFFER(table, 192, Z1) \
	ADDQ $256, DI \
	ADDQ $256, SI \
	PCALIGN $32 \
	SUBQ $32, CX

// func differAVX512(a, b *uint64, n int, flip uint64) uint64
TEXT ·differAVX512(SB), NOSPLIT, $0-40
	MOVQ a+0(FP), DI
	MOVQ b+8(FP), SI
	MOVQ n+16(FP), CX
	VPXOR X0, X0, X0
	VPXOR X1, X1, X1
	CMPQ flip+24(FP), $0
	JNE  flipped
	PCALIGN $32
straight:
	DIFFERS(0xf6)
	JNE  straight
	JMP  fold
	PCALIGN $32
flipped:
	DIFFERS(0xf9)
	JNE  flipped
fold:
	VPORQ Z1, Z0, Z0
	VEXTRACTI64X4 $1, Z0, Y1
	VPOR Y1, Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPOR X1, X0, X0
	VPSRLDQ $8, X0, X1
	VPOR X1, X0, X0
	VMOVQ X0, AX
	MOVQ AX, ret+32(FP)
	VZEROUPPER
	RET
