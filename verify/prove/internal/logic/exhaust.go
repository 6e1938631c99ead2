package logic

// lanes are the first six inputs, whose 64 values fill one word.
var lanes = [...]uint64{
	0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc, 0xf0f0f0f0f0f0f0f0,
	0xff00ff00ff00ff00, 0xffff0000ffff0000, 0xffffffff00000000,
}

// Effort is the work that Exhaust takes, or 2^62 if that is out of the question.
func (f *Formula) Effort() int {
	if len(f.Inputs) > 32 {
		return 1 << 62
	}
	return f.size << max(len(f.Inputs)-len(lanes), 0)
}

// Exhaust reports whether f can be true, by trying all inputs, 64 at a time.
func (f *Formula) Exhaust() bool {
	values := make([]uint64, 1+len(f.Inputs)+len(f.gates))
	inputs, gates := values[1:][:len(f.Inputs)], values[1+len(f.Inputs):]
	others := inputs[copy(inputs, lanes[:]):]
	value := func(l Lit) uint64 { return values[l>>1] ^ -uint64(l&1) }
	for count := range uint64(1) << len(others) {
		for i := range others {
			others[i] = -(count >> i & 1)
		}
		for i, gate := range f.gates {
			word := ^uint64(0)
			for _, arg := range gate {
				word &= value(arg)
			}
			gates[i] = word
		}
		if value(f.root) != 0 {
			return true
		}
	}
	return false
}
