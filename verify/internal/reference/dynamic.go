package reference

import "strings"

// byTokens is winningMove in a dynamic game, from x tokens and y matches, of which p were last taken.
// A move takes m matches and t tokens, and the last match only if the top m tokens left are white.
func (g *game) byTokens(y, p int) func(x int) []int {
	to := make([]*row, y+1)
	for m := 1; m <= y; m++ {
		to[m] = g.row([]int{0, y - m, m})
	}
	return func(x int) []int {
		for m := 1; m <= y; m++ {
			for t := min(g.G*(m-1), x); t <= min(g.G*m+p+g.BigG, x); t++ {
				if (m < y || !g.someBlack(x-t-m+1, x-t)) && to[m].isP(x-t) {
					return []int{-t, -m, m - p}
				}
			}
		}
		return nil
	}
}

// someBlack looks at the tokens first to last of a dynamic game. The bottom one is token 1.
func (g *game) someBlack(first, last int) (black bool) {
	bottom, repeat, _ := strings.Cut(strings.TrimSuffix(g.Tokens, ")"), "(")
	for n := max(first, 1); n <= last && !black; n++ {
		black = start{Word: bottom, Right: repeat}.line()(n - 1)
	}
	return black
}

// shows is the cell that the game shows at p: 1 iff p is P. A dynamic game shows 0 in column x at
// step t iff the tokens x − t to x are white, or (x + gY, Y, t + 1 − Y) is P for some Y from 1 to t.
func (g *game) shows(p []int) bool {
	if g.Kind != "dynamic" {
		return g.row(p).isP(p[0])
	}
	t, x := p[1]-1, p[0]-g.G*(p[1]-1)
	isOne := g.someBlack(x-t, x)
	for y := 1; y <= t && isOne; y++ {
		isOne = !g.row([]int{0, y, t + 1 - y}).isP(x + g.G*y)
	}
	return isOne
}

// wrongRun returns the first (X, Y, p) that breaks a dynamic game's claim: that it is P iff the cells
// 0 to p + g + G below that of (X, Y, 1) are all 1. A greater p only adds moves, so an N ends the search.
func (g *game) wrongRun(at []int, below line) []int {
	for p, ones, isP := 1, 0, true; g.Kind == "dynamic" && isP; p++ {
		for ones <= min(p+g.G+g.BigG, at[0]) && below(ones) {
			ones++
		}
		position := []int{at[0], at[1], p}
		isP = g.row(position).isP(at[0])
		if isP != (ones > p+g.G+g.BigG) {
			return position
		}
	}
	return nil
}
