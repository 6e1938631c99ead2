package render_test

import (
	"context"
	"log"
	"os"

	"github.com/heapc/heapc/cmd/render"
	"github.com/heapc/heapc/heapgame/catalog"
)

func ExampleDraw() {
	game, err := catalog.Open("wythoff")
	if err != nil {
		log.Fatal(err)
	}
	plot, err := render.Positions(game, 5)
	if err != nil {
		log.Fatal(err)
	}
	picture, err := render.Draw(context.Background(), render.Options{}, plot)
	if err != nil {
		log.Fatal(err)
	}
	if err := picture.WriteText(os.Stdout, false); err != nil {
		log.Fatal(err)
	}
	// Output:
	// ...#..
	// ......
	// .....#
	// .#....
	// ..#...
	// #.....
	// wythoff (m=1, p=1): x 0 to 5, y 0 to 5
	//   '.' N  '#' P
}
