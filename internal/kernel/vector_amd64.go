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

// Each method below does a whole number of vectors and returns the words done.

func (k Kernel) lookup(dst, a, b, c []uint64, table uint8) int {
	n := len(dst) &^ (vectorWords - 1)
	switch {
	case n == 0 || k == Portable:
		return 0
	case k == AVX512:
		lookupAVX512(&dst[0], &a[0], &b[0], &c[0], n, &polynomials[table])
	default:
		lookupAVX2(&dst[0], &a[0], &b[0], &c[0], n, &polynomials[table])
	}
	return n
}

func (k Kernel) funnel(dst, src []uint64, skip uint) int {
	n := len(dst) &^ (vectorWords - 1)
	switch {
	case n == 0 || k == Portable:
		return 0
	case k == AVX512:
		funnelAVX512(&dst[0], &src[0], n, skip)
	default:
		funnelAVX2(&dst[0], &src[0], n, skip)
	}
	return n
}

func (k Kernel) differ(a, b []uint64, flip uint64) (int, uint64) {
	n := len(a) &^ (vectorWords - 1)
	switch {
	case n == 0 || k == Portable:
		return 0, 0
	case k == AVX512:
		return n, differAVX512(&a[0], &b[0], n, flip)
	}
	return n, differAVX2(&a[0], &b[0], n, flip)
}

//go:noescape
func lookupAVX512(dst, a, b, c *uint64, n int, terms *[8]uint64)

//go:noescape
func lookupAVX2(dst, a, b, c *uint64, n int, terms *[8]uint64)

//go:noescape
func funnelAVX512(dst, src *uint64, n int, skip uint)

//go:noescape
func funnelAVX2(dst, src *uint64, n int, skip uint)

//go:noescape
func differAVX512(a, b *uint64, n int, flip uint64) uint64

//go:noescape
func differAVX2(a, b *uint64, n int, flip uint64) uint64
