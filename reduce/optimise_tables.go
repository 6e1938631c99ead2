package reduce

// everywhere is the table of 1 in a window of so many cells.
func everywhere(cells int) table { return entry(cells, 0) - 1 }

// column is the part of a table for one column, by row.
func (t table) column(c int) table { return t >> (2<<c - 2) & (1<<(2<<c) - 1) }

// continued returns a table whose column c repeats column c − 1, whatever the
// further cell holds.
func (t table) continued(c int) table {
	last := t.column(c - 1)
	return t&everywhere(c) | (last|last<<(1<<c))<<(2<<c-2)
}

// reach is how many columns to the left a node depends on, counting those of
// which it only matters whether they are on the board.
func (t table) reach(cells int) int {
	c := cells - 1
	for c > 0 && t.continued(c) == t&everywhere(c+1) {
		c--
	}
	return c
}

// narrowed is the least table that covers t and has at most the given reach.
func (t table) narrowed(reach, cells int) table {
	for c := cells - 1; c > reach; c-- {
		rows := t.column(c)
		t |= (rows&(1<<(1<<c)-1) | rows>>(1<<c)) << (1<<c - 2)
	}
	for c := reach + 1; c < cells; c++ {
		t = t.continued(c)
	}
	return t
}

// unshifted has the entries of a node that decide the entries t of its wire of
// length left. It undoes shifted.
func (t table) unshifted(left int) table {
	for range left {
		t = (t>>2 | t>>3) & 0x5555555555555555
		t = (t | t>>1) & 0x3333333333333333
		t = (t | t>>2) & 0x0f0f0f0f0f0f0f0f
		t = (t | t>>4) & 0x00ff00ff00ff00ff
		t = (t | t>>8) & 0x0000ffff0000ffff
		t = (t | t>>16) & 0x00000000ffffffff
	}
	return t
}

// widened is the same rule, in a window with one more cell on its left.
func (g goal) widened() goal {
	return goal{g.cells + 1, g.want.continued(g.cells), g.care.continued(g.cells)}
}
