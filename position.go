package upstar

import (
	"fmt"

	"github.com/upstar/upstar/internal/canon"
	"github.com/upstar/upstar/internal/engine"
	"github.com/upstar/upstar/internal/num"
)

// Position is an unreduced sum of games that remembers its terms. Building
// one costs nothing; a Solver does the work. To compare positions, compare
// their values, or find the outcome of their difference.
type Position engine.Position

// Position returns g as a position, played in its canonical form.
func (g Game) Position() Position { return Position(engine.Constant(canon.Game(g))) }

// Add returns p + q: a move is a move in either one.
func (p Position) Add(q Position) Position {
	return Position(engine.Position(p).Add(engine.Position(q)))
}

// Neg returns p with the players exchanged.
func (p Position) Neg() Position { return Position(engine.Position(p).Neg()) }

// Times returns the sum of n copies of p, or of -n copies of its negative.
func (p Position) Times(n int64) Position { return Position(engine.Position(p).Times(num.I(n))) }

// String returns p as an expression or, if that is too long, the reason in angle brackets.
func (p Position) String() (text string) {
	if err := engine.Once(func(w *engine.Worker) { text = w.Text(engine.Position(p)) }); err != nil {
		return fmt.Sprintf("<%v>", err)
	}
	return text
}
