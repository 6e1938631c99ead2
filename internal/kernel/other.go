//go:build !amd64

package kernel

// Supported lists the kernels that this processor runs, slowest first.
func Supported() []Kernel { return []Kernel{Portable} }

// Run does the Lookup.
func (p *Pass) Run() { p.kernel.Lookup(p.dst, p.a, p.b, p.c, p.table) }

func (Kernel) lookup(_, _, _, _ []uint64, _ uint8) int      { return 0 }
func (Kernel) funnel(_, _ []uint64, _ uint) int             { return 0 }
func (Kernel) differ(_, _ []uint64, _ uint64) (int, uint64) { return 0, 0 }
