package play

import (
	"maps"
	"time"

	"github.com/upstar/upstar/internal/canon"
	"github.com/upstar/upstar/internal/engine"
	"github.com/upstar/upstar/internal/num"
)

const (
	// scannedMoves bounds the moves that are compared with one that was typed.
	scannedMoves = 1 << 15
	// reachPatience bounds the hunt for a move among too many to list.
	reachPatience = 2 * time.Second
)

// Contents counts the parts of a position in which somebody can move, by their
// text. Positions with equal contents differ only in order and in dead parts.
type Contents map[string]num.Int

// Contents returns the contents of p.
func (a *Analyst) Contents(p engine.Position) Contents {
	contents := Contents{}
	for _, t := range a.w.Parts(p) {
		if !a.canMove(t.Of, canon.Left) && !a.canMove(t.Of, canon.Right) {
			continue
		}
		text := a.w.Text(t.Of)
		if t.Times.Sign() < 0 && !a.w.IsImpartial(t.Of) {
			text = "-(" + text + ")"
		}
		contents[text] = contents[text].Add(t.Times.Abs())
	}
	return contents
}

func (a *Analyst) canMove(p engine.Position, side canon.Side) bool {
	for range a.w.Moves(p, side) {
		return true
	}
	return false
}

// MoveTo returns the move of side from p to a position, whose parts may be in
// any order. If there is none, certain says whether every move was ruled out.
func (a *Analyst) MoveTo(p, to engine.Position, side canon.Side) (choice *Choice, certain bool) {
	m, found, certain := a.moveTo(p, to, side)
	if !found {
		return nil, certain
	}
	return new(a.describe(m)), true
}

func (a *Analyst) moveTo(p, to engine.Position, side canon.Side) (move engine.Move, found, certain bool) {
	text, contents := a.w.Text(to), a.Contents(to)
	// A move to the very text is preferred, since equal heaps allow several.
	exact := false
	look := func(m engine.Move) bool {
		next := m.To()
		if exact = a.w.Text(next) == text; exact || !found && maps.Equal(a.Contents(next), contents) {
			move, found = m, true
		}
		return !exact
	}
	scan := func(most int) bool {
		moves, all := a.w.SomeMoves(p, side, most)
		for _, m := range moves {
			if a.w.Meter.Poll(); !look(m) {
				break
			}
		}
		return all
	}
	certain = scan(MaxListed) || found || a.movesToValueOf(p, to, side, look) || found || scan(scannedMoves)
	return move, found, certain
}

// movesToValueOf yields the moves that leave side at least the value of to.
// Rules that know their Grundy values find those at once, in heaps of any size.
// It reports whether there are no others.
func (a *Analyst) movesToValueOf(p, to engine.Position, side canon.Side, yield func(engine.Move) bool) (complete bool) {
	a.w.Meter.Within(reachPatience, func() {
		complete = a.optional(func() { a.w.WinningMovesBeside(p, to.Neg(), side)(yield) }) == nil
	})
	return complete
}
