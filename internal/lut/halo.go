package lut

// halo is measured in words.
type halo struct{ left, right int }

// tileRow is a row between the two ends of its halo.
type tileRow struct {
	before, cells, after []uint64
	parts                int // 1 or 8
}

// fillHalo continues each part with the one beside it, which for an outermost
// part lies in the next stretch.
func (r *tileRow) fillHalo() {
	before, last := r.before, r.cells[len(r.cells)-len(r.before):]
	after, first := r.after, r.cells
	if r.parts == 1 {
		for i := range before {
			before[i] = last[i] << 1
		}
		for i := range after {
			after[i] = first[i] >> 1
		}
		return
	}
	for i := 0; i < len(before); i += 8 {
		to, v := (*[8]uint64)(before[i:]), (*[8]uint64)(last[i:])
		to[0], to[1], to[2], to[3], to[4], to[5], to[6], to[7] = v[7]<<1, v[0], v[1], v[2], v[3], v[4], v[5], v[6]
	}
	for i := 0; i < len(after); i += 8 {
		to, v := (*[8]uint64)(after[i:]), (*[8]uint64)(first[i:])
		to[0], to[1], to[2], to[3], to[4], to[5], to[6], to[7] = v[1], v[2], v[3], v[4], v[5], v[6], v[7], v[0]>>1
	}
}
