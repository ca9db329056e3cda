package impartial_test

import (
	"context"
	"fmt"
	"log"

	"github.com/upstar/upstar/impartial"
)

func ExampleMex() {
	fmt.Println(impartial.Mex(0, 1, 3, 1<<40))
	// Output: 2
}

func ExampleNimProduct() {
	fmt.Println(impartial.NimProduct(8, 5), impartial.NimProduct(1<<32, 1<<32))
	// Output: 3 6442450944
}

func ExampleNimInverse() {
	fmt.Println(impartial.NimInverse(16))
	// Output: 170 <nil>
}

func ExampleNimSqrt() {
	fmt.Println(impartial.NimSqrt(32))
	// Output: 57
}

// Of the 27 games of Nim on three heaps of 1 to 3 stones, the first player loses 6.
func ExampleCountGrundy() {
	fmt.Println(impartial.CountGrundy(context.Background(), []uint64{1, 2, 3}, 3, 1000))
	// Output: [6 7 7 7] <nil>
}

func ExampleOctal() {
	ctx := context.Background()
	kayles, err := impartial.Octal("0.77")
	if err != nil {
		log.Fatal(err)
	}
	period, err := kayles.Period(ctx, 1000)
	if err != nil || period == nil {
		log.Fatal("no period: ", err)
	}
	fmt.Println("period", period.Length, "from", period.Preperiod)
	fmt.Println(kayles.Grundy(ctx, 1e18))
	// Output:
	// period 12 from 71
	// 1 <nil>
}

func ExampleSubtraction() {
	game, err := impartial.Subtraction(4, 1, 3)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.Sequence(context.Background(), 10))
	// Output: [0 1 0 1 2 3 2 0 1 0] <nil>
}
