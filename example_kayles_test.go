package upstar_test

import (
	"context"
	"fmt"

	"github.com/upstar/upstar"
)

// In Kayles, a move knocks down one pin or two adjacent pins, which may part the row.
func ExampleRules_impartial() {
	ctx := context.Background()
	kayles := &upstar.Rules[int]{
		Impartial: true,
		Moves: func(pins int, _ upstar.Player, to *upstar.Options[int]) {
			for hit := 1; hit <= min(2, pins); hit++ {
				for left := range (pins-hit)/2 + 1 {
					to.Add(left, pins-hit-left)
				}
			}
		},
	}
	var solver upstar.Solver
	value, err := solver.Value(ctx, kayles.Position(11)) // *6
	fmt.Println(value, err)
	// Output: *6 <nil>
}
