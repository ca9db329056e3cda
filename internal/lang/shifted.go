package lang

import (
	"github.com/upstar/upstar/internal/arg"
	"github.com/upstar/upstar/internal/canon"
	"github.com/upstar/upstar/internal/engine"
	"github.com/upstar/upstar/internal/num"
	"github.com/upstar/upstar/internal/syntax"
)

// shiftedGame is a long number, one that is not dyadic, plus a short game. The
// game is unreduced, so it may turn out to be a number.
type shiftedGame struct {
	shift any
	game  engine.Position
}

// shifted reads a number plus a short game. The shift is 0 or a long number.
func (e *evaluator) shifted(a arg.Arg) (shift any, game engine.Position) {
	if s, ok := a.Value.(shiftedGame); ok {
		return s.shift, s.game
	}
	if isNonDyadic(a.Value) {
		return a.Value, engine.Constant(canon.Number(num.Rat{}))
	}
	return num.Rat{}, e.position(a)
}

// unshift returns the sum of a number and game, which is a number or an engine.Position.
func (e *evaluator) unshift(shift, game any) any {
	p, isPosition := game.(engine.Position)
	x := shift.(num.Rat)
	switch {
	case !isPosition:
		return e.arithmetic(x, syntax.Link{Op: syntax.Plus}, game.(num.Rat))
	case !x.IsDyadic():
		return shiftedGame{shift, p}
	case x.IsZero():
		return p
	}
	return engine.Constant(canon.Number(x)).Add(p)
}
