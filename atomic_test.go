package upstar_test

import (
	"fmt"

	"github.com/upstar/upstar"
)

func ExampleGame_AtomicWeight() {
	g, _ := upstar.Parse("{^^|v}")
	fmt.Println(g.AtomicWeight())
	_, err := upstar.Int(1).AtomicWeight()
	fmt.Println(err)
	// Output:
	// 1/2 <nil>
	// the game has no atomic weight
}
