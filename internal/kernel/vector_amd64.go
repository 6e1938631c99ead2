package kernel

import "golang.org/x/sys/cpu"

// Supported lists the kernels that this processor runs, slowest first.
func Supported() []Kernel {
	switch {
	case cpu.X86.HasAVX2 && cpu.X86.HasAVX512F:
		return []Kernel{Portable, AVX2, AVX512}
	case cpu.X86.HasAVX2:
		return []Kernel{Portable, AVX2}
	}
	return []Kernel{Portable}
}

// Run does the Lookup.
func (p *Pass) Run() {
	switch {
	case p.kernel == AVX512:
		lookupAVX512(&p.dst[0], &p.a[0], &p.b[0], &p.c[0], len(p.dst), p.table)
	case p.kernel == AVX2 && p.slides:
		slideAVX2(&p.dst[0], &p.c[0], len(p.dst), p.table)
	case p.kernel == AVX2:
		lookupAVX2(&p.dst[0], &p.a[0], &p.b[0], &p.c[0], len(p.dst), p.table)
	default:
		loops[p.table](p.dst, p.a, p.b, p.c)
	}
}

// split divides n words: AVX-512 takes those below wide, 32 at a time, and AVX2
// those from there to end, unit at a time, which is a power of two.
func (k Kernel) split(n, unit int) (wide, end int) {
	switch k {
	case AVX512:
		return n &^ 31, n &^ (unit - 1)
	case AVX2:
		return 0, n &^ (unit - 1)
	}
	return 0, 0
}

// Each method below returns the words that it has done. Go does the rest.

func (k Kernel) lookup(dst, a, b, c []uint64, table uint8) int {
	i, end := k.split(len(dst), 16)
	if i > 0 {
		lookupAVX512(&dst[0], &a[0], &b[0], &c[0], i, table)
	}
	if i < end {
		lookupAVX2(&dst[i], &a[i], &b[i], &c[i], end-i, table)
	}
	return end
}

func (k Kernel) funnel(dst, src []uint64, skip uint) int {
	i, end := k.split(len(dst), 4)
	if i > 0 {
		funnelAVX512(&dst[0], &src[0], i, skip)
	}
	if i < end {
		funnelAVX2(&dst[i], &src[i], end-i, skip)
	}
	return end
}

func (k Kernel) differ(a, b []uint64, flip uint64) (end int, diff uint64) {
	i, end := k.split(len(a), 16)
	if i > 0 {
		diff = differAVX512(&a[0], &b[0], i, flip)
	}
	if i < end {
		diff |= differAVX2(&a[i], &b[i], end-i, flip)
	}
	return end, diff
}

//go:noescape
func lookupAVX512(dst, a, b, c *uint64, n int, table uint8)

//go:noescape
func lookupAVX2(dst, a, b, c *uint64, n int, table uint8)

// slideAVX2 is lookupAVX2 where b starts 8 words after c, and a 8 after b. It loads
// each word once, and n is a multiple of 32.
//
//go:noescape
func slideAVX2(dst, c *uint64, n int, table uint8)

//go:noescape
func funnelAVX512(dst, src *uint64, n int, skip uint)

//go:noescape
func funnelAVX2(dst, src *uint64, n int, skip uint)

//go:noescape
func differAVX512(a, b *uint64, n int, flip uint64) uint64

//go:noescape
func differAVX2(a, b *uint64, n int, flip uint64) uint64
