package dynamic_test

import (
	"context"
	"fmt"
	"log"

	"github.com/heapc/heapc/heapgame"
	"github.com/heapc/heapc/heapgame/dynamic"
)

func ExampleGame_WinningMoves() {
	game, err := dynamic.New(0, 0, dynamic.Colouring{Repeat: "1"})
	if err != nil {
		log.Fatal(err)
	}
	for _, p := range []heapgame.Vector{{2, 1, 1}, {2, 1, 2}} {
		moves, err := game.WinningMoves(context.Background(), p)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%v: %+v\n", p, moves)
	}
	// Output:
	// (2,1,1): []
	// (2,1,2): [{Tokens:2 Matches:1}]
}

func ExampleGame_Rows() {
	game, err := dynamic.New(0, 0, dynamic.Colouring{Bottom: "1", Repeat: "0"})
	if err != nil {
		log.Fatal(err)
	}
	err = game.Rows(context.Background(), 8, 8, func(y int, row *dynamic.Row) bool {
		if y%4 == 0 && y > 0 {
			fmt.Println(y, row.Threshold(4), row.Threshold(8), row.Outcome(8, 7))
		}
		return true
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// 4 3 0 N
	// 8 3 7 P
}
