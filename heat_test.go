package upstar_test

import (
	"fmt"
	"math/big"

	"github.com/upstar/upstar"
)

func ExampleGame_Temperature() {
	g := must(upstar.Parse("{3||2|1}"))
	fmt.Println(g.Stop(upstar.Left), g.Stop(upstar.Right), g.Mean(), g.Temperature())
	// Output: 3/1 2/1 9/4 3/4
}

func ExampleGame_Cool() {
	g := must(upstar.Parse("{3||2|1}"))
	fmt.Println(must(g.Cool(big.NewRat(1, 2))), must(g.Cool(g.Temperature())))
	_, err := g.Cool(big.NewRat(-1, 1))
	fmt.Println(err)
	// Output:
	// {5/2|2*} 9/4*
	// expected a number above -1 to cool by
}
