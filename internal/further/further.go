// Package further holds the heaps after the first two sparsely, since a gadget
// has many heaps and few matches.
package further

import (
	"encoding/binary"

	"github.com/heapc/heapc/heapgame"
)

// Heaps lists the non-empty ones, in order.
type Heaps []heapgame.Change

// Of takes them from a position.
func Of(p heapgame.Vector) (h Heaps) {
	for heap := 2; heap < len(p); heap++ {
		if p[heap] != 0 {
			h = append(h, heapgame.Change{Heap: heap, By: p[heap]})
		}
	}
	return h
}

// Plus applies changes, unless a heap would turn negative.
func (h Heaps) Plus(changes []heapgame.Change) (sum Heaps, legal bool) {
	for _, c := range changes {
		for ; len(h) > 0 && h[0].Heap < c.Heap; h = h[1:] {
			sum = append(sum, h[0])
		}
		if len(h) > 0 && h[0].Heap == c.Heap {
			c.By, h = c.By+h[0].By, h[1:]
		}
		if c.By < 0 {
			return nil, false
		}
		if c.By > 0 {
			sum = append(sum, c)
		}
	}
	return append(sum, h...), true
}

// Matches is their total.
func (h Heaps) Matches() (n int) {
	for _, c := range h {
		n += c.By
	}
	return n
}

// Key is the same string for the same contents.
func (h Heaps) Key() string {
	key := make([]byte, 0, 32)
	for _, c := range h {
		key = binary.AppendVarint(binary.AppendVarint(key, int64(c.Heap)), int64(c.By))
	}
	return string(key)
}

// Position joins them to the first two heaps, or to the only one.
func (h Heaps) Position(x, y, heaps int) heapgame.Vector {
	p := make(heapgame.Vector, heaps)
	copy(p, []int{x, y})
	for _, c := range h {
		p[c.Heap] = c.By
	}
	return p
}
