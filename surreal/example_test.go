package surreal_test

import (
	"fmt"
	"math/big"

	"github.com/upstar/upstar/surreal"
)

func Example() {
	x, _ := surreal.Parse("ω^2 - 1")
	y, _ := surreal.Add(surreal.Omega(), surreal.Int(1))
	fmt.Println(surreal.Quo(x, y))
	fmt.Println(surreal.Compare(y, surreal.Int(1e18)))
	// Output:
	// omega - 1 <nil>
	// 1 <nil>
}

func ExampleBetween() {
	zero := surreal.Int(0)
	epsilon, _ := surreal.Pow(surreal.Omega(), surreal.Int(-1))
	fmt.Println(surreal.Between(&zero, &epsilon))
	// Output: 1/(2*omega) <nil>
}

func ExampleNumber_Series() {
	x, _ := surreal.Parse("1/(omega + 1)")
	fmt.Println(x.Series(3))
	// Output: 1/omega - 1/omega^2 + 1/omega^3 false <nil>
}

func ExampleNumber_SignExpansion() {
	third := surreal.FromRat(big.NewRat(1, 3))
	fmt.Println(third.SignExpansion())
	fmt.Println(third.Birthday())
	// Output:
	// + - (- +)^omega <nil>
	// omega <nil>
}
