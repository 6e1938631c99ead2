package equiv_test

import (
	"context"
	"fmt"
	"strings"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/verify/equiv"
)

const moves = "(0,-2), (-2,0), (2,-3), (-3,2), (-5,4), (-5,-2), (-4,-3)"

var options = equiv.Options{Bounds: equiv.Bounds{Upto: 500}}

func ExampleCompare() {
	a, _ := heapgame.Parse(moves)
	b, _ := heapgame.Parse(moves + ", (-1,-4)")
	r, _ := equiv.Compare(context.Background(), a, b, options)
	fmt.Println(r.Verdict, r.Position, r.Outcomes, r.WinningMove)
	// Output: different (1,4) [P N] (-1,-4)
}

func ExampleAdditions() {
	g, _ := heapgame.Parse(moves)
	r, _ := equiv.Additions(context.Background(), g, 5, options)
	fmt.Println(r.Unchanged, "of", r.Tried)
	// Output: [(-5,-3) (-4,-2)] of 48
}

func ExampleAlternate() {
	g, _ := heapgame.Parse(moves)
	w, _ := equiv.Alternate(context.Background(), g, []heapgame.Vector{{0, -2}, {-2, 0}}, heapgame.Vector{2, 2}, equiv.Options{})
	fmt.Println(w.Alternates, w.Path, w.Outcomes)
	// Output: true [(2,2) (2,0) (0,0)] [P N P]
}

func ExampleFindAlternation() {
	g, _ := heapgame.Parse(moves)
	sequence, _ := equiv.ReadMoves("example", strings.NewReader("(0,-2), (-2,0), (2,-3), (0,-2)"))
	s, _ := equiv.FindAlternation(context.Background(), g, sequence, options)
	fmt.Println(s.Walk.Path)
	// Output: [(2,9) (2,7) (0,7) (2,4) (2,2)]
}
