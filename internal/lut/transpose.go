package lut

// transpose swaps bit j of word i with bit i of word j, by swapping the
// off-diagonal quarters of ever smaller squares.
func transpose(m *[64]uint64) {
	swapQuarters(m, 32, 0x00000000ffffffff)
	swapQuarters(m, 16, 0x0000ffff0000ffff)
	swapQuarters(m, 8, 0x00ff00ff00ff00ff)
	swapQuarters(m, 4, 0x0f0f0f0f0f0f0f0f)
	swapQuarters(m, 2, 0x3333333333333333)
	swapQuarters(m, 1, 0x5555555555555555)
}

func swapQuarters(m *[64]uint64, side uint, low uint64) {
	for i := uint(0); i < 64; i = (i + side + 1) &^ side {
		a, b := &m[i&63], &m[(i|side)&63]
		d := (*a>>side ^ *b) & low
		*a ^= d << side
		*b ^= d
	}
}
