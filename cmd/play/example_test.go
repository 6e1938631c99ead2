package play_test

import (
	"context"
	"fmt"
	"log"

	"github.com/heapc/heapc/cmd/play"
	"github.com/heapc/heapc/heapgame/catalog"
)

func ExampleMatch() {
	ctx := context.Background()
	game, err := catalog.Open("nim")
	if err != nil {
		log.Fatal(err)
	}
	m, err := play.New(ctx, game, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m.Take("take 4,0,0"))
	best, wins, err := m.Best(ctx)
	fmt.Println(m.Position(), best, wins, err)
	// Output:
	// (-1,4,5) has a negative heap
	// (3,4,5) [(1,4,5)] true <nil>
}
