package solver

// transpose makes bit j of tile[i] bit i of dst[j·stride]. It swaps ever smaller
// blocks about the diagonal, eight words at a time so that they stay in registers.
func transpose(dst []uint64, stride int, tile *[64]uint64) {
	var half [64]uint64
	for i := range 8 {
		a, b, c, d, e, f, g, h := tile[i], tile[i+8], tile[i+16], tile[i+24], tile[i+32], tile[i+40], tile[i+48], tile[i+56]
		a, e, b, f = swap(a, e, b, f, 32, 0x00000000ffffffff)
		c, g, d, h = swap(c, g, d, h, 32, 0x00000000ffffffff)
		a, c, b, d = swap(a, c, b, d, 16, 0x0000ffff0000ffff)
		e, g, f, h = swap(e, g, f, h, 16, 0x0000ffff0000ffff)
		half[i], half[i+8], half[i+16], half[i+24] = swap(a, b, c, d, 8, 0x00ff00ff00ff00ff)
		half[i+32], half[i+40], half[i+48], half[i+56] = swap(e, f, g, h, 8, 0x00ff00ff00ff00ff)
	}
	for i := 0; i <= 56; i += 8 {
		a, b, c, d, e, f, g, h := half[i], half[i+1], half[i+2], half[i+3], half[i+4], half[i+5], half[i+6], half[i+7]
		a, e, b, f = swap(a, e, b, f, 4, 0x0f0f0f0f0f0f0f0f)
		c, g, d, h = swap(c, g, d, h, 4, 0x0f0f0f0f0f0f0f0f)
		a, c, b, d = swap(a, c, b, d, 2, 0x3333333333333333)
		e, g, f, h = swap(e, g, f, h, 2, 0x3333333333333333)
		out := dst[i*stride:]
		out[0], out[stride], out[2*stride], out[3*stride] = swap(a, b, c, d, 1, 0x5555555555555555)
		out[4*stride], out[5*stride], out[6*stride], out[7*stride] = swap(e, f, g, h, 1, 0x5555555555555555)
	}
}

// swap exchanges the blocks of b under the mask with the next higher ones of a, and likewise d with c.
func swap(a, b, c, d uint64, width uint, mask uint64) (_, _, _, _ uint64) {
	s, t := (a>>width^b)&mask, (c>>width^d)&mask
	return a ^ s<<width, b ^ s, c ^ t<<width, d ^ t
}
