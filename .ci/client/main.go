// Client uses every public package, as a program in another module would.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/upstar/upstar"
	"github.com/upstar/upstar/calc"
	"github.com/upstar/upstar/games"
	"github.com/upstar/upstar/impartial"
	"github.com/upstar/upstar/surreal"
)

func must[T any](v T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return v
}

func main() {
	ctx := context.Background()
	var solver upstar.Solver

	up := must(upstar.Parse("{0|*}"))
	fmt.Println("sum:", must(upstar.Sum(up, up, upstar.Nimber(1))))

	takeOneOrTwo := &upstar.Rules[int]{
		Impartial: true,
		Moves: func(n int, _ upstar.Player, to *upstar.Options[int]) {
			for take := 1; take <= min(2, n); take++ {
				to.Add(n - take)
			}
		},
	}
	fmt.Println("own rules:", must(solver.Value(ctx, takeOneOrTwo.Position(11))))
	fmt.Println("domineering:", must(solver.Value(ctx, must(games.New("domineering", 2, 3)))))

	period := must(must(impartial.Octal("0.77")).Period(ctx, 1000))
	fmt.Println("kayles:", period.Length, period.Preperiod)

	fmt.Println("surreal:", must(surreal.Quo(must(surreal.Parse("omega^2 - 1")), must(surreal.Parse("omega + 1")))))

	calculator := calc.New(calc.Options{MaxOutput: 100})
	if err := calculator.LoadRules(ctx, "any_take", "def moves(n):\n  return list(range(n))\n"); err != nil {
		log.Fatal(err)
	}
	fmt.Println("script:", must(calculator.Eval(ctx, "any_take(5) + *")))
	_, err := calculator.Eval(ctx, "10**1000")
	fmt.Println("limit:", errors.Is(err, upstar.ErrLimit))
}
