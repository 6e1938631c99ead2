package wythoff

import (
	"context"
	"encoding/binary"
	"math/bits"
	"slices"
)

// Maharaja Nim is a machine that reads its own output. Bit x is 0 iff column x has an upper
// P-position, and so, by symmetry, 1 iff row x holds one. Before column x, the front is the
// row in which the least unused diagonal meets that column. The rows below it are final.

// frontier is all that the columns to come depend on, but for their bits. It is measured from the front.
type frontier struct {
	diagonals, rows uint64 // the used ones
	// barred is the cells from which a jump reaches a P-position, in order, as the columns
	// ahead and the diagonal. It leaves out those on a diagonal that is used.
	barred []Pair
}

// step is what the machine does in one column.
type step struct {
	next    int    // the number of the frontier that follows
	above   int    // how far the P-position is above the front, if the bit is 0
	passed  int    // the rows that the front passes; 0 for a step that the closure never takes
	written uint64 // their bits, the lowest first
}

// read takes a frontier through a column. It fails if the P-position is too far above the front for a word.
func (g *Maharaja) read(f frontier, bit byte) (next frontier, s step, ok bool) {
	barred := f.barred
	if bit == 0 {
		for (f.diagonals|f.rows)>>s.above&1 == 1 || slices.Contains(barred, Pair{0, s.above}) {
			s.above++
		}
		f.diagonals, f.rows = f.diagonals|1<<s.above, f.rows|1<<s.above
		barred = append(slices.Clip(barred), g.jumpsTo(0, s.above)...)
	}
	used := bits.TrailingZeros64(^f.diagonals)
	s.passed, s.written = used+1, f.rows&(2<<used-1)
	next = frontier{diagonals: f.diagonals >> used, rows: f.rows >> s.passed}
	for _, cell := range barred {
		next.bar(cell.X-1, cell.Y-used)
	}
	return next, s, s.above < 63
}

// jumpsTo is the cells, as a column and a diagonal, from which a jump reaches a given one.
func (g *Maharaja) jumpsTo(column, diagonal int) []Pair {
	return []Pair{{column + g.p, diagonal + g.q - g.p}, {column + g.q, diagonal + g.p - g.q}}
}

func (f *frontier) bar(ahead, diagonal int) {
	i, known := slices.BinarySearchFunc(f.barred, Pair{ahead, diagonal}, comparePairs)
	if !known && ahead >= 0 && diagonal >= 0 && f.diagonals>>diagonal&1 == 0 {
		f.barred = slices.Insert(f.barred, i, Pair{ahead, diagonal})
	}
}

func (f frontier) key() string {
	b := binary.AppendUvarint(binary.AppendUvarint(nil, f.diagonals), f.rows)
	for _, cell := range f.barred {
		b = binary.AppendUvarint(binary.AppendUvarint(b, uint64(cell.X)), uint64(cell.Y))
	}
	return string(b)
}

// frontierAt reads the frontier before a column, and its front, off the upper P-positions before that column.
func (g *Maharaja) frontierAt(column int, pairs []Pair) (f frontier, front int, ok bool) {
	var used lineSet
	for _, p := range pairs {
		used.add(p.Y - p.X)
	}
	least := used.free(0)
	front, f.diagonals = column+least, used.window(least)
	for _, p := range pairs {
		if p.Y-p.X-least >= 63 {
			return f, 0, false
		}
		if p.Y >= front {
			f.rows |= 1 << (p.Y - front)
		}
		for _, cell := range g.jumpsTo(p.X-column, p.Y-p.X-least) {
			f.bar(cell.X, cell.Y)
		}
	}
	return f, front, least > g.q // so that no jump crosses the main diagonal
}

// closure is frontiers that the machine never leaves, with their steps by the bit that is read.
type closure struct {
	frontiers []frontier
	steps     [][2]step
}

// situation is a frontier with the last m − 1 bits that were read, and those that were written.
type situation struct {
	frontier      int
	read, written uint64
}

// close allows the factors of m bits that end in ahead, which is the bits from m − 1 before a column to its front.
// It explores all situations that allowed factors lead to, and allows the factors that they write. If that ends,
// every factor that the game reads is allowed, since it was written before. It returns nil if that takes more than
// the budget of situations and cells.
func (g *Maharaja) close(ctx context.Context, start frontier, ahead []byte, m, budget int) (*closure, error) {
	c, numbers, tail := &closure{}, map[string]int{}, uint64(1)<<(m-1)-1
	number := func(f frontier) int {
		key := f.key()
		if _, known := numbers[key]; !known {
			numbers[key], budget = len(c.frontiers), budget-len(f.barred)/8
			c.frontiers, c.steps = append(c.frontiers, f), append(c.steps, [2]step{})
		}
		return numbers[key]
	}
	var todo []situation // each with the bit that it is to read, as the last of m in read
	allowed, waiting, seen := map[uint64]bool{}, map[uint64][]situation{}, map[situation]bool{}
	write := func(last, bit uint64) uint64 {
		factor := last<<1 | bit
		allowed[factor], todo = true, append(todo, waiting[factor]...)
		delete(waiting, factor)
		return factor & tail
	}
	reach := func(s situation) {
		for bit := uint64(0); bit < 2 && !seen[s]; bit++ {
			next := situation{s.frontier, s.read<<1 | bit, s.written}
			if allowed[next.read] {
				todo = append(todo, next)
			} else {
				waiting[next.read] = append(waiting[next.read], next)
			}
		}
		seen[s] = true
	}

	first := situation{frontier: number(start)}
	for _, bit := range ahead[:m-1] {
		first.read = first.read<<1 | uint64(bit)
	}
	first.written = first.read
	for _, bit := range ahead[m-1:] {
		first.written = write(first.written, uint64(bit))
	}
	reach(first)
	for i := 0; len(todo) > 0; i++ {
		if err := poll(ctx, i); err != nil || len(seen) > budget {
			return nil, err
		}
		s, bit := todo[0], byte(todo[0].read&1)
		todo = todo[1:]
		if c.steps[s.frontier][bit].passed == 0 {
			next, taken, ok := g.read(c.frontiers[s.frontier], bit)
			if !ok {
				return nil, nil
			}
			taken.next = number(next)
			c.steps[s.frontier][bit] = taken
		}
		taken := c.steps[s.frontier][bit]
		for row := range taken.passed {
			s.written = write(s.written, taken.written>>row&1)
		}
		reach(situation{taken.next, s.read & tail, s.written})
	}
	return c, nil
}

// merge runs every frontier through the bits until one is left, which is then the true one.
// It returns that, and how many bits it took.
func (c *closure) merge(margin []byte) (frontier, taken int, ok bool) {
	alive, seenAt := make([]int, len(c.steps)), make([]int, len(c.steps))
	for i := range alive {
		alive[i] = i
	}
	for ; len(alive) > 1 && taken < len(margin); taken++ {
		kept := alive[:0]
		for _, f := range alive {
			if s := c.steps[f][margin[taken]]; s.passed > 0 && seenAt[s.next] <= taken {
				seenAt[s.next], kept = taken+1, append(kept, s.next)
			}
		}
		alive = kept
	}
	return alive[0], taken, len(alive) == 1
}
